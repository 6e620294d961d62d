//! How a whole fight tends to end, and the tactics that were taken as given.

use super::words::{NAME_ROOM, folded, letter};
use super::{shared, versus};
use crate::odds::Estimate;
use crate::render::number::{amount, figure, margin, percent};
use crate::render::page::Page;
use crate::table::{Comparison, FightOdds, Measure, Start};
use crate::text::{Choice, clip, counted, joined};

/// More heroes than this are left for the full page.
const SHOWN: usize = 6;

/// `Ork Boy 1, Ork Boy 2, Nob` as `Ork Boy ×2, Nob`.
fn roll_call<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let kind = |name: &'a str| {
        name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok()).map_or(name, |(kind, _)| kind)
    };
    let names: Vec<&str> = names.into_iter().map(String::as_str).collect();
    let squads = names.chunk_by(|one, next| kind(one) == kind(next)).map(|squad| match squad {
        [only] => (*only).to_owned(),
        _ => format!("{} ×{}", kind(squad[0]), squad.len()),
    });
    clip(&joined(squads, ", "), 150)
}

fn line_up(odds: &FightOdds) -> String {
    format!("{} against {}", roll_call(odds.party.iter().map(|(name, _)| name)), roll_call(&odds.foes))
}

/// A chart's.
pub fn title(comparison: &Comparison<FightOdds>) -> String {
    let first = line_up(comparison.first());
    if comparison.answers().all(|odds| line_up(odds) == first) { first } else { "Fights compared".to_owned() }
}

pub fn understood(odds: &FightOdds) -> Vec<String> {
    let mut lines = vec![line_up(odds)];
    if let Start::AsItStands { round, added } = &odds.start {
        let when = if *round > 0 {
            format!(", from the start of this turn of round {round}")
        } else {
            String::new()
        };
        lines.push(format!("This channel's fight as it stands{when}"));
        lines.extend((!added.is_empty()).then(|| format!("Added to it: {}", roll_call(added))));
    }
    lines.extend(odds.contact.map(|rounds| match rounds {
        0 => "Melee from the first round".to_owned(),
        _ => format!("Melee after {} of shooting", counted(rounds, "round")),
    }));
    let own = if odds.contact.is_some() {
        "each takes its attack with the most mean Wounds, never all-out or a grenade, and its best Reaction. They reload, spend no Fate and stop at 0 Wounds"
    } else {
        "each plays its ready card with the most mean wounds. Slots go as listed, stances stay, the party uses ready defences, and no points are spent"
    };
    lines.push(format!(
        "Tactics: the party attacks the first standing foe, and foes pick their targets at random; {own}"
    ));
    lines.extend(
        (odds.figures.get(Measure::Draw) > Some(0.0))
            .then(|| format!("Draw: still going after {} rounds", crate::limits::FIGHT_ROUNDS)),
    );
    lines
}

fn verdict(odds: &FightOdds) -> String {
    let get = |measure| odds.figures.get(measure).unwrap_or(0.0);
    let wins = match get(Measure::PartyWins) {
        0.0 => "never won".to_owned(),
        1.0 => "won every time".to_owned(),
        chance => format!("wins {} of the time", percent(chance)),
    };
    let more = if matches!(odds.start, Start::AsItStands { round: 2.., .. }) { " more" } else { "" };
    format!("The party {wins}, and fights last {}{more} rounds on average", amount(get(Measure::MeanRounds)))
}

fn row(name: &str, measure: Measure, estimate: Estimate) -> Vec<String> {
    [folded(name, NAME_ROOM + 2), figure(measure, estimate.value)]
        .into_iter()
        .chain(margin(measure, estimate))
        .collect()
}

fn table(page: &mut Page, odds: &FightOdds, most: usize) {
    let is_shown =
        |&&(measure, estimate): &&(Measure, Estimate)| measure != Measure::Draw || estimate.value > 0.0;
    let mut rows = Vec::new();
    for &(measure, estimate) in odds.figures.0.iter().filter(is_shown) {
        rows.push(row(measure.help(), measure, estimate));
        if measure == Measure::AnyoneDown && (2..=most).contains(&odds.party.len()) {
            rows.extend(odds.party.iter().map(|(name, down)| row(&format!("· {name}"), measure, *down)));
        }
    }
    page.table(rows);
}

pub fn page(comparison: &Comparison<FightOdds>, is_full: bool) -> Page {
    let footer = shared(comparison.answers().map(understood));
    if let [only] = &comparison.variants[..] {
        let mut page = Page { footer, ..Page::new(verdict(&only.answer)) };
        table(&mut page, &only.answer, if is_full { usize::MAX } else { SHOWN });
        return page;
    }
    let mut page = Page { footer, ..versus::summary(comparison) };
    for (index, odds) in comparison.answers().enumerate().filter(|_| is_full) {
        page.gap();
        page.heading(format!("{}: {}", letter(index), super::words::variant_name(comparison, index)));
        for line in understood(odds) {
            if !page.footer.contains(&line) {
                page.step(line);
            }
        }
        table(&mut page, odds, usize::MAX);
    }
    page
}
