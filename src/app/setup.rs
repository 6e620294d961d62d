//! From a request's options to something that a game can roll. Rolls and odds both start here.

use super::Table;
use super::request::{self, CardOptions, PoolOptions, What};
use crate::deathwatch::{self, Ammo, Attack, Order, Quality, Test};
use crate::dice::Expression;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{HouseRules, Named, Title};
use crate::text;
use crate::wfrp3::{self, Action, Card, Check, Colour, Difficulty, Pool, Side};

/// The Ballistic Skill that confirms Fury when no attack roll needs the real one.
pub const USUAL_BS: i32 = 50;

/// What stands in for a recharging card: in melee, and at range.
pub const BASIC_CARDS: [&str; 2] = ["melee-strike", "ranged-shot"];

#[derive(Clone)]
pub enum Subject {
    Attack(Box<AttackSetup>),
    Test(Test),
    Check(Box<CheckSetup>),
    Dice(Expression),
    Tabletop(deathwatch::Tabletop),
}

#[derive(Clone)]
pub struct AttackSetup {
    pub attack: Attack,
    pub weapon: Title,
    pub target: Title,
    /// Cover was given, and the weapon ignores it.
    pub ignores_cover: bool,
}

#[derive(Clone)]
pub struct CheckSetup {
    pub check: Check,
    pub card: Title,
    pub target: Title,
    pub notes: Vec<CheckNote>,
}

#[derive(Clone, Copy)]
pub enum CheckNote {
    /// A typed pool is complete, so the card's or the target's dice were not added.
    CardDiceLeftOut(Pool),
    DefenceLeftOut(i32),
    /// The stance dice chose another side than `side` did.
    SideOverruled,
}

impl Subject {
    pub fn is_hidden(&self) -> bool {
        self.titles().iter().any(|title| title.hidden)
    }

    pub fn titles(&self) -> Vec<&Title> {
        match self {
            Self::Attack(setup) => vec![&setup.weapon, &setup.target],
            Self::Check(setup) => vec![&setup.card, &setup.target],
            Self::Test(_) | Self::Dice(_) | Self::Tabletop(_) => Vec::new(),
        }
    }
}

fn needed<T>(value: Option<T>, option: &str, example: &str) -> Result<T, Refusal> {
    value.ok_or_else(|| {
        Refusal::new(format!(
            "This is needed, as in {option}:{example}. In Discord, character save keeps it for you."
        ))
        .of(option)
    })
}

fn split<T>(named: Option<Named<T>>) -> (Option<T>, Title) {
    named.map_or((None, Title::default()), |named| (Some(named.profile), named.title))
}

impl Table {
    pub(super) fn set_up(&self, what: &What, rules: &HouseRules) -> Result<Subject, Refusal> {
        Ok(match what {
            What::Shoot(shoot) => Subject::Attack(Box::new(self.shot(shoot, rules)?)),
            What::Damage(damage) => {
                let (hits, bs) = (damage.hits.unwrap_or(1), damage.bs.unwrap_or(USUAL_BS));
                let land = |weapon, target| {
                    Ok(Attack::landed(weapon, target, rules.deathwatch, hits, damage.location, bs))
                };
                Subject::Attack(Box::new(self.attack(
                    damage.weapon.as_deref(),
                    damage.ammo,
                    damage.target.as_deref(),
                    rules,
                    land,
                )?))
            }
            What::Test(test) => {
                Subject::Test(Test { value: test.value, modifier: test.modifier.unwrap_or(0) })
            }
            What::Wfrp(wfrp) => Subject::Check(Box::new(self.check(wfrp, rules)?)),
            What::Dice(dice) => Subject::Dice(Expression::parse(&dice.expression).blame("expression")?),
        })
    }

    fn attack(
        &self,
        weapon: Option<&str>,
        ammo: Option<Ammo>,
        target: Option<&str>,
        rules: &HouseRules,
        make: impl FnOnce(deathwatch::Weapon, Option<deathwatch::Target>) -> Result<Attack, Refusal>,
    ) -> Result<AttackSetup, Refusal> {
        let weapon =
            self.find::<deathwatch::Weapon>("weapon", needed(weapon, "weapon", "boltgun")?, rules)?;
        let (profile, target) = split(target.map(|typed| self.find("target", typed, rules)).transpose()?);
        Ok(AttackSetup {
            attack: make(weapon.profile.loaded(ammo)?, profile)?,
            weapon: weapon.title,
            target,
            ignores_cover: false,
        })
    }

    fn shot(&self, shoot: &request::Shoot, rules: &HouseRules) -> Result<AttackSetup, Refusal> {
        let cover = shoot.cover.unwrap_or(0);
        let fire = |weapon: deathwatch::Weapon, target: Option<_>| {
            if cover > 0 && target.is_none() {
                refuse!("cover" => "Cover adds to a target's armour. Name the target, or leave cover for the GM to apply.");
            }
            let order = Order {
                bs: needed(shoot.bs.or(weapon.has(Quality::Flame).then_some(USUAL_BS)), "bs", "45")?,
                mode: shoot.mode,
                modifier: shoot.modifier.unwrap_or(0),
                range: shoot.range,
                aim: shoot.aim,
                called: shoot.called,
                targets: shoot.targets.unwrap_or(1),
                dodge: shoot.dodge,
                cover,
            };
            Attack::fired(weapon, target, rules.deathwatch, &order)
        };
        let setup = self.attack(shoot.weapon.as_deref(), shoot.ammo, shoot.target.as_deref(), rules, fire)?;
        Ok(AttackSetup { ignores_cover: setup.attack.cover < cover, ..setup })
    }

    pub(super) fn check(&self, wfrp: &request::Wfrp, rules: &HouseRules) -> Result<CheckSetup, Refusal> {
        let options = &wfrp.action;
        let card = options.card.as_deref().filter(|typed| !text::is_none(typed));
        let (card, card_title) =
            split(card.map(|typed| self.find::<Card>("card", typed, rules)).transpose()?);
        let (target, target_title) = split(
            options
                .target
                .as_deref()
                .map(|typed| self.find::<wfrp3::Target>("target", typed, rules))
                .transpose()?,
        );
        let weapon = weapon(options, card.as_ref())?;

        let mut pool = own_dice(wfrp, weapon.is_some())?;
        let mut notes = Vec::new();
        let mut action = None;
        if let Some(card) = card {
            let side = side(pool, wfrp.side)?;
            notes.extend(
                wfrp.side
                    .filter(|&asked| asked != side && self.character.is_none())
                    .map(|_| CheckNote::SideOverruled),
            );
            let dice =
                if wfrp.dice.card_dice == Some(false) { Pool::default() } else { card.side(side).dice };
            let defence = target.map_or(0, |target| target.defence);
            if wfrp.pool.is_some() {
                notes.extend((dice.size() > 0).then_some(CheckNote::CardDiceLeftOut(dice)));
                notes.extend(
                    (defence > 0 || target_title.hidden).then_some(CheckNote::DefenceLeftOut(defence)),
                );
            } else {
                pool = pool.plus(dice).with(Colour::Black, defence);
            }
            let basic = self.find::<Card>("card", BASIC_CARDS[usize::from(card.ranged)], rules)?;
            action = Some(Action {
                side,
                card: card.side(side).clone(),
                fallback: basic.profile.side(side).clone(),
                weapon,
                target,
            });
        } else if wfrp.side.is_some() {
            refuse!("side" => "Only a card has sides. Add a card, or leave side out.");
        }
        let extra = wfrp.dice.extra.as_deref().map(Pool::read).transpose().blame("extra")?;
        let pool = pool.plus(extra.unwrap_or_default()).checked().blame("pool")?;
        let check =
            Check { pool, rules: rules.wfrp3.clone(), mental: options.mental.unwrap_or(false), action };
        Ok(CheckSetup { check, card: card_title, target: target_title, notes })
    }
}

fn weapon(options: &CardOptions, card: Option<&Card>) -> Result<Option<wfrp3::Weapon>, Refusal> {
    let given = [
        ("damage", options.damage.is_some()),
        ("cr", options.cr.is_some()),
        ("pierce", options.pierce.is_some()),
        ("target", options.target.is_some()),
    ];
    match (card, given.into_iter().find(|&(_, is_given)| is_given)) {
        (None, Some((option, _))) => {
            refuse!("card" => "{option} belongs to an attack, which needs a card. Add card:melee-strike.")
        }
        (Some(card), given) if card.is_attack() || given.is_some() => {
            let damage = needed(options.damage, "damage", "10")?;
            Ok(Some(wfrp3::Weapon {
                damage,
                critical_rating: options.cr,
                pierce: options.pierce.unwrap_or(0),
            }))
        }
        _ => Ok(None),
    }
}

/// The typed pool, or the one built before the card and the target add theirs.
fn own_dice(wfrp: &request::Wfrp, is_attack: bool) -> Result<Pool, Refusal> {
    let PoolOptions { characteristic, training, fortune, difficulty, misfortune, .. } = wfrp.dice;
    let is_built = characteristic.or(training).or(fortune).or(misfortune).is_some()
        || difficulty.is_some()
        || wfrp.stance.is_some();
    match (&wfrp.pool, characteristic) {
        (Some(_), _) if is_built => {
            refuse!("pool" => "A typed pool is complete. Put all its dice in pool, or leave pool out and build it from characteristic.")
        }
        (Some(typed), _) => Pool::read(typed).blame("pool"),
        (None, None) => {
            refuse!("pool" => "Type a pool, as in pool:3b2r1y1p, or build one, as in characteristic:4 stance:r1 difficulty:easy.")
        }
        (None, Some(characteristic)) => {
            let difficulty =
                difficulty.unwrap_or(if is_attack { Difficulty::Easy } else { Difficulty::Simple });
            Ok(Pool::in_stance(characteristic, wfrp.stance.unwrap_or_default())
                .with(Colour::Yellow, training.unwrap_or(0))
                .with(Colour::White, fortune.unwrap_or(0))
                .with(Colour::Purple, difficulty as i32)
                .with(Colour::Black, misfortune.unwrap_or(0)))
        }
    }
}

fn side(pool: Pool, asked: Option<Side>) -> Result<Side, Refusal> {
    match (pool.count(Colour::Green) > 0, pool.count(Colour::Red) > 0, asked) {
        (true, true, None) => {
            refuse!("side" => "The pool has both green and red dice. Say which side of the card to use.")
        }
        (true, false, _) | (false, false, None) => Ok(Side::Conservative),
        (false, true, _) => Ok(Side::Reckless),
        (_, _, Some(side)) => Ok(side),
    }
}
