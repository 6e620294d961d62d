//! Reads one side of a fight: `space-marine x4, tyranid-warrior wounds 60`.

use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text;

/// Copies of one sheet.
#[derive(Debug, PartialEq)]
pub struct Copies {
    pub sheet: String,
    pub count: usize,
}

/// `ork-boy x4`, `4x ork-boy` or `4 ork-boy`, as its sheet and its digits.
fn counted(item: &str) -> Option<(&str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after = || {
        let rest = item.trim_end_matches(is_digit);
        let sheet = [" x", " X", "*"].into_iter().find_map(|times| rest.trim_end().strip_suffix(times))?;
        // In `Unnatural Toughness x2` and `frag grenade x3`, the number is the sheet's own.
        let is_trait =
            sheet.split_whitespace().rev().take(2).any(|word| text::key(word).ends_with("unnatural"));
        let is_grenade = text::key(sheet).trim_end_matches('s').ends_with("grenade");
        (!is_trait && !is_grenade).then_some((sheet, &item[rest.len()..]))
    };
    let before = || {
        let rest = item.trim_start_matches(is_digit);
        let signed = ["x ", "X ", "*"].into_iter().find_map(|times| rest.trim_start().strip_prefix(times));
        let sheet = signed.or(rest.strip_prefix(' '))?.trim_start();
        sheet.starts_with(char::is_alphabetic).then_some((sheet, &item[..item.len() - rest.len()]))
    };
    let has_digits = |&(_, digits): &(&str, &str)| !digits.is_empty();
    after().filter(has_digits).or_else(|| before().filter(has_digits))
}

pub fn read_side(typed: &str, starts_with_name: impl Fn(&str) -> bool) -> Result<Vec<Copies>, Refusal> {
    let typed = text::plain(typed);
    if typed.matches([',', '|']).count() > limits::SHEET_CHARS / 10 {
        refuse!("That is too long a list. The limit is {} combatants a fight.", limits::COMBATANTS);
    }
    let copies = |item: &str| {
        let (sheet, digits) = counted(item).unwrap_or((item, "1"));
        let count = text::number(digits, &(1..=limits::COMBATANTS as i32))? as usize;
        Ok(Copies { sheet: sheet.trim().to_owned(), count })
    };
    // A comma parts the list where it cannot be one of a sheet's own.
    let is_gap = |item: &str, piece: &str| {
        let has_numbers = [item, piece].iter().any(|words| words.contains(char::is_numeric));
        let is_named = || starts_with_name(counted(piece).map_or(piece, |(sheet, _)| sheet));
        !item.contains(':') && (counted(item).is_some() || !has_numbers || is_named())
    };
    let groups =
        text::parted(&typed, is_gap).iter().map(|item| copies(item)).collect::<Result<Vec<_>, Refusal>>()?;
    if groups.is_empty() {
        refuse!("That lists nobody. Name sheets, as in space-marine x4.");
    }
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn groups(typed: &str) -> String {
        let groups = read_side(typed, |words| words.starts_with("ork")).unwrap();
        text::joined(groups.iter().map(|copies| format!("{}:{}", copies.count, copies.sheet)), " / ")
    }

    #[test]
    fn a_count_stands_before_or_after_its_sheet() {
        assert_eq!(groups("ork x4, ork ×2, ork x 3, 5x ork, 6 ork"), "4:ork / 2:ork / 3:ork / 5:ork / 6:ork");
        assert_eq!(groups("carnifex 2"), "1:carnifex 2");
        assert_eq!(groups("t 40 Unnatural Toughness x2"), "1:t 40 Unnatural Toughness x2");
        assert!(read_side("ork x0", |_| true).unwrap_err().message().contains("1 to 50"));
    }

    #[test]
    fn a_sheets_own_commas_do_not_part_the_list() {
        assert_eq!(groups("ork, bs 52, ork horde 30"), "1:ork, bs 52 / 1:ork horde 30");
        assert_eq!(groups("ws 40; weapons: knife, ork axe x2"), "2:ws 40; weapons: knife, ork axe");
        assert_eq!(groups("ws 40, wounds 9 | marine"), "1:ws 40, wounds 9 / 1:marine");
        assert_eq!(groups("ork, misspelt"), "1:ork / 1:misspelt");
    }
}
