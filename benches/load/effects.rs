//! A roll in a fight with ten effects in play, against the same roll with none.

use crate::stand_in::{GM, Who};
use crate::{Rig, median};

const ROLLS: usize = 1_000;

pub fn in_deathwatch(rig: &Rig) {
    let on_each = [
        "mighty shot, crack shot, hatred (orks), hunter of aliens, (+10 hit when ranged) 3 rounds",
        "prone, pinned, (-10 hit incoming when bolt), (+1 armour incoming), guarded",
    ];
    let sheets = ["space-marine", "ork-boy wounds 200"];
    compare(rig, sheets, on_each, "dw shoot as:Hero target:Foe mode:semi");
}

pub fn in_wfrp3(rig: &Rig) {
    let on_each = [
        "inspired, demoralised, weakened, shock, invigorated",
        "exposed, staggered, thunderstruck, cowed, rattled",
    ];
    compare(rig, ["soldier", "orc threshold 99"], on_each, "wfrp roll as:Hero target:Foe card:melee-strike");
}

/// Two fights take turns, so that both meet the same noise. Each roll is undone, so that all start alike.
fn compare(rig: &Rig, [hero, foe]: [&str; 2], [on_hero, on_foe]: [&str; 2], roll: &str) {
    let discord = &rig.discord;
    let tables = [GM, Who { channel: GM.channel + 1, ..GM }];
    for gm in tables {
        let [hero, foe] = [format!("{hero} name:Hero side:heroes"), format!("{foe} name:Foe")];
        discord.arrange(
            gm,
            &["fight start", &format!("fight add sheet:{hero}"), &format!("fight add sheet:{foe}")],
        );
    }
    discord.arrange(
        tables[1],
        &[&format!("fight set who:Hero change:{on_hero}"), &format!("fight set who:Foe change:{on_foe}")],
    );
    let (command, mut times) = (discord.command(roll, false), [Vec::new(), Vec::new()]);
    for _ in 0..ROLLS {
        for (gm, times) in tables.into_iter().zip(&mut times) {
            times.push(rig.time(gm, &command));
            discord.arrange(gm, &["fight undo"]);
        }
    }
    let [none, ten] = times.map(median);
    println!(
        "`{roll}`: {none:.2?} with no effect, {ten:.2?} with ten: {:.2} times",
        ten.div_duration_f64(none)
    );
}
