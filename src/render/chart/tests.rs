//! What charts show: their words, where those stand, and the ink at the places of their figures.

use std::sync::Arc;

use super::canvas::{Canvas, Caption};
use super::drawn;
use super::lettering::text_width;
use crate::dice::Fair;
use crate::odds::Budget;
use crate::table::{Calculator, Table, Viewer};
use crate::testing::call;

const LONG: &str =
    "armour 8 head 9 body 10 left-arm 7 right-arm 6 left-leg 5 right-leg 4 tb 8 unnatural 2 wounds 20 xenos";

fn chart(line: &str) -> Canvas {
    let (table, mut watch) = (Table::new(Viewer::at_terminal(), Arc::default(), []), |_, _| Ok(()));
    let mut calculator = Calculator::new(Fair::new(Some(1)), Budget::default(), &mut watch);
    drawn(&table.odds(&call(line), &mut calculator).unwrap())
}

/// Left, top, right and bottom.
fn bounds(label: &Caption) -> [f64; 4] {
    let ([x, y], length, half) = (label.start, text_width(&label.text, label.size), label.size * 0.45);
    if label.is_upright { [x - half, y - length, x + half, y] } else { [x, y - half, x + length, y + half] }
}

fn words(canvas: &Canvas) -> Vec<&str> {
    canvas.labels.iter().map(|label| label.text.as_str()).collect()
}

fn middle_of(canvas: &Canvas, text: &str) -> [f64; 2] {
    let [left, top, right, bottom] =
        bounds(canvas.labels.iter().find(|label| label.text == text).expect(text));
    [left.midpoint(right), top.midpoint(bottom)]
}

#[test]
fn no_label_leaves_the_sheet_or_runs_into_another() {
    let targets = format!("{LONG}; tank; {LONG} field 5");
    let gun = "2d10+5 pen 5 rof S/2/4 bolt tearing proven 3 storm reliable";
    let foe = format!("ws 40 {LONG}; weapons: chainsword");
    let shot = "odds shoot --weapon boltgun --target space-marine --bs 45";
    for canvas in [
        chart(&format!("odds matrix --weapons boltgun; {gun} --targets {targets}")),
        chart(&format!(
            "odds matrix --weapons boltgun, lascannon --targets {targets} --versus mass-reactive=off"
        )),
        chart(&format!("{shot} --versus target={LONG} | target={LONG} field 5 | fury=off")),
        chart(&format!("{shot} --versus weapon=*")),
        chart(&format!("{shot} --versus weapon=* fury=*")),
        chart(&format!("{shot} --versus mode=* bs=30..44")),
        chart(&format!("fight odds --party marine x2 --foes genestealer --trials 5 --versus foes={foe}")),
        chart("odds roll --expression 1d6*100000000000 --versus 1d8*100000000000"),
        chart("odds stances --card melee-strike --characteristic 3 --damage 8"),
        chart("advise wfrp --target orc --characteristic 3 --damage 12 --track c1..r1"),
    ] {
        for (place, label) in canvas.labels.iter().enumerate() {
            let [left, top, right, bottom] = bounds(label);
            assert!(
                left >= 0.0 && top >= 0.0 && right <= canvas.width && bottom <= canvas.height(),
                "{}",
                label.text
            );
            for other in &canvas.labels[..place] {
                let theirs = bounds(other);
                let is_apart =
                    right <= theirs[0] || theirs[2] <= left || bottom <= theirs[1] || theirs[3] <= top;
                assert!(is_apart, "{} runs into {}", label.text, other.text);
            }
        }
    }
}

#[test]
fn long_names_that_differ_at_their_ends_can_be_told_apart() {
    let canvas = chart(&format!("odds matrix --weapons boltgun --targets {LONG} field 15; {LONG} field 25"));
    assert!(["field 15", "field 25"].iter().all(|end| words(&canvas).iter().any(|line| line.ends_with(end))));
}

#[test]
fn a_curve_passes_through_its_chances() {
    let canvas = chart("odds roll --expression 1d5");
    let places = [("2", "80%"), ("4", "40%"), ("4", "80%")]
        .map(|(x, y)| [middle_of(&canvas, x)[0], middle_of(&canvas, y)[1]]);
    let pixels = canvas.pixels().unwrap();
    let is_inked = places.map(|[x, y]| {
        pixels.pixel(x as u32, y as u32).is_some_and(|pixel| (pixel.red(), pixel.blue()) == (0, 0xb2))
    });
    assert_eq!(is_inked, [true, true, false]);
}

#[test]
fn a_fights_bar_is_as_long_as_its_chance() {
    let canvas = chart("fight odds --party marine --foes chaos-marine --trials 200");
    let figure = canvas.labels.iter().find(|label| label.text.ends_with('%')).unwrap();
    let ([x, y], shown) = (figure.start, figure.text.clone());
    let (pixels, y) = (canvas.pixels().unwrap(), y as u32 - 10);
    let length = |red| (0..x as u32).filter(|&x| pixels.pixel(x, y).unwrap().red() == red).count() as f64;
    let (inked, chance) = (length(0x00), shown.trim_end_matches('%').parse::<f64>().unwrap() / 100.0);
    assert!(
        (inked / (inked + length(0xee)) - chance).abs() < 0.008 && (0.05..0.95).contains(&chance),
        "{chance}"
    );
}

#[test]
fn a_sweep_has_a_line_for_each_value_of_its_second_range() {
    let canvas = chart("odds test --value 40 --versus value=20..60/20 modifier=0..20/20");
    assert!(words(&canvas).ends_with(&["value", "modifier 0", "modifier 20"]));
    let places = ["40%", "60%"].map(|y| [middle_of(&canvas, "40")[0], middle_of(&canvas, y)[1]]);
    let pixels = canvas.pixels().unwrap();
    assert_eq!(places.map(|[x, y]| pixels.pixel(x as u32, y as u32).unwrap().red()), [0x00, 0xd5]);
}

#[test]
fn a_square_stands_under_its_weapon_and_beside_its_target() {
    let line =
        "odds matrix --weapons lascannon, boltgun --targets tank, marine --metric wound --with fury=off";
    let canvas = chart(line);
    let ([x, y], column, row) =
        (middle_of(&canvas, "0"), middle_of(&canvas, "Boltgun"), middle_of(&canvas, "Tank"));
    assert!((x - column[0]).abs() < 1.0 && (y - row[1]).abs() < 1.0);
    let simulated = chart(&format!("{line} --trials 50"));
    assert!((middle_of(&simulated, "?")[0] - x).abs() < 1.0);
}

#[test]
fn a_changed_matrix_leaves_out_the_weapons_that_stay_as_they_were() {
    let canvas = chart(
        "odds matrix --weapons lascannon, boltgun --targets terminator --with fury=off --versus mass-reactive=off",
    );
    let words = words(&canvas);
    // Armour 14 less Pen 5 deflects all but a 9 or a 10.
    assert!(
        ["Boltgun", "Shells deflected", "80"].iter().all(|word| words.contains(word))
            && !words.contains(&"Lascannon"),
        "{words:?}"
    );
}
