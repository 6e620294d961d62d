//! Names and labels: users' own words, in any script, which must never rearrange the words around them.

use std::borrow::Cow;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::{joined, key, plain, quoted};
use crate::limits;
use crate::refusal::{Refusal, refuse};

/// The zero-width joiner and non-joiner, which Persian and the Indic scripts spell with.
pub(super) const SHAPERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// A character as it may be shown: none that turns text round, moves a cursor or starts a line.
pub fn harmless(c: char) -> Option<char> {
    match c {
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' => None,
        '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}' => Some(' '),
        _ => Some(if c.is_control() { ' ' } else { c }),
    }
}

/// Text on one line, with only [`harmless`] characters.
pub fn one_line(text: &str) -> Cow<'_, str> {
    let is_harmless = text.chars().all(|c| matches!(c, ' '..='~') || harmless(c) == Some(c));
    if is_harmless { text.into() } else { text.chars().filter_map(harmless).collect() }
}

/// A letter, or a mark that belongs to the letter before it.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || (!c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Mark)
}

/// The punctuation that parts lists, options and profiles is left out, so a name can stand in any of them.
fn belongs_in_a_name(c: char) -> bool {
    let is_foreign_punctuation =
        !c.is_ascii() && c != '·' && c.general_category_group() == GeneralCategoryGroup::Punctuation;
    is_letter(c) || c.is_numeric() || " -_'.!?&".contains(c) || SHAPERS.contains(&c) || is_foreign_punctuation
}

/// Letters and marks that are drawn as nothing, so that a name with one looks blank, or like another.
const BLANKS: [char; 7] = ['\u{34f}', '\u{115f}', '\u{1160}', '\u{17b4}', '\u{17b5}', '\u{3164}', '\u{ffa0}'];

/// A name for something new, tidied.
pub fn checked_name(typed: &str) -> Result<String, Refusal> {
    if typed.contains(BLANKS) {
        refuse!("name" => "That name has a letter which is drawn as a blank. Type it again without.");
    }
    let name = stored_name(typed)?;
    if ["me", "party"].contains(&key(&name).as_str()) {
        refuse!("name" => "{} already has a meaning in commands. Pick another name.", quoted(&name));
    }
    Ok(name)
}

/// A name from a rules file, which may be one that can no longer be given.
pub fn stored_name(typed: &str) -> Result<String, Refusal> {
    let name = joined(plain(typed).split_whitespace(), " ");
    if !(1..=limits::NAME_CHARS).contains(&name.chars().count()) {
        refuse!("name" => "A name is 1 to {} characters.", limits::NAME_CHARS);
    }
    if let Some(stray) = name.chars().find(|&c| !belongs_in_a_name(c)) {
        refuse!("name" => "A name cannot hold {}. Use letters, digits, spaces and - ' . ! ? &", quoted(&stray.to_string()));
    }
    if !name.trim_start_matches(['\'', '¡', '¿']).starts_with(char::is_alphanumeric) {
        refuse!("name" => "A name starts with a letter or digit.");
    }
    if ["none", "default"].contains(&key(&name).as_str()) {
        refuse!("name" => "{} already has a meaning in commands. Pick another name.", quoted(&name));
    }
    Ok(name)
}

/// A roll's note, as it is kept and shown.
pub fn checked_label(typed: &str) -> Result<String, Refusal> {
    if typed.chars().count() > limits::LABEL_CHARS {
        refuse!("label" => "A label is {} characters at most. Shorten it.", limits::LABEL_CHARS);
    }
    Ok(one_line(typed).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Cursor;

    #[test]
    fn a_name_may_be_in_any_script_and_is_found_again_in_a_profile() {
        for name in ["Chop!", "शस्त्र", "ดาบใหญ่", "Zoë", "'Ard Boy", "ボルト・ガン", "نیم\u{200c}روز", "Меч 2"]
        {
            assert_eq!(checked_name(name).unwrap(), name);
            assert!(Cursor::new(&plain(&format!("{name} pen 6"))).phrase(name), "{name}");
        }
        assert!(!Cursor::new("ดาบใหญ่").phrase("ดาบใหญ"));
    }

    #[test]
    fn a_decomposed_name_is_the_composed_one() {
        assert_eq!(checked_name("Zoe\u{308}").unwrap(), "Zoë");
        assert_eq!(key("ZOE\u{308}"), key("zoë"));
    }

    #[test]
    fn a_name_that_could_be_misread_is_refused_with_its_cause() {
        for (name, cause) in [
            ("a|b", "“|”"),
            ("a, b", "“,”"),
            ("-1", "starts with"),
            (" ", "1 to 50"),
            ("No ne", "meaning"),
            ("Me", "meaning"),
            ("\u{3164}", "blank"),
            ("Ann\u{115f}", "blank"),
        ] {
            assert!(checked_name(name).unwrap_err().message().contains(cause), "{name}");
        }
    }

    #[test]
    fn nothing_turns_text_round() {
        assert_eq!(checked_label("a\u{202e}b\u{2067}c\nd 👩\u{200d}🚀").unwrap(), "abc d 👩\u{200d}🚀");
        assert_eq!(checked_name("Or\u{202e}k").unwrap(), "Ork");
    }
}
