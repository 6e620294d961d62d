//! One hit, as a player checks it against the book: from where it lands to what it leaves of the target.

use super::dice;
use super::setup::defender_name;
use super::words::{effect_name, loss, place, quality_name, reason, terms};
use crate::deathwatch::{
    Affliction, Ammo, Attempt, Body, Characteristic, Critical, DamageRoll, Defender, Hit, MassReactive,
    Matchup, Protection, Quality, Reason, SideEffectRoll, Test,
};
use crate::render::number::added;
use crate::render::page::Page;
use crate::render::parts::{after, bracketed, positive, unless_empty};
use crate::table::AttackSetup;
use crate::text::{Choice, capitalised, counted, joined};

/// A hit, with the attack in which it landed.
pub struct ShownHit<'a> {
    setup: &'a AttackSetup,
    /// Its attempt's place in the attack.
    number: usize,
    attempt: &'a Attempt,
    matchup: &'a Matchup,
    defender: &'a Defender,
    hit: &'a Hit,
}

fn armour(defence: Protection) -> String {
    format!("{}{}", defence.worn, after(" + cover ", positive(defence.cover)))
}

impl<'a> ShownHit<'a> {
    pub fn new(setup: &'a AttackSetup, number: usize, hit: &'a Hit) -> Self {
        let (attempt, defender) = (&setup.attack.attempts[number], &setup.attack.defenders[hit.defender]);
        Self { setup, number, attempt, matchup: &attempt.matchups[hit.place], defender, hit }
    }

    pub fn title(&self) -> String {
        let index = self.hit.index + 1;
        let is_lone = self.attempt.is_melee && !self.matchup.is_horde() && !self.setup.attack.has_landed();
        let name = match self.setup.attack.attempts.len() {
            1 => format!("Hit {index}"),
            _ if is_lone => format!("Attack {}", self.number + 1),
            _ => format!("Attack {}, hit {index}", self.number + 1),
        };
        self.located(&name)
    }

    fn located(&self, name: &str) -> String {
        let hit = self.hit;
        let has_locations = self.matchup.cover > 0 || self.defender.fighter.sheet.body == Body::Creature;
        let (target, place) =
            (defender_name(self.setup, hit.defender), has_locations.then(|| place(hit.location)));
        format!("{name}{}{}", after(", ", target), after(", ", place))
    }

    pub fn result(&self) -> String {
        match self.hit.wounds {
            _ if !self.defender.is_known => {
                format!("{} damage, Pen {}", self.hit.blow.damage, self.hit.pen)
            }
            0 if self.hit.blow.deflected => "deflected".to_owned(),
            0 => "no harm".to_owned(),
            wounds => loss(self.defender.fighter.sheet.body, wounds),
        }
    }

    /// The hit in one line, with all that the GM must apply.
    pub fn summary(&self, is_only_hit: bool) -> String {
        let (hit, is_known) = (self.hit, self.defender.is_known);
        let has_fury = hit.impact.iter().chain(&hit.main).any(|roll| roll.total > roll.handful.total);
        let notes = [
            hit.impact.as_ref().filter(|_| is_known).map(|impact| {
                let verb = if hit.blow.deflected { "is short of" } else { "pierces" };
                format!("impact {} + Pen {} {verb} {}", impact.total, hit.pen, self.impact_meets())
            }),
            (is_known && !hit.blow.deflected).then(|| {
                let damage = hit.blow.damage;
                let armour = after(" − Armour ", positive(hit.defence.armour_after(hit.pen)));
                let toughness = after(" − Toughness ", positive(hit.defence.toughness));
                format!("damage {damage}{armour}{toughness}")
            }),
            hit.impact
                .as_ref()
                .filter(|_| !is_known)
                .map(|impact| format!("pierces {}", impact.total + hit.pen)),
            has_fury.then(|| "Fury".to_owned()),
            hit.critical_roll.map(|roll| format!("critical {roll}")),
        ];
        let side_effects = hit.side_effects.iter().map(|roll| match roll.rolled {
            Some((test, face)) => (!test.passes(face))
                .then(|| format!("{} takes effect", quality_name(roll.side_effect.quality))),
            None => Some(format!("{} to test", quality_name(roll.side_effect.quality))),
        });
        // A lone hit goes on its attack's line, which has the number already.
        let is_lone = self.setup.attack.attempts.len() > 1 && is_only_hit;
        let title = if is_lone { self.located("Hit") } else { self.title() };
        format!("{title}: {}{}", self.result(), bracketed(notes.into_iter().chain(side_effects)))
    }

    /// What the impact must reach.
    fn impact_meets(&self) -> String {
        let is_halved = self.setup.attack.rules.mass_reactive == MassReactive::Halved;
        armour(self.hit.defence) + &after(" + Toughness ", is_halved.then_some(self.hit.defence.toughness))
    }

    fn impact_step(&self, impact: &DamageRoll) -> String {
        let hit = self.hit;
        let sum = dice::sum([impact].into_iter(), &added(impact.handful.bonus));
        let force = format!("Impact {sum} + Pen {} = {}", hit.pen, impact.total + hit.pen);
        let is_halved = self.setup.attack.rules.mass_reactive == MassReactive::Halved;
        if !self.defender.is_known {
            format!("{force}; more Armour{} than that deflects it", if is_halved { " + TB" } else { "" })
        } else if hit.blow.deflected {
            format!("{force}, short of Armour {}", self.impact_meets())
        } else {
            format!("{force} pierces Armour {}; the shell detonates", self.impact_meets())
        }
    }

    /// What changes the Pen, the armour or the Toughness from those on the two profiles.
    fn changes(&self) -> impl Iterator<Item = String> {
        let Self { hit, matchup, .. } = self;
        let (weapon, sheet) = (self.attempt.weapon(), &self.defender.fighter.sheet);
        let is_felled = weapon.has(Quality::Felling) && sheet.unnatural(Characteristic::T) > 1;
        let holy = [Quality::Force, Quality::Sanctified].into_iter().find(|&quality| weapon.has(quality));
        let by_effects = |added: &[(Reason, i32)], what: &str| {
            let each = added
                .iter()
                .filter(|(_, by)| *by != 0)
                .map(|(why, by)| format!("{by:+} {}", effect_name(why)));
            unless_empty(joined(each, ", ")).map(|each| format!("Its {what}: {each}"))
        };
        let is_bared = self.setup.attack.effects_of(hit.defender, self.attempt).worn(hit.location)
            < sheet.armour(hit.location);
        let changes = [
            is_bared.then(|| "Its armour there is lost".to_owned()),
            by_effects(&matchup.added[0], "Armour"),
            by_effects(&matchup.added[1], "Toughness"),
            matchup
                .cover_doubled_by
                .as_ref()
                .filter(|_| hit.defence.cover > 0)
                .map(|why| format!("Its cover is doubled by {}", effect_name(why))),
            (!matchup.bonuses.pen.is_empty()).then(|| {
                format!("Pen {}{} = {}", weapon.pen, terms(&matchup.bonuses.pen), matchup.payload.pen)
            }),
            (hit.pen > matchup.payload.pen).then(|| format!("Razor Sharp doubles Pen to {}", hit.pen)),
            (sheet.machine > 0).then(|| format!("Machine adds {} Armour", sheet.machine)),
            self.matchup.doubled_by.map(|quality| format!("{} doubles the Armour", quality_name(quality))),
            is_felled.then(|| {
                format!("Felling {} lowers its Unnatural Toughness", weapon.rating(Quality::Felling))
            }),
            sheet.daemonic.filter(|_| hit.defence.toughness > 0).map(|times| match holy {
                Some(quality) => format!("{} ignores Daemonic", quality_name(quality)),
                None if self.setup.attack.casting().is_some() => "A power ignores Daemonic".to_owned(),
                None => format!("Daemonic multiplies its Toughness by {times}"),
            }),
        ];
        changes.into_iter().flatten()
    }

    fn damage_steps(&self, page: &mut Page, main: &DamageRoll) {
        let (hit, attempt, defence) = (self.hit, self.attempt, self.hit.defence);
        let Matchup { bonuses, payload, .. } = self.matchup;
        for (why, dice) in &bonuses.dice {
            page.step(capitalised(&format!("{} adds {dice}d10", reason(why))));
        }
        dice::steps(page, main, self.matchup.confirm);
        let for_degrees = positive(hit.degrees * payload.damage_a_degree);
        let for_degrees = for_degrees.map_or(String::new(), |damage| format!(" + {damage} for degrees"));
        let bonuses = format!("{}{}{for_degrees}", added(attempt.weapon().bonus), terms(&bonuses.damage));
        let damage = hit.blow.damage;
        let rolls = hit.impact.iter().chain([main]);
        let total: i32 = rolls.clone().map(|roll| roll.total).sum();
        let halved = after(", halved to ", (total != damage).then_some(damage));
        page.step(format!("Damage {} = {total}{halved}", dice::sum(rolls, &bonuses)));
        if self.defender.is_known {
            let pen =
                bracketed([(hit.pen > 0 || defence.cover > 0)
                    .then(|| format!("{} − Pen {}", armour(defence), hit.pen))]);
            let toughness = after(" − Toughness ", positive(defence.toughness));
            let left = defence.leaves(damage, hit.pen);
            let left = if left < 0 { "is below 0".to_owned() } else { format!("= {left}") };
            page.step(format!("{damage} − Armour {}{pen}{toughness} {left}", defence.armour_after(hit.pen)));
        }
    }

    /// Why a horde loses other than 1 Magnitude.
    fn magnitude_step(&self) -> Option<String> {
        let (hit, weapon, bonuses) = (self.hit, self.attempt.weapon(), &self.matchup.bonuses);
        let hellfire = if weapon.fires(Ammo::Hellfire) { " + 1 hellfire" } else { "" };
        let parts = [
            (hit.harm.got_through || hit.harm.is_by_fury)
                .then(|| format!("1{hellfire}{}", terms(&bonuses.magnitude))),
            weapon
                .has(Quality::Devastating)
                .then(|| format!("{} Devastating", weapon.rating(Quality::Devastating))),
        ];
        let doubled = after(", doubled by ", bonuses.doubles_magnitude);
        (self.matchup.is_horde() && hit.wounds > i32::from(hit.harm.got_through || hit.harm.is_by_fury))
            .then(|| format!("Magnitude {}{doubled}", joined(parts.into_iter().flatten(), " + ")))
    }

    fn side_effect_step(&self, roll: &SideEffectRoll) -> String {
        let (side_effect, name) = (roll.side_effect, quality_name(roll.side_effect.quality));
        let effect = match side_effect.affliction {
            Affliction::Poisoned if roll.poison > 0 => {
                format!("{} more (1d10)", loss(Body::Creature, roll.poison))
            }
            Affliction::Poisoned => "1d10 more Wounds".to_owned(),
            Affliction::Stunned { rounds } => format!("stunned for {}", counted(rounds, "round")),
            Affliction::Helpless => "helpless".to_owned(),
        };
        let tested = side_effect.characteristic.help();
        match (roll.rolled, side_effect.quality) {
            (Some((test, face)), _) => {
                let result = if test.passes(face) { "resisted" } else { &effect };
                let modifier = added(test.held_modifier());
                format!("{name}: {tested} {}{modifier} rolls {face}: {result}", test.value)
            }
            (None, Quality::Toxic) if !self.defender.is_known => {
                format!("{name}: if it wounds, {tested} at −5 a Wound, or {effect}")
            }
            (None, Quality::Shocking) if !self.defender.is_known => {
                format!(
                    "{name}: if it wounds, {tested} at +10 a point of Armour, or stunned for half the Wounds in rounds"
                )
            }
            (None, _) => {
                let modifier = side_effect.test(Test::unmodified(0)).held_modifier();
                format!("{name}: test {tested} at {modifier:+}, or {effect}")
            }
        }
    }

    /// `None` when the verdict says it all.
    fn critical_step(&self, Critical { excess, amount, total, is_halved, .. }: Critical) -> Option<String> {
        let bonuses = terms(&self.matchup.bonuses.critical);
        let halved = if is_halved { ", halved by True Grit" } else { "" };
        let making = after(", making ", (total > amount).then_some(total));
        (total != excess || is_halved)
            .then(|| format!("{excess} past its Wounds{bonuses}{halved}: {amount} critical{making}"))
    }

    /// After a hit that wears it, and before any doubling.
    fn cover_left(&self) -> i32 {
        let worn = self.matchup.cover - self.hit.defence.cover + 1;
        (self.defender.fighter.state.cover - worn).max(0)
    }

    pub fn steps(&self, page: &mut Page) {
        let (hit, is_known) = (self.hit, self.defender.is_known);
        page.heading(format!("{}: {}", self.title(), self.result()));
        let location = hit.location_roll.map(|roll| format!("Location roll {roll:02}"));
        page.steps(location.into_iter().chain(self.changes()));
        if let Some(impact) = &hit.impact {
            dice::steps(page, impact, self.matchup.confirm);
            page.step(self.impact_step(impact));
        }
        if let Some(main) = &hit.main {
            self.damage_steps(page, main);
        }
        let fury = match hit.critical_roll {
            Some(roll) if is_known => Some(format!("Righteous Fury: critical effect {roll} (1d5)")),
            Some(roll) => Some(format!("Righteous Fury: critical effect {roll} if it wounds, else 1 Wound")),
            None => hit.harm.is_by_fury.then(|| "Righteous Fury makes it wound anyway".to_owned()),
        };
        page.steps(fury.into_iter().chain(self.magnitude_step()));
        page.steps(hit.side_effects.iter().map(|roll| self.side_effect_step(roll)));
        page.steps(hit.critical.and_then(|critical| self.critical_step(critical)));
        page.steps(hit.harm.wears_cover.then(|| format!("The cover wears down to {}", self.cover_left())));
    }
}
