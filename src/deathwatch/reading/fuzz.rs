//! The examples, cut up and spliced at random. Whatever is accepted must print as text that reads back.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Reading;
use super::tests::{assert_reads_back, read_sheet, read_weapon, rows};
use crate::testing::seeded;

const WEAPONS: &str = include_str!("examples/weapons.txt");
const SHEETS: &str = include_str!("examples/sheets.txt");
const ODDITIES: [&str; 16] =
    ["(", ")", ";", ":", ",", ".", "\"", "-", "+", "/", "0", "99999999999", "é", "剣", "no ", "\u{202e}"];

/// Words with the punctuation or space that ends them.
fn pieces(text: &str) -> Vec<&str> {
    text.split_inclusive([' ', '(', ')']).collect()
}

fn spliced(examples: &'static str) -> impl Strategy<Value = String> {
    let texts: Vec<_> = rows(examples).map(|(text, _)| text).collect();
    let words: Vec<_> = rows(WEAPONS).chain(rows(SHEETS)).flat_map(|(text, _)| pieces(text)).collect();
    let put = prop::option::of(prop_oneof![select(words), select(&ODDITIES[..])]);
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, put), 1..4);
    (select(texts), edits).prop_map(|(text, edits)| {
        let mut pieces = pieces(text);
        for (at, cut, put) in edits {
            let at = at.index(pieces.len() + 1);
            pieces.splice(at..pieces.len().min(at + cut), put);
        }
        pieces.concat()
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_weapon_is_refused_or_reads_back(text in spliced(WEAPONS)) {
        match read_weapon(&text, Reading::Typed) {
            Ok((weapon, _)) => prop_assert_eq!(read_weapon(&weapon.to_string(), Reading::Typed).map(|read| read.0), Ok(weapon)),
            Err(refusal) => prop_assert!(refusal.message().len() < 1_000),
        }
    }

    #[test]
    fn a_damaged_sheet_is_refused_or_reads_back(text in spliced(SHEETS)) {
        match read_sheet(&text, Reading::Typed) {
            Ok(sheet) => {
                assert_reads_back(&sheet);
                prop_assert_eq!(read_sheet(&text, Reading::Stored), Ok(sheet));
            }
            Err(refusal) => prop_assert!(refusal.message().len() < 1_500),
        }
    }
}
