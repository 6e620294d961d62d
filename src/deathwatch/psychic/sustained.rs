//! Sustained powers. The psyker keeps a list of them, and their bearers' effects are kept in line with it.

use serde::{Deserialize, Serialize};

use super::focus::strained;
use super::reading::effect;
use crate::deathwatch::{Deathwatch, Event};
use crate::effect::{Active, EffectEvent, Until};
use crate::fight::{self, Fight, Id};
use crate::text::is_same_name;

type Happening = fight::Event<Deathwatch>;

/// Stored with its psyker's state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sustained {
    pub name: String,
    /// Those of its effect, with `PR` still in them.
    pub(super) words: String,
    /// Before other sustained powers take from it.
    pub(super) rating: i32,
}

/// Each effect that `source` sustains, after its bearer.
fn borne(fight: &Fight<Deathwatch>, source: Id) -> impl Iterator<Item = (Id, &Active<Deathwatch>)> {
    fight.position().combatants().iter().flat_map(move |bearer| {
        let own = bearer.state.effects.iter().filter(move |active| active.until == Until::Sustained(source));
        own.map(|active| (bearer.seat.id, active))
    })
}

/// Ends what `source` no longer sustains, and gives the rest the ratings that they now have.
fn brought_into_line(fight: &Fight<Deathwatch>, source: Id) -> Vec<Happening> {
    let all = fight.position().get(source).map_or(&[][..], |psyker| &psyker.state.sustains);
    let change = |(bearer, active): (Id, &Active<Deathwatch>)| {
        let event = match all.iter().find(|power| active.effect.is_called(&power.name)) {
            None => EffectEvent::Ended(active.effect.name.clone()),
            Some(Sustained { name, words, rating }) => {
                let now = effect(name, words, strained(*rating, all.len() as i32)).ok();
                EffectEvent::Set(Active {
                    effect: now.filter(|now| *now != active.effect)?,
                    until: active.until,
                })
            }
        };
        let is_news = bearer != source && matches!(event, EffectEvent::Ended(_));
        Some(Happening::Befell(bearer, if is_news { event.into() } else { Event::Realigned(event) }))
    };
    borne(fight, source).filter_map(change).collect()
}

/// Stops one power that nobody bears any more. Stopping it looks for the next.
fn unborne(fight: &Fight<Deathwatch>, name: Option<&str>) -> Option<Happening> {
    fight.position().combatants().iter().find_map(|psyker| {
        let id = psyker.seat.id;
        let is_unborne = |power: &&Sustained| {
            name.is_none_or(|name| is_same_name(name, &power.name))
                && borne(fight, id).all(|(_, active)| !active.effect.is_called(&power.name))
        };
        psyker
            .state
            .sustains
            .iter()
            .find(is_unborne)
            .map(|power| Happening::Befell(id, Event::Stops(power.name.clone())))
    })
}

/// What `event` does to sustained powers.
pub(in crate::deathwatch) fn follows(fight: &Fight<Deathwatch>, event: &Happening) -> Vec<Happening> {
    match *event {
        Happening::Left(ref seat) => {
            brought_into_line(fight, seat.id).into_iter().chain(unborne(fight, None)).collect()
        }
        Happening::Befell(id, _)
            if let [first, ..] = &fight.fighter(id).state.sustains[..]
                && !fight.is_standing(id) =>
        {
            vec![Happening::Befell(id, Event::Stops(first.name.clone()))]
        }
        Happening::Befell(id, Event::Sustains(_)) => brought_into_line(fight, id),
        Happening::Befell(id, Event::Stops(_)) => {
            brought_into_line(fight, id).into_iter().chain(unborne(fight, None)).collect()
        }
        Happening::Befell(_, Event::Effect(EffectEvent::Ended(ref name))) => {
            Vec::from_iter(unborne(fight, Some(name)))
        }
        Happening::Befell(_, Event::Effect(EffectEvent::Gained(ref new) | EffectEvent::Set(ref new))) => {
            Vec::from_iter(unborne(fight, Some(&new.effect.name)))
        }
        _ => Vec::new(),
    }
}
