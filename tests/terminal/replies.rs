//! Replies, word for word. Review a changed one as a player would read it.

use crate::{refusal, text};

fn transcript(lines: &[&str], answer: fn(&str) -> String) -> String {
    lines.iter().map(|line| format!("$ {line}\n{}", answer(line))).collect::<Vec<_>>().join("\n")
}

#[test]
fn deathwatch() {
    let lines = [
        "dw damage --weapon boltgun --target tyranid-warrior --location body --hits 3 --dice 2,7,3,1,9,6,8",
        "dw shoot --weapon boltgun --target chaos-marine --bs 55 --mode full --range short --cover 4 --dodge 30 --rules core --dice 44,25,1,2,2,10,6,3,12,4,5,6,7,7,1",
        "dw shoot --weapon 'stalker proven 3' --target 'terminator wounds 6' --bs 60 --aim full --called head --dice 20,80,9,2,4,1,9",
        "dw shoot --weapon boltgun --bs 45 --dice 12,6,4,10,90",
        "dw shoot --weapon storm-bolter --target fire-warrior --bs 50 --mode semi --targets 2 --rules only-war --dice 45,10,2,4,1,1",
        "dw shoot --weapon 'heavy-flamer range 4' --target 'hormagaunt horde 30 armour 15' --with fury=off --dice 1,1,2,9,10",
        "dw damage --weapon heavy-bolter --target rhino --with mass-reactive=halved --dice 50,9",
        "dw shoot --weapon 'boltgun reliable' --bs 45 --dice 97,4",
        "dw shoot --weapon boltgun --bs 45 --ammo vengeance --dice 91",
        "dw test --value 45 --modifier -80 --dice 17",
    ];
    insta::assert_snapshot!(transcript(&lines, text));
}

#[test]
fn melee() {
    let lines = [
        "dw melee --weapon chainsword --ws 45 --sb 10 --target chaos-marine --action charge --parry 50 --dice 32,51,4,7",
        "dw melee --as 'space-marine ws 52; talents: two-weapon wielder, swift attack' --weapon chainsword --off-hand pistol --target genestealer --defend dodge --dice 12,80,3,10,6,90,21,7",
        "dw melee --as hive-tyrant --target space-marine --action multiple --dice 45,3,91,10,9,80",
        "dw melee --as 'hormagaunt horde 30' --target terminator --action multiple --dice 20,30,41,77,1,2,3,4",
        "dw melee --as space-marine --weapon thunder-hammer --target 'tyranid-warrior wounds 5' --action all-out --dice 55,3,4,70",
        "dw melee --weapon power-fist --ws 50 --sb 10 --target 'hormagaunt horde 40' --talents 'whirlwind of death' --dice 70,1,2,3,4",
        "dw melee --weapon '1d5+2 toxic primitive' --ws 40 --dice 12,7",
        "dw shoot --as space-marine --weapon frag --target termagant --targets 2 --dice 40,4,5,1,1",
        "dw shoot --as space-marine --weapon krak --dice 77,3,8",
        "dw shoot --as chaos-marine --target space-marine --talents 'mighty shot, crack shot' --mode semi --defend dodge --dice 49,60,10,9,9",
        "dw shoot --weapon plasma-gun --ammo maximal --bs 40 --target 'space-marine wounds 0 critical 3' --dice 10,5,6",
        "dw test --as space-marine --skill strength --against tyranid-warrior --dice 30,45",
        "dw test --value 45 --against 'hormagaunt silent move' --modifier 10 --dice 80,20",
        "dw test --as space-marine --skill awareness --dice 20",
        "odds melee --as space-marine --weapon chainsword --target chaos-marine --defend best",
        "odds melee --as tyranid-warrior --target space-marine --versus action=multiple",
        "odds test --value 45 --against 38",
    ];
    insta::assert_snapshot!(transcript(&lines, text));
}

#[test]
fn melee_refusals() {
    let lines = [
        "dw shoot --weapon chainsword",
        "dw melee --weapon boltgun",
        "dw melee --as fire-warrior",
        "dw melee --as space-marine --action charge --aim half",
        "dw melee --as space-marine --off-hand pistol",
        "dw melee --as space-marine --off-hand boltgun --talents 'two-weapon wielder'",
        "dw melee --as space-marine --bs 40",
        "dw melee --as space-marine --dodge 40 --parry 40",
        "dw melee --as space-marine --defend best",
        "dw melee --as space-marine --target hormagaunt --defend parry",
        "dw melee --as 'hormagaunt horde 30' --target space-marine --parry 40",
        "dw shoot --as space-marine --target chaos-marine --defend parry",
        "dw shoot --as space-marine --target 'armour 4' --defend dodge",
        "dw shoot --as 'termagant horde 30' --aim half",
        "dw test",
        "dw test --skill dodge",
        "dw test --as space-marine --skill medicae",
        "dw test --value 40 --against hormagaunt",
    ];
    insta::assert_snapshot!(transcript(&lines, refusal));
}

#[test]
fn wfrp3() {
    let lines = [
        "wfrp roll --pool 1b2g1r1y1w2p1k --mental --dice 7,7,8,5,5,4,7,6,3",
        "wfrp roll --characteristic 3 --stance r2 --card reckless-cleave --damage 9 --pierce 1 --target 'toughness 3 soak 2 defence 1 henchmen 4' --dice 1,3,1,8,4",
        "wfrp roll --pool 3b --card melee-strike --damage 8 --cr 2 --target 'toughness 6 soak 4 threshold 12' --dice 1,5,5",
        "wfrp roll --pool 1b2p --card troll-feller-strike --damage 10 --dice 1,3,7",
        "wfrp roll --pool 3b --card '1S they believe you; 2B \"and pay 5 silver\"' --dice 1,5,6",
        "lookup reckless-cleave",
    ];
    insta::assert_snapshot!(transcript(&lines, text));
}

#[test]
fn dice() {
    let lines = [
        "roll 4d6ro1!min2kh3+2 --dice 1,1,6,3,2,5",
        "roll '3#3d10cs>=7 >=2' --dice 7,8,1,2,3,4,10,9,8 --label Perception",
    ];
    insta::assert_snapshot!(transcript(&lines, text));
}

#[test]
fn odds() {
    let lines = [
        "odds shoot --weapon boltgun --target ork-boy --bs 50 --mode full --targets 2 --dodge 20",
        "odds damage --weapon frag --target tank --with fury=off",
        "odds wfrp --pool 3b2r1y1p1k --card troll-feller-strike --damage 10 --target 'toughness 4 soak 2 threshold 13'",
        "odds wfrp --pool 3b --versus 'pool=3g | pool=3r'",
        "odds stances --card melee-strike --characteristic 2 --damage 8",
        "odds test --value 45",
        "odds roll 2d6",
        "rules show",
    ];
    insta::assert_snapshot!(transcript(&lines, text));
}

#[test]
fn advice() {
    let lines = [
        "odds damage --weapon heavy-bolter --target space-marine --hits 2 --versus pen=0..8 --goal down=40%",
        "odds shoot --weapon boltgun --target chaos-marine --versus 'bs=30..70/20 mode=*'",
        "odds matrix --weapons boltgun,lascannon --targets hormagaunt,carnifex,tank --range long",
        "advise wfrp --cards mighty-swing --track c1..r1 --characteristic 5 --damage 12 --target orc",
        "advise dw --as space-marine --weapons boltgun,chainsword,heavy-flamer --target tyranid-warrior",
        "advise wfrp --cards all --characteristic 5 --damage 12 --target orc",
        "fight odds --party 'space-marine x4' --foes 'tyranid-warrior x2, hormagaunt horde 30' --trials 200 --seed 1",
        "fight odds --party 'orc x2' --foes orc --versus 'foes=orc x2' --trials 200 --seed 1",
    ];
    insta::assert_snapshot!(transcript(&lines, text));
}

#[test]
fn refusals() {
    let lines = [
        "dw damage --weapon 'boltgun pen 6 pen 7'",
        "dw damage --weapon '2d10+5 tearnig'",
        "dw damage --weapon 'boltgnu pen 6'",
        "dw damage --weapon banjo",
        "dw damage --weapon 2d6",
        "dw damage --weapon lascannon --ammo kraken",
        "dw damage --weapon boltgun --target 'armour 35 vehicle tb 4'",
        "dw damage --weapon boltgun --target 'toughness 4 soak 2'",
        "dw damage --weapon boltgun --location body --dice 7,3",
        "dw damage --weapon 20d10 --hits 100",
        "dw shoot --weapon boltgun --bs 45 --mode full --called head",
        "dw shoot --weapon boltgun --bs 45 --targets 2",
        "dw shoot --weapon boltgun --bs 45 --target terminator --dodge 40",
        "dw shoot --weapon heavy-bolter --bs 45 --ammo hellfire --mode full",
        "dw shoot --weapon heavy-flamer --aim full",
        "wfrp roll --pool 3b --training 1",
        "wfrp roll --pool '3 grey'",
        "wfrp roll --pool 3b --damage 9",
        "wfrp roll --pool 1g1r --card melee-strike --damage 9",
        "wfrp roll --pool 3b --card '1S +1; 1B ingore armour' --damage 9",
        "wfrp roll --pool 3b --card '1S +1 3Q +3' --damage 9",
    ];
    insta::assert_snapshot!(transcript(&lines, refusal));
}
