//! Rolls a plain dice expression.

use super::expression::{Expression, Group, Term};
use super::{Dice, Purpose};
use crate::refusal::Refusal;

/// One repeat of an expression.
#[derive(Clone, Debug)]
pub struct Throw {
    pub total: i64,
    /// The dice of each group, in the order written.
    pub groups: Vec<Vec<RolledDie>>,
}

#[derive(Clone, Copy, Debug)]
pub struct RolledDie {
    pub face: i32,
    /// The face after `min`.
    pub value: i32,
    pub exploded: bool,
    pub treatment: Treatment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Treatment {
    Kept,
    /// Kept, and counted by `cs`.
    Counted,
    Dropped,
    Rerolled,
}

/// Rolls an expression again and again with no further allocation.
#[derive(Default)]
pub(super) struct Roller {
    dice: Vec<RolledDie>,
    ranking: Vec<usize>,
    record: Option<Vec<Vec<RolledDie>>>,
}

impl Expression {
    pub fn roll(&self, dice: &mut impl Dice) -> Result<Vec<Throw>, Refusal> {
        let throw = |_| {
            let mut roller = Roller { record: Some(Vec::new()), ..Roller::default() };
            let total = roller.total(&self.term, dice)?;
            Ok(Throw { total, groups: roller.record.unwrap_or_default() })
        };
        (0..self.repeats).map(throw).collect()
    }

    /// The arithmetic of one throw, with each group's dice as `show` writes them.
    pub fn working(&self, throw: &Throw, show: impl Fn(&[RolledDie]) -> String) -> String {
        let mut groups = throw.groups.iter();
        self.term.written(&mut |_| show(groups.next().expect("a throw has dice for each group")))
    }
}

impl Roller {
    pub fn total(&mut self, term: &Term, dice: &mut impl Dice) -> Result<i64, Refusal> {
        Ok(match term {
            Term::Number(number) => *number,
            Term::Dice(group) => self.group(group, dice)?,
            Term::Negative(term) => -self.total(term, dice)?,
            Term::Bracket(term) => self.total(term, dice)?,
            Term::Pair(left, operator, right) => {
                operator.apply(self.total(left, dice)?, self.total(right, dice)?)
            }
        })
    }

    fn group(&mut self, group: &Group, dice: &mut impl Dice) -> Result<i64, Refusal> {
        self.dice.clear();
        self.ranking.clear();
        self.throw(group.count, group, |face| group.explodes_early(face), dice)?;
        if group.keep.is_some() {
            let direction = if group.keeps_lowest() { 1 } else { -1 };
            let kept = group.kept(self.ranking.len() as i32) as usize;
            if kept < self.ranking.len() {
                self.ranking
                    .select_nth_unstable_by_key(kept, |&index| (direction * self.dice[index].face, index));
            }
            self.ranking.truncate(kept);
        }
        if group.explodes_late {
            let mut owed = 0;
            for &index in &self.ranking {
                let die = &mut self.dice[index];
                die.exploded = group.explodes(die.face);
                owed += i32::from(die.exploded);
            }
            self.throw(owed, group, |face| group.explodes(face), dice)?;
        }

        let mut total = 0;
        for &index in &self.ranking {
            let die = &mut self.dice[index];
            let score = group.score(die.face);
            die.treatment =
                if group.successes.is_some() && score > 0 { Treatment::Counted } else { Treatment::Kept };
            total += score;
        }
        if let Some(record) = &mut self.record {
            record.push(self.dice.clone());
        }
        Ok(total)
    }

    /// Rolls `owed` more dice, with their rerolls and explosions, and ranks those that stand.
    fn throw(
        &mut self,
        mut owed: i32,
        group: &Group,
        explodes: impl Fn(i32) -> bool,
        dice: &mut impl Dice,
    ) -> Result<(), Refusal> {
        let mut is_first_try = true;
        while owed > 0 {
            let face = dice.roll(group.sides, Purpose::new("the roll"))?;
            let rerolled = group.rerolls(face, is_first_try);
            is_first_try = !rerolled;
            let exploded = !rerolled && explodes(face);
            if !rerolled {
                self.ranking.push(self.dice.len());
                owed -= i32::from(!exploded);
            }
            let treatment = if rerolled { Treatment::Rerolled } else { Treatment::Dropped };
            self.dice.push(RolledDie { face, value: group.raised(face), exploded, treatment });
        }
        Ok(())
    }
}
