//! What the fight tracker needs of Deathwatch: initiative, the passing of turns, reloading and rest.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::effect::{Time, Topic};
use super::{
    Arm, Bearer, Characteristic, CombatState, Effect, Event, Fighter, Number, Out, Sheet, Talent, Test,
    change, fear, grapple, psychic, rest, squad,
};
use crate::dice::{Dice, Purpose};
use crate::effect::InPlay;
use crate::fight::{self, Fight, Game, Health, Id, Initiative, Moment, Rest, Turns, Who};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{Cursor, listed, quoted};

#[derive(Clone, Debug, PartialEq)]
pub struct Deathwatch;

/// A [`Fighter`] as the tracker lends it.
pub type Tracked<'a> = fight::Fighter<'a, Deathwatch>;

impl Game for Deathwatch {
    type Sheet = Arc<Sheet>;
    type State = CombatState;
    type Event = Event;
    type Rules = super::Rules;

    const TURNS: Turns = Turns::Own;

    fn rested(sheet: &Arc<Sheet>) -> CombatState {
        CombatState::fresh(sheet)
    }

    fn apply(sheet: &Arc<Sheet>, state: &mut CombatState, event: &Event) {
        state.apply(sheet, event);
    }

    fn in_play(state: &CombatState) -> &InPlay<Self> {
        &state.effects
    }

    fn own_effects(sheet: &Arc<Sheet>) -> impl Iterator<Item = &Arc<Effect>> {
        sheet.talents.iter()
    }

    fn returning(sheet: &Arc<Sheet>, carried: &CombatState) -> CombatState {
        let fresh = CombatState::fresh(sheet);
        CombatState {
            wounds: fresh.wounds.map(|whole| carried.wounds.map_or(whole, |left| left.min(whole))),
            critical: carried.critical,
            fate: carried.fate.min(carried.most_fate(sheet)),
            burnt: carried.burnt,
            thrown: carried
                .thrown
                .iter()
                .filter(|(name, _)| carried.grenades_left(sheet, name).is_some())
                .map(|(name, thrown)| (name.clone(), *thrown))
                .collect(),
            is_treated: carried.is_treated,
            out: carried.out.filter(|&out| out == Out::Dead),
            fatigue: carried.fatigue,
            effects: carried.effects.lasting(),
            squad: carried.squad.lasting(),
            ..fresh
        }
    }

    fn between_fights(sheet: &Arc<Sheet>, state: &CombatState, effects: InPlay<Self>) -> CombatState {
        // Burning Fate leaves one down, until the next fight at the latest.
        let out = state.out.filter(|&out| out == Out::Dead || out == Out::Down && state.burnt > 0);
        CombatState { out, effects, ..Self::returning(sheet, state) }
    }

    fn rest(
        kind: Rest,
        fighter: Tracked<'_>,
        _: &super::Rules,
        _: &mut impl Dice,
    ) -> Result<Vec<Event>, Refusal> {
        Ok(rest::events(kind, fighter))
    }

    fn fully_rested(sheet: &Arc<Sheet>, state: &CombatState) -> CombatState {
        CombatState { burnt: state.burnt, fate: state.most_fate(sheet), ..CombatState::fresh(sheet) }
    }

    #[inline]
    fn among<'a>(fighter: Tracked<'_>, mut side: impl Iterator<Item = Tracked<'a>>) -> Option<CombatState> {
        let needs_it = fighter.effects().has(Talent::Tyranid) && !fighter.effects().is_fearless();
        (needs_it && side.any(|ally| ally.effects().has(Talent::Synapse) && ally.out().is_none()))
            .then(|| CombatState { is_under_synapse: true, ..fighter.state.clone() })
    }

    fn refit(old: &Arc<Sheet>, new: &Arc<Sheet>, state: &mut CombatState) {
        rest::refit(old, new, state);
    }

    fn lacks(fighter: Tracked<'_>, event: &Event) -> Option<&'static str> {
        match event {
            Event::FateSpent if fighter.state.fate == 0 => Some("Fate"),
            Event::Stocked { weapon, left: 0, .. }
                if fighter.state.grenades_left(fighter.sheet, weapon) == Some(0) =>
            {
                Some("ammunition")
            }
            _ => None,
        }
    }

    /// The hits have been shown, and they depend on the attacker and on the target's effects.
    fn resumed(who: Who, then: CombatState, now: &CombatState) -> CombatState {
        let CombatState { out, fatigue, is_in_squad, .. } = then;
        if who == Who::Actor {
            then
        } else {
            CombatState { effects: then.effects, out, fatigue, is_in_squad, ..now.clone() }
        }
    }

    #[inline]
    fn health(fighter: Tracked<'_>) -> Health {
        let (left, whole) = (fighter.state.wounds, fighter.sheet.wounds);
        match left.zip(whole.or(left)) {
            _ if fighter.out().is_some() => Health::Down,
            Some((left, whole)) if 2 * left <= whole => Health::BadlyHurt,
            Some((left, whole)) if left < whole || fighter.state.critical > 0 => Health::Hurt,
            _ => Health::Unhurt,
        }
    }

    fn initiative(
        sheet: &Arc<Sheet>,
        typed: Option<i32>,
        dice: &mut impl Dice,
    ) -> Result<Initiative, Refusal> {
        let (fresh, each) = (CombatState::fresh(sheet), Characteristic::Ag);
        let effects = Bearer::new(sheet, &fresh);
        let agility = effects.characteristic(each).unwrap_or(0);
        let again = if effects.has(Talent::LightningReflexes) { agility / 10 } else { 0 };
        let bonus = effects.bonus(each).unwrap_or(0) + again + effects.total(Number::Initiative);
        let score = match typed {
            Some(score) => score,
            None => dice.roll(10, Purpose::new("initiative"))? + bonus,
        };
        Ok(Initiative { score, ties: [agility, dice.roll(100, Purpose::optional("the roll-off"))?] })
    }

    #[inline]
    fn initiative_added(fighter: Tracked<'_>) -> i32 {
        let is_touched = fighter.effects().is_touched_in(Topic::Number(Number::Initiative));
        if is_touched { fighter.initiative_gained() } else { 0 }
    }

    #[expect(clippy::inline_always, reason = "the moment is known wherever it is asked")]
    #[inline(always)]
    fn heeds(moment: Moment, fighter: Tracked<'_>) -> bool {
        let state = fighter.state;
        match moment {
            Moment::OthersTurnEnds => state.losses > 0,
            Moment::RoundBegins => !state.reactions.is_empty() || state.has_had_turn,
            Moment::TurnBegins => has_cause_to_break(fighter) || fighter.effects().has_triggers(),
            Moment::TurnEnds => {
                state.losses > 0 || state.guns.are_cooling() || fighter.effects().has_triggers()
            }
            Moment::Rally => true,
        }
    }

    fn at(moment: Moment, fighter: Tracked<'_>, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
        let state = fighter.state;
        Ok(match moment {
            Moment::RoundBegins => {
                let mut events =
                    if state.reactions.is_empty() { Vec::new() } else { vec![Event::ReactionsBack] };
                if state.has_had_turn {
                    events.push(Event::RoundEnded);
                    events.extend(fighter.triggered(Time::RoundEnds, dice)?);
                }
                events
            }
            Moment::TurnBegins => {
                let mut events = fighter.triggered(Time::TurnBegins, dice)?;
                events.extend(morale(fighter, dice)?);
                events
            }
            Moment::TurnEnds => {
                let mut events = if fighter.out().is_none() {
                    fighter.triggered(Time::TurnEnds, dice)?
                } else {
                    Vec::new()
                };
                events.extend(turn_end(fighter).into_iter().chain(losses(fighter)));
                events
            }
            Moment::OthersTurnEnds => losses(fighter).map_or_else(Vec::new, |event| vec![event]),
            Moment::Rally => {
                refuse!("The rally step belongs to WFRP3. Use fight next, or fight set to heal someone.")
            }
        })
    }

    fn change(
        fighter: Tracked<'_>,
        text: &mut Cursor<'_>,
        dice: &mut impl Dice,
    ) -> Result<Option<Vec<Event>>, Refusal> {
        change::part(&fighter.into(), text, dice).transpose()
    }

    fn change_words() -> (impl Iterator<Item = &'static str>, &'static str) {
        change::words()
    }

    #[inline]
    fn may_change_health(event: &Event) -> bool {
        !matches!(
            event,
            Event::Fired { .. } | Event::Reacted(_) | Event::ReactionsBack | Event::LossesCounted { .. }
        )
    }

    #[inline]
    fn may_lead_on(event: &Event) -> bool {
        matches!(event, Event::Effect(_) | Event::Squad(_) | Event::Sustains(_) | Event::Stops(_))
    }

    fn follows(fight: &Fight<Self>, event: &fight::Event<Self>) -> Vec<fight::Event<Self>> {
        let mut all = psychic::follows(fight, event);
        all.extend(squad::follows(fight, event));
        all.extend(grapple::follows(fight, event));
        all.extend(fear::follows(fight, event));
        all
    }

    fn check_among(others: Option<(&Fight<Self>, Id)>, event: &Event) -> Result<(), Refusal> {
        match (event, others) {
            (Event::Squad(event), Some((fight, id))) => squad::check(fight, id, event),
            (Event::Squad(event), None) if event.needs_fight() => {
                refuse!(
                    "That is for a kill-team in a fight. Between fights everyone is in Solo Mode; counter changes Cohesion."
                )
            }
            _ => Ok(()),
        }
    }

    fn check_room(fighter: Tracked<'_>, event: &Event) -> Result<(), Refusal> {
        let (Event::Fired { weapon, .. } | Event::Jammed { weapon }) = event else { return Ok(()) };
        let guns = &fighter.state.guns;
        let is_borrowed = |name: &&str| fighter.sheet.weapons.iter().all(|arm| *arm.name != **name);
        if guns.names().any(|name| *name == **weapon) || !is_borrowed(&&**weapon) {
            return Ok(());
        }
        if weapon.chars().count() > limits::NAME_CHARS {
            refuse!("weapon" => "In a fight, a weapon's name is {} characters at most. Shorten it.", limits::NAME_CHARS);
        }
        if guns.names().filter(is_borrowed).count() >= limits::BORROWED_GUNS {
            refuse!("weapon" => "A combatant keeps count of {} weapons that are not on its sheet. Free one with fight reload, or use one of those.", limits::BORROWED_GUNS);
        }
        Ok(())
    }

    fn reload(fighter: Tracked<'_>, weapon: Option<&str>) -> Result<Vec<Event>, Refusal> {
        let fighter = Fighter::from(fighter);
        let weapon = match weapon {
            Some(typed) => fighter.gun_called(typed)?,
            None => match fighter.neediest_gun() {
                Some(name) => name,
                None => refuse!("There is nothing to reload: no weapon is jammed or short of rounds."),
            },
        };
        let (gun, weapon) = (fighter.state.guns.get(&weapon), Arc::<str>::from(weapon));
        if !gun.jammed && gun.spent == 0 {
            refuse!("weapon" => "{weapon} is full and not jammed, so there is nothing to reload.");
        }
        let cleared = gun.jammed.then(|| Event::Unjammed { weapon: weapon.clone() });
        Ok(cleared.into_iter().chain([Event::Reloaded { weapon }]).collect())
    }
}

impl Tracked<'_> {
    /// Why it takes no more turns, if it takes none.
    #[inline]
    pub fn out(self) -> Option<Out> {
        // That the blow which downed a creature also killed it makes no difference at the table.
        if self.state.wounds == Some(0) && !self.sheet.fights_on(self.is_character) {
            return Some(Out::Down);
        }
        self.state.out.or_else(|| (self.state.fatigue > 0 && self.is_exhausted()).then_some(Out::Unconscious))
    }

    #[cold]
    fn is_exhausted(self) -> bool {
        // A sheet that gives no Toughness has TB 0, and is left to the table.
        self.effects().bonus(Characteristic::T).is_some_and(|most| (1..self.state.fatigue).contains(&most))
    }

    /// Beyond what it has when rested.
    #[cold]
    fn initiative_gained(self) -> i32 {
        let rested = CombatState::fresh(self.sheet);
        self.effects().total(Number::Initiative) - Bearer::new(self.sheet, &rested).total(Number::Initiative)
    }
}

impl Fighter {
    /// The weapons that can be fired: its own, and any other that it has used in this fight.
    fn guns(&self) -> impl Iterator<Item = &str> {
        let own = self.sheet.weapons.iter().filter(|arm| arm.weapon.shoots()).map(|arm| &*arm.name);
        let borrowed = self.state.guns.names().filter(|name| self.arm(name).is_none());
        own.chain(borrowed)
    }

    /// The weapon on its sheet with exactly this name.
    pub fn arm(&self, name: &str) -> Option<&Arm> {
        self.sheet.weapons.iter().find(|arm| *arm.name == *name)
    }

    fn gun_called(&self, typed: &str) -> Result<String, Refusal> {
        let guns: Vec<_> = self.guns().collect();
        match super::sheet::best_named(&guns, typed, |name| name) {
            Some(&name) => Ok(name.to_owned()),
            None if guns.is_empty() => refuse!("weapon" => "This combatant has no weapon that fires."),
            None => {
                refuse!("weapon" => "This combatant has no gun called {}. Use {}.", quoted(typed), listed(guns, "or"))
            }
        }
    }

    /// A jammed one, or else an empty one, or else the first that has been fired.
    pub(super) fn neediest_gun(&self) -> Option<String> {
        let need = |name: &&str| {
            let is_empty = self.arm(name).and_then(|arm| self.rounds_left(arm)) == Some(0);
            (!self.state.guns.get(name).jammed, !is_empty)
        };
        let used = self
            .guns()
            .filter(|name| self.state.guns.get(name).jammed || self.state.guns.get(name).spent > 0);
        used.min_by_key(need).map(str::to_owned)
    }
}

fn turn_end(fighter: Tracked<'_>) -> Option<Event> {
    let waits = fighter.effects().triggers(Time::RoundEnds).next().is_some();
    (waits || fighter.state.guns.are_cooling()).then_some(Event::TurnEnded { waits })
}

/// The Magnitude that a horde which can break has left, and that it began with.
fn strength(fighter: Tracked<'_>) -> Option<(i32, i32)> {
    let sheet = fighter.sheet;
    let can_break = sheet.is_horde() && !fighter.effects().is_fearless() && fighter.out().is_none();
    fighter.state.wounds.zip(sheet.wounds).filter(|_| can_break)
}

fn losses(fighter: Tracked<'_>) -> Option<Event> {
    let losses = fighter.state.losses;
    (losses > 0).then(|| Event::LossesCounted {
        shakes: strength(fighter).is_some_and(|(_, whole)| 4 * losses >= whole),
    })
}

fn has_cause_to_break(Tracked { sheet, state, .. }: Tracked<'_>) -> bool {
    state.is_shaken
        || state.magnitude(sheet).zip(sheet.wounds).is_some_and(|(left, whole)| is_routed(left, whole))
}

fn is_routed(left: i32, whole: i32) -> bool {
    4 * left < whole
}

fn morale(fighter: Tracked<'_>, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
    let Some((left, whole)) = strength(fighter) else { return Ok(Vec::new()) };
    let breaks = Event::Falls(Out::Broken);
    if is_routed(left, whole) {
        return Ok(vec![breaks]);
    }
    if !fighter.state.is_shaken {
        return Ok(Vec::new());
    }
    let (characteristic, modifier) = (Characteristic::Wp, if 2 * left < whole { -10 } else { 0 });
    let Some(own) = fighter.effects().test(characteristic) else {
        return Ok(vec![Event::Steadied { modifier, is_left_to_table: true }]);
    };
    let (test, roll) = (own.plus(modifier), Test::roll(dice)?);
    let events = [
        Event::Steadied { modifier, is_left_to_table: false },
        Event::Tested { characteristic, needed: test.needed(), roll },
    ];
    Ok(events.into_iter().chain((!test.passes(roll)).then_some(breaks)).collect())
}
