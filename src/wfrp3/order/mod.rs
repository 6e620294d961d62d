//! From what a player asks for, and the sheets at hand, to a [`Check`]. A typed option wins over a sheet.

mod defence;
mod dice;
mod magic;
mod points;
mod strike;
#[cfg(test)]
mod tests;

use super::sums::{Facts, Gathered};
use super::{
    Ability, Card, Characteristic, Check, Colour, CriticalDeck, Defence, Difficulty, Event, Fear, Fighter,
    Finder, Item, Note, Play, Pool, Quality, Rules, Side, Stance, Stat, Strain, Symbols, ThisTurn, Track,
    Weapon, recharge,
};
use crate::fight::Who;
use crate::refusal::{Blame, Refusal, refuse};

/// What anyone can play, and what stands in for a recharging card: in melee, and at range.
pub const BASIC_CARDS: [&str; 2] = ["melee-strike", "ranged-shot"];

#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "independent options")]
pub struct Order<'a> {
    pub actor: Option<Fighter<'a>>,
    pub target: Option<Fighter<'a>>,
    pub against: Option<Opponent<'a>>,
    /// The target or the opponent is hidden, so nothing on its sheet may cause a refusal.
    pub is_opponent_hidden: bool,
    /// It is applied to a fight, where power and favour can run short.
    pub is_in_fight: bool,
    /// In place of what the actor has done this turn.
    pub turn: Option<&'a ThisTurn>,

    /// The whole pool, in place of all the options that build one.
    pub pool: Option<Pool>,
    pub skill: Option<Ability>,
    /// One of the actor's, which its player says applies.
    pub specialisation: Option<&'a str>,
    pub fear: Option<Fear>,
    pub characteristic: Option<i32>,
    pub stance: Option<Stance>,
    pub training: Option<i32>,
    pub fortune: Option<i32>,
    pub difficulty: Option<Difficulty>,
    pub misfortune: Option<i32>,
    pub against_training: Option<i32>,
    pub without_card_dice: bool,
    /// Added to either kind of pool.
    pub extra: Pool,
    /// The white and yellow dice of `extra` are bought with points.
    pub pays_for_extra: bool,
    /// No fight counts its steps of stance, and it is not refused for want of a point.
    pub is_between_fights: bool,
    pub mental: Option<bool>,

    pub card: Option<&'a Item<Card>>,
    pub side: Option<Side>,
    pub weapon: Option<&'a Item<Weapon>>,
    pub damage: Option<i32>,
    pub critical_rating: Option<i32>,
    pub pierce: Option<i32>,
    /// In place of those that the target uses unasked.
    pub defend: Option<&'a [Defence]>,
    /// The black dice that the opposing creature buys.
    pub hindrance: i32,
}

#[derive(Clone, Copy)]
pub enum Opponent<'a> {
    Characteristic(i32),
    Sheet(Fighter<'a>, Ability),
}

impl<'a> Order<'a> {
    /// The card for an attack that names none: the actor's first that is ready and suits its weapon, or a basic one.
    pub fn usual_card(&self, library: &impl Finder) -> Result<Item<Card>, Refusal> {
        let suits = |card: &Card| match self.weapon {
            Some(weapon) => card.uses(&weapon.profile),
            None => card.base.is_some() || self.damage.is_some() || self.own_weapon(card.ranged).is_some(),
        };
        let own = self.actor.and_then(|actor| {
            let mut ready = actor.sheet.cards.iter().filter(|card| actor.state.tokens_on(card.title()) == 0);
            ready.find(|card| card.profile.is_attack() && suits(&card.profile)).cloned()
        });
        own.map_or_else(|| library.card(BASIC_CARDS[usize::from(self.holds_ranged_weapon())]), Ok)
    }

    /// Whether a basic attack of this kind suits what the actor holds. Anyone can strike in melee.
    pub(super) fn has_basic_attack(&self, is_ranged: bool) -> bool {
        let is_of_kind = |weapon: &Item<Weapon>| weapon.profile.has(Quality::Ranged) == is_ranged;
        match (self.weapon, self.actor) {
            (Some(weapon), _) => is_of_kind(weapon),
            (None, Some(actor)) => !is_ranged || actor.sheet.weapons.iter().any(is_of_kind),
            (None, None) => false,
        }
    }

    pub(super) fn holds_ranged_weapon(&self) -> bool {
        let weapon = self.weapon.or_else(|| self.actor?.sheet.weapons.first());
        weapon.is_some_and(|weapon| weapon.profile.has(Quality::Ranged))
    }

    pub fn check(&self, rules: &Rules) -> Result<Check, Refusal> {
        self.refuse_clashes()?;
        self.refuse_what_cannot_be_paid()?;
        let (mut notes, effects) = (Vec::new(), self.effects());
        let own = self.own_dice(self.stance_under(&effects))?;
        let play = self.card.map(|card| self.play(card, own.pool(), &effects, &mut notes)).transpose()?;
        let defences = self.defences(play.as_ref(), &mut notes)?;
        let shares = self.all_dice(own, play.as_ref(), &defences, &mut notes);
        let (pool, own_pool) = self.pools(&shares, &effects)?;

        notes.extend(
            self.track()
                .filter(|track| self.stance.is_some_and(|stance| !track.contains(stance)))
                .map(Note::OffTrack),
        );
        let unspent =
            self.funds().find(|(resource, _)| resource.die() == Colour::White && self.fortune > Some(0));
        notes.extend(unspent.map(|(resource, _)| Note::FreeFortune(resource)));
        notes.extend(self.sheet_notes());
        let specialisation = self.specialisation().filter(|_| self.pool.is_none());
        let open = self.specialisations().filter(|_| specialisation.is_none() && self.pool.is_none());
        Ok(self.paid_for(Check {
            knockouts: Vec::new(),
            deck: CriticalDeck::default(),
            pool,
            own_pool,
            shares: shares.0,
            symbols: effects.symbols(),
            rules: rules.clone(),
            ability: self.ability(),
            mental: self.is_mental(),
            play,
            notes,
            upfront: self.upfront(&defences, &effects),
            prices: self
                .funds()
                .map(|(resource, has)| (resource, (has - self.price(resource)).max(0)))
                .collect(),
            tracks_strain: self.actor.is_none_or(Fighter::tracks_strain),
            frailty: effects.own.frailty(),
            tokens_off: effects.own[Stat::TokensOff],
            strains: Vec::new(),
            fear: self.fear,
            specialisation: specialisation.map(str::to_owned),
            specialisations: open.map(str::to_owned).collect(),
            hindrance: self
                .hindrance_funds()
                .map(|(resource, has)| (resource, (has - self.hindrance).max(0))),
            modifiers: effects.modifiers,
            unsure: effects.unsure,
        }))
    }

    /// What making the check does, whatever the dice show.
    fn upfront(&self, defences: &[Defence], effects: &Gathered) -> Vec<(Who, Event)> {
        let moved = self.actor.zip(self.stance).filter(|_| !self.is_between_fights);
        let moves = moved.map(|(actor, stance)| actor.moving_to(stance));
        let spent = self.points().map(|(resource, count)| Event::Points(resource, -count));
        let own = moves.into_iter().flatten().chain(spent).chain(self.turn_events());
        let tokens = (recharge::DEFENCE_TOKENS + effects.opponents[Stat::Tokens]).max(0);
        let tokens = defences.iter().map(|defence| Event::Tokens(defence.kind.card().to_owned(), tokens));
        let hindrance = self.hindrance_paid().map(|(resource, count)| Event::Points(resource, -count));
        let opponents = tokens.chain(hindrance).map(|event| (Who::Target(0), event));
        own.map(|event| (Who::Actor, event)).chain(opponents).collect()
    }

    pub(super) fn effects(&self) -> Gathered {
        let card = self.card.map(|card| &card.profile);
        let facts = Facts {
            ability: self.ability(),
            is_mental: Some(self.is_mental()),
            is_ranged: card.filter(|card| self.is_attack(card)).map(|card| card.ranged),
            magic: card.and_then(|card| card.price).map(|price| price.counter),
        };
        Gathered::new(facts, self.actor, self.other_side(), self.is_opponent_hidden)
    }

    /// The stance that it is rolled in, which effects may bring nearer neutral.
    fn stance_under(&self, effects: &Gathered) -> Stance {
        (effects.own[Stat::Stance]..0).fold(self.stance(), |stance, _| stance.toward_neutral())
    }

    /// The side that the stance shows, unless that counts as neutral.
    pub(super) fn stance_side(&self) -> Option<Side> {
        self.stance_under(&self.effects()).side()
    }

    /// As [`check`](Self::check), with what a question about downing the target also needs.
    pub fn check_for_odds(&self, rules: &Rules, library: &impl Finder) -> Result<Check, Refusal> {
        let mut check = self.check(rules)?;
        let Some(play) = &mut check.play else { return Ok(check) };
        if play.target.is_some_and(|target| target.stamina.is_some()) && play.may_rest() {
            // The card's own check is no guide to a basic attack that the sheet can supply.
            let is_own_check =
                self.actor.is_some() && self.card.is_some_and(|card| card.profile.names_check());
            let plain =
                if is_own_check { Self { characteristic: None, training: None, ..*self } } else { *self };
            let stand_in = |is_ranged: bool| {
                let card = library.card(BASIC_CARDS[usize::from(is_ranged)]).ok()?;
                let order =
                    Order { card: Some(&card), side: Some(play.side), without_card_dice: false, ..plain };
                order.check(rules).ok().map(Box::new)
            };
            play.stand_in = stand_in(play.is_ranged).or_else(|| stand_in(false));
        }
        Ok(check)
    }

    /// What the sheets keep as notes, and could have changed this check.
    fn sheet_notes(&self) -> impl Iterator<Item = Note> {
        let of = |fighter: Option<Fighter<'_>>| {
            Some(fighter?.sheet.rules_in_notes()).filter(|notes| !notes.is_empty())
        };
        of(self.actor).map(Note::OwnNotes).into_iter().chain(of(self.other_side()).map(Note::OpponentsNotes))
    }

    /// For the [`Check`] of a roll that is applied to a fight.
    pub fn knockouts(&self) -> Vec<(Who, i32)> {
        let each = [(Who::Target(0), self.target), (Who::Actor, self.actor)];
        each.into_iter().filter_map(|(who, fighter)| Some((who, fighter?.wounds_to_knock_out()?))).collect()
    }

    /// For the [`Check`] of a live roll: that of each character who takes part.
    pub fn strains(&self) -> Vec<(Who, Strain)> {
        let each = [(Who::Actor, self.actor), (Who::Target(0), self.target)].into_iter();
        each.filter_map(|(who, fighter)| Some((who, fighter.filter(|one| one.is_character)?.strain()?)))
            .collect()
    }

    /// The dice and the fixed symbols of a check with no card, difficulty or opponent, by one who is rested.
    pub(super) fn bare_pool(&self) -> Result<(Pool, Symbols), Refusal> {
        let effects = self.effects();
        let own = self.own_dice(self.stance_under(&effects))?;
        Ok((effects.own.applied_to(own.pool()), effects.symbols()))
    }

    /// The target, or else the opponent if that has a sheet.
    fn other_side(&self) -> Option<Fighter<'a>> {
        self.target.or(if let Some(Opponent::Sheet(rival, _)) = self.against { Some(rival) } else { None })
    }

    fn ability(&self) -> Option<Ability> {
        let card = self.card.map(|card| &card.profile);
        // With no sheet, a card that names no check may be about anything.
        let is_known = |card: &&Card| card.names_check() || self.actor.is_some() || self.weapon.is_some();
        self.skill.or(card.filter(is_known).map(Card::ability))
    }

    fn tested(&self) -> Option<Characteristic> {
        self.ability().map(Ability::characteristic)
    }

    fn is_mental(&self) -> bool {
        self.mental.unwrap_or(self.tested().is_some_and(Characteristic::is_mental))
    }

    fn refuse_clashes(&self) -> Result<(), Refusal> {
        if self.against.is_some() && self.difficulty.is_some() {
            refuse!("difficulty" => "The opponent sets an opposed check's difficulty. Leave out difficulty or against.");
        }
        if self.against.is_none() && self.against_training.is_some() {
            refuse!("against" => "against-training belongs to an opposed check. Add the opponent's characteristic, as in against:3.");
        }
        let of_an_attack = [
            ("damage", self.damage.is_some()),
            ("cr", self.critical_rating.is_some()),
            ("pierce", self.pierce.is_some()),
            ("target", self.target.is_some()),
            ("defend", self.defend.is_some()),
        ];
        if self.card.is_none() {
            if let Some((option, _)) = of_an_attack.into_iter().find(|&(_, is_given)| is_given) {
                refuse!("card" => "{option} belongs to an attack, which needs a card. Add card:melee-strike.");
            }
            if self.side.is_some() {
                refuse!("side" => "Only a card has sides. Add a card, or leave side out.");
            }
        }
        self.refuse_too_many_points()
    }

    fn play(
        &self,
        card: &'a Item<Card>,
        own: Pool,
        effects: &Gathered,
        notes: &mut Vec<Note>,
    ) -> Result<Play, Refusal> {
        let side = self.side(own, self.stance_under(effects))?;
        notes.extend(self.side.filter(|&asked| asked != side).map(|_| Note::SideOverruled));
        if let Some(target) = self.target {
            if target.sheet.characteristic(Characteristic::Toughness).is_none() && card.profile.is_attack() {
                let fix = "The target's sheet has no toughness. Add it, as in toughness 4.";
                self.note_or_refuse(Note::Assumed(Characteristic::Toughness), fix, notes).blame("target")?;
            }
            notes
                .extend(target.sheet.henchmen.and(target.sheet.threshold).map(|_| Note::ThresholdOnHenchmen));
        }
        let mut strike = self.strike(&card.profile, own.plus(self.extra), notes)?;
        if let Some(strike) = &mut strike {
            strike.bonus = effects.own[Stat::Damage];
            strike.pierce = (strike.pierce + effects.own[Stat::Pierce]).max(0);
        }
        Ok(Play {
            title: card.title().to_owned(),
            side,
            card: card.profile.side(side).clone(),
            is_ranged: card.profile.ranged,
            tokens: self.actor.map_or(0, |actor| actor.state.tokens_on(card.title())),
            strike,
            target: self.target.map(|target| target.target().under(&effects.opponents)),
            is_target_changing: self.target.is_some_and(Fighter::changes_each_turn),
            price: card.profile.price,
            sequel: self.sequel(),
            waits_as: None,
            stand_in: None,
        })
    }

    /// The stance dice decide; with none or both kinds, `side` does, then the actor's stance, and then its track.
    fn side(&self, own: Pool, stance: Stance) -> Result<Side, Refusal> {
        match (own.count(Colour::Green) > 0, own.count(Colour::Red) > 0, self.side) {
            (true, true, None) => {
                refuse!("side" => "The pool has both green and red dice. Say which side of the card to use.")
            }
            (true, false, _) => Ok(Side::Conservative),
            (false, true, _) => Ok(Side::Reckless),
            (_, _, Some(side)) => Ok(side),
            (false, false, None) => {
                Ok(stance.side().or(self.track().map(Track::neutral_side)).unwrap_or(Side::Conservative))
            }
        }
    }

    pub(super) fn track(&self) -> Option<Track> {
        self.actor?.sheet.track
    }

    pub(super) fn stance(&self) -> Stance {
        self.stance.or(self.actor.map(|actor| actor.state.stance)).unwrap_or_default()
    }

    /// Refuses, unless that would tell of a hidden sheet.
    fn note_or_refuse(&self, note: Note, refusal: &str, notes: &mut Vec<Note>) -> Result<(), Refusal> {
        if !self.is_opponent_hidden {
            return Err(Refusal::new(refusal));
        }
        notes.push(note);
        Ok(())
    }
}
