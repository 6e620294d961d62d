//! What a roll does to whoever made it, and to its target.

use super::{Blessing, Check, Counter, Event, Harm, Harms, LineEffect, Play, Roll, Sequel, Spend};
use crate::effect::{Active, EffectEvent};
use crate::fight::Who;
use crate::text::Choice;

const TARGET: Who = Who::Target(0);
const USUAL_EVENTS: usize = 4;

impl Check {
    /// The effects of the card's own lines that a spend brings about.
    pub fn bought_effects<'a>(&'a self, spend: &'a Spend) -> impl Iterator<Item = &'a LineEffect> {
        let lines = self.play.iter().flat_map(|play| play.card.lines.iter().enumerate());
        let bought = lines.filter(|(index, _)| spend.lines & (1 << index) != 0);
        bought.flat_map(|(_, line)| line.effects_on(spend.effects.success))
    }

    pub fn events(&self, roll: &Roll) -> Vec<(Who, Event)> {
        let effects = &roll.spend.effects;
        let criticals = |who| {
            let drawn = roll.criticals.iter().filter(move |(other, _)| *other == who);
            drawn.map(|(who, critical)| (*who, Event::Critical(critical.clone())))
        };
        let mut all = Vec::with_capacity(self.upfront.len() + USUAL_EVENTS);
        all.extend_from_slice(&self.upfront);
        if let Some(wounds) = roll.wounds {
            all.extend(Harms { wounds, ..effects.inflicted }.events().map(|event| (TARGET, event)));
            all.extend(criticals(TARGET));
        }
        all.extend(roll.suffered.taken(self.tracks_strain).events().map(|event| (Who::Actor, event)));
        all.extend(criticals(Who::Actor));
        let recovers = |harm| harm == Harm::Wound || self.tracks_strain && self.frailty.recovers(harm);
        let recovered = effects.recovered.iter().filter(|&(harm, _)| recovers(harm));
        all.extend(recovered.map(|(harm, count)| (Who::Actor, Event::Harmed(harm, -count))));
        if let Some(play) = &self.play {
            all.extend(card_events(play, roll).map(|event| (Who::Actor, event)));
            if effects.is_eventful {
                all.extend(self.bought_effects(&roll.spend).filter_map(|effect| line_event(play, effect)));
            }
        }
        all.extend((roll.symbols.delays > 0).then_some((Who::Actor, Event::Delayed)));
        all.extend(roll.knockouts.iter().map(|(who, critical)| (*who, Event::Critical(critical.clone()))));
        all
    }

    /// Whether it leaves its target down, with more criticals than Toughness.
    pub fn kills(&self, roll: &Roll) -> bool {
        let more = roll.criticals.iter().chain(&roll.knockouts).filter(|(who, _)| *who == TARGET).count();
        self.target().zip(roll.wounds).is_some_and(|(target, wounds)| {
            wounds > 0 && target.is_downed_by(wounds) == Some(true) && target.is_killed_by(more as i32)
        })
    }

    /// The wounds that the target recovers.
    pub fn healed(&self, roll: &Roll) -> i32 {
        let wounds =
            |effect: &LineEffect| if let LineEffect::Heal(Harm::Wound, count) = *effect { count } else { 0 };
        let healed = self.bought_effects(&roll.spend).map(wounds).sum();
        let wounded = self.target().filter(|target| target.wounds > 0);
        wounded.map_or(healed, |target| target.ordinary_wounds.min(healed))
    }

    /// The characters for whom the roll's fatigue and stress draw an insanity.
    pub fn insanities(&self, roll: &Roll) -> Vec<Who> {
        let events = if self.strains.is_empty() { Vec::new() } else { self.events(roll) };
        let taken =
            |who| Harms::brought_by(events.iter().filter(|(other, _)| *other == who).map(|(_, event)| event));
        self.strains
            .iter()
            .filter(|&&(who, strain)| strain.draws_insanity(taken(who)))
            .map(|&(who, _)| who)
            .collect()
    }
}

/// Its tokens, what it costs and gains, and a blessing that waits.
fn card_events(play: &Play, roll: &Roll) -> impl Iterator<Item = Event> {
    let tokens = roll.spend.effects.tokens;
    let gained = Counter::ALL.iter().filter(|&&counter| roll.gained(counter) != 0);
    let waiting = play.waits_as.as_deref().filter(|_| roll.waits);
    let waiting = waiting.map(|blessing| Blessing { net: roll.symbols.net(), ..blessing.clone() });
    ((tokens > 0).then(|| Event::Tokens(play.title.clone(), tokens)).into_iter())
        .chain(gained.map(|&counter| Event::Gained(counter, roll.gained(counter))))
        .chain(waiting.map(|blessing| Event::BlessingWaits(blessing.into())))
}

/// `None` for what a spend has added up already.
fn line_event(play: &Play, effect: &LineEffect) -> Option<(Who, Event)> {
    Some(match effect {
        LineEffect::Give(gift) => {
            let who = if gift.is_for_target { play.target.and(Some(TARGET))? } else { Who::Actor };
            (who, EffectEvent::Gained(Active::new(gift.effect.clone(), gift.until)).into())
        }
        &LineEffect::Heal(Harm::Wound, count) => (TARGET, play.target.and(Some(Event::Healed(count)))?),
        &LineEffect::Heal(harm, count) => {
            play.target.filter(|target| target.frailty.recovers(harm))?;
            (TARGET, Event::Harmed(harm, -count))
        }
        LineEffect::FreeManoeuvre => (Who::Actor, Event::ManoeuvreGained),
        LineEffect::Again if play.sequel != Some(Sequel::Repeat) => {
            (Who::Actor, Event::MayRepeat(play.title.clone()))
        }
        _ => return None,
    })
}
