//! Each way that typed text reaches a parser, with valid text to start from.

pub struct Input {
    /// Commands that set the scene.
    pub first: &'static [&'static str],
    /// A command, and last, the option that takes the text.
    pub line: &'static str,
    pub seeds: &'static [&'static str],
    /// Commands that use what it has stored.
    pub then: &'static [&'static str],
}

const fn input(line: &'static str, seeds: &'static [&'static str]) -> Input {
    Input { first: &[], line, seeds, then: &[] }
}

const WEAPONS: &[&str] = &[
    "2d10+5 pen 5 rof S/2/4 range 100m bolt explosive tearing proven 3",
    "heavy bolter no tearing flame storm blast 2",
    "Relic Bolter (Mk IV) Basic 110m S/2/4 2d10+6 X 2 28 2 Full Storm, Tearing 18 40 Famed",
    "Spine Rifle (60m; S/3/—; 1d10+4 R; Pen 2; Clip —; Reload —; Living Ammunition, Toxic)",
];

const BLOCK: &str = "Void Brute (Elite) WS BS S T Ag Int Per WP Fel (10) (8) 48 22 51 46 33 15 30 35 — Wounds: 31 \
    Skills: Dodge (Ag) +10. Talents: Swift Attack. Traits: Size (Hulking), Unnatural Strength (×2). \
    Armour: Plates (All 7, Horde 3). Weapons: Claws (1d10+12 R; Pen 2). Special Rules Burrow: It digs a hole.";

const MARINE: &str = "space-marine ws 52 t 45 fate 2 defend best no true grit; skills: Medicae (Int) +10; \
    weapons: power fist, Hook (1d5+2+SB R; Snare), no boltgun; talents: swift attack, leaping";

const SLAYER: &str = "st 5w to 4 ag 3 threshold 14 fortune 3 stance r1 track c1..r3; skills: weapon skill 1, tradecraft; \
    weapons: great weapon, Longbow 5/3 ranged pierce 1; armour: leather, Furs 0/1; \
    cards: mighty swing, Jab (1S +1; 2B -1 token), improved parry; defend: parry";

const CARDS: &[&str] = &[
    "1S +1; 2B \"a note\", -2; 1N 1 stress; X suffer 1 wound; 1 black; recharge 2; reckless: C +Strength, severity, pierce 2",
    "ranged; check: stealth against observation; base 3 + intelligence; 1S You hit for normal damage. \
    2B The target suffers 1 fatigue and 1 stress; C Your next attack gains +2 damage; X add 2 recharge tokens to this card",
];

const USE_ABEL: &[&str] = &[
    "lookup --name abel",
    "dw melee --as abel --target abel --defend best",
    "wfrp roll --as abel --target abel",
    "fight start",
    "fight add --sheet abel",
    "fight next",
    "fight show --who abel",
];

const USE_FIGHT: &[&str] = &["fight next", "fight show --who abel", "fight next", "fight next", "fight end"];

pub const INPUTS: &[Input] = &[
    input("roll --expression", &["2#(4d6ro1!>=5kh3+d%)*-2/3>=8", "6d10rr<=2min3cs>=7 - 2d4dl1"]),
    input("odds roll --expression 1d6 --versus", &["3d6 | expression=2d4!", "1..3d6"]),
    input("lookup --name", &["tyranid warrior", "great weapon", "troll-feller strike", "pulse"]),
    input("dw shoot --target ork --bs 60 --weapon", WEAPONS),
    input(
        "dw shoot --weapon boltgun --bs 60 --target",
        &[
            "armour 8 body 10 tb 8 unnatural x2 wounds 20 xenos field 35 size +10",
            "hormagaunt horde 40",
            "armor 35 vehicle",
            BLOCK,
        ],
    ),
    input(
        "dw shoot --weapon boltgun --bs 60 --target ork --with",
        &["fury=critical, fury-confirm=50% fields = per-hit severities=1,2,3 mass-reactive=halved"],
    ),
    input("dw shoot --weapon boltgun --bs 60 --target ork --dice", &["99", "52, 5 2;7"]),
    input("dw melee --target ork --as", &[BLOCK, MARINE, "hormagaunt horde 30"]),
    input(
        "dw melee --as marine --talents two-weapon wielder --target ork --off-hand",
        &["bolt pistol", "knife", "Maul Melee 1d10+4 E 5 Power Field, Shocking 6 25 Distinguished"],
    ),
    input(
        "dw melee --as marine --target ork --talents",
        &["swift attack, Two-Weapon Wielder (Melee) and true grit"],
    ),
    input("dw test --as marine --skill", &["silent move", "wp", "dodge"]),
    input(
        "dw test --value 40 --against",
        &["45", "genestealer agility", "armour 1 ag 30; skills: dodge; silent move"],
    ),
    input(
        "odds damage --weapon boltgun --target ork --versus",
        &["rules=core | weapon=lascannon pen 3 hits=2 | with=fury=off tearing=off | bs=40"],
    ),
    input(
        "odds shoot --weapon 1d10 --bs 40 --target armour 1 wounds 3 --versus",
        &["bs=30..70/20 aim=*", "pen=0..2"],
    ),
    input(
        "odds damage --weapon 1d10 --target armour 3 wounds 5 --versus pen=0..2 --goal",
        &["down=40%", "mean_wounds=2.5"],
    ),
    input(
        "advise wfrp --characteristic 2 --damage 9 --target toughness 2 threshold 5 --cards",
        &["mighty swing, melee-strike"],
    ),
    input(
        "advise wfrp --characteristic 2 --damage 9 --target toughness 2 threshold 5 --cards melee-strike --track",
        &["c1..r1"],
    ),
    input("advise dw --as marine --target armour 1 wounds 4 --weapons", &["knife, 1d10 rof S/2/-"]),
    input(
        "fight odds --party marine --trials 2 --foes",
        &["ork-boy x2, 2 genestealer, hormagaunt horde 30", "ws 40 wounds 9; weapons: chainsword | marine"],
    ),
    input("odds matrix --targets ork --weapons", &["boltgun, meltagun pen 3, 1d10+2 tearing"]),
    input(
        "wfrp roll --card troll-feller-strike --damage 9 --pool",
        &["3b2r1y1p", "3 blue dice, 2 reckless + bbxm"],
    ),
    input("wfrp roll --pool 2b1r1y1p --damage 9 --card", CARDS),
    input(
        "wfrp roll --as orc --target",
        &["toughness 4 soak 2 threshold 12 defence 1", "orc henchmen 4", SLAYER],
    ),
    input("wfrp roll --target orc --as", &[SLAYER, "orc henchmen 4 ace 1/2/3 nemesis"]),
    input("wfrp roll --as orc --target orc --weapon", &["Spear 5/2 fast", "great weapon pierce 1"]),
    input("wfrp roll --as orc --target orc --defend", &["parry, improved dodge and block"]),
    input("wfrp roll --as orc --target orc --stance", &["c2", "reckless 1", "neutral"]),
    input("wfrp check --as orc --skill athletics --against", &["3", "orc's weapon skill"]),
    input("homebrew add --kind weapon --profile 1d10 --name", &["Zoë's Chop!", "शस्त्र 2"]),
    input("homebrew add --kind weapon --name Gun --profile", WEAPONS),
    input("homebrew add --kind armour --name Furs --profile", &["1/2", "leather"]),
    input(
        "homebrew add --kind effect --name Keen --profile",
        &[
            "+10 hit when charge; +2 damage when melee, not called",
            "each turn 1 wound; +1 black; \"Put it out\"",
        ],
    ),
    input(
        "homebrew add --kind power --name Lance --profile",
        &["1d10+2xPR energy pen 2xPR; agility or prone"],
    ),
    input("homebrew add --kind ability --name Oath --profile", &["costs 1; +2xMEMBERS damage"]),
    input("counter --name Alarm --change", &["1/4", "+12"]),
    input("counter --name Alarm --change 0/9 --marks", &["2 the brood stirs, 8 alarm"]),
    input("homebrew add --kind card --name Jab --profile", CARDS),
    Input {
        then: USE_ABEL,
        ..input("homebrew add --kind sheet --name Abel --profile", &[BLOCK, MARINE, SLAYER])
    },
    Input { then: USE_ABEL, ..input("character save --name Abel --sheet", &[BLOCK, MARINE, SLAYER]) },
    Input {
        first: &["character save --name Abel --sheet space-marine"],
        then: USE_ABEL,
        ..input(
            "character save --name Abel --sheet",
            &["bs 57 t 52 no true grit; weapons: meltagun, no knife", "none"],
        )
    },
    Input {
        first: &["character save --name Abel --sheet orc"],
        then: USE_ABEL,
        ..input("character save --name Abel --sheet", &["ag 4w stance c1; weapons: pistol; skills: charm 2"])
    },
    Input {
        first: &["fight start"],
        then: USE_FIGHT,
        ..input("fight add --name Abel --sheet", &[BLOCK, MARINE, SLAYER, "hormagaunt horde 30"])
    },
    Input {
        first: &["fight start", "fight add --name Abel --sheet space-marine"],
        then: USE_FIGHT,
        ..input(
            "fight set --who abel --change",
            &[
                "wounds -25, cover 4; stunned 2 rounds, initiative +3, hidden",
                "fate -1, boltgun 12, jammed, defend dodge, prone",
            ],
        )
    },
    Input {
        first: &["fight start", "fight add --name Abel --sheet orc fortune 2; cards: mighty swing"],
        then: USE_FIGHT,
        ..input(
            "fight set --who abel --change",
            &["wounds +5, fatigue 2; stance r1, staggered 2 rounds, fortune -1", "mighty swing 2, stress +1"],
        )
    },
    Input {
        first: &["fight start", "fight add --sheet ork --count 3", "fight add --sheet marine"],
        ..input("fight remove --who", &["ork boy 1, ork 3", "marine"])
    },
];

pub const BUTTONS: &[&str] = &[
    "1:again:123",
    "1:page:weapons:2",
    "1:forget:5:99",
    "1:next:7:3",
    "1:parry:8",
    "1:turn:00000000007001001001:002:Ab3-:Zq9_",
    "1:fight:7:{\"change\":[2,\"wounds\"]}",
    "1:form:0:{\"join\":7}",
];

pub const FILES: &[&str] = &[
    include_str!("../../tests/fixtures/rules-1.toml"),
    include_str!("../../tests/fixtures/sheets-1.toml"),
    include_str!("../../tests/fixtures/effects-1.toml"),
];
