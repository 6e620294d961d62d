//! A psychic power in words: its Focus Power test, the warp's answer, and the page of one that is no attack.

use super::setup::defender_name;
use super::words::{degrees, held, own_terms, terms};
use crate::deathwatch::{
    Attack, CastRoll, Casting, Deathwatch, Event, Focus, Multiplier, Power, PsyDamage, Resistance, Test, sum,
};
use crate::fight::Who;
use crate::render::effect::in_full;
use crate::render::fight::Worded;
use crate::render::names::named;
use crate::render::number::added;
use crate::render::page::{Page, Span};
use crate::render::parts::{after, unless_empty};
use crate::rulebook::Identity;
use crate::table::{AttackSetup, PowerSetup};
use crate::text::{Choice, capitalised, counted, joined, listed};

/// `Tolan's Smite`.
pub fn power_name(actor: &Identity, casting: &Casting) -> String {
    actor.name.as_ref().map_or_else(|| casting.name.to_string(), |name| format!("{name}'s {}", casting.name))
}

/// `WP 50 + 20 Psy Rating 4, unfettered`. If `hides_numbers`, without what depends on the target.
fn working(focus: &Focus, hides_numbers: bool) -> String {
    let (to_hit, all) = (&focus.to_hit, [&focus.to_hit.changes[..], &focus.to_hit.modifiers].concat());
    let (all, held) = if hides_numbers { (own_terms(&all), String::new()) } else { (all, held(to_hit.test)) };
    let strain = after(", sustaining ", (focus.sustained > 1).then_some(focus.sustained));
    format!("WP {}{}{held}, {}{strain}", to_hit.test.value - sum(&to_hit.changes), terms(&all), focus.level)
}

pub fn focus_needs(focus: &Focus) -> String {
    let is_capped = focus.test().needed() > focus.highest();
    let most = after(", as ", is_capped.then(|| format!("{} or more fails", Focus::FAILS_FROM)));
    format!("Needs {}{most}: {}", focus.highest(), working(focus, false))
}

/// What the verdict ends with.
pub fn perils(cast: &CastRoll) -> String {
    after(". Perils of the Warp: ", cast.mishaps[1].map(|mishap| &mishap.row.name))
}

/// A power that has been rolled, and those in it.
pub struct Cast<'a> {
    casting: &'a Casting,
    roll: &'a CastRoll,
    actor: &'a Identity,
    /// Each target's name, and whether it is hidden. Empty if it is the psyker alone.
    targets: Vec<(String, bool)>,
    hides_numbers: bool,
}

impl<'a> Cast<'a> {
    /// `None` if the attack is no power.
    pub fn of(setup: &'a AttackSetup, roll: Option<&'a CastRoll>, hides_numbers: bool) -> Option<Self> {
        let target = |place| {
            let identity = setup.identity_of(place);
            let name = defender_name(setup, place).unwrap_or_else(|| named(identity, "The target"));
            (capitalised(&name), identity.hidden)
        };
        let targets = (0..setup.attack.defenders.len()).map(target).collect();
        let (casting, roll) = setup.attack.casting().zip(roll)?;
        Some(Self { casting, roll, actor: &setup.actor, targets, hides_numbers })
    }

    fn hides_psyker(&self) -> bool {
        self.hides_numbers && self.actor.hidden
    }

    fn focus_steps(&self, page: &mut Page) {
        let (focus, roll) = (&self.casting.focus, self.roll.roll);
        if !self.hides_numbers {
            let result = if focus.passes(roll) {
                degrees(focus.test().degrees(roll), "success")
            } else {
                "a failure".to_owned()
            };
            page.line(focus_needs(focus));
            page.line(format!("Rolls {roll}: {result}"));
        } else if !self.hides_psyker() {
            page.line(format!("Rolls {roll} with {}", working(focus, true)));
        }
        let bonuses = [if self.hides_psyker() { 0 } else { focus.phenomena_bonus() }, 0];
        for ((mishap, table), bonus) in self.roll.mishaps.iter().zip(["Phenomena", "Perils"]).zip(bonuses) {
            if let Some(mishap) = mishap {
                page.heading(format!("{table} {}{}: {}", mishap.roll, added(bonus), mishap.row.name));
            }
        }
        if self.roll.mishaps.iter().flatten().last().is_some_and(|mishap| mishap.row.befalls.is_empty()) {
            page.step("The book says what it does");
        }
    }

    fn target_steps(&self, page: &mut Page) {
        let Casting { power, resisters, focus, .. } = self.casting;
        let resistance = power.damage.as_ref().and_then(|damage| damage.test);
        for ((resister, rolled), (name, is_hidden)) in
            resisters.iter().zip(&self.roll.targets).zip(&self.targets)
        {
            if self.hides_numbers && *is_hidden {
                continue;
            }
            let tested = |what: &str, test: Test, roll: i32, result: &str| {
                format!("{name}'s {what}, {roll} against {}: {result}", test.needed())
            };
            if let Some(more) = rolled.more_hits.filter(|_| !self.hides_psyker()) {
                let (hits, sides) = (counted(resister.hits + more, "hit"), resister.more_hits.unwrap_or(0));
                page.line(format!("On a horde: {} + {more} (1d{sides}) = {hits}", resister.hits));
            } else if resister.hits > 1 && !self.hides_psyker() {
                page.line(format!("On a horde: {}, its Psy Rating", counted(focus.rating, "hit")));
            }
            match resister.will.zip(rolled.will) {
                Some((will, roll)) => {
                    let result = if rolled.is_beaten { "beaten" } else { "resists" };
                    page.line(tested("Willpower", will.test, roll, result));
                }
                None if power.is_opposed => page.line(format!("{name} has no Willpower to resist with")),
                None => {}
            }
            if let Some(((each, way), (test, roll))) = resistance.zip(resister.test.zip(rolled.test)) {
                let result = match way {
                    _ if !test.passes(roll) => "fails",
                    Resistance::Avoids => "avoids it",
                    Resistance::Halves => "halves the damage",
                };
                page.line(tested(each.help(), test, roll, result));
            }
        }
    }

    /// Up to the hits.
    pub fn steps(&self, page: &mut Page) {
        self.focus_steps(page);
        self.target_steps(page);
    }

    /// All that it did but its damage, and but for what it gave.
    pub fn results(&self, page: &mut Page) {
        let is_news = |(_, event): &&(Who, Event)| {
            !matches!(event, Event::Effect(_) | Event::Sustains(_) | Event::Rolled { less: 0, .. })
        };
        let events: Vec<_> = self.roll.events.iter().filter(is_news).collect();
        for own in events.chunk_by(|one, other| one.0 == other.0) {
            let (name, is_hidden) = match own[0].0 {
                Who::Actor => (named(self.actor, "The psyker"), self.actor.hidden),
                Who::Target(place) => self.targets[place].clone(),
            };
            if !(self.hides_numbers && is_hidden) {
                page.line(format!(
                    "{name} {}",
                    joined(own.iter().filter_map(|(_, each)| Deathwatch::event(each)), "; ")
                ));
            }
        }
    }
}

/// What follows the dice in a weapon's line, and then what follows its qualities.
pub fn power_marks(attack: &Attack) -> [String; 2] {
    let Some((casting, damage)) =
        attack.casting().and_then(|casting| Some((casting, casting.power.damage.as_ref()?)))
    else {
        return Default::default();
    };
    let times = match damage.multiplier {
        Some(Multiplier::Rating) if attack.rules.psy_damage == PsyDamage::Multiply => {
            format!(" × {}", casting.focus.rating)
        }
        Some(Multiplier::Degrees) => " a degree".to_owned(),
        _ => String::new(),
    };
    let past = [(damage.past_armour, "armour"), (damage.past_toughness, "Toughness")];
    let past = listed(past.into_iter().filter(|&(is_past, _)| is_past).map(|(_, what)| what), "and");
    [times, after(", past ", unless_empty(past))]
}

pub fn subject(setup: &PowerSetup) -> String {
    let targets = listed(setup.targets.iter().map(|(identity, _)| named(identity, "the target")), "and");
    power_name(&setup.actor, &setup.casting) + &after(" on ", unless_empty(targets))
}

pub fn power(setup: &PowerSetup, roll: &CastRoll, hides_numbers: bool) -> Page {
    let PowerSetup { casting, actor, .. } = setup;
    let targets = setup.targets.iter().map(|(identity, _)| (named(identity, "The target"), identity.hidden));
    let cast = Cast { casting, roll, actor, targets: targets.collect(), hides_numbers };
    let reached = cast.targets.iter().zip(&roll.targets).filter(|(_, rolled)| rolled.hits > 0);
    let reached: Vec<_> = reached.map(|((name, _), _)| name).collect();
    let result = match reached.len() {
        _ if roll.targets.is_empty() => "fails".to_owned(),
        _ if cast.targets.is_empty() => "takes hold".to_owned(),
        0 => "is resisted".to_owned(),
        1 | 2 => format!("takes hold of {}", listed(&reached, "and")),
        count if count == cast.targets.len() => format!("takes hold of all {count}"),
        count => format!("takes hold of {count} of {}", cast.targets.len()),
    };
    let mut page = Page::new(format!("{} {result}{}", power_name(actor, casting), perils(roll)));
    page.gap();
    cast.steps(&mut page);
    cast.results(&mut page);
    let has_reached = roll.targets.iter().any(|rolled| rolled.hits > 0);
    if let Some(effect) = casting.power.effect.as_ref().filter(|_| has_reached && !cast.hides_psyker()) {
        page.line(if casting.power.is_sustained { "While it is sustained:" } else { "It gives:" });
        in_full(&mut page, effect);
    }
    if casting.power.is_sustained && has_reached && !casting.is_kept() {
        page.footer.push("Only a fight keeps count of a sustained power".to_owned());
    }
    page
}

/// For `lookup`, and for homebrew that has just been added.
pub fn power_in_full(page: &mut Page, power: &Power) {
    let least = &power.least;
    let kinds = [
        Some(if power.is_attack() { "an attack" } else { "no attack" }),
        least.is_opposed.then_some("opposed by Willpower"),
        least.is_sustained.then_some("sustained"),
        least.follows_blow.then_some("a free action after a force weapon wounds"),
    ];
    page.line(capitalised(&joined(kinds.into_iter().flatten(), ", ")));
    page.spans([Span::Code(power.to_string())]);
    page.footer.push("PR is the Psy Rating as it is used".to_owned());
}
