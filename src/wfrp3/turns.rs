//! What the fight tracker needs of WFRP3: initiative, the end of a turn, the rally step and rest.

use std::sync::Arc;

use super::effect::Trigger;
use super::{
    Ability, Characteristic, CombatState, Counter, CriticalDeck, Effect, Event, Fighter, Harm, Harms, Order,
    Resource, Rules, Sheet, Stat, change, healing,
};
use crate::dice::Dice;
use crate::effect::{Effects, InPlay, counted};
use crate::fight::{Game, Health, Initiative, Moment, Rest, Turns, Who};
use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, Cursor};

#[derive(Clone, Debug, PartialEq)]
pub struct Wfrp3;

impl Game for Wfrp3 {
    type Sheet = Sheet;
    type State = CombatState;
    type Event = Event;
    type Rules = Rules;

    const TURNS: Turns = Turns::Slots;

    fn rested(sheet: &Sheet) -> CombatState {
        CombatState::rested(sheet)
    }

    fn apply(sheet: &Sheet, state: &mut CombatState, event: &Event) {
        state.apply(sheet, event);
    }

    fn in_play(state: &CombatState) -> &InPlay<Self> {
        &state.effects
    }

    fn own_effects(sheet: &Sheet) -> impl Iterator<Item = &Arc<Effect>> {
        sheet.effects.iter().map(|item| &item.profile)
    }

    fn returning(sheet: &Sheet, carried: &CombatState) -> CombatState {
        let mut state = CombatState {
            wounds: carried.wounds,
            criticals: carried.criticals.clone(),
            fatigue: (carried.fatigue - sheet.or_average(Characteristic::Toughness)).max(0),
            stress: (carried.stress - sheet.or_average(Characteristic::Willpower)).max(0),
            effects: carried.effects.lasting(),
            ..CombatState::rested(sheet)
        };
        state.apply(sheet, &healing::new_scene());
        state.points[Resource::Fortune] = carried.points[Resource::Fortune];
        state
    }

    fn between_fights(sheet: &Sheet, state: &CombatState, effects: InPlay<Self>) -> CombatState {
        CombatState { fatigue: state.fatigue, stress: state.stress, effects, ..Self::returning(sheet, state) }
    }

    fn rest(
        kind: Rest,
        fighter: Fighter<'_>,
        rules: &Rules,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, Refusal> {
        let spent = fighter.sheet.points[Resource::Fortune] - fighter.state.points[Resource::Fortune];
        let mut events = match kind {
            Rest::Session => vec![Event::Points(Resource::Fortune, spent.max(0))],
            Rest::Night => fighter.night(rules, dice)?,
            Rest::Full | Rest::Resupply => return Ok(Vec::new()),
        };
        events.extend(fighter.is_treated().then(healing::new_scene));
        Ok(events)
    }

    /// Wounds are counted as those suffered, so they need no change.
    fn refit(old: &Sheet, new: &Sheet, state: &mut CombatState) {
        for &each in Resource::ALL {
            state.points[each] = (state.points[each] + new.points[each] - old.points[each]).max(0);
        }
        state.power = state.power.or(new.at_rest(Counter::Power));
        state.favour = state.favour.or(new.at_rest(Counter::Favour));
    }

    fn lacks(fighter: Fighter<'_>, event: &Event) -> Option<&'static str> {
        let Event::Points(resource, change) = *event else { return None };
        (fighter.state.points[resource] + change < 0).then(|| resource.name())
    }

    fn is_shared(event: &Event) -> bool {
        matches!(event, Event::Points(resource, _) if Resource::ACE.contains(resource))
    }

    /// The copies of a creature have one A/C/E budget.
    fn share(other: &CombatState, copy: &mut CombatState) {
        for resource in Resource::ACE {
            copy.points[resource] = other.points[resource];
        }
    }

    /// A copy may have spent the points that a waiting attack had counted on.
    fn resumed(who: Who, then: CombatState, now: &CombatState) -> CombatState {
        let mut state = now.clone();
        for resource in Resource::ACE.into_iter().filter(|_| who == Who::Actor) {
            state.points[resource] = now.points[resource].max(then.points[resource]);
        }
        state
    }

    fn health(fighter: Fighter<'_>) -> Health {
        let wounds = fighter.state.wounds;
        match fighter.target().whole() {
            _ if fighter.out().is_some() => Health::Down,
            _ if wounds == 0 => Health::Unhurt,
            Some(whole) if 2 * wounds >= whole => Health::BadlyHurt,
            _ => Health::Hurt,
        }
    }

    fn initiative(sheet: &Sheet, typed: Option<i32>, dice: &mut impl Dice) -> Result<Initiative, Refusal> {
        let score = typed.map_or_else(|| roll_initiative(sheet, dice), Ok)?;
        Ok(Initiative { score, ..Initiative::default() })
    }

    fn heeds(moment: Moment, _: Fighter<'_>) -> bool {
        !matches!(moment, Moment::RoundBegins | Moment::OthersTurnEnds)
    }

    fn at(moment: Moment, fighter: Fighter<'_>, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
        Ok(match moment {
            Moment::TurnBegins => turn_start(fighter, dice)?,
            Moment::TurnEnds => turn_end(fighter),
            Moment::Rally => rally(fighter),
            Moment::RoundBegins | Moment::OthersTurnEnds => Vec::new(),
        })
    }

    fn change(
        fighter: Fighter<'_>,
        text: &mut Cursor<'_>,
        _: &mut impl Dice,
    ) -> Result<Option<Vec<Event>>, Refusal> {
        change::read(fighter, text)
    }

    fn change_words() -> (impl Iterator<Item = &'static str>, &'static str) {
        change::words()
    }

    fn after_change(
        before: Fighter<'_>,
        events: &[Event],
        library: &impl Effects<Self>,
        rules: &Rules,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, Refusal> {
        let is_wounded = Harms::brought_by(events).wounds > 0;
        let strain = before.sums().frailty().suffered(Harms::default(), is_wounded);
        let mut more: Vec<_> = strain.taken(before.tracks_strain()).events().collect();
        more.extend(before.insanity_after(&[events, &more].concat()));
        // A change that speaks of criticals has settled them.
        let is_settled =
            events.iter().any(|event| matches!(event, Event::Critical(_) | Event::CriticalHealed(..)));
        if is_settled {
            more.extend(CriticalDeck::of(library).names_for(before, events, dice)?);
        } else if knocks_out(before, events) {
            more.push(Event::Critical(CriticalDeck::of(library).draw(&rules.severities, dice)?));
        }
        Ok(more)
    }

    fn reload(_: Fighter<'_>, _: Option<&str>) -> Result<Vec<Event>, Refusal> {
        refuse!("A WFRP3 fight counts no ammunition, so there is nothing to reload.")
    }

    fn drops_slot(event: &Event) -> bool {
        *event == Event::DelayPlaced(None)
    }
}

/// An Agility check with no purple dice. Nothing is spent, and every trial of a fight rolls it, so no check is built.
fn roll_initiative(sheet: &Sheet, dice: &mut impl Dice) -> Result<i32, Refusal> {
    let state = CombatState::rested(sheet);
    let order = Order {
        actor: Some(Fighter { sheet, state: &state, is_character: false }),
        skill: Some(Ability::Bare(Characteristic::Agility)),
        characteristic: Some(sheet.or_average(Characteristic::Agility)),
        ..Order::default()
    };
    let (pool, fixed) = order.bare_pool()?;
    let net = (fixed + pool.roll(dice, |_, _| ())?).net();
    Ok(net.successes + net.comets)
}

fn recharged(fighter: Fighter<'_>) -> Option<Event> {
    (!fighter.state.tokens.is_empty()).then_some(Event::Recharged)
}

fn knocks_out(fighter: Fighter<'_>, events: &[Event]) -> bool {
    let wounds = |event: &Event| match *event {
        Event::Harmed(Harm::Wound, count) | Event::Triggered(_, Harm::Wound, count) => count,
        _ => 0,
    };
    fighter.wounds_to_knock_out().is_some_and(|needed| events.iter().map(wounds).sum::<i32>() >= needed)
}

/// What its effects do each turn.
fn turn_start(fighter: Fighter<'_>, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
    let mut events = Vec::new();
    if !fighter.changes_each_turn() {
        return Ok(events);
    }
    let frailty = fighter.sums().frailty();
    for effect in counted(fighter.held_effects()) {
        for trigger in &effect.triggers {
            let Trigger::EachTurn(harms) = trigger else { continue };
            for &(harm, count) in harms {
                let taken = match count {
                    1.. => fighter.suffering(Harms::of(harm, count)),
                    _ if harm == Harm::Wound => Harms::of(harm, count.max(-fighter.state.ordinary_wounds())),
                    _ if frailty.recovers(harm) => Harms::of(harm, count.max(-fighter.state.harm(harm))),
                    _ => continue,
                };
                events.extend(
                    taken.iter().map(|(harm, count)| Event::Triggered(effect.name.clone(), harm, count)),
                );
            }
        }
    }
    events.extend(fighter.insanity_after(&events));
    if knocks_out(fighter, &events) {
        // Time passes with no house rules at hand.
        events.push(Event::Critical(CriticalDeck::default().draw(&Rules::default().severities, dice)?));
    }
    Ok(events)
}

fn turn_end(fighter: Fighter<'_>) -> Vec<Event> {
    let Fighter { sheet, state, .. } = fighter;
    let drifts = |&&counter: &&Counter| counter == Counter::Favour || !state.turn.is_holding;
    let drift = Counter::ALL.iter().filter(drifts).filter_map(|&counter| {
        let count = state.counter(counter)?;
        let after = Counter::drifted(count, sheet.or_average(Characteristic::Willpower));
        (after != count).then_some(Event::Drifted(counter, after))
    });
    let fullest = state.tokens.iter().max_by_key(|(_, tokens)| **tokens).filter(|(_, tokens)| **tokens > 1);
    let more = fullest.and_then(|(card, tokens)| {
        let more = fighter.sums()[Stat::TokensOff].min(tokens - 1);
        (more > 0).then(|| Event::Tokens(card.clone(), -more))
    });
    recharged(fighter).into_iter().chain(more).chain(drift).chain([Event::TurnEnded]).collect()
}

fn rally(fighter: Fighter<'_>) -> Vec<Event> {
    let state = fighter.state;
    // A creature's stance is fixed.
    let calmer = state.stance.side().filter(|_| fighter.is_character).map(|_| state.stance.toward_neutral());
    let strains = [Harm::Fatigue, Harm::Stress]
        .into_iter()
        .filter(|&strain| state.harm(strain) > 0 && fighter.sums().frailty().recovers(strain));
    let recovered = strains.map(|strain| Event::Harmed(strain, -1));
    calmer.map(Event::StanceSet).into_iter().chain(recharged(fighter)).chain(recovered).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::with_faces;
    use crate::wfrp3::Stance;
    use crate::wfrp3::testing::Someone;

    #[test]
    fn a_turns_end_takes_a_token_off_each_card_and_drifts_power_toward_willpower() {
        let mut wizard = Someone::character("willpower 4 power 6; cards: magic dart");
        wizard.set("magic dart 2, dodge 1, favour 1");
        wizard.pass(Moment::TurnEnds);
        let state = &wizard.state;
        assert_eq!(state.tokens, [("Magic Dart".to_owned(), 1)].into());
        assert_eq!((state.power, state.favour), (Some(5), Some(2)));
    }

    #[test]
    fn a_rally_step_calms_a_character_but_leaves_a_creatures_stance() {
        let (mut hero, mut orc) = (Someone::character("toughness 4 stance r2"), Someone::creature("orc"));
        hero.set("fatigue 2, parry 2");
        hero.pass(Moment::Rally);
        orc.pass(Moment::Rally);
        let CombatState { fatigue, stress, stance, .. } = hero.state;
        assert_eq!(
            (fatigue, stress, stance.to_string(), hero.state.tokens_on("Parry")),
            (1, 0, "r1".into(), 1)
        );
        assert_eq!(orc.state.stance.to_string(), "r2");
    }

    #[test]
    fn a_character_recovers_between_fights_but_keeps_wounds_and_spent_fortune() {
        let mut hero = Someone::character("toughness 4 willpower 2 threshold 12 fortune 3");
        hero.set("wounds -5, critical 2, fatigue 5, stress 1, fortune -1, stance r2, dodge 2");
        let mut back = Someone::character("toughness 4 willpower 2 threshold 12 fortune 3");
        back.set("wounds 7, critical 2, fatigue 1, fortune 2");
        assert_eq!(Wfrp3::returning(&hero.sheet, &hero.state), back.state);
        assert_eq!(back.state.stance, Stance::NEUTRAL);
    }

    #[test]
    fn initiative_counts_the_successes_of_agility_in_its_stance() {
        let sheet = Someone::creature("agility 3w stance r2").sheet;
        assert_eq!(with_faces("1, 1,7, 2", |tray| Wfrp3::initiative(&sheet, None, tray)).score, 4);
    }

    #[test]
    fn anyone_is_down_below_no_wounds_or_past_twice_their_limit_of_strain() {
        let health = |sheet, change| {
            let mut someone = Someone::character(sheet);
            someone.set(change);
            Wfrp3::health(someone.fighter())
        };
        let hero = "toughness 3 willpower 2 threshold 10";
        let changes = ["wounds -4", "wounds 0", "wounds -11", "fatigue 6", "fatigue 7", "stress 5"];
        let (down, unhurt) = (Health::Down, Health::Unhurt);
        assert_eq!(
            changes.map(|change| health(hero, change)),
            [Health::Hurt, Health::BadlyHurt, down, unhurt, down, down]
        );
        assert_eq!(health("toughness 3 henchmen 2", "wounds 0"), down);
    }

    #[test]
    fn a_stored_condition_keeps_its_form() {
        let stored = r#"{"wounds":5,"criticals":[{"severity":1}],"fatigue":1,"stress":0,"stance":-2,"steps":0,"tokens":{"Dodge":2},"delays":0,"points":[2,0,0,0],"power":null,"favour":null,"defend":{"with":["improved parry"]},"effects":[{"name":"Cowed","text":"no red; lasts 3 rounds","until":{"rounds":{"left":3,"is_counting":false}}}]}"#;
        let mut hero = Someone::character("toughness 4 threshold 12 fortune 2");
        hero.set("wounds -5, critical 1, fatigue 1, stance c2, dodge 2, cowed, defend improved parry");
        assert_eq!(serde_json::to_string(&hero.state).unwrap(), stored);
        assert_eq!(serde_json::from_str::<CombatState>(stored).unwrap(), hero.state);
    }
}
