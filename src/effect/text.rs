//! An effect as text: `+10 hit when charge; +2 damage when melee, not called; "Must attack"; lasts 2 rounds`.

use std::fmt;

use super::{Clause, Effect, Requirement, Terms, Until};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Cursor, did_you_mean, joined, listed, quoted};

fn is_at_end_of_part(text: &Cursor<'_>) -> bool {
    text.is_done() || text.untrimmed()[..text.untrimmed().len() - text.rest().len()].contains([';', ')'])
}

/// The words up to the next comma, or the end of the part.
fn name<'t>(text: &mut Cursor<'t>, after: &str) -> Result<&'t str, Refusal> {
    if text.at_break() || is_at_end_of_part(text) {
        return Err(text.refusal(format!("{after} needs the name of a trait, talent or effect.")));
    }
    let words = &text.rest()[..text.rest().find([',', ';', ')']).unwrap_or(text.rest().len())];
    let ends =
        [" when ", " and ", " incoming"].into_iter().filter_map(|word| words.to_ascii_lowercase().find(word));
    Ok(text.take(ends.min().unwrap_or(words.len())).trim())
}

impl<G: Terms> Clause<G> {
    /// Reads one clause, and stops before any word that is no part of it.
    pub fn read(text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let start = text.clone();
        let mut clause = Self { change: G::read_change(text)?, is_incoming: false, when: Vec::new() };
        while !is_at_end_of_part(text) {
            if text.phrase("incoming") {
                clause.is_incoming = true;
                continue;
            }
            let mut ahead = text.clone();
            let is_asked_for = ahead.phrase("when") || !clause.when.is_empty() && ahead.phrase("and");
            let wanted = !ahead.phrase("not");
            let requirement = if ahead.phrase("against") {
                Requirement::Against(name(&mut ahead, "against")?.to_owned())
            } else {
                match ahead.longest(G::fact_names()).filter(|_| is_asked_for || !clause.when.is_empty()) {
                    Some(fact) => Requirement::Fact(fact),
                    None if is_asked_for => return Err(Self::no_fact(&ahead)),
                    None => break,
                }
            };
            clause.when.push((requirement, wanted));
            *text = ahead;
        }
        G::objection(&clause).map_or(Ok(clause), |objection| Err(start.refusal(objection)))
    }

    fn no_fact(text: &Cursor<'_>) -> Refusal {
        let word = text.clone().take_while(|c| !" ,;)".contains(c));
        let mut facts: Vec<_> = G::fact_names().map(|(_, fact)| fact.to_string().to_lowercase()).collect();
        facts.dedup();
        let (hint, all) = (did_you_mean(word, G::fact_names().map(|(name, _)| name)), listed(facts, "or"));
        text.refusal(format!("{} cannot follow when.{hint} Use {all}, or against and a name.", quoted(word)))
    }
}

impl<G: Terms> Effect<G> {
    /// One that only has a name, as a rule in the code may ask for.
    pub fn named(name: &str) -> Self {
        let (clauses, triggers, reminders) = Default::default();
        Self { name: name.into(), clauses, triggers, reminders, lasts: Until::FightEnds, replaces: None }
    }

    /// Reads all of `text`, or if that is inside brackets, as far as the one that closes them.
    pub fn read(name: &str, text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let mut effect = Self::named(name);
        let is_closed =
            |text: &Cursor<'_>| text.untrimmed().trim_start_matches([' ', ',', ';']).starts_with(')');
        while !text.is_done() && !is_closed(text) {
            let has_facts = effect.read_part(text)?;
            if !is_at_end_of_part(text) {
                return Err(if has_facts && text.at_break() {
                    Clause::<G>::no_fact(text)
                } else {
                    text.refusal("Only incoming, when, against or a ; before the next clause may stand here.")
                });
            }
        }
        if effect.clauses.len() + effect.triggers.len() + effect.reminders.len() > limits::CLAUSES {
            refuse!("An effect has {} clauses at most. Make two of it.", limits::CLAUSES);
        }
        Ok(effect)
    }

    /// Returns whether the part ends in facts.
    fn read_part(&mut self, text: &mut Cursor<'_>) -> Result<bool, Refusal> {
        if let Some(reminder) = reminder(text)? {
            self.reminders.push(reminder);
        } else if text.phrase("replaces") {
            self.replaces = Some(name(text, "replaces")?.to_owned());
        } else if let Some(lasts) = Until::read(text)? {
            self.lasts = lasts;
        } else if let Some(trigger) = G::trigger(text)? {
            self.triggers.push(trigger);
        } else {
            self.clauses.push(Clause::read(text)?);
            return Ok(self.clauses.last().is_some_and(|clause| !clause.when.is_empty()));
        }
        Ok(false)
    }

    /// One that is given with no name: a note in quotes, clauses in brackets, or one clause. It is called what it says.
    pub fn read_unnamed(text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let is_bracketed = text.opens_bracket();
        if !is_bracketed && let Some(note) = reminder(text)? {
            return Ok(Self::named(&note));
        }
        let effect = if is_bracketed {
            let effect = Self::read("", text)?;
            text.close_bracket();
            effect
        } else {
            Self { clauses: vec![Clause::read(text)?], ..Self::named("") }
        };
        Ok(Self { name: Self { lasts: Until::FightEnds, ..effect.clone() }.to_string().into(), ..effect })
    }
}

fn reminder(text: &mut Cursor<'_>) -> Result<Option<String>, Refusal> {
    let Some(inside) = text.rest().strip_prefix('"') else { return Ok(None) };
    let Some(length) = inside.find('"') else {
        return Err(text.refusal("This quote is never closed. Add a \" at its end."));
    };
    if !(1..=limits::REMINDER_CHARS).contains(&inside[..length].trim().chars().count()) {
        return Err(text.refusal(format!("A reminder is 1 to {} characters.", limits::REMINDER_CHARS)));
    }
    Ok(Some(text.take(length + 2).trim_matches(['"', ' ']).to_owned()))
}

impl Until {
    pub const UNITS: [&str; 4] = ["rounds", "round", "turns", "turn"];

    /// `2 rounds`, `brief` or `lasting`, each perhaps after `for` or `lasts`. `None` if `text` starts otherwise.
    pub fn read(text: &mut Cursor<'_>) -> Result<Option<Self>, Refusal> {
        let mut ahead = text.clone();
        let is_announced = ahead.longest([("lasts", ()), ("for", ())]).is_some();
        let start = ahead.clone();
        let until = ahead.longest([("brief", Self::rounds(Self::BRIEF)), ("lasting", Self::Removed)]);
        let count = until.is_none().then(|| ahead.digits()).flatten();
        let has_unit = count.is_some() && ahead.longest(Self::UNITS.map(|unit| (unit, ()))).is_some();
        let until = match until {
            Some(until) => until,
            None if has_unit || is_announced => {
                Self::rounds(start.bounded("The count of rounds", count, 1..=limits::ROUNDS)?)
            }
            None => return Ok(None),
        };
        *text = ahead;
        Ok(Some(until))
    }
}

impl<G: Terms> fmt::Display for Clause<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self.when.iter().map(|(requirement, wanted)| {
            let not = if *wanted { "" } else { "not " };
            match requirement {
                Requirement::Fact(fact) => format!("{not}{}", fact.to_string().to_lowercase()),
                Requirement::Against(name) => format!("{not}against {name}"),
            }
        });
        let lead = match self.when.first() {
            None => "",
            Some((Requirement::Against(_), true)) if self.when.len() == 1 => " ",
            Some(_) => " when ",
        };
        let incoming = if self.is_incoming { " incoming" } else { "" };
        write!(f, "{}{incoming}{lead}{}", self.change, joined(each, ", "))
    }
}

/// All but its name.
impl<G: Terms> fmt::Display for Effect<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lasts = match self.lasts {
            Until::Rounds { left, .. } => Some(format!("lasts {}", text::counted(left, "round"))),
            Until::Removed => Some("lasting".to_owned()),
            Until::FightEnds | Until::Sustained(_) => None,
        };
        let parts = (self.clauses.iter().map(ToString::to_string))
            .chain(self.triggers.iter().map(ToString::to_string))
            .chain(self.reminders.iter().map(|reminder| format!("\"{reminder}\"")))
            .chain(self.replaces.iter().map(|name| format!("replaces {name}")))
            .chain(lasts);
        f.write_str(&joined(parts, "; "))
    }
}
