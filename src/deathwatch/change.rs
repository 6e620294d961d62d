//! What `fight set` takes: `wounds -5, cover 4, stunned 2 rounds, no prone, boltgun 12`.
//!
//! A number with a sign is a change, and one without is the new value.

use std::sync::Arc;

use super::{
    Arm, Cause, Characteristic, CombatState, Consequences, Defend, Event, Fact, Facts, Fighter, Out,
    Reaction, Sheet, Stat, Status, Test, Tracked, squad,
};
use crate::dice::{Dice, Purpose};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, Cursor, choice, listed, runs_of_words};

const EXAMPLE: &str = "wounds -5, cover 4, fate -1, stunned 2 rounds, no prone, defend none, boltgun 12";

choice! {
    enum Word {
        No = "no" | "not",
        Defend = "defend",
        Heal = "fate-heal" | "heal-with-fate",
        Unstun = "fate-unstun" | "fate-stun" | "fate-stunned",
        Refresh = "fate-fatigue",
        Burn = "burn-fate",
        PutOut = "put-out-fire" | "put-out",
        Field = "field" | "field-on" | "reset-field",
        Overloaded = "overloaded" | "field-overloaded",
        ReactionSpent = "reaction-spent" | "reacted",
        ReactionBack = "reaction-back",
        Jammed = "jammed",
        ClearJam = "clear-jam" | "unjam",
        Clip = "clip" | "ammo",
        Stop = "stop",
    }
}

impl super::Deathwatch {
    /// Changes to offer while one is typed, the likeliest first.
    pub fn changes(combatant: Tracked<'_>) -> Vec<String> {
        let fighter = Fighter::from(combatant);
        let (sheet, state) = (&fighter.sheet, &fighter.state);
        let life = if sheet.is_horde() { Stat::Magnitude } else { Stat::Wounds };
        let numbers = [
            Some(format!("{life} -5")),
            Some(format!("{life} {}", sheet.wounds.unwrap_or(25))),
            Some(format!("cover {}", if state.cover > 0 { 0 } else { 4 })),
            (state.fate > 0).then(|| "fate -1".to_owned()),
            (state.fate > 0 && state.wounds < sheet.wounds).then(|| "fate heal".to_owned()),
            (state.fate > 0 && state.is(Status::Stunned)).then(|| "fate unstun".to_owned()),
            (state.fate > 0 && state.fatigue > 0).then(|| "fate fatigue".to_owned()),
            state.can_burn_fate(sheet).then(|| "burn fate".to_owned()),
            state.is(Status::OnFire).then(|| "put out fire".to_owned()),
            state.is_overloaded.then(|| "field on".to_owned()),
            jammed(&fighter).ok().map(|_| "clear jam".to_owned()),
            Some(format!("reaction {}", if state.reactions.is_empty() { "spent" } else { "back" })),
            Some(format!("fatigue {}", if state.fatigue > 0 { "-1" } else { "+1" })),
        ];
        let ended = state.effects.iter().map(|active| active.effect.name.to_lowercase());
        let ended = ended.chain(state.out.map(|out| out.to_string())).map(|name| format!("no {name}"));
        let begun = Status::ALL.iter().filter(|&&status| !state.is(status)).map(|&status| match status {
            Status::Stunned => "stunned 1 round".to_owned(),
            other => other.to_string(),
        });
        let begun = begun.chain(Out::names().filter(|_| state.out.is_none()).map(str::to_owned));
        let defends = Defend::names().chain(["ask"]).map(|defend| format!("defend {defend}"));
        let clips = sheet.weapons.iter().filter_map(|arm| {
            let left = fighter.rounds_left(arm).or(state.grenades_left(sheet, &arm.name))?;
            Some(format!("{} {left}", arm.name.to_lowercase()))
        });
        ended
            .chain(numbers.into_iter().flatten())
            .chain(begun)
            .chain(squad::changes(combatant))
            .chain(defends)
            .chain(clips)
            .collect()
    }
}

pub(super) fn words() -> (impl Iterator<Item = &'static str>, &'static str) {
    (Stat::names().chain(Out::names()).chain(Word::names()).chain(squad::Word::names()), EXAMPLE)
}

pub(super) fn part(
    fighter: &Fighter,
    text: &mut Cursor<'_>,
    dice: &mut impl Dice,
) -> Option<Result<Vec<Event>, Refusal>> {
    if let Some(word) = text.keyword() {
        return Some(squad::part(fighter, word, dice));
    }
    if let Some(word) = text.keyword() {
        return Some(by_word(fighter, word, text, dice));
    }
    if let Some(stat) = text.keyword() {
        return Some(number(fighter, stat, text));
    }
    if let Some(out) = text.keyword() {
        return Some(falls(out, text));
    }
    let arm = gun(fighter, text)?;
    let word = text.clone().keyword().filter(|word| matches!(word, Word::Jammed | Word::Clip));
    text.longest(word.iter().flat_map(|word| word.spellings()).map(|&name| (name, ())));
    Some(match word {
        Some(Word::Jammed) => Ok(vec![Event::Jammed { weapon: arm.name.clone() }]),
        _ => rounds(fighter, arm, text),
    })
}

fn by_word(
    fighter: &Fighter,
    word: Word,
    text: &mut Cursor<'_>,
    dice: &mut impl Dice,
) -> Result<Vec<Event>, Refusal> {
    let mut named_gun = || {
        let first = || fighter.sheet.weapons.iter().find(|arm| arm.weapon.shoots());
        let named = (!text.at_break()).then(|| gun(fighter, text)).flatten();
        named.or_else(first).ok_or_else(|| Refusal::new("Its sheet has no weapon that fires."))
    };
    Ok(match word {
        Word::Jammed => vec![Event::Jammed { weapon: named_gun()?.name.clone() }],
        Word::Clip => rounds(fighter, named_gun()?, text)?,
        Word::No => taken_off(fighter, text)?,
        Word::Defend if text.phrase("ask") => vec![Event::Defends(None)],
        Word::Defend if let Some(defend) = text.keyword() => vec![Event::Defends(Some(defend))],
        Word::Defend => {
            let known = listed(Defend::names().chain(["ask"]), "or");
            return Err(text.refusal(format!("defend needs {known}.")));
        }
        Word::Heal => heal(&fighter.sheet, &fighter.state, dice)?,
        Word::Stop => squad::stop(fighter, text)?,
        Word::Unstun if !fighter.state.is(Status::Stunned) => refuse!("It is not stunned."),
        Word::Unstun => unstun(&fighter.state)?,
        Word::Refresh if fighter.state.fatigue == 0 => refuse!("It has no Fatigue."),
        Word::Refresh => for_fate(&fighter.state, Event::Tired(-1))?,
        Word::Burn if fighter.state.out != Some(Out::Dead) => {
            refuse!("Fate is burnt only to escape death, and it is not dead.")
        }
        Word::Burn if !fighter.state.can_burn_fate(&fighter.sheet) => {
            refuse!("It has no Fate point to burn.")
        }
        Word::Burn => vec![Event::FateBurnt],
        Word::PutOut if !fighter.state.is(Status::OnFire) => refuse!("It is not on fire."),
        Word::PutOut => {
            let (name, purpose) = (&Status::OnFire.effect().name, Test::PURPOSE);
            let cause = Cause { name, facts: Facts::of([Fact::Flame]), purpose };
            Consequences::ended_by(Characteristic::Ag, -20).roll(fighter.tracked(false), cause, dice)?
        }
        Word::Field | Word::Overloaded if fighter.sheet.field.is_none() => refuse!("Its sheet has no field."),
        Word::Field | Word::Overloaded => vec![Event::Overloaded(word == Word::Overloaded)],
        Word::ReactionSpent => {
            let (mut taken, mut events) = ([0; 2], Vec::new());
            for reaction in [Reaction::Dodge, Reaction::Parry] {
                taken[reaction as usize] = fighter.reflexes().left(reaction, taken);
                events.extend((0..taken[reaction as usize]).map(|_| Event::Reacted(reaction)));
            }
            events
        }
        Word::ReactionBack => vec![Event::ReactionsBack],
        Word::ClearJam => clear_jam(fighter, jammed(fighter)?.into(), dice)?,
    })
}

/// What follows `no`.
fn taken_off(fighter: &Fighter, text: &mut Cursor<'_>) -> Result<Vec<Event>, Refusal> {
    let at = text.clone();
    if let Some(out) = text.keyword::<Out>() {
        return match out {
            _ if fighter.state.out == Some(out) => Ok(vec![Event::Rises(out)]),
            Out::Down if fighter.wounds_left() == Some(0) => {
                Err(at.refusal("It has no Wounds left. Give it some, as in: wounds 5"))
            }
            Out::Unconscious if fighter.state.fatigue > 0 => Err(
                at.refusal("It wakes when its Fatigue is no more than its TB. Lower that, as in: fatigue 1")
            ),
            _ => Err(at.refusal(format!("It is not {out}."))),
        };
    }
    if let Some(stat) =
        text.keyword().filter(|stat| matches!(stat, Stat::Cover | Stat::Critical | Stat::Fatigue))
    {
        return Ok(vec![Event::Set(stat, 0)]);
    }
    if text.longest([("jam", ()), ("jammed", ())]).is_some() {
        return Ok(vec![Event::Unjammed { weapon: jammed(fighter)?.into() }]);
    }
    Err(at.refusal(format!(
        "no takes off an effect that is on it, cover, critical, fatigue, jam, {}.",
        listed(Out::names(), "or")
    )))
}

fn number(fighter: &Fighter, stat: Stat, text: &mut Cursor<'_>) -> Result<Vec<Event>, Refusal> {
    let (sheet, at) = (&fighter.sheet, text.clone());
    let stat = match stat {
        Stat::Wounds if sheet.is_horde() => Stat::Magnitude,
        Stat::Magnitude if !sheet.is_horde() => {
            refuse!("It is no horde, and has no Magnitude. Change its wounds.")
        }
        Stat::Critical if sheet.is_horde() => {
            refuse!("A horde has no critical damage. Change its magnitude.")
        }
        stat => stat,
    };
    let is_life = matches!(stat, Stat::Wounds | Stat::Magnitude);
    let most = if is_life || stat == Stat::Critical { limits::WOUNDS } else { 100 };
    let is_change = text.rest().starts_with(['+', '-']);
    let number = text.value(stat.name(), -most..=most)?;
    let value = match fighter.state.stat(stat) {
        _ if !is_change => number,
        None => return Err(at.refusal("Its sheet gives no Wounds. Say how many it has, as in: wounds 25")),
        Some(_) if is_life && number < 0 => {
            let critical = fighter.critical_damage(-number);
            return Ok(vec![Event::Harmed { wounds: -number, critical }]);
        }
        Some(now) if is_life => (now + number).min(sheet.wounds.unwrap_or(most).max(now)),
        Some(now) if stat == Stat::Fate && now + number < 0 => {
            return Err(at.refusal(format!("It has {now} Fate left.")));
        }
        Some(now) => (now + number).clamp(0, most),
    };
    // Whoever is given Wounds is back in the fight.
    let ended = fighter.state.out.filter(|out| is_life && value > 0 && matches!(out, Out::Dead | Out::Down));
    Ok([Event::Set(stat, value)].into_iter().chain(ended.map(Event::Rises)).collect())
}

fn falls(out: Out, text: &mut Cursor<'_>) -> Result<Vec<Event>, Refusal> {
    text.phrase("for");
    if !text.at_break() && text.rest().starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) {
        return Err(text.refusal(format!("{out} is not counted in rounds. Leave the number out.")));
    }
    Ok(vec![Event::Falls(out)])
}

/// Takes the name, or whole words of it, of a gun on the sheet.
fn gun<'f>(fighter: &'f Fighter, text: &mut Cursor<'_>) -> Option<&'f Arm> {
    let guns = || fighter.sheet.weapons.iter().filter(|arm| arm.weapon.shoots());
    let parts = guns().flat_map(|arm| runs_of_words(&arm.name).map(move |run| (run, arm)));
    text.longest(guns().map(|arm| (&*arm.name, arm)).chain(parts))
}

fn rounds(fighter: &Fighter, arm: &Arm, text: &mut Cursor<'_>) -> Result<Vec<Event>, Refusal> {
    let mut left = |what: &str, now: i32, most: i32| {
        let from = if text.rest().starts_with(['+', '-']) { now } else { 0 };
        text.value(what, -most..=most).map(|number| (from + number).clamp(0, most))
    };
    if let Some((now, count)) = fighter.state.grenades_left(&fighter.sheet, &arm.name).zip(arm.count) {
        return Ok(vec![CombatState::stocked(arm, left(&format!("The count of {}", arm.name), now, count)?)]);
    }
    let Some((now, clip)) = fighter.rounds_left(arm).zip(arm.weapon.clip) else {
        refuse!("The rounds of {} are not counted.", arm.name);
    };
    let left = left(&format!("The clip of {}", arm.name), now, clip)?;
    text.longest([("rounds", ()), ("round", ())]);
    Ok(vec![Event::Loaded { weapon: arm.name.clone(), spent: clip - left, left }])
}

fn jammed(fighter: &Fighter) -> Result<String, Refusal> {
    let name = fighter.neediest_gun().filter(|name| fighter.state.guns.get(name).jammed);
    name.ok_or_else(|| Refusal::new("None of its weapons is jammed."))
}

/// By the book: a BS test, which loses the clip.
pub(super) fn clear_jam(
    fighter: &Fighter,
    weapon: Arc<str>,
    dice: &mut impl Dice,
) -> Result<Vec<Event>, Refusal> {
    let characteristic = Characteristic::Bs;
    let test = fighter.effects().working(&fighter.sheet.skill(characteristic.name())?).test;
    let roll = Test::roll(dice)?;
    let mut events = vec![Event::Tested { characteristic, needed: test.needed(), roll }];
    if test.passes(roll) {
        let clip = fighter.arm(&weapon).and_then(|arm| fighter.rounds_left(arm).and(arm.weapon.clip));
        events.push(Event::Unjammed { weapon: weapon.clone() });
        events.extend(clip.map(|spent| Event::Loaded { weapon, spent, left: 0 }));
    }
    Ok(events)
}

pub(super) fn heal(sheet: &Sheet, state: &CombatState, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
    let lost = state.wounds_lost(sheet);
    check_has_fate(state)?;
    if lost <= 0 || state.out == Some(Out::Dead) {
        refuse!("Fate heals only the Wounds that the living have lost, and no critical damage.");
    }
    let roll = dice.roll(10, Purpose::new("healing"))?;
    Ok(vec![Event::FateSpent, Event::Healed { roll, wounds: roll.min(lost) }])
}

pub(super) fn unstun(state: &CombatState) -> Result<Vec<Event>, Refusal> {
    for_fate(state, Status::Stunned.ended())
}

fn check_has_fate(state: &CombatState) -> Result<(), Refusal> {
    if state.fate == 0 {
        refuse!("It has no Fate left. The GM can give it some: fate 1");
    }
    Ok(())
}

pub(super) fn for_fate(state: &CombatState, event: Event) -> Result<Vec<Event>, Refusal> {
    check_has_fate(state).map(|()| vec![Event::FateSpent, event])
}
