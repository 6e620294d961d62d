//! Building the pool, and keeping where each die came from.

use super::{Opponent, Order};
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::is_same_name;
use crate::wfrp3::skill::opposition;
use crate::wfrp3::sums::Gathered;
use crate::wfrp3::{
    Ability, Cause, Characteristic, Colour, Defence, Difficulty, Harm, Note, Play, Pool, Stance,
};

#[derive(Default)]
pub(super) struct Shares(pub Vec<(Cause, Pool)>);

impl Shares {
    fn add(&mut self, cause: Cause, dice: Pool) {
        self.0.extend((dice.size() > 0).then_some((cause, dice)));
    }

    fn add_some(&mut self, cause: Cause, colour: Colour, count: impl Into<Option<i32>>) {
        self.add(cause, Pool::of(colour, count.into().unwrap_or(0)));
    }

    pub fn pool(&self) -> Pool {
        self.0.iter().fold(Pool::default(), |pool, &(_, dice)| pool.plus(dice))
    }
}

impl Order<'_> {
    /// The actor's value in a characteristic. Typing `characteristic` changes the one that is tested.
    pub(super) fn value_of(&self, which: Characteristic) -> Option<i32> {
        let typed = self.characteristic.filter(|_| self.tested().is_none_or(|tested| tested == which));
        typed.or_else(|| self.actor?.sheet.characteristic(which))
    }

    fn tested_value(&self) -> Option<i32> {
        self.characteristic.or_else(|| self.value_of(self.tested()?))
    }

    /// The typed pool, or the dice that the actor brings.
    pub(super) fn own_dice(&self, stance: Stance) -> Result<Shares, Refusal> {
        if let Some(pool) = self.pool {
            return Ok(Shares(vec![(Cause::Typed, pool)]));
        }
        let (tested, mut shares) = (self.tested(), Shares::default());
        let value = match (self.tested_value(), self.actor, tested) {
            (Some(value), ..) => value,
            (None, Some(_), Some(tested)) => {
                refuse!("characteristic" => "The sheet has no {tested}. Add it there, or type it, as in characteristic:3.")
            }
            (None, None, _) if self.skill.is_some() => {
                refuse!("characteristic" => "A skill needs a sheet (as, or character save), or its number, as in characteristic:3.")
            }
            (None, Some(_), None) => {
                refuse!("target" => "Say what the sheet does: attack, as in target:orc, or name a card. For a skill, use wfrp check.")
            }
            (None, ..) => {
                refuse!("pool" => "Type a pool, as in pool:3b2r1y1p, or build one, as in characteristic:4 stance:r1 difficulty:easy.")
            }
        };
        let rating =
            self.actor.zip(tested).and_then(|(actor, tested)| actor.sheet.characteristics.get(&tested));
        let dice = Pool::in_stance(value, stance)
            .with(Colour::White, rating.map_or(0, |rating| rating.fortune_dice));
        shares.add(Cause::Characteristic(tested, stance), dice);
        let trained = self.actor.zip(self.ability()).map(|(actor, ability)| actor.sheet.training(ability));
        shares.add_some(Cause::Training, Colour::Yellow, self.training.or(trained));
        shares.add_some(Cause::Fortune, Colour::White, self.fortune);
        Ok(shares)
    }

    /// Adds all other dice to the actor's own. A typed pool takes only `extra` and what points buy.
    pub(super) fn all_dice(
        &self,
        mut shares: Shares,
        play: Option<&Play>,
        defences: &[Defence],
        notes: &mut Vec<Note>,
    ) -> Shares {
        let is_attack = play.is_some_and(|play| play.strike.is_some());
        let opponent = self.opponent(notes);
        let mut added = self.circumstances(play, opponent.is_some());
        if let Some(opponent) = opponent {
            self.oppose(opponent, shares.pool(), &mut added, notes);
        } else {
            let target = play.filter(|_| is_attack).and_then(|play| play.target);
            added.add_some(Cause::Defence, Colour::Black, target.map(|target| target.defence));
        }
        for &defence in defences {
            let dice = self.target.map_or(defence.dice(false), |target| target.dice_for(defence));
            added.add(Cause::ActiveDefence(defence), dice);
        }
        if self.pool.is_some() {
            let missed = added.0.into_iter().filter(|(cause, _)| !matches!(cause, Cause::Difficulty(_)));
            notes.extend(missed.map(|(cause, dice)| Note::LeftOut(cause, dice)));
        } else {
            shares.0.extend(added.0);
        }
        let mut free = self.extra;
        for (resource, count) in self.points() {
            free = free.with(resource.die(), -count);
            shares.add_some(Cause::Points(resource), resource.die(), count);
        }
        shares.add(Cause::Extra, free);
        if let Some((resource, count)) = self.hindrance_paid() {
            shares.add_some(Cause::Hindrance(resource), Colour::Black, count);
        }
        shares
    }

    /// The pool once effects have changed it, and the same with nothing of the opponent's. A typed pool is complete.
    pub(super) fn pools(&self, shares: &Shares, effects: &Gathered) -> Result<(Pool, Pool), Refusal> {
        let own = shares.0.iter().filter(|(cause, _)| !cause.is_opponents());
        let (mut pool, mut own) =
            (shares.pool(), own.fold(Pool::default(), |own, &(_, dice)| own.plus(dice)));
        if self.pool.is_none() {
            (pool, own) =
                (effects.own.with_dice_of(&effects.opponents).applied_to(pool), effects.own.applied_to(own));
        }
        // Counting a hidden opponent's dice toward the limit would give their number away.
        if self.is_opponent_hidden { own } else { pool }.checked().blame("pool")?;
        Ok((pool, own))
    }

    /// The actor's, in the skill that is tested.
    pub(super) fn specialisations(&self) -> impl Iterator<Item = &str> {
        let (all, ability) =
            (self.actor.into_iter().flat_map(|actor| &actor.sheet.specialisations), self.ability());
        all.filter(move |(skill, _)| ability == Some(Ability::Skill(*skill))).map(|(_, name)| name.as_str())
    }

    /// The one that was asked for, or else one that names the weapon in use.
    pub(super) fn specialisation(&self) -> Option<&str> {
        self.specialisations().next()?;
        let card = self.card.map(|card| &card.profile).filter(|card| self.is_attack(card));
        let weapon = card.and_then(|card| self.weapon_for(card).ok()??.name);
        let is_called =
            |name: &str, wanted: &str| is_same_name(name.trim_end_matches('s'), wanted.trim_end_matches('s'));
        let mut wanted = self.specialisation.into_iter().chain(weapon.as_deref());
        wanted.find_map(|wanted| self.specialisations().find(|name| is_called(name, wanted)))
    }

    fn circumstances(&self, play: Option<&Play>, is_opposed: bool) -> Shares {
        let mut shares = Shares::default();
        let is_attack = play.is_some_and(|play| play.strike.is_some());
        if let Some(actor) = self.actor {
            let others =
                actor.target().henchmen_after(0).filter(|_| is_attack).map(|standing| (standing - 1).max(0));
            shares.add_some(Cause::Henchmen, Colour::White, others);
            if let Some((tested, value)) = self.tested().zip(self.tested_value()) {
                let cause = Cause::Overstrain(Harm::strain(tested.is_mental()));
                shares.add_some(cause, Colour::Black, actor.overstrain(tested, value));
            }
        }
        shares.add_some(Cause::Specialisation, Colour::White, self.specialisation().map(|_| 1));
        if let Some(fear) = self.fear {
            shares.add_some(Cause::Fear(fear), Colour::Purple, fear.rating);
        }
        if let Some(sequel) = self.sequel() {
            shares.add_some(Cause::Sequel(sequel), Colour::Purple, 1);
        }
        let usual = if is_attack && !is_opposed { Difficulty::Easy } else { Difficulty::Simple };
        let difficulty = self.difficulty.unwrap_or(usual);
        shares.add_some(Cause::Difficulty(difficulty), Colour::Purple, difficulty as i32);
        shares.add_some(Cause::Misfortune, Colour::Black, self.misfortune);
        shares.add(
            Cause::Card,
            play.filter(|_| !self.without_card_dice).map(|play| play.card.dice).unwrap_or_default(),
        );
        shares
    }

    /// Whoever was named, or the target of a card that is opposed.
    fn opponent(&self, notes: &mut Vec<Note>) -> Option<Opponent<'_>> {
        let Some(ability) = self.card.and_then(|card| card.profile.against) else { return self.against };
        if self.target.is_none() && self.difficulty.is_none() && self.pool.is_none() {
            notes.push(Note::Unopposed(ability));
        }
        self.target.map(|target| Opponent::Sheet(target, ability))
    }

    fn oppose(&self, opponent: Opponent<'_>, own: Pool, shares: &mut Shares, notes: &mut Vec<Note>) {
        let (which, value, training) = match opponent {
            Opponent::Characteristic(value) => (None, value, 0),
            Opponent::Sheet(fighter, ability) => {
                let which = ability.characteristic();
                notes.extend(fighter.sheet.characteristic(which).is_none().then_some(Note::Assumed(which)));
                (Some(which), fighter.sheet.or_average(which), fighter.sheet.training(ability))
            }
        };
        if self.difficulty.is_none() {
            // Kept even when it adds no dice, so that the reply can say so.
            let purple = opposition(own.characteristic(), value);
            shares.0.push((Cause::Opposition(which, value), Pool::of(Colour::Purple, purple)));
        }
        shares.add_some(Cause::OpposingTraining, Colour::Black, self.against_training.unwrap_or(training));
    }
}
