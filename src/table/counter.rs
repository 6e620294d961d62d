//! `counter`: who may see and change each, and what `change` and `marks` say.

use crate::fight::{Access, Counter, CounterChange, CounterEdit};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::table::edits::{Changes, Done, Edits};
use crate::table::request::CounterOptions;
use crate::table::state::Table;
use crate::text::{self, Cursor, checked_name, did_you_mean, quoted};

const CHANGES: &str = "Use +1, -2, a new number such as 5, a number and a top such as 0/10, or remove.";

/// What `counter` asks for.
pub enum CounterQuery<'t> {
    List(Vec<&'t Counter>),
    Show(&'t Counter),
    Edit(CounterEdit),
}

/// What a button knows a counter by, as a name can be too long for one. Old messages hold it, so it never changes.
pub fn counter_tag(counter: &Counter) -> u64 {
    let keeper = counter.maker.filter(|_| counter.is_secret()).into_iter().flat_map(u64::to_le_bytes);
    // FNV-1a.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text::key(&counter.name).bytes().chain(keeper).fold(0xcbf2_9ce4_8422_2325, mix)
}

impl Table {
    fn keeps(&self, counter: &Counter) -> bool {
        counter.maker.is_some_and(|maker| self.viewer.acts_for(maker))
    }

    /// Those that the viewer may know of.
    pub fn counters_seen(&self) -> impl Iterator<Item = &Counter> {
        self.counters.all().iter().filter(|counter| !counter.is_secret() || self.keeps(counter))
    }

    pub fn counter_tagged(&self, tag: u64) -> Result<&Counter, Refusal> {
        let found = self.counters_seen().find(|counter| counter_tag(counter) == tag);
        found.ok_or_else(|| {
            Refusal::new("That counter is gone. The counter command lists those that are here.")
        })
    }

    pub fn check_may_move(&self, counter: &Counter) -> Result<(), Refusal> {
        if counter.access != Access::Anyone && !self.keeps(counter) {
            refuse!("The GM made {}, so only the GM changes it.", counter.name);
        }
        Ok(())
    }

    /// A press of − or +.
    pub fn counter_moved(&self, tag: u64, by: i32) -> Result<CounterEdit, Refusal> {
        let counter = self.counter_tagged(tag)?;
        self.check_may_move(counter)?;
        Ok(CounterEdit { before: Some(counter.clone()), after: Some(moved(counter, by)?) })
    }

    pub fn counter_query(&self, options: &CounterOptions) -> Result<CounterQuery<'_>, Refusal> {
        let CounterOptions { name, change, marks, secret } = options;
        let is_edit = change.is_some() || marks.is_some() || secret.is_some();
        let Some(name) = name else {
            if is_edit {
                refuse!("name" => "Say which counter, as in name:Tension.");
            }
            return Ok(CounterQuery::List(self.counters_seen().collect()));
        };
        let plain = text::plain(name);
        // Of a secret one and an open one of that name, `secret:false` means the open one.
        let namesakes = self.counters_seen().filter(|counter| counter.is_called(&plain));
        let before = namesakes.max_by_key(|counter| counter.is_secret() == secret.unwrap_or(true));
        let is_removal = change
            .as_deref()
            .is_some_and(|change| ["remove", "delete"].contains(&text::key(change).as_str()));
        match before {
            None if !is_edit || is_removal => {
                let hint = did_you_mean(name, self.counters_seen().map(|counter| counter.name.as_str()));
                refuse!("name" => "No counter here is called {}.{hint} To make it, add change:0, or change:0/10.", quoted(name))
            }
            Some(counter) if !is_edit => return Ok(CounterQuery::Show(counter)),
            Some(counter) => self.check_may_move(counter)?,
            None => self.check_room_for_counter()?,
        }
        let after = (!is_removal).then(|| self.edited(before, options, name)).transpose()?;
        if after.as_ref() == before {
            refuse!("That would leave {} as it is.", quoted(name));
        }
        Ok(CounterQuery::Edit(CounterEdit { before: before.cloned(), after }))
    }

    fn edited(
        &self,
        before: Option<&Counter>,
        options: &CounterOptions,
        name: &str,
    ) -> Result<Counter, Refusal> {
        let (user, is_gm) = (self.viewer.user(), self.is_viewer_gm());
        let mut counter = match before {
            Some(counter) => counter.clone(),
            None => Counter {
                name: checked_name(name)?,
                maker: Some(user),
                access: if is_gm { Access::Gm } else { Access::Anyone },
                ..Counter::default()
            },
        };
        match options.secret {
            Some(true) if !is_gm && !counter.is_secret() => {
                refuse!("secret" => "Only the GM keeps a secret counter: a GM of the server, or of this channel's fight.")
            }
            // Anyone can start a fight, which must not let them take a counter from the others.
            Some(true) if before.is_some() && !self.keeps(&counter) && self.viewer.check_gm().is_err() => {
                refuse!("secret" => "You did not make {}. Make a secret counter of another name.", counter.name)
            }
            Some(true) if !counter.is_secret() => {
                (counter.access, counter.maker) = (Access::Secret, Some(user));
            }
            Some(false) if counter.is_secret() => counter.access = Access::Gm,
            _ => {}
        }
        if let Some(change) = &options.change {
            counter = changed(&counter, &text::plain(change)).blame("change")?;
        }
        if let Some(marks) = &options.marks {
            counter.marks = read_marks(&text::plain(marks), counter.top).blame("marks")?;
            counter.marked_from = counter.value;
        }
        Ok(counter)
    }

    /// In a fight, it is a step like any other.
    pub fn with_counter_edit(&self, edit: CounterEdit) -> Result<Done, Refusal> {
        let Some(tracker) = self.running_fight() else {
            let edits = Edits { counters: vec![edit], ..Edits::default() };
            return Ok(Done::Outside(Changes { edits, ..Changes::default() }));
        };
        let mut after = tracker.step()?;
        after.change_counter(CounterChange::Edit(edit.into()));
        Ok(Done::InFight(after.into()))
    }
}

fn moved(counter: &Counter, by: i32) -> Result<Counter, Refusal> {
    let after = counter.at(counter.value + by);
    if by != 0 && after.value == counter.value {
        refuse!(
            "{} is at {}, and goes no {}.",
            counter.name,
            counter.value,
            if by < 0 { "lower" } else { "higher" }
        );
    }
    Ok(after)
}

fn changed(counter: &Counter, typed: &str) -> Result<Counter, Refusal> {
    let mut text = Cursor::new(typed);
    let (start, is_signed) = (text.clone(), text.rest().starts_with(['+', '-']));
    if !text.rest().trim_start_matches(['+', '-', ' ']).starts_with(|c: char| c.is_ascii_digit()) {
        return Err(text.refusal(format!("A counter is changed by a number. {CHANGES}")));
    }
    let number = text.value("A counter", -limits::COUNTER..=limits::COUNTER)?;
    let top = match text.symbol('/') {
        true if text.phrase("none") => None,
        true => Some(text.value("Its top", 1..=limits::COUNTER)?),
        false => counter.top,
    };
    if !text.is_done() {
        return Err(text.refusal(format!("Nothing more follows the number. {CHANGES}")));
    }
    let counter = Counter { top, ..counter.clone() };
    match top {
        _ if is_signed => moved(&counter, number),
        Some(top) if number > top => Err(start
            .refusal(format!("That is past its top of {top}. To raise the top, write {number}/{number}."))),
        _ => Ok(counter.at(number)),
    }
}

/// A comma starts a new mark only before a number, so that a mark's words can hold one.
fn read_marks(typed: &str, top: Option<i32>) -> Result<Vec<(i32, String)>, Refusal> {
    let (mut text, mut marks) = (Cursor::new(typed), Vec::<(i32, String)>::new());
    while !text::is_none(typed) && !text.is_done() {
        let start = text.clone();
        if !text.rest().starts_with(|c: char| c.is_ascii_digit()) {
            return Err(text.refusal(
                "A mark starts with its number, as in: 4 guards wake, 8 alarm. none takes them all off.",
            ));
        }
        let at = text.value("A mark", 0..=top.unwrap_or(limits::COUNTER))?;
        let rest = if text.at_break() { "" } else { text.rest() };
        let starts_next = |&(gap, _): &(usize, &str)| {
            rest[gap + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit())
        };
        let end = rest.match_indices([',', ';']).find(starts_next).map_or(rest.len(), |(gap, _)| gap);
        let words = text.take(end).trim_end_matches([' ', ',', ';']);
        let trouble = match words.chars().count() {
            0 => format!("Say what happens at {at}, as in: {at} guards wake"),
            count if count > limits::COUNTER_MARK_CHARS => {
                format!("A mark is {} characters at most. Shorten it.", limits::COUNTER_MARK_CHARS)
            }
            _ if marks.iter().any(|(other, _)| *other == at) => format!("{at} has two marks. Join them."),
            _ if marks.len() == limits::COUNTER_MARKS => {
                format!("The limit is {} marks.", limits::COUNTER_MARKS)
            }
            _ => {
                marks.push((at, words.to_owned()));
                continue;
            }
        };
        return Err(start.refusal(trouble));
    }
    marks.sort();
    Ok(marks)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(400))]

        #[test]
        fn whatever_is_typed_is_refused_or_within_the_limits(typed in "([0-9]{1,5}|[-+/,;:() é]|none|go on){0,8}") {
            let (typed, counter) = (text::plain(&typed), Counter { value: 3, top: Some(10), ..Counter::default() });
            if let Ok(after) = changed(&counter, &typed) {
                prop_assert!((0..=after.top.unwrap_or(limits::COUNTER)).contains(&after.value));
            }
            for (at, words) in read_marks(&typed, counter.top).unwrap_or_default() {
                prop_assert!((0..=10).contains(&at) && !words.is_empty() && typed.contains(&words));
            }
        }
    }
}
