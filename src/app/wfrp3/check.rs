//! From the options of `wfrp roll` to a check.

use super::options::{CardOptions, PoolOptions, Wfrp};
use crate::app::{Rollable, Scene, Subject};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Named, Title};
use crate::text;
use crate::wfrp3::{self, Action, Card, Check, Colour, Difficulty, Pool, Side};

/// What stands in for a recharging card: in melee, and at range.
const BASIC_CARDS: [&str; 2] = ["melee-strike", "ranged-shot"];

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

enum OwnDice {
    /// Complete as it is.
    Typed(Pool),
    /// The card and the target add theirs.
    Built(Pool),
}

fn split<T>(named: Option<Named<T>>) -> (Option<T>, Title) {
    named.map_or((None, Title::default()), |named| (Some(named.profile), named.title))
}

impl Rollable for Wfrp {
    fn set_up(&self, scene: &Scene) -> Result<Subject, Refusal> {
        Ok(Subject::Check(Box::new(self.check(scene)?)))
    }
}

impl CardOptions {
    pub(super) fn card<'a>(&'a self, scene: &'a Scene) -> Option<&'a str> {
        // A mental check is no use of the character's usual attack.
        let usual = scene.saved().card.as_deref().filter(|_| self.mental != Some(true));
        scene.given("card", self.card.as_deref()).or_saved(usual).value.filter(|typed| !text::is_none(typed))
    }

    fn weapon(&self, scene: &Scene, card: Option<&Card>) -> Result<Option<wfrp3::Weapon>, Refusal> {
        let typed = [
            ("damage", self.damage.is_some()),
            ("cr", self.cr.is_some()),
            ("pierce", self.pierce.is_some()),
            ("target", self.target.is_some()),
        ];
        match (card, typed.into_iter().find(|&(_, is_typed)| is_typed)) {
            (None, Some((option, _))) => {
                refuse!("card" => "{option} belongs to an attack, which needs a card. Add card:melee-strike.")
            }
            (Some(card), typed) if card.is_attack() || typed.is_some() => {
                let usual = Some(scene.saved()).filter(|_| card.is_attack());
                Ok(Some(wfrp3::Weapon {
                    damage: scene
                        .given("damage", self.damage)
                        .or_saved(usual.and_then(|usual| usual.damage))
                        .needed("10")?,
                    critical_rating: scene
                        .given("cr", self.cr)
                        .or_saved(usual.and_then(|usual| usual.cr))
                        .value,
                    pierce: scene
                        .given("pierce", self.pierce)
                        .or_saved(usual.and_then(|usual| usual.pierce))
                        .value
                        .unwrap_or(0),
                }))
            }
            _ => Ok(None),
        }
    }
}

impl Wfrp {
    pub(super) fn check(&self, scene: &Scene) -> Result<CheckSetup, Refusal> {
        let options = &self.action;
        let (card, card_title) =
            split(options.card(scene).map(|typed| scene.find::<Card>("card", typed)).transpose()?);
        let target = options.target.as_deref().map(|typed| scene.target::<wfrp3::Target>("target", typed));
        let (target, target_title) = split(target.transpose()?);
        let weapon = options.weapon(scene, card.as_ref())?;

        let own = self.own_dice(scene, weapon.is_some())?;
        let (OwnDice::Typed(mut pool) | OwnDice::Built(mut pool)) = own;
        let mut notes = Vec::new();
        let mut action = None;
        if let Some(card) = card {
            let asked = scene.given("side", self.side).or_saved(scene.saved().side);
            let side = side(pool, asked.value)?;
            notes.extend(asked.typed().filter(|&asked| asked != side).map(|_| CheckNote::SideOverruled));
            let dice =
                if self.dice.card_dice == Some(false) { Pool::default() } else { card.side(side).dice };
            let defence = target.map_or(0, |target| target.defence);
            if let OwnDice::Typed(_) = own {
                notes.extend((dice.size() > 0).then_some(CheckNote::CardDiceLeftOut(dice)));
                notes.extend(
                    (defence > 0 || target_title.hidden).then_some(CheckNote::DefenceLeftOut(defence)),
                );
            } else {
                pool = pool.plus(dice).with(Colour::Black, defence);
            }
            let basic = scene.find::<Card>("card", BASIC_CARDS[usize::from(card.ranged)])?;
            action = Some(Action {
                side,
                card: card.side(side).clone(),
                fallback: basic.profile.side(side).clone(),
                weapon,
                target,
            });
        } else if self.side.is_some() {
            refuse!("side" => "Only a card has sides. Add a card, or leave side out.");
        }
        let extra = self.dice.extra.as_deref().map(Pool::read).transpose().blame("extra")?;
        let pool = pool.plus(extra.unwrap_or_default()).checked().blame("pool")?;
        let check = Check {
            pool,
            rules: scene.rules().wfrp3.clone(),
            mental: options.mental.unwrap_or(false),
            action,
        };
        Ok(CheckSetup { check, card: card_title, target: target_title, notes })
    }

    /// A pool is typed or built, never both. Whichever has the stronger origin stands.
    fn own_dice(&self, scene: &Scene, is_attack: bool) -> Result<OwnDice, Refusal> {
        let PoolOptions { characteristic, training, fortune, difficulty, misfortune, .. } = self.dice;
        let (pool, saved) = (scene.given("pool", self.pool.as_deref()), scene.saved());
        let (characteristic, training) =
            (scene.given("characteristic", characteristic), scene.given("training", training));
        let stance = scene.given("stance", self.stance);
        if let Some(typed) = pool.value.filter(|_| pool.rank() >= characteristic.rank()) {
            let built = [
                characteristic.rank(),
                training.rank(),
                stance.rank(),
                scene.given("fortune", fortune).rank(),
                scene.given("difficulty", difficulty).rank(),
                scene.given("misfortune", misfortune).rank(),
            ];
            if built.iter().any(|&rank| rank >= pool.rank()) {
                refuse!("pool" => "A typed pool is complete. Put all its dice in pool, or leave pool out and build it from characteristic.");
            }
            return Pool::read(typed).map(OwnDice::Typed).blame("pool");
        }
        let Some(characteristic) = characteristic.or_saved(saved.characteristic).value else {
            refuse!("pool" => "Type a pool, as in pool:3b2r1y1p, or build one, as in characteristic:4 stance:r1 difficulty:easy.")
        };
        let difficulty = difficulty.unwrap_or(if is_attack { Difficulty::Easy } else { Difficulty::Simple });
        Ok(OwnDice::Built(
            Pool::in_stance(characteristic, stance.or_saved(saved.stance).value.unwrap_or_default())
                .with(Colour::Yellow, training.or_saved(saved.training).value.unwrap_or(0))
                .with(Colour::White, fortune.unwrap_or(0))
                .with(Colour::Purple, difficulty as i32)
                .with(Colour::Black, misfortune.unwrap_or(0)),
        ))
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
