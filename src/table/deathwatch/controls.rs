//! A Deathwatch turn by taps: a gun and a melee weapon are both in hand, and the rest is in the menu.

use super::manner::{Firing, NOT_COMPARED};
use super::other_actions::{first_aid, holds, recoveries, struggles};
use super::{power, squad};
use crate::deathwatch::{
    Aim, Ammo, Arm, Attacker, Characteristic, Class, Deathwatch, Mode, Quality, Range, Tracked,
};
use crate::limits;
use crate::table::call::Call;
use crate::table::controls::{self, Action, Controlled, Setting, follows};
use crate::text::{Choice, capitalised, counted, joined};

type Turn<'a> = controls::Turn<'a, Deathwatch>;

/// Settings that are no option of a roll. The chosen gun is `weapon`.
const MELEE_WEAPON: &str = "melee-weapon";
const INTO_MELEE: &str = "into-melee";
const GANGING_UP: &str = "ganging-up";

fn is_gun(arm: &Arm) -> bool {
    arm.weapon.shoots() && arm.weapon.class() != Class::Thrown
}

fn attacker(turn: &Turn<'_>) -> Attacker {
    Attacker::new(turn.fighter.into(), turn.fighter.is_character)
}

fn has(turn: &Turn<'_>, skill: Characteristic) -> bool {
    turn.fighter.sheet.characteristic(skill).is_some()
}

fn in_hand<'a>(turn: &Turn<'a>, option: &str) -> Option<&'a Arm> {
    let name = turn.chosen(option)?;
    turn.fighter.sheet.weapons.iter().find(|arm| *arm.name == *name)
}

/// `None` if it cannot fire those rounds now.
fn loaded(attacker: &Attacker, gun: &Arm, ammo: Option<Ammo>) -> Option<Arm> {
    let mut gun = gun.clone();
    gun.weapon = gun.weapon.loaded(ammo).ok()?;
    attacker.can_fire(&gun).is_ok().then_some(gun)
}

fn words(choice: impl Choice) -> String {
    capitalised(&choice.name().replace('-', " "))
}

fn weapons<'a>(option: &'static str, arms: impl Iterator<Item = &'a Arm>) -> impl Iterator<Item = Setting> {
    arms.enumerate().map(move |(place, arm)| {
        let profile = format!("{} Pen {}", arm.weapon.damage(), arm.weapon.pen);
        Setting::new(option, &*arm.name, capitalised(&arm.name))
            .filling("weapon")
            .help(profile)
            .usual_if(place == 0)
    })
}

fn shot_settings(attacker: &Attacker, gun: &Arm) -> Vec<Setting> {
    if gun.weapon.has(Quality::Flame) {
        return Vec::new();
    }
    let ranges = Range::ALL.iter().map(|&range| {
        let setting = Setting::new("range", range.name(), format!("{} range", words(range)));
        setting.help(range.help()).usual_if(range == Range::Normal)
    });
    let fits = |&&ammo: &&Ammo| {
        ammo != Ammo::Standard && gun.weapon.takes(ammo) && loaded(attacker, gun, Some(ammo)).is_some()
    };
    let ammo = Ammo::ALL.iter().filter(fits).map(|&ammo| {
        let noun = if ammo == Ammo::Maximal { "" } else { " rounds" };
        Setting::new("ammo", ammo.name(), words(ammo) + noun).help(ammo.help())
    });
    let cover = [(4, "Light"), (8, "Solid"), (16, "Heavy")].map(|(armour, kind)| {
        Setting::new("cover", armour.to_string(), format!("{kind} cover"))
            .help(format!("The target has {armour} more armour on body and legs"))
    });
    let into_melee = Setting::new(INTO_MELEE, "-20", "Into melee").help("-20 to shoot");
    ranges.chain(ammo).chain(cover).chain([into_melee]).collect()
}

fn shots(turn: &Turn<'_>, attacker: &Attacker) -> Vec<Action> {
    let ammo = turn.chosen("ammo").and_then(Ammo::find);
    let Some(gun) = in_hand(turn, "weapon").and_then(|gun| loaded(attacker, gun, ammo)) else {
        return Vec::new();
    };
    let call = turn.with_chosen(turn.roll("dw shoot"), &["weapon", "ammo"]);
    if gun.weapon.has(Quality::Flame) {
        return vec![Action::new("Flame", call).at_targets().on_button()];
    }
    let call = aimed(turn, call);
    let shot = |&mode: &Mode| {
        let name = match mode {
            Mode::Single => "Single",
            Mode::Semi => "Semi-auto",
            Mode::Full => "Full auto",
        };
        let action = Action::new(name, call.clone().with("mode", mode.name())).on_button();
        let spreads = mode != Mode::Single || gun.weapon.has(Quality::Blast) || turn.fighter.sheet.is_horde();
        if spreads { action.at_targets() } else { action.at_target() }
    };
    let suppress = (gun.weapon.rate_of_fire(Mode::Full) > 0).then(|| {
        let call = call.clone().without(&["aim"]).with("mode", Firing::Suppress.name());
        Action::new("Suppress", call).help(Firing::Suppress.help()).at_targets()
    });
    Mode::ALL
        .iter()
        .rev()
        .filter(|&&mode| gun.weapon.rate_of_fire(mode) > 0)
        .map(shot)
        .chain(suppress)
        .collect()
}

/// A shot or a throw, with all that is chosen for it.
fn aimed(turn: &Turn<'_>, call: Call) -> Call {
    let mut call = turn.with_chosen(call, &["range", "aim", "cover", "fate"]);
    call.options.retain(|option, value| option != "range" || value != Range::Normal.name());
    call.with_any("modifier", turn.chosen(INTO_MELEE))
}

fn blows(turn: &Turn<'_>, attacker: &Attacker) -> Vec<Action> {
    let Some(arm) = in_hand(turn, MELEE_WEAPON) else { return Vec::new() };
    let call = turn.with_chosen(turn.roll("dw melee").with("weapon", &*arm.name), &["fate"]);
    let call = call.with_any("modifier", turn.chosen(GANGING_UP));
    let by = |action: &str| call.clone().with("action", action);
    let once = |name: &str, call| {
        let action = Action::new(name, call);
        if turn.fighter.sheet.is_horde() { action.at_targets() } else { action.at_target() }
    };
    let is_off_hand = |other: &&Arm| {
        let is_pistol = other.weapon.class() == Class::Pistol && has(turn, Characteristic::Bs);
        other.name != arm.name
            && attacker.lacks_for(&other.weapon).is_none()
            && (other.weapon.strikes() || is_pistol && attacker.can_fire(other).is_ok())
    };
    let alone = attacker.more_attacks().next().map(|_| Action::new("Multiple", by("multiple")));
    let paired = turn.fighter.sheet.weapons.iter().filter(is_off_hand).map(|other| {
        Action::new(format!("Multiple, with {}", other.name), by("multiple").with("off-hand", &*other.name))
    });
    let mut multiples = alone.into_iter().chain(paired).map(Action::at_targets);
    let multiple = multiples.next().map(|first| Action { name: "Multiple".to_owned(), ..first });
    let strike = once("Strike", turn.with_chosen(by("standard"), &["aim"]));
    let usual = [once("Charge", by("charge"))].into_iter().chain(multiple).chain([strike]);
    let others = [
        once("All-out attack", by("all-out")).help("+20, and no Reaction"),
        once("Guarded attack", by("guarded")).help("-10, and +10 to Reactions"),
    ];
    usual.map(Action::on_button).chain(multiples).chain(others).collect()
}

fn throws(turn: &Turn<'_>, attacker: &Attacker) -> Vec<Action> {
    let is_ready = |arm: &&Arm| {
        arm.weapon.class() == Class::Thrown && has(turn, Characteristic::Bs) && attacker.can_fire(arm).is_ok()
    };
    let throw = |arm: &Arm| {
        let call = turn.roll("dw shoot").with("weapon", &*arm.name);
        // The chosen range is the gun's.
        let call = if arm.weapon.has(Quality::Flame) { call } else { aimed(turn, call).without(&["range"]) };
        let left = turn.fighter.state.grenades_left(turn.fighter.sheet, &arm.name);
        let help = left.map_or("Throw it".to_owned(), |left| format!("Throw one of {left}"));
        let action = Action::new(capitalised(&arm.name), call).help(help);
        if arm.weapon.has(Quality::Blast) { action.at_targets() } else { action.at_target() }
    };
    turn.fighter.sheet.weapons.iter().filter(is_ready).map(throw).collect()
}

fn reloads(turn: &Turn<'_>, attacker: &Attacker) -> Vec<Action> {
    let Tracked { sheet, state, .. } = turn.fighter;
    let needs = |gun: &Arm| {
        let (now, name) = (state.guns.get(&gun.name), &*gun.name);
        let reload = Call::new("fight reload").with("who", &turn.seat.name).with("weapon", name);
        let action = match state.rounds_left(sheet, gun) {
            _ if now.jammed => {
                Action::new(format!("Unjam {name}"), reload).help("Clear it, and load a new clip")
            }
            Some(left) if now.spent > 0 => {
                Action::new(format!("Reload {name}"), reload).help(format!("{} left", counted(left, "round")))
            }
            _ => return None,
        };
        Some(if attacker.can_fire(gun).is_ok() { action } else { action.on_button() }.any_time())
    };
    sheet.weapons.iter().filter(|arm| is_gun(arm)).filter_map(needs).collect()
}

impl Controlled for Deathwatch {
    fn settings(turn: &Turn<'_>) -> Vec<Setting> {
        let (attacker, arms) = (attacker(turn), &turn.fighter.sheet.weapons);
        let can_shoot = |arm: &&Arm| {
            let is_skilled = has(turn, Characteristic::Bs) || arm.weapon.has(Quality::Flame);
            is_gun(arm) && is_skilled && attacker.can_fire(arm).is_ok()
        };
        let can_strike = |arm: &&Arm| arm.weapon.strikes() && has(turn, Characteristic::Ws);
        let mut settings: Vec<_> = weapons("weapon", arms.iter().filter(can_shoot)).collect();
        settings.extend(weapons(MELEE_WEAPON, arms.iter().filter(can_strike)));
        settings.extend(in_hand(turn, "weapon").into_iter().flat_map(|gun| shot_settings(&attacker, gun)));
        settings.extend(power::settings(turn));
        if arms.iter().any(|arm| can_strike(&arm)) {
            settings.extend([("10", "2 to 1"), ("20", "3 to 1")].map(|(by, odds)| {
                Setting::new(GANGING_UP, by, format!("Ganging up {odds}")).help(format!("+{by} in melee"))
            }));
        }
        if !settings.is_empty() && !turn.fighter.sheet.is_horde() {
            settings.extend(Aim::ALL.iter().map(|&aim| {
                Setting::new("aim", aim.name(), format!("{} aim", words(aim)))
                    .help(format!("{} to a shot or a Strike", aim.help()))
            }));
        }
        settings.extend(
            (turn.fighter.state.fate > 0)
                .then(|| Setting::new("fate", "true", "Fate +10").help("Spend a Fate point on this attack")),
        );
        settings
    }

    fn actions(turn: &Turn<'_>) -> Vec<Action> {
        let attacker = attacker(turn);
        let mut actions = recoveries(turn);
        actions.extend(reloads(turn, &attacker));
        if turn.fighter.effects().hindrance().is_some() {
            return actions;
        }
        let mut hands = [shots(turn, &attacker), blows(turn, &attacker)];
        if turn.fighter.sheet.weapons.first().is_some_and(|first| !first.weapon.shoots()) {
            hands.reverse();
        }
        let (urgent, rest): (Vec<_>, Vec<_>) = actions.into_iter().partition(|action| action.wants_button);
        let mut actions = urgent;
        actions.extend(struggles(turn));
        actions.extend(power::actions(turn));
        actions.extend(hands.into_iter().flatten());
        actions.extend(throws(turn, &attacker));
        actions.extend(first_aid(turn));
        actions.extend(holds(turn));
        actions.extend(rest);
        actions.extend(squad::actions(turn));
        actions
    }

    fn advice(turn: &Turn<'_>) -> Call {
        let range = turn.chosen("range").filter(|&range| range != Range::Normal.name());
        // Advice weighs only so many weapons.
        let in_hand =
            joined(["weapon", MELEE_WEAPON].into_iter().filter_map(|hand| turn.chosen(hand)), " | ");
        let weapons = (turn.fighter.sheet.weapons.len() > limits::ARSENAL).then_some(in_hand);
        turn.with_chosen(turn.roll("advise dw"), &["level"])
            .with_any("range", range)
            .with_any("weapons", weapons)
    }

    fn is_play(call: &Call, play: &Call) -> bool {
        follows(call, play, &["power", "weapon", "mode", "action", "ability"])
            && call.get("off-hand") == play.get("off-hand")
    }

    fn kept(fighter: Tracked<'_>, call: &Call) -> Vec<(&'static str, Option<String>)> {
        let arm = call.get("weapon").and_then(|typed| fighter.sheet.carried(typed));
        let name = arm.map(|arm| arm.name.to_string());
        match call.command.as_str() {
            "dw melee" if call.get("action").is_some_and(|action| NOT_COMPARED.contains(&action)) => {
                Vec::new()
            }
            "dw melee" => vec![(MELEE_WEAPON, name)],
            "character save" if arm.is_some_and(|arm| !arm.weapon.shoots()) => vec![(MELEE_WEAPON, name)],
            "dw shoot" | "character save" if arm.is_none_or(is_gun) => vec![
                ("weapon", name),
                ("ammo", call.get("ammo").and_then(Ammo::find).map(|ammo| ammo.name().to_owned())),
                ("range", call.get("range").and_then(Range::find).map(|range| range.name().to_owned())),
            ],
            _ => Vec::new(),
        }
    }
}
