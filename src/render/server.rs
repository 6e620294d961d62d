//! What a server keeps, as pages: its changes, homebrew, characters and past rolls.

use super::page::{Page, Span, row_of};
use crate::rulebook::{Change, DEFAULT_PRESET, HouseRules, Kind, ServerRules};
use crate::table::{Hiding, Luck, PastChanges, RollLine, Viewer};
use crate::text::{clip, counted, joined};

/// Never shows a profile: the target may be hidden.
fn change(change: &Change, most: usize) -> Vec<Span> {
    let text = |text: String| vec![Span::Text(clip(&text, most))];
    match change {
        Change::Preset { name, before, after } => text(match (before, after) {
            (_, None) => format!("Deleted the preset {name}"),
            (None, Some(rules)) if *rules == HouseRules::default() => {
                format!("Made the preset {name}, the same as core")
            }
            (None, Some(rules)) => {
                format!("Made the preset {name}: {}", rules.changes_from(&HouseRules::default()))
            }
            (Some(before), Some(after)) => {
                let each = after
                    .differences(before)
                    .map(|option| format!("{option} {} → {}", before.get(option), after.get(option)));
                format!("Changed {name}: {}", joined(each, ", "))
            }
        }),
        Change::Homebrew { kind, before, after } => {
            let verb = match (before, after) {
                (_, None) => "Removed",
                (None, _) => "Added",
                _ => "Replaced",
            };
            let Some(entry) = after.as_ref().or(before.as_ref()) else { return Vec::new() };
            text(format!("{verb} the {}{kind} {}", if entry.hidden { "hidden " } else { "" }, entry.name))
        }
        Change::InUse { channel: None, after } => {
            text(format!("The server now plays by {}", after.as_deref().unwrap_or(DEFAULT_PRESET)))
        }
        Change::InUse { channel: Some(channel), after } => {
            let rules =
                after.as_ref().map_or("follows the server".to_owned(), |name| format!("plays by {name}"));
            vec![Span::Channel(*channel), format!(" now {rules}").into()]
        }
        Change::GmRole { after: Some(role) } => vec!["The GM role is now ".into(), Span::Role(*role)],
        Change::GmRole { after: None } => {
            text("There is no GM role now; only Manage Server counts".to_owned())
        }
    }
}

pub fn changed(verdict: &str, changes: &[Change]) -> Page {
    if changes.is_empty() {
        return Page::new("Nothing changed: that is how it already was");
    }
    let mut page = Page::new(if changes.len() == 1 {
        verdict.to_owned()
    } else {
        format!("{verdict}: {}", counted(changes.len() as i64, "change"))
    });
    for each in changes {
        page.spans(change(each, 500));
    }
    page
}

pub fn past_changes(past: &PastChanges) -> Page {
    let mut page = Page::new(if past.entries.is_empty() {
        "No rule has been changed here"
    } else {
        "Changes to this server's rules, newest first"
    });
    page.number(past.page, past.pages);
    for entry in &past.entries {
        let who = entry.author.map_or("someone forgotten".into(), Span::User);
        let when = [Span::Time(entry.made_at), " ".into(), who];
        let how = if entry.is_undo { ", by undo: " } else { ": " };
        let first = entry.changes.iter().take(1).flat_map(|first| change(first, 130));
        let more = (entry.changes.len() > 1).then(|| format!(", and {} more", entry.changes.len() - 1));
        let notes = [more.unwrap_or_default().into(), if entry.is_undone { " (undone)" } else { "" }.into()];
        page.spans(when.into_iter().chain([how.into()]).chain(first).chain(notes));
    }
    page
}

pub fn homebrew(server_rules: &ServerRules, kind: Option<Kind>, viewer: Viewer, wanted: i32) -> Page {
    let entries: Vec<_> = server_rules
        .homebrew
        .iter()
        .filter(|((other, _), _)| kind.is_none_or(|kind| kind == *other))
        .collect();
    let mut page = Page::new(format!("This server's homebrew: {}", entries.len()));
    if entries.is_empty() {
        page.line("A GM adds weapons, targets and cards with homebrew add.");
    }
    for ((kind, _), entry) in page.page_of(&entries, 10, wanted) {
        let name = format!("{} ({}{kind}) ", entry.name, if entry.hidden { "hidden " } else { "" });
        page.spans([name.into()].into_iter().chain(
            viewer.sees(Hiding::hidden_if(entry.hidden)).then(|| Span::Code(clip(&entry.profile, 70))),
        ));
    }
    page
}

pub fn history(rolls: &[RollLine], player: u64, luck: &[Luck]) -> Page {
    let mut page = Page::new(if rolls.is_empty() {
        "No open rolls in this channel"
    } else {
        "Recent rolls in this channel"
    });
    for roll in rolls {
        page.spans([
            Span::Time(roll.rolled_at),
            " ".into(),
            Span::User(roll.player),
            format!(" {}", clip(&roll.summary, 85)).into(),
        ]);
    }
    if !luck.is_empty() {
        page.gap();
        page.spans(["The dice of ".into(), Span::User(player), " here:".into()]);
        let row = |luck: &Luck| {
            let run = match luck.surprise {
                ..-1.96 => "low",
                1.96.. => "high",
                _ => "usual",
            };
            let [mean, fair] = [luck.mean, luck.expected].map(|mean| format!("{mean:.2}"));
            vec![luck.die.to_string(), luck.rolled.to_string(), mean, fair, run.to_owned()]
        };
        page.table_under(row_of("Die", ["Rolls", "Mean", "Fair", ""]), luck.iter().take(8).map(row));
        page.footer.push("Fair dice run high or low 1 time in 20. WFRP3 dice count net successes".to_owned());
    }
    page.footer.push("Rolls are kept 30 days. Secret rolls are left out".to_owned());
    page
}
