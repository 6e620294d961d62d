//! A WFRP3 turn by taps: the stance and any extra dice are chosen, and then a card is played.

use super::support::{fear, first_aid, magic, on_each_ally};
use crate::table::call::Call;
use crate::table::controls::{self, Action, Controlled, Setting, follows};
use crate::text::{Choice, Cursor, capitalised, counted, is_same_name, joined};
use crate::wfrp3::{
    BASIC_CARDS, Card, Characteristic, Counter, Fighter, Finder, Item, Order, Quality, Resource, Sequel,
    Side, Stance, Track, Wfrp3,
};

pub(super) type Turn<'a> = controls::Turn<'a, Wfrp3>;

/// Settings that go into `extra`.
const WHITE: &str = "white-dice";
const YELLOW: &str = "yellow-dice";
/// It goes into `weapon`, on a ranged card.
const RANGED_WEAPON: &str = "ranged-weapon";
const MOST_WHITE: i32 = 3;
/// What anyone can play, beside the basic attacks.
const COMMON_CARDS: [&str; 2] = ["assess-the-situation", "guarded-position"];

fn stance_name(stance: Stance) -> String {
    match stance.side() {
        Some(_) => capitalised(&stance.in_words()),
        None => "Neutral stance".to_owned(),
    }
}

/// The present stance, and a step each way along the track.
fn stances(Fighter { sheet, state, is_character }: Fighter<'_>) -> Vec<Setting> {
    let unsaid = || Track::between(Stance::new(Side::Conservative, 2), Stance::new(Side::Reckless, 2));
    let steps = sheet.track.unwrap_or_else(unsaid).stances().filter(|&to| state.stance.steps_to(to) == 1);
    let price = if state.steps == 0 { "One step, which is free" } else { "A further step, for 1 stress" };
    let setting = |stance: Stance| Setting::new("stance", stance.to_string(), stance_name(stance));
    let now = setting(state.stance).help("Stay as you are").usual_if(true);
    let all = [now].into_iter().chain(steps.map(|stance| setting(stance).help(price)));
    all.filter(|_| is_character).collect()
}

/// What buys white dice for an attack.
fn white_resource(fighter: Fighter<'_>) -> Resource {
    let keeps = |resource| fighter.sheet.points[resource] + fighter.state.points[resource] > 0;
    if Resource::ACE.into_iter().any(keeps) { Resource::Aggression } else { Resource::Fortune }
}

fn extra_dice(fighter: Fighter<'_>) -> Vec<Setting> {
    let (has, resource) = (fighter.state.points, white_resource(fighter));
    let (most, price) = match resource {
        Resource::Fortune => (has[resource], "fortune"),
        _ if fighter.sheet.cards.is_empty() => (has[resource], "Aggression"),
        _ => (has[resource].max(has[Resource::Cunning]), "Aggression, or Cunning on a mental check"),
    };
    let white = (1..=most.min(MOST_WHITE)).map(|count| {
        let label = if count == 1 { "Fortune die".to_owned() } else { format!("{count} fortune dice") };
        Setting::new(WHITE, format!("{count}w"), label).help(format!("Costs {count} {price}"))
    });
    let yellow = (has[Resource::Expertise] > 0)
        .then(|| Setting::new(YELLOW, "1y", "Expertise die").help("Costs 1 Expertise"));
    white.chain(yellow).collect()
}

/// A creature buys white dice with Cunning for a mental check, and with Aggression for any other.
fn can_buy_dice(turn: &Turn<'_>, card: &Item<Card>) -> bool {
    let is_mental = card.profile.ability().characteristic().is_mental();
    let resource = match white_resource(turn.fighter) {
        Resource::Aggression if is_mental => Resource::Cunning,
        resource => resource,
    };
    let wanted = turn.chosen(WHITE).and_then(|dice| Cursor::new(dice).digits());
    wanted.is_none_or(|wanted| wanted <= turn.fighter.state.points[resource])
}

/// Only where a card could use more than one.
fn weapons(fighter: Fighter<'_>) -> Vec<Setting> {
    let mut settings = Vec::new();
    for (option, is_ranged) in [("weapon", false), (RANGED_WEAPON, true)] {
        let held = fighter.sheet.weapons.iter().filter(|item| item.profile.has(Quality::Ranged) == is_ranged);
        let each = held.enumerate().filter_map(|(place, item)| {
            let name = item.name.as_deref()?;
            Some(
                Setting::new(option, name, name)
                    .filling("weapon")
                    .help(item.profile.to_string())
                    .usual_if(place == 0),
            )
        });
        settings.extend(Some(each.collect::<Vec<_>>()).filter(|each| each.len() > 1).into_iter().flatten());
    }
    settings
}

fn holds_ranged_weapon(fighter: Fighter<'_>) -> bool {
    fighter.sheet.weapons.iter().any(|item| item.profile.has(Quality::Ranged))
}

fn sequel(fighter: Fighter<'_>, card: &Item<Card>) -> Option<Sequel> {
    Order { actor: Some(fighter), card: Some(card), ..Order::default() }.sequel()
}

/// Whether it is recharged and can be paid for, and the sheet has what it needs.
fn can_play(fighter: Fighter<'_>, card: &Item<Card>) -> bool {
    let (sheet, profile) = (fighter.sheet, &card.profile);
    let needs_ranged_weapon =
        profile.is_attack() && profile.ranged && profile.base.is_none() && profile.printed_damage().is_none();
    let can_pay = profile.price.is_none_or(|price| match price.counter {
        Counter::Power => fighter.held(Counter::Power) >= price.amount,
        Counter::Favour => fighter.state.blessing.is_none(),
    });
    (fighter.state.tokens_on(card.title()) == 0 || sequel(fighter, card) == Some(Sequel::Repeat))
        && can_pay
        && sheet.characteristic(profile.ability().characteristic()).is_some()
        && (!needs_ranged_weapon || holds_ranged_weapon(fighter) || sheet.damage.is_some())
}

fn play(turn: &Turn<'_>, card: &Item<Card>) -> Action {
    let (profile, now) = (&card.profile, turn.fighter.state.stance);
    let stance = turn.chosen("stance").and_then(|typed| Stance::read(typed).ok()).unwrap_or(now);
    let weapon = turn.chosen(if profile.ranged { RANGED_WEAPON } else { "weapon" });
    let extra = joined(turn.chosen(WHITE).into_iter().chain(turn.chosen(YELLOW)), " ");
    let call = (turn.roll("wfrp roll").with("card", card.title()))
        .with_any("stance", Some(stance).filter(|&stance| stance != now))
        .with_any("weapon", weapon.filter(|_| profile.is_attack() && profile.base.is_none()))
        .with_any("extra", Some(extra).filter(|extra| !extra.is_empty()));

    let side = stance.side().or(turn.fighter.sheet.track.map(Track::neutral_side));
    let recharge = profile.side(side.unwrap_or(Side::Conservative)).recharge.filter(|&tokens| tokens > 0);
    let sequel = sequel(turn.fighter, card);
    let costs = [
        profile.price.map(|price| format!("{} {}", price.amount, price.counter)),
        // A button on a phone has room for little.
        recharge.filter(|_| sequel.is_none()).map(|tokens| format!("recharge {tokens}")),
        sequel.map(|_| "+1 purple".to_owned()),
    ];
    let costs = Some(joined(costs.into_iter().flatten(), ", ")).filter(|costs| !costs.is_empty());
    let action = Action { cost: costs, is_any_time: sequel.is_some(), ..Action::new(card.title(), call) };
    let action = action.help(profile.ability().title());
    if profile.is_hostile() { action.at_target() } else { action }
}

fn cards(turn: &Turn<'_>) -> Vec<Action> {
    let (fighter, library) = (turn.fighter, turn.table.library(turn.table.profiles()));
    let [melee, ranged] = BASIC_CARDS;
    let mut basic = vec![melee];
    if holds_ranged_weapon(fighter) {
        basic.insert(usize::from(!fighter.sheet.weapons[0].profile.has(Quality::Ranged)), ranged);
    }
    let is_new =
        |card: &Item<Card>| fighter.sheet.cards.iter().all(|own| !is_same_name(own.title(), card.title()));
    let listed = |names: &[&str]| -> Vec<_> {
        names.iter().filter_map(|name| library.card(name).ok()).filter(is_new).collect()
    };
    let (basic, common) = (listed(&basic), listed(&COMMON_CARDS[..if fighter.is_character { 2 } else { 0 }]));
    let used = Counter::ALL.iter().filter(|&&counter| fighter.state.counter(counter).is_some());
    let gatherers = listed(&used.map(|counter| counter.basic_card()).collect::<Vec<_>>());
    let is_ready = |card: &&Item<Card>| can_play(fighter, card) && can_buy_dice(turn, card);
    let usual =
        fighter.sheet.cards.iter().chain(&gatherers).chain(&basic).filter(is_ready).flat_map(|card| {
            let action = play(turn, card);
            if card.profile.helps() {
                on_each_ally(turn, &card.profile, &action)
            } else {
                vec![action.on_button()]
            }
        });
    usual.chain(common.iter().filter(is_ready).map(|card| play(turn, card))).collect()
}

fn manoeuvres(turn: &Turn<'_>) -> Vec<Action> {
    let (fighter, name) = (turn.fighter, "Extra manoeuvre");
    let extra = if !fighter.tracks_strain() && fighter.state.points[Resource::Aggression] > 0 {
        Action::new(name, turn.set("aggression -1")).costing("1 Aggression")
    } else {
        let cost = joined(fighter.manoeuvre_cost().iter().map(|(harm, count)| harm.counted(count)), ", ");
        Action::new(name, turn.set("extra manoeuvre")).costing(cost)
    };
    let (free, toughness) = (fighter.free_manoeuvres(), fighter.sheet.or_average(Characteristic::Toughness));
    let limit = fighter.tracks_strain().then(|| format!(". You pass out above {} fatigue", 2 * toughness));
    let help = format!("{} left this turn{}", counted(free, "free manoeuvre"), limit.unwrap_or_default());
    // Only holding power needs to know whether the free one has been made.
    let first = (free > 0 && fighter.state.power.is_some()).then(|| {
        Action::new("Free manoeuvre", turn.set("manoeuvre")).help("Holding power then costs fatigue")
    });
    first.into_iter().chain([extra.help(help)]).map(Action::any_time).collect()
}

impl Controlled for Wfrp3 {
    fn settings(turn: &Turn<'_>) -> Vec<Setting> {
        [stances, extra_dice, weapons].into_iter().flat_map(|settings| settings(turn.fighter)).collect()
    }

    fn actions(turn: &Turn<'_>) -> Vec<Action> {
        let mut actions = cards(turn);
        actions
            .extend(magic(turn).into_iter().chain(first_aid(turn)).chain(fear(turn)).chain(manoeuvres(turn)));
        actions
    }

    fn advice(turn: &Turn<'_>) -> Call {
        turn.roll("advise wfrp")
    }

    fn is_play(call: &Call, play: &Call) -> bool {
        follows(call, play, &["card", "weapon"])
    }

    fn kept(fighter: Fighter<'_>, call: &Call) -> Vec<(&'static str, Option<String>)> {
        let weapons = &fighter.sheet.weapons;
        let used =
            call.get("weapon").and_then(|typed| Item::place_among(weapons, typed)).map(|at| &weapons[at]);
        let option = |is_ranged| if is_ranged { RANGED_WEAPON } else { "weapon" };
        Vec::from_iter(used.map(|item| (option(item.profile.has(Quality::Ranged)), item.name.clone())))
    }
}
