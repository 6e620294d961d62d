//! Two servers differ only in a hidden sheet. A player gives the same command in both, and must not be able to
//! tell them apart by a refusal, a button or a suggestion. Only what a roll does to the target may differ.
//!
//! The commands and their options come from the grammar, so a new one is tried as soon as it is declared.

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Run;
use super::server::Server;
use super::twins::{Tally, Twins};
use crate::app::Stars;
use crate::discord::transcripts::client::{GM, PLAYER};
use crate::discord::transcripts::session::Session;
use crate::rulebook::System;
use crate::table::{Call, OptionKind, Parameter};
use crate::testing::call;

/// Words of a sheet. Of each group one is taken, with `#` as a number from the range.
type Parts = &'static [(&'static [&'static str], RangeInclusive<i32>)];

const DEATHWATCH: Parts = &[
    (&["armour #", "armour # natural"], 0..=12),
    (&["tb #", "t 4# unnatural 2", "t 3# daemonic 2"], 0..=9),
    (
        &[
            "wounds #",
            "wounds # size +30",
            "wounds # size -30",
            "wounds # body 20",
            "horde #",
            "horde #0",
            "",
        ],
        1..=60,
    ),
    (&["field #", "", ""], 1..=90),
    (&["ws #", ""], 10..=90),
    (&["ag #", "ag # wp 50", ""], 10..=90),
    (&["no-dodge", "xenos", "fate 2", "", ""], 0..=0),
    (&["; skills: dodge +#0", "; skills: Medicae (Int) +#0", ""], 1..=2),
    (&["; weapons: Scythe (1d10+# R; Pen 3; Balanced)", "; weapons: rending claws, boltgun", ""], 0..=20),
    (&["; talents: true grit, step aside, fearless", "; talents: deathwatch training", ""], 0..=0),
    (&["; traits: fear #", "; traits: tyranid, synapse", ""], 1..=4),
    (
        &[
            "; effects: Ward (+# armour incoming when ranged; -#0 hit incoming)",
            "; effects: Quick (+# dodges; +#0 parry; +#0 agility)",
            "; effects: Sturdy (+#0 toughness; +#0 strength tests; each turn heal #)",
            "; effects: Dazed (no reactions; +#0 hit incoming when melee)",
            "",
        ],
        1..=3,
    ),
];

/// A sheet that says how it reacts is not asked, so it has no Dodge or Parry button. That tells none of its numbers.
const HABITS: &[&str] = &["defend best", "defend dodge", "defend parry", "defend none", "", "", ""];

const WFRP3: Parts = &[
    (&["toughness #"], 1..=8),
    (&["soak #"], 0..=6),
    (&["threshold #", "henchmen #", ""], 1..=20),
    (&["defence #", "defence #0", ""], 0..=3),
    (&["strength # agility #", "agility #w willpower #", ""], 1..=9),
    (&["ace #/#/#", "stance r#", "nemesis", ""], 1..=3),
    (&["; skills: weapon skill #, coordination #, discipline #", ""], 1..=3),
    (&["; weapons: great weapon", "; weapons: Scythe #/2; armour: buckler", ""], 3..=9),
    (&["; cards: improved parry, Reap (1S +#)", "; defend: parry, dodge", "; defend: none", ""], 1..=4),
    (
        &[
            "; effects: exposed, staggered",
            "; effects: Ward (+# purple incoming; -# blue incoming; +# soak; +# defence)",
            "",
        ],
        1..=10,
    ),
    (
        &[
            "; effects: thunderstruck, ill-fortuned; traits: undead, fear #",
            "; effects: Hex (+# bane symbols incoming)",
            "",
        ],
        1..=3,
    ),
];

const MARINE: &str = "space-marine psy 3; weapons: force sword; talents: swift attack, two-weapon wielder, hatred (xenos); \
    skills: medicae; gear: narthecium; effects: Grudge (+10 hit against fearless; +2 damage against horde)";
const SLAYER: &str = "strength 5 toughness 4 agility 3 intelligence 2 willpower 3 fellowship 2 threshold 14; \
    weapons: great weapon; cards: troll-feller strike; effects: Grudge (+3 white against undead; +2 damage against exposed)";

/// Near the limits, where a hidden number could tip a call over one.
const NUMBERS: &[&str] =
    &["0", "1", "2", "3", "20", "30", "45", "50", "55", "56", "57", "58", "59", "60", "100"];

fn words(option: &str, option_kind: Option<OptionKind>) -> &'static [&'static str] {
    match (option, option_kind) {
        (_, Some(kind)) if kind.names_weapons() => &[
            "boltgun",
            "chainsword",
            "bolt pistol",
            "heavy flamer",
            "frag grenade",
            "thunder hammer",
            "scythe",
            "1d10 rof -/-/100 blast 20",
            "20d10 rof -/-/100 tearing storm toxic",
            "1d10+9 melee shocking snare toxic concussive power-field",
            "1d5 flame devastating 50",
        ],
        (_, Some(OptionKind::Skill)) => &["agility", "dodge", "willpower", "awareness", "medicae"],
        (_, Some(OptionKind::Power)) => &[
            "smite",
            "avenger",
            "blood boil",
            "living lightning",
            "word of the emperor",
            "force dome",
            "force strike",
        ],
        (_, Some(OptionKind::Ability)) => &["strongpoint", "feat of strength"],
        (_, Some(OptionKind::Talents)) => &["lightning attack, multiple arms", "storm of iron, crack shot"],
        (_, Some(OptionKind::Wfrp3Weapon)) => &["great weapon", "5/3 ranged pierce 1", "scythe"],
        (_, Some(OptionKind::Wfrp3Skill)) => {
            &["athletics", "discipline", "weapon skill", "fellowship", "fear 2"]
        }
        (_, Some(OptionKind::Wfrp3Defences)) => &["parry", "block", "improved dodge", "parry, dodge", "none"],
        (_, Some(OptionKind::Card)) => &[
            "melee-strike",
            "reap",
            "costs 1 power; 1S +0, target exposed, again; 1B target recovers 2 wounds; 2X suffer 1 critical",
            "none",
            "1S +0; 1B +1; 1B ignore soak; 1B +1 critical; 1B the target suffers 1 fatigue; 2S pierce 2",
            "check: intimidate against discipline; 1S the target suffers 1 stress",
        ],
        (_, Some(OptionKind::Pool)) => &["3b2r1y1p", "58b", "60b"],
        (_, Some(OptionKind::Stance)) => &["c2", "r1"],
        (_, Some(OptionKind::Versus)) => {
            &["target=pale king", "as=king", "against=king agility", "target=ork"]
        }
        (_, Some(OptionKind::Changes)) => &["fury=off", "fields=per-attack", "mass-reactive=halved"],
        (_, Some(OptionKind::Change)) => &["wounds -5", "magnitude 3", "scythe 1", "no hidden"],
        ("extra", _) => &["1w1k", "50w"],
        ("dice", _) => &["1", "99", "5,5,5", "5,5,5,5,5,5,5,5,5,5,5,5", "1,1,1,1,1,1,8", "10,50,50,50"],
        ("name", None) => &["Copy"],
        _ => &[],
    }
}

fn sheet(system: System, random: &mut StdRng) -> String {
    if system == System::Deathwatch && random.random_ratio(1, 8) {
        return format!("armour {} vehicle", random.random_range(5..40));
    }
    let parts = if system == System::Deathwatch { DEATHWATCH } else { WFRP3 };
    let part = |(choices, range): &(&[&str], RangeInclusive<i32>)| {
        choices.choose(random).unwrap().replace('#', &random.random_range(range.clone()).to_string())
    };
    parts.iter().map(part).collect::<Vec<_>>().join(" ")
}

fn prepared<'s>(server: Server<'s>, system: System, sheet: &str, is_in_fight: bool) -> Server<'s> {
    let own = if system == System::Deathwatch { MARINE } else { SLAYER };
    let server = server
        .after(PLAYER, &format!("character save --name Hero --sheet {own}"))
        .after(GM, "config create --name Trusting --with hidden-dice=anyone")
        .after(GM, "config use --name trusting");
    if !is_in_fight {
        return server.after(
            GM,
            &format!("homebrew add --kind target --name Pale King --hidden true --profile {sheet}"),
        );
    }
    server
        .after(GM, "fight start")
        .after(PLAYER, "fight join --initiative 20")
        .after(GM, &format!("fight add --name Pale King --hidden true --initiative 1 --sheet {sheet}"))
        .after(GM, "fight next")
}

fn twins<'s>(session: &'s Session, system: System, sheets: [&str; 2], is_in_fight: bool) -> Twins<'s> {
    let story = format!("against {sheets:#?}{}", if is_in_fight { " in a fight" } else { "" });
    let [one, other] = Server::pair(session);
    let servers = [(one, sheets[0]), (other, sheets[1])];
    Twins::new(session, servers.map(|(server, sheet)| prepared(server, system, sheet, is_in_fight)), story)
}

fn names_someone(option: &Parameter) -> bool {
    option.kind.is_some_and(|option_kind| {
        option_kind.names_sheets() || matches!(option_kind, OptionKind::Combatant | OptionKind::Taker)
    })
}

/// `command` with the hidden sheet in one option, and some of its others.
fn any_call(command: &Call, random: &mut StdRng) -> Call {
    let mut places: Vec<_> =
        command.parameters().filter(|option| names_someone(option)).map(|option| option.name).collect();
    // Acting as it, or changing it, is refused out of hand.
    places.retain(|&place| place != "as" || random.random_ratio(1, 8));
    let place = places.choose(random).unwrap_or(&"as");
    let names = ["king agility", "king discipline", "king medicae", "pale king wounds 1", "pale king, hero"];
    let name = if random.random_ratio(1, 6) { names.choose(random).unwrap() } else { "pale king" };
    let mut call = command.clone().with(place, name);
    for option in command.parameters().filter(|option| option.name != *place) {
        let name = option.name;
        if !option.arg.is_required_set() && name != "skill" && !random.random_ratio(1, 7) {
            continue;
        }
        let mut values = option.choices();
        let others = if option.range().is_some() { NUMBERS } else { words(name, option.kind) };
        values.extend(others.iter().map(ToString::to_string));
        let fits = |value: &&String| {
            command
                .clone()
                .with(name, *value)
                .request()
                .err()
                .is_none_or(|refusal| refusal.option() != Some(name))
        };
        if let Some(value) = (0..3).filter_map(|_| values.choose(random)).find(fits) {
            call = call.with(name, value);
        }
    }
    call
}

#[test]
fn a_pools_limit_a_blast_a_face_and_a_dodge_give_nothing_away() {
    let (session, mut run) = (Session::start(), Run::new(1));
    let wfrp3 = ["toughness 4 soak 2 defence 3", "toughness 4 soak 2"];
    let hordes = ["armour 3 tb 3 horde 10", "armour 3 tb 3 horde 100"];
    let dodgers = ["armour 3 tb 3 no-dodge", "armour 3 tb 3"];
    for (system, sheets, line) in [
        (System::Wfrp3, wfrp3, "odds wfrp --card melee-strike --damage 1 --characteristic 56"),
        (System::Wfrp3, wfrp3, "odds wfrp --card melee-strike --damage 1 --characteristic 57"),
        (System::Wfrp3, wfrp3, "wfrp roll --card melee-strike --damage 1 --characteristic 57"),
        (System::Deathwatch, hordes, "dw shoot --weapon 1d10 rof -/-/100 blast 20"),
        (System::Deathwatch, hordes, "odds shoot --weapon 1d10 rof -/-/100 blast 20"),
        (System::Deathwatch, [hordes[0], dodgers[1]], "dw shoot --weapon heavy flamer --dice 10"),
        (System::Deathwatch, [hordes[0], dodgers[1]], "dw damage --dice 50"),
        (System::Deathwatch, dodgers, "dw shoot --dodge 30"),
        (System::Deathwatch, dodgers, "odds shoot --dodge 30"),
    ] {
        for is_in_fight in [false, true] {
            let call = call(line).with("target", "pale king");
            twins(&session, system, sheets, is_in_fight).give(&call, &mut run.random, &mut Tally::default());
        }
    }
}

#[test]
fn no_refusal_button_or_suggestion_tells_two_hidden_sheets_apart() {
    let commands: Vec<_> =
        Call::all().into_iter().filter(|call| call.parameters().any(names_someone)).collect();
    let (session, mut run) = (Session::start(), Run::new(4));
    for (system, is_in_fight) in
        [System::Deathwatch, System::Wfrp3].into_iter().flat_map(|system| [(system, false), (system, true)])
    {
        let fit: Vec<_> =
            commands.iter().filter(|call| call.system().is_none_or(|own| own == system)).collect();
        let rolls: Vec<_> =
            fit.iter().copied().filter(|call| call.known_options().any(|name| name == "secret")).collect();
        let mut tally = Tally::default();
        let pairs = run.part(4, |random| {
            let habit = HABITS.choose(random).filter(|_| system == System::Deathwatch).unwrap_or(&"");
            let sheets = [(); 2].map(|()| format!("{habit} {}", sheet(system, random)));
            let set_up = || twins(&session, system, [&sheets[0], &sheets[1]], is_in_fight);
            let mut twins = set_up();
            let mut calls = vec![call("fight show"), call("fight odds --trials 1")];
            for commands in [&fit, &rolls, &rolls].repeat(4) {
                calls.push(any_call(commands.choose(random).unwrap(), random));
            }
            for call in calls {
                // Outside a fight, a roll leaves no mark on its target.
                if twins.have_parted && is_in_fight {
                    twins = set_up();
                }
                twins.suggest(&call, call.known_options().collect::<Vec<_>>().choose(random).unwrap());
                twins.give(&call, random, &mut tally);
            }
        });
        println!("{system}{}: {pairs} pairs, {tally:?}", if is_in_fight { " in a fight" } else { "" });
        assert!(tally.refused > pairs && tally.answered > pairs && tally.pressed > 0, "{tally:?}");
    }
}

#[test]
fn no_control_or_star_of_a_players_turn_tells_two_hidden_sheets_apart() {
    let (mut session, mut run) = (Session::start(), Run::new(2));
    session.app.stars = Stars::within(Duration::from_mins(1));
    for system in [System::Deathwatch, System::Wfrp3] {
        let mut tally = Tally::default();
        let pairs = run.part(12, |random| {
            let sheets = [(); 2].map(|()| sheet(system, random));
            twins(&session, system, [&sheets[0], &sheets[1]], true).give(
                &call("fight show"),
                random,
                &mut tally,
            );
        });
        assert!(tally.pressed > 2 * pairs, "{tally:?}");
    }
}
