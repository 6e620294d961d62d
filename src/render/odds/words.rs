//! What choices and figures are called, in a sentence and in a narrow table.

use crate::render::number::{figure, margin};
use crate::table::{Comparison, Label, Measure, Measured, Variable};
use crate::text::{Choice, clip, joined};

/// The room for a name in a table that fits a phone.
pub const NAME_ROOM: usize = 16;

/// A measure inside a sentence.
pub fn phrase(measure: Measure) -> &'static str {
    match measure {
        Measure::Hit => "chance to hit",
        Measure::Jam => "chance to jam",
        Measure::MeanHits => "mean hits",
        Measure::Deflected => "chance of deflection",
        Measure::Wound => "chance to wound",
        Measure::PerHit => "chance of each hit",
        Measure::Success => "chance of success",
        Measure::Phenomena => "chance of Phenomena",
        Measure::Perils => "chance of the Perils",
        Measure::Win => "chance to win",
        Measure::Lose => "chance to lose",
        Measure::Stalemate => "chance of a stalemate",
        Measure::Boons => "chance of boons",
        Measure::Banes => "chance of banes",
        Measure::Delay => "chance of delay",
        Measure::Exertion => "chance of exertion",
        Measure::MeanDamage => "mean damage",
        Measure::MeanAdjusted => "damage with extras",
        Measure::MeanCriticals => "mean criticals",
        Measure::MeanFatigue => "mean fatigue",
        Measure::MeanStress => "mean stress",
        Measure::MeanPower => "mean power gained",
        Measure::MeanFavour => "mean favour gained",
        Measure::Miscast => "chance of a miscast",
        Measure::MeanHealed => "mean healing",
        Measure::AttackerWound => "chance of your own wound",
        Measure::IgnoreArmour => "chance to ignore armour",
        Measure::CometLine => "chance of the comet line",
        Measure::Mean => "mean",
        Measure::MeanWounds => "mean wounds",
        Measure::Down => "chance to down",
        Measure::AttacksToDown => "attacks to down",
        Measure::PartyWins => "chance that the party wins",
        Measure::Draw => "chance of a draw",
        Measure::AnyoneDown => "chance that any of the party goes down",
        Measure::MeanRounds => "mean rounds",
        Measure::MeanFallen => "mean heroes down",
        Measure::MeanWoundsLost => "mean wounds that the party loses",
        Measure::MeanPointsSpent => "mean points that the party spends",
    }
}

/// `text` broken at spaces and hyphens into lines of `room` characters, where its words allow.
pub fn folded(text: &str, room: usize) -> String {
    let mut lines = vec![String::new()];
    // Long names mostly differ at their ends, so it is the middle that goes.
    let is_long = text.chars().count() > 3 * room;
    let end = text.char_indices().rev().take(room).last().map_or("", |(start, _)| &text[start..]);
    let end = end.split_once(' ').map_or(end, |(_, whole_words)| whole_words);
    let text = if is_long { format!("{} {end}", clip(text, 2 * room - 4)) } else { text.to_owned() };
    for word in text.split_inclusive([' ', '-']) {
        match lines.last_mut() {
            Some(line)
                if line.is_empty() || line.chars().count() + word.trim_end().chars().count() <= room =>
            {
                *line += word;
            }
            _ => lines.push(word.to_owned()),
        }
    }
    joined(lines.iter().map(|line| clip(line.trim_end(), room)), "\n")
}

pub fn column_head(measure: Measure) -> String {
    folded(measure.help(), 9)
}

/// A figure in a table, over its margin if it has one that matters.
pub fn cell<T: Measured>(answer: &T, measure: Measure) -> String {
    answer.figures().estimate(measure).map_or("-".to_owned(), |estimate| {
        let margin = margin(measure, estimate).filter(|_| !T::IS_ROUGH);
        joined([figure(measure, estimate.value)].into_iter().chain(margin), "\n")
    })
}

/// `lascannon`, `mode full`, `core rules`.
pub fn label_words(label: &Label) -> String {
    let parts = label.settings.iter().map(|setting| match (setting.variable, &setting.value) {
        (variable, None) => format!("no {}", variable.name()),
        (Variable::Option("rules"), Some(preset)) => format!("{preset} rules"),
        (_, Some(value)) if setting.speaks_for_itself => value.replace('=', " "),
        (variable, Some(value)) => format!("{} {value}", variable.name()),
    });
    clip(&joined(parts, ", "), 120)
}

/// The first variant goes by its own values only where every other changes those same options.
fn own_words<T>(comparison: &Comparison<T>, variant: usize) -> Option<String> {
    let label = &comparison.variants[variant].label;
    let is_parallel =
        comparison.variants.iter().all(|other| other.label.settings.len() == label.settings.len());
    let is_set = !label.settings.is_empty() && label.settings.iter().all(|setting| setting.value.is_some());
    (!label.is_as_asked || is_parallel && is_set).then(|| label_words(label))
}

/// `without mass-reactive` or `with mass-reactive`, where the variants are a rule off and on.
fn switched<T>(comparison: &Comparison<T>, variant: usize) -> Option<String> {
    let switch = comparison.rule_switch()?;
    Some(format!("{} {}", if variant == switch.with { "with" } else { "without" }, clip(&switch.name, 60)))
}

pub fn variant_name<T>(comparison: &Comparison<T>, variant: usize) -> String {
    switched(comparison, variant)
        .or_else(|| own_words(comparison, variant))
        .unwrap_or_else(|| "as asked".to_owned())
}

/// `with lascannon`, or `as asked`.
pub fn with_variant<T>(comparison: &Comparison<T>, variant: usize) -> String {
    let with_words = || Some(format!("with {}", own_words(comparison, variant)?));
    switched(comparison, variant).or_else(with_words).unwrap_or_else(|| "as asked".to_owned())
}

/// The head of a column of variants, and their names under it. An option that all share moves to the head.
pub fn variant_column<T>(comparison: &Comparison<T>) -> (String, Vec<String>) {
    let variable = comparison.variants[0].label.settings.first().map(|setting| setting.variable);
    let values = comparison.variants.iter().map(|variant| match &variant.label.settings[..] {
        [only] if Some(only.variable) == variable => only.value.as_ref().map(|value| value.replace('=', " ")),
        _ => None,
    });
    match variable.zip(values.collect::<Option<Vec<_>>>()) {
        Some((variable, values)) => (variable.name().to_owned(), values),
        None => (
            String::new(),
            (0..comparison.variants.len()).map(|index| variant_name(comparison, index)).collect(),
        ),
    }
}

/// `A`, `B`…, where variants head the columns of a wide table.
pub fn letter(variant: usize) -> char {
    char::from(b'A' + variant as u8)
}

#[cfg(test)]
mod tests {
    use super::folded;

    #[test]
    fn a_name_folds_at_its_gaps() {
        assert_eq!(folded("Troll-Feller Strike in r2", 16), "Troll-Feller\nStrike in r2");
        assert_eq!(folded("Attacks to down", 9), "Attacks\nto down");
        assert_eq!(folded("Donaudampfschifffahrt", 8), "Donauda…");
        assert_eq!(
            folded("armour 8 body 10 tb 8 wounds 20 xenos field 30", 10),
            "armour 8\nbody 1…\nfield 30"
        );
    }
}
