//! A Deathwatch combatant in a fight: its line on the board, how it stands in full, and what happens to it.

use std::sync::Arc;

use super::reference::left_out_of_sheet;
use super::squad::{labels, squad_event};
use crate::deathwatch::{
    Deathwatch, Defend, Event, Fighter, Out, Reaction, Sheet, SquadEvent, Stat, Tracked,
};
use crate::effect::{Active, EffectEvent, Until};
use crate::render::effect;
use crate::render::fight::Worded;
use crate::render::page::Page;
use crate::render::parts::{after, numbered, positive};
use crate::text::{Choice, counted, joined};

/// `37/48`.
fn wounds(fighter: &Fighter) -> Option<String> {
    let left = fighter.wounds_left()?;
    Some(fighter.sheet.wounds.map_or(left.to_string(), |whole| format!("{left}/{whole}")))
}

fn statuses(fighter: &Fighter) -> impl Iterator<Item = String> {
    let state = &fighter.state;
    let fatigue = numbered("Fatigue", positive(state.fatigue));
    let shaken = state.is_shaken.then(|| "shaken".to_owned());
    let overloaded = state.is_overloaded.then(|| "field overloaded".to_owned());
    effect::labels(&state.effects).chain(fatigue).chain(shaken).chain(overloaded).chain(labels(state))
}

/// `boltgun 24`; `None` for a weapon with nothing to count.
fn gun(fighter: &Fighter, name: &str) -> Option<String> {
    let (gun, arm) = (fighter.state.guns.get(name), fighter.arm(name));
    if let Some(left) = fighter.state.grenades_left(&fighter.sheet, name) {
        return Some(format!("{} ×{left}", name.to_lowercase()));
    }
    let state = match arm.and_then(|arm| fighter.rounds_left(arm)) {
        _ if gun.jammed => "jammed".to_owned(),
        Some(0) => "empty".to_owned(),
        Some(left) => left.to_string(),
        None if arm.is_none() && gun.spent > 0 => format!("{} fired", gun.spent),
        None => return None,
    };
    Some(format!("{} {state}", name.to_lowercase()))
}

/// Those that it can still take this round, with what each needs.
fn reactions(fighter: &Fighter) -> Vec<String> {
    let reflexes = fighter.reflexes();
    let open = |each: Reaction| Some(format!("{} {}", each.name(), reflexes.open(each, [0; 2])?));
    Reaction::ALL.into_iter().filter_map(open).collect()
}

pub(super) fn defends(defend: Defend) -> &'static str {
    match defend {
        Defend::None => "takes every hit",
        Defend::Dodge => "always Dodges",
        Defend::Parry => "always Parries",
        Defend::Best => "always takes the best Reaction",
    }
}

impl Worded for Deathwatch {
    fn board_line(combatant: Tracked<'_>) -> Vec<String> {
        if let Some(status) = combatant.out() {
            return vec![status.to_string()];
        }
        let (fighter, state) = (Fighter::from(combatant), combatant.state);
        let first = [
            wounds(&fighter)
                .map(|wounds| if fighter.sheet.is_horde() { format!("Magnitude {wounds}") } else { wounds }),
            numbered("critical", positive(state.critical)),
            (combatant.is_character && fighter.sheet.fate.max(state.fate) > 0)
                .then(|| format!("Fate {}", state.fate)),
            (!state.reactions.is_empty() && reactions(&fighter).is_empty())
                .then(|| "Reaction spent".to_owned()),
        ];
        let used = state.guns.iter().filter(|(_, gun)| gun.jammed || gun.spent > 0);
        let guns = used
            .map(|(name, _)| name)
            .chain(state.thrown.keys().map(String::as_str))
            .filter_map(|name| gun(&fighter, name));
        let cover = numbered("cover", positive(state.cover));
        first.into_iter().flatten().chain(statuses(&fighter)).chain(cover).chain(guns).collect()
    }

    fn in_full(page: &mut Page, combatant: Tracked<'_>) {
        let (fighter, state) = (Fighter::from(combatant), combatant.state);
        let own = fighter.sheet.weapons.iter().map(|arm| &*arm.name);
        let guns = own.chain(state.guns.names().filter(|name| fighter.arm(name).is_none()));
        let spent = combatant.out().map(|out| out.to_string());
        let reactions = match reactions(&fighter) {
            open if open.is_empty() || combatant.out().is_some() => "none".to_owned(),
            open => {
                joined([open.join(" or ").as_str()].into_iter().chain(fighter.defend().map(defends)), "; ")
            }
        };
        page.list(if fighter.sheet.is_horde() { "Magnitude: " } else { "Wounds: " }, wounds(&fighter));
        page.list("Critical damage: ", positive(state.critical));
        if fighter.sheet.fate > 0 {
            let burnt = after(", having burnt ", positive(state.burnt));
            page.line(format!("Fate: {}/{}{burnt}", state.fate, state.most_fate(&fighter.sheet)));
        } else {
            page.list("Fate: ", positive(state.fate));
        }
        page.list("State: ", spent.into_iter().chain(statuses(&fighter)));
        page.list("Cover: ", positive(state.cover));
        page.line(format!("Reaction: {reactions}"));
        page.list("Rounds: ", guns.filter_map(|name| gun(&fighter, name)));
        super::sheet(page, combatant.sheet);
    }

    fn is_crowd(sheet: &Arc<Sheet>) -> bool {
        sheet.is_horde()
    }

    fn left_out(page: &mut Page, sheet: &Arc<Sheet>) {
        left_out_of_sheet(page, sheet);
    }

    fn event(event: &Event) -> Option<String> {
        Some(match *event {
            Event::Effect(ref event) => return effect::event(event),
            Event::Squad(ref event) => return squad_event(event),
            Event::Sustains(ref power) => format!("sustains {}", power.name),
            Event::Stops(ref name) => format!("stops {name}"),
            Event::ReactionsBack
            | Event::Realigned(_)
            | Event::TurnEnded { .. }
            | Event::RoundEnded
            | Event::Tired(0)
            | Event::Treated
            | Event::FacedFear(_)
            | Event::FearPassed
            | Event::LossesCounted { shakes: false }
            | Event::Steadied { is_left_to_table: false, .. } => return None,
            Event::Harmed { wounds, critical: 0 } => format!("takes {wounds} damage"),
            Event::Harmed { wounds, critical } => format!("takes {wounds} damage, {critical} of it critical"),
            Event::CoverWorn(by) => format!("loses {by} cover"),
            Event::Fired { ref weapon, rounds, .. } => {
                format!("fires {} from {weapon}", counted(rounds, "round"))
            }
            Event::Jammed { ref weapon } => format!("jams {weapon}"),
            Event::Unjammed { ref weapon } => format!("clears the jam in {weapon}"),
            Event::Reloading { ref weapon } => format!("is reloading {weapon}"),
            Event::Reloaded { ref weapon } => format!("reloads {weapon}"),
            Event::Loaded { ref weapon, left, .. } => format!("has {} in {weapon}", counted(left, "round")),
            Event::Reacted(reaction) => format!("spends a Reaction to {}", reaction.name()),
            Event::FateSpent => "spends a Fate point".to_owned(),
            Event::Becomes { status, rounds } => {
                let active = Active::new(status.effect().clone(), rounds.map(Until::rounds));
                return effect::event(&EffectEvent::Gained(active));
            }
            Event::FateBurnt => "burns a Fate point for good, and lives".to_owned(),
            Event::Set(Stat::Burnt, burnt) => format!("has burnt {burnt} Fate"),
            Event::Stocked { ref weapon, left, .. } => format!("has {weapon} ×{left}"),
            Event::Overloaded(true) => "has an overloaded field".to_owned(),
            Event::Overloaded(false) => "has a field again".to_owned(),
            Event::Falls(Out::Broken) => "breaks".to_owned(),
            Event::Falls(out) => format!("is {out}"),
            Event::Rises(out) => format!("is no longer {out}"),
            Event::Tired(levels @ ..0) => format!("sheds {} Fatigue", -levels),
            Event::Tired(levels) => format!("gains {levels} Fatigue"),
            Event::Mended { critical: 0, wounds } => format!("heals {}", counted(wounds, "Wound")),
            Event::Mended { critical, wounds: 0 } => format!("heals {critical} critical damage"),
            Event::Mended { critical, wounds } => {
                format!("heals {critical} critical damage and {}", counted(wounds, "Wound"))
            }
            Event::MustTest(consequence) => format!("must test {consequence}, which its sheet lacks"),
            Event::Rolled { ref cause, amount, total, less } => {
                let less = match less {
                    ..=0 => String::new(),
                    _ if less >= total => ", and resists it all".to_owned(),
                    _ => format!(", and resists {less}"),
                };
                let dice = if amount.sides > 0 {
                    format!("rolls {total} on {amount}")
                } else {
                    format!("meets {total}")
                };
                format!("{dice} for {cause}{less}")
            }
            Event::Risked { ref cause, percent, roll } => {
                format!("rolls {roll} against {percent}% for {cause}")
            }
            Event::Persists(ref name) => format!("does not shake off {name}"),
            Event::Critical(ref row) => format!("suffers critical {row}"),
            Event::Set(Stat::Fatigue, levels) => format!("has {levels} Fatigue"),
            Event::Set(Stat::Wounds, left) => format!("has {}", counted(left, "Wound")),
            Event::Set(Stat::Magnitude, left) => format!("has Magnitude {left}"),
            Event::Set(Stat::Critical, total) => format!("has {total} critical damage"),
            Event::Set(Stat::Cover, 0) => "has no cover".to_owned(),
            Event::Set(Stat::Cover, armour) => format!("has cover {armour}"),
            Event::Set(Stat::Fate, left) => format!("has {left} Fate"),
            Event::Defends(Some(defend)) => defends(defend).to_owned(),
            Event::Defends(None) => "reacts as the sheet says, or else as usual".to_owned(),
            Event::LossesCounted { shakes: true } => "is shaken, and tests Willpower on its turn".to_owned(),
            Event::Steadied { modifier, .. } => format!(
                "must test Willpower at {modifier:+}, which its sheet lacks. If it fails: fight set broken"
            ),
            Event::Tested { characteristic, needed, roll } => {
                let verb = if roll <= needed { "passes" } else { "fails" };
                format!("{verb} {}: {roll} against {needed}", characteristic.help())
            }
            Event::Healed { roll, wounds } if roll == wounds => format!("heals {}", counted(wounds, "Wound")),
            Event::Healed { roll, wounds } => {
                format!("rolls {roll}, and heals the {} lost", counted(wounds, "Wound"))
            }
        })
    }

    fn is_aside(event: &Event) -> bool {
        use SquadEvent::{CostsCohesion, GoesSolo, Steadies};
        matches!(event, Event::Stops(_) | Event::Squad(Steadies { .. } | CostsCohesion { .. } | GoesSolo))
    }
}
