//! Counters as bars, alone, in a list and on the board.

use super::page::{Detail, Page};
use super::parts::unless_empty;
use crate::fight::{Access, Counter, CounterEdit, Counters};
use crate::text::{clip, counted, joined};

const BAR_CELLS: i32 = 10;
/// More would crowd the board, a line each.
const BARS_ON_BOARD: usize = 4;

/// `5/10`.
fn number(counter: &Counter) -> String {
    counter.top.map_or(counter.value.to_string(), |top| format!("{}/{top}", counter.value))
}

/// `Tension ▰▰▰▱▱ 3/5`. A bar looks empty or full only when it is.
fn line(counter: &Counter) -> String {
    let bar = counter.top.map(|top| {
        let cells = top.min(BAR_CELLS);
        let full = (counter.value * cells / top).max(i32::from(counter.value > 0));
        format!("{}{} ", "▰".repeat(full as usize), "▱".repeat((cells - full) as usize))
    });
    format!("{} {}{}", counter.name, bar.unwrap_or_default(), number(counter))
}

fn marks_reached(edit: &CounterEdit) -> impl Iterator<Item = String> {
    edit.marks_reached().into_iter().map(|words| format!("⚑ {words}"))
}

/// `Tension rises to 4/10 ⚑ guards wake`.
pub fn news(edit: &CounterEdit) -> String {
    let (counter, from) = (edit.counter(), edit.before.as_ref().map(|before| before.value));
    let change = match from {
        _ if edit.after.is_none() => return format!("{} is removed", counter.name),
        None => "starts at",
        Some(from) if from < counter.value => "rises to",
        Some(from) if from > counter.value => "falls to",
        Some(_) => "is at",
    };
    let news = format!("{} {change} {}", counter.name, number(counter));
    joined([news].into_iter().chain(marks_reached(edit)), " ")
}

pub fn shown(counter: &Counter) -> Page {
    let mut page = Page::new(line(counter));
    let marks = counter.marks.iter().map(|(at, words)| format!("At {at}: {words}"));
    page.footer.extend(unless_empty(joined(marks, " · ")));
    page.credits.extend(match counter.access {
        Access::Anyone => None,
        Access::Gm => Some("the GM's counter".to_owned()),
        Access::Secret => Some("secret".to_owned()),
    });
    page
}

pub fn edited(edit: &CounterEdit) -> Page {
    let Some(counter) = &edit.after else { return Page::new(news(edit)) };
    let mut page = shown(counter);
    for mark in marks_reached(edit) {
        page.heading(mark);
    }
    let moved = edit.before.as_ref().map(|before| counter.value - before.value).filter(|&by| by != 0);
    page.verdict.extend(moved.map(|by| format!(" ({by:+})")));
    page
}

pub fn list(counters: &[&Counter]) -> Page {
    let mut page = Page::new(format!("{} here", counted(counters.len() as i64, "counter")));
    for counter in counters {
        page.line(format!("{}{}", line(counter), if counter.is_secret() { " (secret)" } else { "" }));
    }
    if counters.is_empty() {
        page.line("Make one, as in /counter name:Tension change:0/10");
    }
    page
}

/// Those that everyone sees.
pub(super) fn on_board(page: &mut Page, counters: &Counters, detail: Detail) {
    let short =
        || joined(counters.open().map(|counter| format!("{} {}", counter.name, number(counter))), " · ");
    match detail {
        _ if counters.open().count() <= BARS_ON_BOARD => page.lines(counters.open().map(line)),
        Detail::Full => page.line(short()),
        Detail::Brief => page.line(clip(&short(), 400)),
        Detail::Totals => page.line(clip(&short(), 100)),
    }
}
