//! Figures that depend on who uses a power or an ability: `2xPR`, `2+PR`, `2xPR up to 20`, `RANK rounds`.
//!
//! Their numbers are put into the text, which the readers of weapons and effects then take as usual.

use crate::text::{Cursor, split_outside_brackets};

const TIMES: [char; 3] = ['x', 'X', '*'];

/// Where `name` stands as a word of its own, or after a times sign, or before the `d` of dice.
fn find(text: &str, name: &str) -> Option<usize> {
    let is_alone = |&at: &usize| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let before = before.strip_suffix(TIMES).unwrap_or(before);
        let sides = after.strip_prefix(['d', 'D']).filter(|sides| sides.starts_with(char::is_numeric));
        !before.ends_with(char::is_alphabetic) && !sides.unwrap_or(after).starts_with(char::is_alphabetic)
    };
    let is_there =
        |&at: &usize| text.get(at..at + name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name));
    (0..text.len()).filter(is_there).find(is_alone)
}

/// The number before `sign` at the end of `text`, and all that comes before that number.
fn operand<'t>(text: &'t str, signs: &[char]) -> Option<(&'t str, i32)> {
    let number = text.trim_end().strip_suffix(signs)?.trim_end();
    let head = number.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((head, number[head.len()..].parse().ok()?))
}

/// `text` with `value` in place of `name`, and the arithmetic around it done.
pub fn filled(mut text: &str, name: &str, value: i32) -> String {
    let mut done = String::with_capacity(text.len());
    while let Some(at) = find(text, name) {
        let (mut before, mut figure) = (&text[..at], value);
        if let Some((head, times)) = operand(before, &TIMES) {
            (before, figure) = (head, figure.saturating_mul(times));
        }
        let mut after = Cursor::new(&text[at + name.len()..]);
        text = after.untrimmed();
        if let Some(most) = (!after.at_break() && after.phrase("up to")).then(|| after.digits()).flatten() {
            (text, figure) = (after.untrimmed(), figure.min(most));
        }
        // After dice or a sign, the reader of damage does the adding.
        if let Some((head, more)) = operand(before, &['+']).filter(|(head, _)| head.ends_with(' ')) {
            (before, figure) = (head, figure.saturating_add(more));
        }
        done += before;
        done += &figure.to_string();
    }
    done + text
}

/// Cuts `name` from dice that it multiplies, as in `1d10xPR`. `None` if it multiplies none.
pub fn without_multiplier(text: &str, name: &str) -> Option<String> {
    let mut from = 0;
    loop {
        let at = from + find(&text[from..], name)?;
        from = at + name.len();
        if let Some((head, sides)) =
            operand(&text[..at], &TIMES).filter(|(head, _)| head.ends_with(['d', 'D']))
        {
            return Some(format!("{head}{sides}{}", &text[from..]));
        }
    }
}

/// The parts of `text`, between the semicolons that no quote or bracket holds.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    split_outside_brackets(text, ';').filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_worked_out_wherever_it_stands() {
        for (text, expected) in [
            ("pen PR area", "pen 4 area"),
            ("-5xpr hit, +2 * PR armour", "-20 hit, +8 armour"),
            ("1d10+2xPR up to 6 energy", "1d10+6 energy"),
            ("+5xPR strength up to 95", "+20 strength up to 95"),
            ("PRd10+PR pen 2+PR", "4d10+4 pen 6"),
            ("prone, proven 3, expr, é", "prone, proven 3, expr, é"),
        ] {
            assert_eq!(filled(text, "PR", 4), expected);
        }
    }

    #[test]
    fn only_dice_lose_their_multiplier() {
        assert_eq!(without_multiplier("pen 2xPR 1d5 x PR impact", "PR").unwrap(), "pen 2xPR 1d5 impact");
        assert_eq!(without_multiplier("1d10+2xPR", "PR"), None);
    }

    #[test]
    fn a_semicolon_in_quotes_or_brackets_parts_nothing() {
        assert_eq!(parts("a; \"b; (c\"; (d; e);").collect::<Vec<_>>(), ["a", "\"b; (c\"", "(d; e)"]);
    }
}
