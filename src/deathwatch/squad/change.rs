//! What `fight set` takes for Squad Mode. What depends on the rest of the kill-team is checked by the fight.

use super::SquadEvent;
use crate::deathwatch::change::for_fate;
use crate::deathwatch::{Event, Fighter, Talent, Tracked};
use crate::dice::{Dice, Purpose};
use crate::refusal::{Refusal, refuse};
use crate::text::{Cursor, choice, listed};

choice! {
    pub enum Word {
        Leader = "leader" | "squad-leader",
        NoLeader = "no-leader" | "not-leader",
        Squad = "squad-mode" | "squad",
        Solo = "solo-mode" | "solo" | "no-squad-mode",
        Challenge = "challenge" | "cohesion-challenge",
        Rally = "fate-cohesion",
        Demeanour = "demeanour" | "demeanor",
    }
}

pub(in crate::deathwatch) fn part(
    fighter: &Fighter,
    word: Word,
    dice: &mut impl Dice,
) -> Result<Vec<Event>, Refusal> {
    let state = &fighter.state;
    let is_leaving = matches!(word, Word::NoLeader | Word::Solo);
    if !is_leaving && !fighter.effects().has(Talent::DeathwatchTraining) {
        refuse!("That is for a Space Marine. If it is one, add to its sheet: talents: deathwatch training");
    }
    let event = match word {
        Word::Leader => SquadEvent::Leads,
        Word::NoLeader if !state.squad.is_leader => refuse!("It is not the leader."),
        Word::NoLeader => SquadEvent::StandsDown,
        Word::Squad | Word::Challenge if state.is_in_squad => refuse!("It is in Squad Mode already."),
        Word::Squad => SquadEvent::Enters { is_free: false },
        Word::Challenge => SquadEvent::Challenges(dice.roll(10, Purpose::new("the Cohesion Challenge"))?),
        Word::Solo if !state.is_in_squad => refuse!("It is in Solo Mode already."),
        Word::Solo => SquadEvent::GoesSolo,
        Word::Rally => return for_fate(&fighter.state, SquadEvent::Rallies.into()),
        Word::Demeanour if state.squad.has_used_demeanour => {
            refuse!("Its Demeanour is used. It comes back with character rest kind:session.")
        }
        Word::Demeanour => SquadEvent::Demeanour,
    };
    Ok(vec![event.into()])
}

/// What follows `stop`: a sustained power or ability, or with no name, all of them.
pub(in crate::deathwatch) fn stop(fighter: &Fighter, text: &mut Cursor<'_>) -> Result<Vec<Event>, Refusal> {
    let powers =
        fighter.state.sustains.iter().map(|power| (power.name.as_str(), Event::Stops(power.name.clone())));
    let abilities = fighter.state.squad.serving.iter();
    let abilities =
        abilities.map(|each| (each.name.as_str(), SquadEvent::CallsOff(each.name.clone()).into()));
    let all: Vec<_> = powers.chain(abilities).collect();
    if all.is_empty() {
        refuse!("It sustains no power or squad ability.");
    }
    if text.at_break() {
        return Ok(all.into_iter().map(|(_, event)| event).collect());
    }
    let names = listed(all.iter().map(|(name, _)| name), "or");
    text.longest(all)
        .map(|event| vec![event])
        .ok_or_else(|| text.refusal(format!("It can stop only {names}.")))
}

/// Those of these changes that are worth offering.
pub(in crate::deathwatch) fn changes(fighter: Tracked<'_>) -> impl Iterator<Item = String> {
    let (state, is_marine) = (fighter.state, fighter.effects().has(Talent::DeathwatchTraining));
    let words = [
        (!state.squad.is_leader, "leader"),
        (!state.is_in_squad, "squad mode"),
        (!state.is_in_squad, "challenge"),
        (state.is_in_squad, "solo mode"),
        (state.fate > 0, "fate cohesion"),
        (!state.squad.has_used_demeanour, "demeanour"),
    ];
    let words =
        words.into_iter().filter(move |&(fits, _)| fits && is_marine).map(|(_, word)| word.to_owned());
    state.sustained().map(|name| format!("stop {}", name.to_lowercase())).chain(words)
}
