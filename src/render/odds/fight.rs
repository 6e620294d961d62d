//! How a whole fight tends to end, what it costs, and what was taken as given.

use super::words::{NAME_ROOM, folded, variant_name};
use super::{shared, versus};
use crate::fight::{HeroCost, WhatIf};
use crate::render::number::{margin, rough};
use crate::render::page::{Page, row_of};
use crate::render::{deathwatch, wfrp3};
use crate::rulebook::System;
use crate::table::{Comparison, Danger, FightOdds, Measure, Start};
use crate::text::{Choice, capitalised, clip, counted, joined, listed};

/// More heroes than this are left for the full page.
const SHOWN: usize = 6;
/// A smaller change in the chance to win is not worth a word.
const LITTLE: f64 = 0.02;

/// `Ork Boy 1, Ork Boy 2, Nob` as `Ork Boy ×2, Nob`.
fn names_of<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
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

fn party(odds: &FightOdds) -> String {
    names_of(odds.party.iter().map(|hero| &hero.name))
}

fn line_up(odds: &FightOdds) -> String {
    format!("{} against {}", party(odds), names_of(&odds.foes))
}

/// A chart's.
pub fn title(comparison: &Comparison<FightOdds>) -> String {
    let first = line_up(comparison.first());
    if comparison.answers().all(|odds| line_up(odds) == first) { first } else { "Fights compared".to_owned() }
}

fn understood(odds: &FightOdds) -> Vec<String> {
    let mut lines = vec![line_up(odds)];
    if matches!(odds.start, Start::LastParty) {
        lines.push("The characters of this channel's last fight, as they are now".to_owned());
    }
    if let Start::AsItStands { round, added } = &odds.start {
        let when = if *round > 0 { format!(", from this turn of round {round}") } else { String::new() };
        lines.push(format!("This channel's fight as it stands{when}"));
        lines.extend((!added.is_empty()).then(|| format!("Added to it: {}", names_of(added))));
    }
    lines.extend(odds.contact.map(|rounds| match rounds {
        0 => "Melee from the first round".to_owned(),
        _ => format!("Melee after {} of shooting", counted(rounds, "round")),
    }));
    lines.extend(
        (odds.figures.get(Measure::Draw) > Some(0.0))
            .then(|| format!("Draw: still going after {} rounds", crate::limits::FIGHT_ROUNDS)),
    );
    lines
}

fn tactics(system: System) -> String {
    let own = match system {
        System::Deathwatch => deathwatch::TACTICS,
        System::Wfrp3 => wfrp3::TACTICS,
    };
    format!(
        "Tactics: heroes attack the foe that does the most harm for the effort of downing it, and foes a hero at random. {own}"
    )
}

/// What all the variants take as given.
pub fn footer(comparison: &Comparison<FightOdds>, is_full: bool) -> Vec<String> {
    let (first, mut lines) = (comparison.first(), shared(comparison.answers().map(understood)));
    if !lines.contains(&line_up(first)) && comparison.answers().all(|odds| party(odds) == party(first)) {
        lines.insert(0, format!("The party: {}", party(first)));
    }
    if is_full {
        lines.push(tactics(first.system));
        let wins = comparison.answers().filter_map(|odds| odds.figures.estimate(Measure::PartyWins));
        let least_sure =
            wins.min_by(|one, other| (one.value - 0.5).abs().total_cmp(&(other.value - 0.5).abs()));
        let margin = least_sure.and_then(|wins| margin(Measure::PartyWins, wins));
        lines.extend(margin.map(|margin| {
            format!(
                "Sampling alone moves the chance to win by up to {} points",
                margin.trim_start_matches(['±', '+', '−'])
            )
        }));
    }
    lines
}

pub fn verdict(odds: &FightOdds) -> String {
    let wins = match odds.get(Measure::PartyWins) {
        0.0 => "never won".to_owned(),
        1.0 => "won every time".to_owned(),
        chance => format!("wins {} of the time", rough(chance)),
    };
    let word = capitalised(odds.danger().name());
    if odds.danger() == Danger::Stalemate {
        return format!(
            "{word}: {} of fights never end, and the party {wins}",
            rough(odds.get(Measure::Draw))
        );
    }
    let more = if matches!(odds.start, Start::AsItStands { round: 2.., .. }) { "more " } else { "" };
    let rounds = counted(odds.get(Measure::MeanRounds).round() as i64, &format!("{more}round"));
    format!("{word}: the party {wins}, in about {rounds}")
}

fn points_name(system: System) -> &'static str {
    match system {
        System::Deathwatch => "Fate",
        System::Wfrp3 => "fortune",
    }
}

/// `if the foes gang up`.
pub fn condition(what_if: WhatIf) -> &'static str {
    match what_if {
        WhatIf::Sooner => "if melee comes a round sooner",
        WhatIf::Later => "if melee comes a round later",
        WhatIf::Careless => "if the party is careless",
        WhatIf::Ruthless => "if the foes gang up",
    }
}

/// Too few fights are played each other way to show that anything is certain.
pub fn sampled(chance: f64) -> String {
    rough(chance.clamp(0.001, 0.999))
}

/// The worst and the best that other ways of playing it give, of those that make a difference.
fn spread(odds: &FightOdds) -> Option<String> {
    let usual = odds.get(Measure::PartyWins);
    let mut ends: Vec<_> = odds.what_ifs.iter().filter(|(_, wins)| (wins - usual).abs() >= LITTLE).collect();
    ends.sort_by(|one, other| one.1.total_cmp(&other.1));
    let told = |&&(what_if, wins): &&(WhatIf, f64)| format!("{} {}", sampled(wins), condition(what_if));
    match &ends[..] {
        [] => odds.spread().map(|_| "Other tactics change little.".to_owned()),
        [only] => Some(format!("Played otherwise: {}.", told(only))),
        [worst, .., best] => Some(format!("Played otherwise: {}, and {}.", told(worst), told(best))),
    }
}

fn cost(page: &mut Page, odds: &FightOdds, most: usize) {
    let (points, spent) = (points_name(odds.system), odds.get(Measure::MeanPointsSpent));
    let lost = counted(odds.get(Measure::MeanWoundsLost).round() as i64, "Wound");
    let usual =
        listed([lost].into_iter().chain((spent >= 0.05).then(|| format!("{spent:.1} {points}"))), "and");
    let falls = match (odds.get(Measure::AnyoneDown), &odds.party[..]) {
        (0.0, _) => "Nobody fell".to_owned(),
        (chance, [only]) => format!("{} falls {} of the time", only.name, rough(chance)),
        (chance, _) => format!("Someone falls {} of the time", rough(chance)),
    };
    page.line(format!("{falls}. It costs the party {usual} on average."));
    if !(2..=most).contains(&odds.party.len()) {
        return;
    }
    let columns = if spent >= 0.05 { 4 } else { 3 };
    let heads = row_of("", ["Falls", "Wounds", &capitalised(points)]);
    let row = |hero: &HeroCost| {
        let (wounds, points) = (format!("{:.0}", hero.wounds_lost), format!("{:.1}", hero.points_spent));
        vec![folded(&hero.name, NAME_ROOM - 2), rough(hero.falls), wounds, points]
    };
    page.table([heads].into_iter().chain(odds.party.iter().map(row)).map(|row| row[..columns].to_vec()));
}

fn alone(odds: &FightOdds, is_full: bool) -> Page {
    let mut page = Page::new(verdict(odds));
    page.lines(spread(odds));
    cost(&mut page, odds, if is_full { usize::MAX } else { SHOWN });
    if is_full && !odds.what_ifs.is_empty() {
        let rows = odds.what_ifs.iter().map(|(what_if, wins)| row_of(what_if.help(), [sampled(*wins)]));
        page.table_under(row_of("Played otherwise", ["Wins"]), rows);
        page.line("A careless party picks its targets at random, and spends no points.");
    }
    page
}

pub fn page(comparison: &Comparison<FightOdds>, is_full: bool) -> Page {
    let footer = footer(comparison, is_full);
    if let [only] = &comparison.variants[..] {
        return Page { footer, ..alone(&only.answer, is_full) };
    }
    let mut page = Page { footer, ..versus::summary(comparison) };
    for (index, odds) in comparison.answers().enumerate().filter(|_| is_full) {
        page.gap();
        page.heading(capitalised(&variant_name(comparison, index)));
        let own: Vec<_> = understood(odds).into_iter().filter(|line| !page.footer.contains(line)).collect();
        page.steps(own);
        page.line(format!("{}.", verdict(odds)));
        cost(&mut page, odds, usize::MAX);
    }
    page
}
