//! A plain dice expression, and the rules that its roll and its odds share.

use std::fmt;

/// Only [`Expression::parse`] makes one, so it can neither divide by zero, overflow nor roll for ever.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub(super) repeats: i32,
    pub(super) term: Term,
    pub(super) test: Option<Trigger>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i64),
    Dice(Group),
    Negative(Box<Term>),
    Bracket(Box<Term>),
    Pair(Box<Term>, Operator, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// `NdS` and its modifiers, which apply in the order of these fields however they were typed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub count: i32,
    pub sides: i32,
    pub reroll_once: Option<Trigger>,
    pub reroll_until_clear: Option<Trigger>,
    pub explode: Option<Trigger>,
    pub minimum: Option<i32>,
    pub keep: Option<(Keep, i32)>,
    /// `!` was typed after the keep or drop, so only kept dice explode, and all that they add are kept.
    pub explodes_late: bool,
    pub successes: Option<Trigger>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Highest,
    Lowest,
    DropHighest,
    DropLowest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Is(i64),
    AtLeast(i64),
    AtMost(i64),
}

impl Expression {
    pub fn repeats(&self) -> i32 {
        self.repeats
    }

    pub fn is_test(&self) -> bool {
        self.test.is_some()
    }

    /// For a test of the total that looks like a count of dice, as `6d10>=8` does: how to write the count.
    pub fn as_count(&self) -> Option<String> {
        let (Term::Dice(group), Some(test @ (Trigger::AtLeast(face) | Trigger::AtMost(face)))) =
            (&self.term, self.test)
        else {
            return None;
        };
        let could_count = group.successes.is_none() && group.kept(group.count) > 1;
        (could_count && (1..=group.sides.into()).contains(&face))
            .then(|| Group { successes: Some(test), ..group.clone() }.to_string())
    }

    /// `None` if there is no test.
    pub fn passes(&self, total: i64) -> Option<bool> {
        self.test.map(|test| test.holds(total))
    }
}

impl Keep {
    fn letters(self) -> &'static str {
        match self {
            Self::Highest => "kh",
            Self::Lowest => "kl",
            Self::DropHighest => "dh",
            Self::DropLowest => "dl",
        }
    }
}

impl Trigger {
    pub fn holds(self, value: impl Into<i64>) -> bool {
        match self {
            Self::Is(wanted) => value.into() == wanted,
            Self::AtLeast(least) => value.into() >= least,
            Self::AtMost(most) => value.into() <= most,
        }
    }
}

fn meets(condition: Option<Trigger>, face: i32) -> bool {
    condition.is_some_and(|condition| condition.holds(face))
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => (left * right.signum()).div_euclid(right.abs()),
        }
    }

    /// The least and most that the result can be. A divisor's range must not hold 0.
    pub fn bounds(self, left: [i64; 2], right: [i64; 2]) -> [i64; 2] {
        let corners = left.into_iter().flat_map(|left| right.map(|right| self.apply(left, right)));
        corners.fold([i64::MAX, i64::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
    }
}

impl Group {
    pub fn rerolls(&self, face: i32, is_first_try: bool) -> bool {
        meets(self.reroll_until_clear, face) || (is_first_try && meets(self.reroll_once, face))
    }

    pub fn explodes(&self, face: i32) -> bool {
        meets(self.explode, face)
    }

    /// Whether the die adds another that competes to be kept.
    pub fn explodes_early(&self, face: i32) -> bool {
        !self.explodes_late && self.explodes(face)
    }

    pub fn raised(&self, face: i32) -> i32 {
        face.max(self.minimum.unwrap_or(0))
    }

    /// What a kept die adds to the total.
    pub fn score(&self, face: i32) -> i64 {
        let value = self.raised(face);
        self.successes.map_or(value.into(), |condition| condition.holds(value).into())
    }

    /// How many of `rolled` dice are kept.
    pub fn kept(&self, rolled: i32) -> i32 {
        match self.keep {
            None => rolled,
            Some((Keep::Highest | Keep::Lowest, count)) => count.min(rolled),
            Some((Keep::DropHighest | Keep::DropLowest, count)) => (rolled - count).max(0),
        }
    }

    pub fn keeps_lowest(&self) -> bool {
        matches!(self.keep, Some((Keep::Lowest | Keep::DropHighest, _)))
    }

    /// How many faces are not rerolled.
    pub fn clear_faces(&self, is_first_try: bool) -> i32 {
        (1..=self.sides).filter(|&face| !self.rerolls(face, is_first_try)).count() as i32
    }

    /// The faces that a die can settle on after its rerolls, in rising order, with their chances.
    pub fn settled_faces(&self) -> impl Iterator<Item = (i32, f64)> {
        let one = 1.0 / f64::from(self.sides);
        let by_reroll =
            f64::from(self.sides - self.clear_faces(true)) * one / f64::from(self.clear_faces(false));
        let clear = (1..=self.sides).filter(|&face| !self.rerolls(face, false));
        clear.map(move |face| (face, by_reroll + if self.rerolls(face, true) { 0.0 } else { one }))
    }
}

impl Term {
    /// The least and most that the term can come to.
    pub fn bounds(&self) -> [i64; 2] {
        match self {
            Self::Number(number) => [*number; 2],
            Self::Dice(group) => {
                let scores = group.settled_faces().map(|(face, _)| group.score(face));
                let [low, high] =
                    scores.fold([i64::MAX, 0], |[low, high], score| [low.min(score), high.max(score)]);
                let most_dice = if group.explode.is_some() { crate::limits::DICE } else { group.count };
                let most_kept = if group.explodes_late { most_dice } else { group.kept(most_dice) };
                [low * i64::from(group.kept(group.count)), high * i64::from(most_kept)]
            }
            Self::Negative(term) => Operator::Subtract.bounds([0, 0], term.bounds()),
            Self::Bracket(term) => term.bounds(),
            Self::Pair(left, operator, right) => operator.bounds(left.bounds(), right.bounds()),
        }
    }

    /// Writes the term, with each group of dice as `group` writes it.
    pub fn written(&self, group: &mut impl FnMut(&Group) -> String) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Dice(dice) => group(dice),
            Self::Negative(term) => format!("-{}", term.written(group)),
            Self::Bracket(term) => format!("({})", term.written(group)),
            Self::Pair(left, operator, right) => {
                let symbol = ['+', '-', '*', '/'][*operator as usize];
                format!("{} {symbol} {}", left.written(group), right.written(group))
            }
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(face) => write!(f, "{face}"),
            Self::AtLeast(least) => write!(f, ">={least}"),
            Self::AtMost(most) => write!(f, "<={most}"),
        }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut modifiers = [
            self.reroll_once.map(|on| format!("ro{on}")),
            self.reroll_until_clear.map(|on| format!("rr{on}")),
            self.explode
                .map(|on| if on == Trigger::Is(self.sides.into()) { "!".into() } else { format!("!{on}") }),
            self.minimum.map(|minimum| format!("min{minimum}")),
            self.keep.map(|(keep, count)| format!("{}{count}", keep.letters())),
            self.successes.map(|on| format!("cs{on}")),
        ];
        if self.explodes_late {
            modifiers[2..5].rotate_left(1);
        }
        write!(f, "{}d{}{}", self.count, self.sides, modifiers.into_iter().flatten().collect::<String>())
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.repeats > 1 {
            write!(f, "{}#", self.repeats)?;
        }
        f.write_str(&self.term.written(&mut Group::to_string))?;
        self.test.map_or(Ok(()), |test| write!(f, " {test}"))
    }
}
