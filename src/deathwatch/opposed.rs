//! Two d100 tests set against each other.

use std::cmp::{Ordering, Reverse};

use super::Test;
use crate::dice::{Dice, Purpose, Trials};
use crate::odds::Dist;
use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contender {
    pub test: Test,
    /// The characteristic's bonus, which breaks a tie.
    pub bonus: i32,
    /// The characteristic's Unnatural multiplier; 1 for none.
    pub unnatural: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opposed {
    pub roller: Contender,
    pub opponent: Contender,
}

/// How it ends for the roller.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum OpposedResult {
    Win,
    Lose,
    Stalemate,
}

/// What parts the two, in the order in which it is asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decider {
    Pass,
    Degrees,
    Bonus,
    Roll,
}

#[derive(Clone, Copy, Debug)]
pub struct OpposedRoll {
    /// The roller's d100, then the opponent's.
    pub rolls: [i32; 2],
    pub result: OpposedResult,
    /// `None` in a stalemate.
    pub decider: Option<Decider>,
    /// The roller's degrees of success, less any of the opponent's.
    margin: i32,
}

/// The chance of each [`OpposedResult`].
#[derive(Clone, Debug, Default)]
pub struct OpposedOdds {
    /// The degrees of success by which the roller wins, or -1 if they do not.
    pub margins: Dist,
    pub lose: f64,
    pub stalemate: f64,
}

impl Contender {
    /// A number with no sheet behind it.
    pub fn bare(value: i32) -> Self {
        Self { test: Test::unmodified(value), bonus: value / 10, unnatural: 1 }
    }

    pub fn unnatural_degrees(self) -> i32 {
        if self.unnatural > 1 { self.unnatural } else { 0 }
    }

    /// The degrees of success; `None` for a failure.
    pub fn degrees(self, roll: i32) -> Option<i32> {
        self.test.passes(roll).then(|| self.test.degrees(roll) + self.unnatural_degrees())
    }
}

impl Opposed {
    pub(super) fn judge(self, rolls: [i32; 2]) -> OpposedRoll {
        let (ours, theirs) = (self.roller.degrees(rolls[0]), self.opponent.degrees(rolls[1]));
        let questions = [
            (Decider::Pass, ours.is_some().cmp(&theirs.is_some())),
            (Decider::Degrees, ours.cmp(&theirs)),
            (Decider::Bonus, self.roller.bonus.cmp(&self.opponent.bonus)),
            (Decider::Roll, Reverse(rolls[0]).cmp(&Reverse(rolls[1]))),
        ];
        let decided = ours.or(theirs).and(questions.into_iter().find(|(_, order)| order.is_ne()));
        let result = match decided {
            Some((_, Ordering::Greater)) => OpposedResult::Win,
            Some(_) => OpposedResult::Lose,
            None => OpposedResult::Stalemate,
        };
        let margin = ours.unwrap_or(0) - theirs.unwrap_or(0);
        OpposedRoll { rolls, result, decider: decided.map(|(decider, _)| decider), margin }
    }

    pub fn roll(self, dice: &mut impl Dice) -> Result<OpposedRoll, Refusal> {
        Ok(self.judge([Test::roll(dice)?, dice.roll(100, Purpose::new("the opponent's test"))?]))
    }

    pub fn exact(self) -> OpposedOdds {
        let mut counts = OpposedOdds::default();
        for ours in 1..=100 {
            (1..=100).for_each(|theirs| counts.count(self.judge([ours, theirs])));
        }
        counts.shares()
    }

    pub fn simulate(self, trials: &mut Trials<'_>) -> Result<OpposedOdds, Refusal> {
        let mut counts = OpposedOdds::default();
        trials.run(|dice| self.roll(dice).map(|roll| counts.count(roll)))?;
        Ok(counts.shares())
    }
}

impl OpposedOdds {
    fn count(&mut self, roll: OpposedRoll) {
        self.margins.add(if roll.result == OpposedResult::Win { roll.margin } else { -1 }, 1.0);
        self.lose += f64::from(roll.result == OpposedResult::Lose);
        self.stalemate += f64::from(roll.result == OpposedResult::Stalemate);
    }

    fn shares(self) -> Self {
        let all = self.margins.mass();
        Self {
            margins: self.margins.scaled(1.0 / all),
            lose: self.lose / all,
            stalemate: self.stalemate / all,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    #[test]
    fn each_question_is_asked_only_when_those_before_it_tie() {
        let (plain, weaker) = (Contender::bare(45), Contender::bare(39));
        let unnatural = Contender { unnatural: 2, ..plain };
        for (opponent, rolls, result, decider) in [
            (plain, [45, 46], OpposedResult::Win, Some(Decider::Pass)),
            (plain, [36, 35], OpposedResult::Lose, Some(Decider::Degrees)),
            (unnatural, [30, 45], OpposedResult::Lose, Some(Decider::Degrees)),
            (weaker, [45, 31], OpposedResult::Win, Some(Decider::Bonus)),
            (plain, [41, 42], OpposedResult::Win, Some(Decider::Roll)),
            (plain, [41, 41], OpposedResult::Stalemate, None),
            (weaker, [46, 99], OpposedResult::Stalemate, None),
        ] {
            let roll = Opposed { roller: plain, opponent }.judge(rolls);
            assert_eq!((roll.result, roll.decider), (result, decider), "{rolls:?}");
        }
    }

    #[test]
    fn equals_win_and_lose_alike() {
        let odds = Opposed { roller: Contender::bare(40), opponent: Contender::bare(40) }.exact();
        assert_close(odds.margins.at_least(0), odds.lose);
        assert_close(odds.stalemate, 0.6 * 0.6 + 40.0 / 10_000.0);
    }
}
