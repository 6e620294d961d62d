//! Reads plain dice notation, and refuses what could not be rolled before any die is.

use winnow::ascii::{Caseless, digit1, space0};
use winnow::combinator::{alt, opt, preceded, terminated};
use winnow::error::ParserError;
use winnow::prelude::*;

use super::expression::{Expression, Group, Keep, Operator, Term, Trigger};
use super::source::too_many_dice;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, grouped};

/// What stopped the parser, and how many bytes were left when it did.
struct Stop {
    left: usize,
    /// `None` when a branch merely did not match, and another may.
    message: Option<String>,
}

impl ParserError<&str> for Stop {
    type Inner = Self;

    fn from_input(input: &&str) -> Self {
        Self { left: input.len(), message: None }
    }

    fn is_backtrack(&self) -> bool {
        self.message.is_none()
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

type Parsed<T> = Result<T, Stop>;

fn stop<T>(at: &str, message: impl Into<String>) -> Parsed<T> {
    Err(Stop { left: at.len(), message: Some(message.into()) })
}

impl Expression {
    pub fn parse(typed: &str) -> Result<Self, Refusal> {
        let text = text::plain(typed);
        if text.chars().count() > limits::EXPRESSION_CHARS {
            refuse!(
                "That is longer than the limit of {} characters. Split the roll.",
                limits::EXPRESSION_CHARS
            );
        }
        let expression = expression(&mut text.as_str()).map_err(|stop| {
            Refusal::new(stop.message.unwrap_or_default()).at(&text, text.len() - stop.left)
        })?;
        if f64::from(expression.repeats) * expected_dice(&expression.term) > f64::from(limits::DICE) + 1e-6 {
            return Err(too_many_dice());
        }
        Ok(expression)
    }
}

fn expression(input: &mut &str) -> Parsed<Expression> {
    let start = *input;
    let repeats = opt(terminated(number, (space0, '#'))).parse_next(input)?.unwrap_or(1);
    if !(1..=limits::DICE.into()).contains(&repeats) {
        return stop(start, format!("A roll can be repeated 1 to {} times.", grouped(limits::DICE)));
    }
    let term = sum(input, 0)?;
    let signed =
        (space0, opt('-'), number).map(|(_, minus, number)| if minus.is_some() { -number } else { number });
    let test = opt((space0, comparison, signed)).parse_next(input)?.map(|(_, compare, value)| compare(value));
    *input = input.trim_start();
    match input.chars().next() {
        None => Ok(Expression { repeats: repeats as i32, term, test }),
        Some(')') => stop(input, "This bracket was never opened. Remove it, or add a ( before it."),
        Some(_) if test.is_some() => stop(input, "A test ends the roll, with one number: 1d10+5>=8."),
        Some('>' | '<' | '=') => stop(input, "A test is >= or <=, then a number: 1d10+5>=8."),
        Some(_) => {
            stop(input, "Put + - * or / between terms, and modifiers after their dice. A note goes in label.")
        }
    }
}

fn number(input: &mut &str) -> Parsed<i64> {
    let start = *input;
    match digit1.parse_next(input)?.parse() {
        Ok(number) if number <= limits::TOTAL => Ok(number),
        _ => stop(start, format!("This number is over the limit of {}.", grouped(limits::TOTAL))),
    }
}

fn comparison(input: &mut &str) -> Parsed<fn(i64) -> Trigger> {
    let start = *input;
    match alt((">=", "<=", ">", "<")).parse_next(input)? {
        ">=" => Ok(Trigger::AtLeast),
        "<=" => Ok(Trigger::AtMost),
        bare => stop(
            start,
            format!(
                "A bare {bare} means different things in other bots. Write {bare}=8 to test the total, or cs{bare}=8 to count dice."
            ),
        ),
    }
}

fn sum(input: &mut &str, depth: usize) -> Parsed<Term> {
    series(input, depth, [('+', Operator::Add), ('-', Operator::Subtract)], product)
}

fn product(input: &mut &str, depth: usize) -> Parsed<Term> {
    series(input, depth, [('*', Operator::Multiply), ('/', Operator::Divide)], signed_term)
}

/// Operands joined from the left by operators of one precedence.
fn series(
    input: &mut &str,
    depth: usize,
    [first, second]: [(char, Operator); 2],
    operand: fn(&mut &str, usize) -> Parsed<Term>,
) -> Parsed<Term> {
    let mut term = operand(input, depth)?;
    let mut bounds = term.bounds();
    let mut operator = opt(preceded(space0, alt((first.0.value(first.1), second.0.value(second.1)))));
    while let Some(operator) = operator.parse_next(input).map_err(|stop: Stop| stop)? {
        let start = input.trim_start();
        let right = operand(input, depth)?;
        let [low, high] = right.bounds();
        if operator == Operator::Divide && (low..=high).contains(&0) {
            return stop(start, "This divisor can be 0. Divide by something that stays above 0 or below it.");
        }
        bounds = operator.bounds(bounds, [low, high]);
        if bounds[0] < -limits::TOTAL || bounds[1] > limits::TOTAL {
            return stop(start, format!("The total could pass the limit of {}.", grouped(limits::TOTAL)));
        }
        term = Term::Pair(Box::new(term), operator, Box::new(right));
    }
    Ok(term)
}

fn signed_term(input: &mut &str, depth: usize) -> Parsed<Term> {
    let sign = preceded(space0, terminated(opt(alt(('-', '+'))), space0))
        .parse_next(input)
        .map_err(|stop: Stop| stop)?;
    let term = term(input, depth)?;
    Ok(if sign == Some('-') { Term::Negative(Box::new(term)) } else { term })
}

fn term(input: &mut &str, depth: usize) -> Parsed<Term> {
    let start = *input;
    if let Some(inside) = input.strip_prefix('(') {
        if depth == limits::BRACKET_DEPTH {
            return stop(start, format!("Brackets go deeper than the limit of {}.", limits::BRACKET_DEPTH));
        }
        *input = inside;
        let term = sum(input, depth + 1)?;
        let Some(rest) = input.trim_start().strip_prefix(')') else {
            return stop(input.trim_start(), "A ) should close the bracket here.");
        };
        *input = rest;
        return Ok(Term::Bracket(Box::new(term)));
    }
    match opt(alt((group.map(Term::Dice), number.map(Term::Number)))).parse_next(input)? {
        Some(term) => Ok(term),
        None => stop(start, "Dice or a number should stand here, as in 2d10+5."),
    }
}

fn group(input: &mut &str) -> Parsed<Group> {
    let start = *input;
    let count = terminated(opt(number), Caseless("d")).parse_next(input)?.unwrap_or(1);
    if count > limits::DICE.into() {
        return stop(start, too_many_dice().message());
    }
    let at_sides = *input;
    let sides = opt(alt((number, '%'.value(100)))).parse_next(input)?.unwrap_or(0);
    if !(1..=limits::SIDES.into()).contains(&sides) {
        return stop(at_sides, format!("A die has 1 to {} sides, as in d10 or d%.", grouped(limits::SIDES)));
    }
    let mut group = Group { count: count as i32, sides: sides as i32, ..Group::default() };
    while opt(|input: &mut &str| modifier(input, &mut group)).parse_next(input)?.is_some() {}
    if group.settled_faces().all(|(face, _)| group.explodes(face)) {
        let limit = grouped(limits::DICE);
        return stop(
            start,
            format!(
                "These dice can never stop, and the limit is {limit} dice a roll. Leave a face that is neither rerolled nor explodes."
            ),
        );
    }
    Ok(group)
}

/// Reads one modifier into `group`.
fn modifier(input: &mut &str, group: &mut Group) -> Parsed<()> {
    let words = ["kh", "kl", "k", "dh", "dl", "ro", "rr", "min", "cs", "!!", "!", "r", "e", "d"];
    // After a space, only a whole word is a modifier: `1d20 damage` has a note, and `1d6 != 3` a test.
    let start = input.trim_start();
    let letters = start.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    if words.contains(&letters.as_str()) || (start.starts_with('!') && !start.starts_with("!=")) {
        *input = start;
    }
    let word =
        alt(words.map(|word| Caseless(word).value(word))).parse_next(input).map_err(|stop: Stop| stop)?;
    let sides = group.sides;
    let needed = |input: &mut &str, example: &str| match condition(input, sides)? {
        Some(condition) => Ok(condition),
        None => {
            stop(input, format!("{word} needs a face or a comparison straight after it, as in {example}."))
        }
    };
    let mut keep = |input: &mut &str, keep| {
        let count = opt(number).parse_next(input)?.unwrap_or(1).min(limits::DICE.into());
        Ok(group.keep.replace((keep, count as i32)).is_some())
    };
    let is_repeated = match word {
        "kh" | "k" => keep(input, Keep::Highest)?,
        "kl" => keep(input, Keep::Lowest)?,
        "dh" => keep(input, Keep::DropHighest)?,
        "dl" => keep(input, Keep::DropLowest)?,
        "ro" => group.reroll_once.replace(needed(input, "ro1")?).is_some(),
        "rr" => group.reroll_until_clear.replace(needed(input, "rr<=2")?).is_some(),
        "cs" => group.successes.replace(needed(input, "cs>=7")?).is_some(),
        "!" => {
            group.explodes_late = group.keep.is_some();
            group.explode.replace(condition(input, sides)?.unwrap_or(Trigger::Is(sides.into()))).is_some()
        }
        "min" => match opt(number).parse_next(input)? {
            Some(face) if face <= sides.into() => group.minimum.replace(face as i32).is_some(),
            _ => return stop(start, format!("min needs a face of the d{sides}, as in min1.")),
        },
        "r" => {
            return stop(
                start,
                "A bare r means different things in other bots. Write ro to reroll once, or rr to reroll until clear.",
            );
        }
        "d" => {
            return stop(start, "Write dl to drop the lowest or dh the highest, or put + between two rolls.");
        }
        _ => return stop(start, format!("{word} means different things in other bots. Write ! to explode.")),
    };
    if is_repeated {
        return stop(start, "These dice already have a modifier of this kind. Keep one of them.");
    }
    Ok(())
}

fn condition(input: &mut &str, sides: i32) -> Parsed<Option<Trigger>> {
    let start = *input;
    let compared = (comparison, number).map(|(compare, face)| compare(face));
    match opt(alt((compared, preceded(opt('='), number).map(Trigger::Is)))).parse_next(input)? {
        Some(condition) if !(1..=sides).any(|face| condition.holds(face)) => stop(
            start,
            format!("No face of a d{sides} meets this. To test the total, bracket the roll: (2d6!)>=8."),
        ),
        condition => Ok(condition),
    }
}

/// The mean number of dice that a term takes.
fn expected_dice(term: &Term) -> f64 {
    match term {
        Term::Number(_) => 0.0,
        Term::Dice(group) => {
            let tries =
                1.0 + f64::from(group.sides - group.clear_faces(true)) / f64::from(group.clear_faces(false));
            let stops: f64 = group
                .settled_faces()
                .filter(|&(face, _)| !group.explodes(face))
                .map(|(_, chance)| chance)
                .sum();
            let added = f64::from(group.count) * (1.0 / stops - 1.0);
            let most = if group.explodes_late { f64::from(group.kept(group.count)) / stops } else { added };
            (f64::from(group.count) + added.min(most)) * tries
        }
        Term::Negative(term) | Term::Bracket(term) => expected_dice(term),
        Term::Pair(left, _, right) => expected_dice(left) + expected_dice(right),
    }
}
