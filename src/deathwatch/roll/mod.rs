//! The live roller. Simulation runs it too, with recording off, so a trial allocates nothing.
//!
//! Stored rolls hold each die's purpose and are replayed by it, so the purposes and their order never change.

mod aftermath;
mod hit;
mod outcome;

pub use aftermath::{Aftermath, AftermathKind};
pub use outcome::{
    AttemptRoll, DamageRoll, Handful, Harm, Hit, Outcome, SaveKind, SaveRoll, SideEffectRoll, Waiting,
};

use self::outcome::attack_purpose;
use super::attack::{Volley, reliable_jams};
use super::hit::TargetKind;
use super::{Attack, Attempt, Class, Delivery, Fact, Fields, Matchup, Quality, Reaction, Test};
use crate::dice::{Dice, Purpose};
use crate::limits;
use crate::refusal::Refusal;

/// The highest roll on which a field overloads.
const OVERLOAD: i32 = 10;

/// The hits of a volley that Reactions and fields have cancelled, a bit for each.
type Cancelled = u128;
const _: () = assert!(limits::HITS as u32 <= Cancelled::BITS);

impl Attack {
    pub fn roll(&self, dice: &mut impl Dice) -> Result<Outcome, Refusal> {
        let mut outcome = Outcome::default();
        self.run::<true>(dice, &mut outcome)?;
        Ok(outcome)
    }

    /// Rolls it into `outcome` without recording its steps.
    pub fn trial(&self, dice: &mut impl Dice, outcome: &mut Outcome) -> Result<(), Refusal> {
        self.run::<false>(dice, outcome)
    }

    fn run<const RECORDS: bool>(&self, dice: &mut impl Dice, outcome: &mut Outcome) -> Result<(), Refusal> {
        let mut rolls = std::mem::take(&mut outcome.rolls);
        if rolls.len() != self.attempts.len() {
            rolls.resize_with(self.attempts.len(), AttemptRoll::default);
        }
        outcome.waiting = None;
        outcome.harms.clear();
        outcome.harms.extend(self.defenders.iter().map(|_| Harm::default()));
        (outcome.deflections, outcome.leadership) = (0, None);
        outcome.aftermath.clear();
        for (number, attempt) in self.attempts.iter().enumerate() {
            Roller::<_, RECORDS> { attack: self, attempt, number, dice, roll: &mut rolls[number], outcome }
                .run()?;
            if outcome.waiting.is_some() {
                rolls.truncate(number + 1);
                break;
            }
        }
        outcome.rolls = rolls;
        if outcome.waiting.is_some() {
            return Ok(());
        }
        self.roll_aftermath(dice, outcome)?;
        self.finish_casting(outcome, dice)?;
        if let Some(place) = outcome.harms.iter().position(|harm| harm.is_rattled) {
            outcome.leadership = Some((place, dice.roll(100, Purpose::optional("the leader's test"))?));
        }
        Ok(())
    }
}

/// Rolls one attempt.
struct Roller<'a, D, const RECORDS: bool> {
    attack: &'a Attack,
    attempt: &'a Attempt,
    /// The attempt's place in the attack.
    number: usize,
    dice: &'a mut D,
    roll: &'a mut AttemptRoll,
    outcome: &'a mut Outcome,
}

impl<D: Dice, const RECORDS: bool> Roller<'_, D, RECORDS> {
    fn record<T>(list: &mut Vec<T>, step: T) {
        if RECORDS {
            list.push(step);
        }
    }

    /// The first attempt's dice are named for their hit or target. A later one's are named for the
    /// attempt, so that they stand when Fate changes an earlier one.
    fn purpose(&self, [first, later]: [&'static str; 2], index: i32) -> Purpose {
        if self.number == 0 { Purpose::nth(first, index) } else { Purpose::nth(later, self.number as i32) }
    }

    fn run(mut self) -> Result<(), Refusal> {
        let attempt = self.attempt;
        let Some(volley) = self.attack_roll()? else { return Ok(()) };
        for (matchup, _) in attempt.matchups.iter().zip(volley.shares).filter(|&(_, hits)| hits > 0) {
            let reactions = self.attack.defenders[matchup.defender].choices(attempt);
            if !reactions.is_empty() {
                self.outcome.waiting = Some(Waiting { defender: matchup.defender, reactions });
                return Ok(());
            }
        }

        let cancelled = self.saves(&volley)?;
        let (mut is_first, mut has_lost) = (true, [false; limits::TARGETS as usize]);
        for (index, (place, _)) in (0..).zip(volley.dealt(attempt.matchups.len())) {
            if cancelled >> index & 1 == 0 {
                let harm = &mut self.outcome.harms[attempt.matchups[place].defender];
                if attempt.seizes() {
                    harm.is_seized = matches!(attempt.matchups[place].target_kind, TargetKind::Flesh { .. });
                    continue;
                }
                harm.meets_flame |= attempt.facts.has(Fact::Flame);
                has_lost[place] |= self.hit(&volley, index, place, is_first)? > 0;
                is_first = false;
            }
        }
        for (place, matchup) in attempt.matchups.iter().enumerate() {
            if has_lost[place] && matchup.bonuses.magnitude_die.is_some() {
                let names = ["the added Magnitude of target", "the added Magnitude of attack"];
                let d5 = self.dice.roll(5, self.purpose(names, matchup.defender as i32))?;
                self.outcome.harms[matchup.defender].wounds += d5;
                Self::record(&mut self.roll.magnitude_dice, (place, d5));
            }
        }
        Ok(())
    }

    fn attack_roll(&mut self) -> Result<Option<Volley>, Refusal> {
        let (attempt, purpose) = (self.attempt, attack_purpose(self.number));
        self.roll.reset();
        if let Delivery::Power(casting) = &attempt.delivery {
            let cast = self.roll.cast.insert(casting.roll(self.dice)?);
            (self.roll.roll, self.roll.volley) = (Some(cast.roll), casting.volley(cast));
            return Ok(self.roll.volley);
        }
        let sides = attempt.attack_die();
        self.roll.roll = (sides > 1).then(|| self.dice.roll(sides, purpose)).transpose()?;
        let roll = self.roll.roll.unwrap_or(1);
        if attempt.jams_on(roll) {
            let is_reliable = attempt.weapon().has(Quality::Reliable);
            self.roll.reliable_roll = is_reliable.then(|| self.dice.roll(10, purpose)).transpose()?;
            self.roll.jam = self.roll.reliable_roll.is_none_or(reliable_jams);
        }
        self.roll.volley = attempt.volley(roll);
        if self.roll.volley.is_none() && !self.roll.jam && attempt.weapon().class() == Class::Thrown {
            let purpose = purpose.or_rolled();
            self.roll.stray = Some([self.dice.roll(5, purpose)?, self.dice.roll(10, purpose)?]);
        }
        Ok(self.roll.volley)
    }

    fn save(&mut self, kind: SaveKind, defender: usize, roll: i32, needed: i32, cancelled: i32) {
        Self::record(&mut self.roll.saves, SaveRoll { kind, defender, roll, needed, cancelled });
    }

    fn field(&self, matchup: &Matchup, rolled: Fields) -> Option<Test> {
        matchup.field(rolled).filter(|_| !self.outcome.harms[matchup.defender].overloads)
    }

    /// The roll that overloads a field still counts.
    fn roll_field(&mut self, defender: usize, purpose: Purpose) -> Result<i32, Refusal> {
        let roll = self.dice.roll(100, purpose)?;
        self.outcome.harms[defender].overloads =
            roll <= OVERLOAD && self.attack.defenders[defender].is_in_fight;
        Ok(roll)
    }

    /// Rolls Reactions, then fields.
    fn saves(&mut self, volley: &Volley) -> Result<Cancelled, Refusal> {
        let (attempt, mut left) = (self.attempt, volley.shares);
        for (matchup, left) in attempt.matchups.iter().zip(&mut left).filter(|(_, left)| **left > 0) {
            let (defender, before) = (matchup.defender, i32::from(*left));
            let taken = &mut self.outcome.harms[defender].taken;
            let Some(response) = self.attack.defenders[defender].response(attempt, *taken) else { continue };
            *taken = response.added_to(*taken);
            let is_parry = response.reaction == Some(Reaction::Parry);
            let name = if is_parry { "the Parry of target" } else { "the Dodge of target" };
            let mut roll = self.dice.roll(100, Purpose::nth(name, defender as i32))?;
            let harm = &mut self.outcome.harms[defender];
            let has_failed = response.reaction.is_some() && response.leaves(roll, before) == before;
            if has_failed && self.attack.defenders[defender].is_fated && !harm.spends_fate {
                harm.spends_fate = true;
                roll =
                    self.dice.roll(100, Purpose::nth("the Reaction rerolled by target", defender as i32))?;
            }
            // One Parry or Dodge stops a whole blow, which is one hit on anyone able to try.
            *left = response.leaves(roll, before) as u8;
            self.save(
                SaveKind::Response(response),
                defender,
                roll,
                response.needed,
                before - i32::from(*left),
            );
        }
        for (matchup, left) in attempt.matchups.iter().zip(&mut left).filter(|(_, left)| **left > 0) {
            let Some(field) = self.field(matchup, Fields::PerAttack) else { continue };
            let purpose =
                self.purpose(["the field of target", "the field against attack"], matchup.defender as i32);
            let roll = self.roll_field(matchup.defender, purpose)?;
            let stopped = if field.passes(roll) { std::mem::take(left) } else { 0 };
            self.save(SaveKind::Field, matchup.defender, roll, field.needed(), stopped.into());
        }

        let mut cancelled = 0;
        if left == volley.shares && attempt.matchups.iter().all(|matchup| matchup.field.is_none()) {
            return Ok(cancelled);
        }
        for (index, (place, before)) in (0..).zip(volley.dealt(attempt.matchups.len())) {
            let (matchup, mut is_cancelled) = (&attempt.matchups[place], before >= left[place].into());
            if let Some(field) = self.field(matchup, Fields::PerHit).filter(|_| !is_cancelled) {
                let purpose = self.purpose(["the field against hit", "the field against attack"], index);
                let roll = self.roll_field(matchup.defender, purpose)?;
                is_cancelled = field.passes(roll);
                self.save(
                    SaveKind::FieldAgainst(index),
                    matchup.defender,
                    roll,
                    field.needed(),
                    is_cancelled.into(),
                );
            }
            cancelled |= Cancelled::from(is_cancelled) << index;
        }
        Ok(cancelled)
    }
}
