//! A check's input as it was understood: who, with what, and where each die came from.

use super::{in_quotes, modifiers, not_applied};
use crate::render::names::named;
use crate::render::parts::{bracketed, numbered, positive, unless_empty};
use crate::rulebook::Identity;
use crate::table::CheckSetup;
use crate::text::{capitalised, counted, joined, listed, possessive};
use crate::wfrp3::{Cause, Characteristic, Check, Colour, Line, Note, Play, Pool, Sequel, Strike};

/// Whose numbers a page leaves out.
#[derive(Clone, Copy)]
pub(super) struct Unseen {
    pub actor: bool,
    pub opponent: bool,
}

impl Unseen {
    pub fn of(setup: &CheckSetup, hides_numbers: bool) -> Self {
        Self { actor: hides_numbers && setup.actor.hidden, opponent: hides_numbers && setup.opponent.hidden }
    }

    /// Whether it leaves out the opponent's numbers, or else the actor's.
    pub fn side(self, is_opponents: bool) -> bool {
        if is_opponents { self.opponent } else { self.actor }
    }

    pub fn any(self) -> bool {
        self.actor || self.opponent
    }
}

pub(super) fn name_or(who: &Identity, unnamed: &str) -> String {
    named(who, unnamed) + if who.is_adjusted && !who.hidden && !who.is_label { " (adjusted)" } else { "" }
}

pub fn card_name(setup: &CheckSetup) -> String {
    setup.check.play.as_ref().map_or("The card", |play| &play.title).to_owned()
}

/// `Gotrek's Mighty Swing`, `Charm against Orc`. `None` for a bare pool.
pub(super) fn action(setup: &CheckSetup, unseen: Unseen) -> Option<String> {
    let check = &setup.check;
    let what = match &check.play {
        Some(play) if unseen.actor => if play.strike.is_some() { "attack" } else { "action" }.to_owned(),
        Some(_) if setup.is_card_unnamed && setup.actor.name.is_some() => "card".to_owned(),
        Some(play) => play.title.clone(),
        None if let Some(fear) = check.fear => format!("check against {fear}"),
        None => check.ability?.title(),
    };
    let whose = setup.actor.name.as_ref().map(|name| format!("{} ", possessive(name)));
    let against = setup.opponent.name.as_ref().filter(|_| check.strike().is_none());
    let is_opposed = check.play.is_none() || check.is_opposed();
    let against = against.map(|name| format!(" {} {name}", if is_opposed { "against" } else { "on" }));
    let what = if whose.is_none() { capitalised(&what) } else { what };
    Some(format!("{}{what}{}", whose.unwrap_or_default(), against.unwrap_or_default()))
}

pub fn subject_name(setup: &CheckSetup) -> String {
    let pool = setup.check.pool;
    action(setup, Unseen::of(setup, false))
        .map_or_else(|| format!("A pool of {pool}"), |action| format!("{action} with {pool}"))
}

fn title(which: Option<Characteristic>) -> String {
    which.map_or("characteristic".to_owned(), Characteristic::title)
}

fn cause(check: &Check, cause: Cause, dice: Pool) -> String {
    match cause {
        Cause::Typed => "the typed pool".to_owned(),
        Cause::Characteristic(which, _) => format!("{} {}", title(which), dice.characteristic()),
        Cause::Training => {
            check.ability.map_or("training".to_owned(), |ability| format!("{} training", ability.title()))
        }
        Cause::Specialisation => {
            check.specialisation.clone().unwrap_or_else(|| "a specialisation".to_owned())
        }
        Cause::Fear(fear) => fear.to_string(),
        Cause::Sequel(Sequel::Channelled) => "casting as you channel".to_owned(),
        Cause::Sequel(_) => "a second play".to_owned(),
        Cause::Hindrance(resource) => format!("its {resource}"),
        Cause::Fortune => "fortune".to_owned(),
        Cause::Henchmen => "the other henchmen".to_owned(),
        Cause::Points(resource) => format!("{resource} spent"),
        Cause::Difficulty(difficulty) => format!("{difficulty} difficulty"),
        Cause::Misfortune => "misfortune".to_owned(),
        Cause::Overstrain(harm) => harm.to_string(),
        Cause::Card => "the card".to_owned(),
        Cause::Extra => "extra".to_owned(),
        Cause::Defence => "defence".to_owned(),
        Cause::ActiveDefence(defence) => defence.to_string(),
        Cause::Opposition(which, value) => format!("opposing {} {value}", title(which)),
        Cause::OpposingTraining => "opposing training".to_owned(),
    }
}

/// A line for each source of dice in a built pool.
pub(super) fn shares(check: &Check, unseen: Unseen) -> Vec<(Pool, String)> {
    let shown =
        check.shares.iter().filter(|&&(cause, _)| !unseen.side(cause.is_opponents()) && !check.is_typed());
    let each = |&(why, dice): &(Cause, Pool)| {
        let whole = cause(check, why, dice);
        let Cause::Characteristic(which, stance) = why else { return vec![(dice, whole)] };
        let by_colour = dice.colours().map(|(colour, count)| {
            let words = match colour {
                Colour::Blue => whole.clone(),
                Colour::White => format!("{}'s fortune", title(which)),
                _ => format!("stance {stance}"),
            };
            (Pool::of(colour, count), words)
        });
        by_colour.collect()
    };
    shown.flat_map(each).collect()
}

fn note(check: &Check, note: &Note) -> String {
    match *note {
        Note::LeftOut(why, dice) => format!(
            "{} adds {} to a built pool; a typed pool is rolled as it is",
            capitalised(&cause(check, why, dice)),
            dice.in_words()
        ),
        Note::SideOverruled => "The stance dice decide the card's side".to_owned(),
        Note::OffTrack(track) => format!("That stance is off the sheet's track, {track}"),
        Note::NoTrack(stance) => format!("All in stance {stance}. Add track:c2..r2 to compare stances"),
        Note::FreeFortune(resource) => {
            format!(
                "The fortune option's dice are free. To spend {resource} on one, use extra:1w or Add a die"
            )
        }
        Note::Unopposed(ability) => {
            format!("The card is opposed by {}: name a target to add its dice", ability.title())
        }
        Note::Assumed(which) => {
            format!(
                "The opponent's sheet has no {}, so it counts as {}",
                which.title(),
                Characteristic::AVERAGE
            )
        }
        Note::DefenceNotReady(defence) => format!("The target cannot {} now", defence.kind),
        Note::ThresholdOnHenchmen => {
            "Not applied: threshold. Henchmen have none, and one falls for each Toughness in wounds"
                .to_owned()
        }
        Note::Unapplied(ref qualities) => format!("Not applied: {}", listed(qualities, "and")),
        Note::OwnNotes(ref notes) => format!("Not applied, from the sheet: {}", in_quotes(notes)),
        Note::OpponentsNotes(ref notes) => {
            format!("Not applied, from the opponent's sheet: {}", in_quotes(notes))
        }
    }
}

fn weapon(strike: &Strike) -> Vec<String> {
    let Strike { damage, rating, .. } = *strike;
    let sum = strike.from.map(|from| format!("{} {} + {rating}", from.title(), damage - rating));
    let parts = [
        strike.weapon.clone(),
        Some(format!("damage {damage}{}", bracketed([sum]))),
        numbered("CR", strike.critical_rating),
        numbered("pierce", positive(strike.pierce)),
        strike.is_fast.then(|| "fast".to_owned()),
        strike.is_slow.then(|| "slow".to_owned()),
    ];
    parts.into_iter().flatten().collect()
}

/// What a player might otherwise take for granted.
pub(super) fn warnings(setup: &CheckSetup, unseen: Unseen) -> Vec<String> {
    let check = &setup.check;
    let notes = check.notes.iter().filter(|note| !unseen.side(note.is_opponents()));
    let mut lines: Vec<_> = notes.map(|each| note(check, each)).collect();
    if unseen.opponent && check.is_typed() {
        lines.push("A typed pool is rolled as it is, with no dice for any defence".to_owned());
    }
    lines
}

/// The input as it was understood. `side` says what the pool and the card's side stand for.
fn described(setup: &CheckSetup, unseen: Unseen, side: Option<String>) -> Vec<String> {
    let (check, mut lines) = (&setup.check, warnings(setup, unseen));
    let typed_card = check.play.as_ref().filter(|_| setup.is_card_unnamed && !unseen.actor);
    lines.extend(typed_card.map(|play| format!("Card: {}", play.card)));
    let is_struck = !unseen.opponent && check.play.as_ref().is_some_and(Play::can_wound);
    lines.extend(check.target().filter(|_| is_struck).map(|target| format!("Target: {target}")));
    if !unseen.actor {
        let pool = (!unseen.opponent && check.pool.size() > 0).then(|| format!("pool {}", check.pool));
        let parts = pool.into_iter().chain(side).chain(check.strike().into_iter().flat_map(weapon));
        let parts = joined(parts.chain(check.mental.then(|| "mental".to_owned())), ", ");
        lines.extend((!parts.is_empty()).then(|| capitalised(&parts)));
    }
    lines
}

pub(super) fn footer(setup: &CheckSetup, unseen: Unseen) -> Vec<String> {
    described(setup, unseen, setup.check.play.as_ref().map(|play| format!("{} side", play.side)))
}

/// For a question that tries every stance.
pub fn understood(setup: &CheckSetup) -> Vec<String> {
    let lines = described(setup, Unseen::of(setup, false), Some("before stance".to_owned()));
    let effects = modifiers::lines(setup, None, Unseen::of(setup, false));
    uncounted(&setup.check).into_iter().chain(effects).chain(lines).collect()
}

/// The text on any of these cards that speaks of rules.
pub fn left_out_of_hand(setups: &[&CheckSetup]) -> Option<String> {
    let plays = setups.iter().filter_map(|setup| setup.check.play.as_ref());
    not_applied(&Line::rules_in_text(plays.flat_map(|play| &play.card.lines)))
}

pub fn adjusted_note(setup: &CheckSetup) -> String {
    let soak = setup.check.rules.assumed_soak;
    format!("Extras: {soak} for ignoring armour, and a critical's severity when a line adds it")
}

pub(super) fn each_turn(check: &Check) -> Option<String> {
    let note = "What the target's effects do each turn is not counted. fight odds counts it";
    check.play.as_ref()?.is_target_changing.then(|| note.to_owned())
}

fn uncounted(check: &Check) -> Option<String> {
    let texts: Vec<_> = check.play.as_ref()?.card.texts().collect();
    (!texts.is_empty()).then(|| format!("Not counted, as it is only text: {}", in_quotes(&texts)))
}

/// The small print under a check's odds.
pub fn odds_notes(setup: &CheckSetup, has_attacks_to_down: bool) -> Vec<String> {
    let (check, unseen) = (&setup.check, Unseen::of(setup, false));
    let mut lines: Vec<_> = check.strike().map(|_| adjusted_note(setup)).into_iter().collect();
    if let Some(play) = check.play.as_ref().filter(|play| has_attacks_to_down && play.may_rest()) {
        let meanwhile = check.stand_in().and_then(|stand_in| stand_in.play.as_ref());
        let meanwhile =
            meanwhile.map_or("no attack is made".to_owned(), |basic| format!("{} stands in", basic.title));
        let now = (play.tokens > 0).then(|| format!(" (it has {} now)", counted(play.tokens, "token")));
        lines.push(format!("While the card recharges{}, {meanwhile}", now.unwrap_or_default()));
    }
    if has_attacks_to_down && check.is_defended() {
        lines.push("The defences are counted against every attack".to_owned());
    }
    if has_attacks_to_down && check.play.iter().any(|play| play.price.is_some() || play.may_repeat()) {
        lines.push(
            "Each attack is counted as a turn, and as paid for. advise counts power, favour and second plays"
                .to_owned(),
        );
    }
    lines.extend(each_turn(check).filter(|_| has_attacks_to_down));
    lines.extend(uncounted(check));
    let shares = shares(check, unseen).into_iter().map(|(dice, why)| match dice.size() {
        0 => format!("none for {why}"),
        _ => format!("{dice} {why}"),
    });
    lines.extend(unless_empty(joined(shares, " · ")).map(|dice| format!("Dice: {dice}")));
    lines.extend(modifiers::lines(setup, None, unseen));
    lines.extend(footer(setup, unseen));
    lines
}
