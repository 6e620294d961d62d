//! `character save`. A value has one home, so a sheet takes over the saved options that it covers.

use crate::deathwatch::{Profiles, Sheet, Weapon};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Entry, Kind, Library, Marks, Profile, Source, System};
use crate::table::call::Call;
use crate::table::character::{Character, CharacterSheet};
use crate::table::request::Save;
use crate::table::state::Table;
use crate::table::{deathwatch, wfrp3};
use crate::text::{self, Cursor, Reading, checked_name, listed, quoted};
use crate::wfrp3::Card;

/// What a player should be told about a save.
#[derive(Default)]
pub struct Remarks {
    /// The saved options that the sheet took over, as they were.
    pub taken: Vec<String>,
    /// Another sheet has its name, so `as` and `target` will not find it.
    pub namesake: Option<Source>,
    /// The text of the sheet whose place a new one took.
    pub replaced: Option<String>,
    /// The sheet as it was, if it was changed and not replaced.
    pub before: Option<CharacterSheet>,
    /// The weapons whose damage was too low to be a total, and so has the Strength Bonus added.
    pub strengthened: Vec<String>,
}

impl CharacterSheet {
    fn system(&self) -> System {
        match self {
            Self::Deathwatch(..) => System::Deathwatch,
            Self::Wfrp3(..) => System::Wfrp3,
        }
    }

    /// The saved options whose values it gives.
    fn covers(&self) -> Vec<&'static str> {
        match self {
            Self::Deathwatch(sheet, _) => deathwatch::saved::covers(sheet),
            Self::Wfrp3(sheet, _) => wfrp3::saved::covers(sheet),
        }
    }

    /// The option that is also one of its words.
    fn word(&self) -> &'static str {
        match self {
            Self::Deathwatch(..) => deathwatch::saved::SHEET_WORD,
            Self::Wfrp3(..) => wfrp3::saved::SHEET_WORD,
        }
    }

    /// In its standard form, with `changes`.
    fn changed(&self, changes: &str, library: Library<'_>) -> Result<String, Refusal> {
        fn read<T: Profile + Clone>(
            sheet: &T,
            changes: &str,
            library: Library<'_>,
        ) -> Result<String, Refusal> {
            T::read(Some(sheet.clone()), Cursor::new(changes), library).map(|sheet| sheet.to_string())
        }
        match self {
            Self::Deathwatch(sheet, _) => read(sheet, changes, library),
            Self::Wfrp3(sheet, _) => read(&**sheet, changes, library),
        }
    }
}

impl Table {
    /// The character after `character save`. What was not typed stays as it was.
    pub fn save(
        &self,
        before: Option<&Character>,
        save: &Save,
        call: &Call,
    ) -> Result<(Character, Remarks), Refusal> {
        let name = checked_name(&save.name)?;
        let mut character =
            Character { player: self.viewer.user(), name, ..before.cloned().unwrap_or_default() };
        let cleared = text::plain(save.clear.as_deref().unwrap_or_default()).to_lowercase();
        for option in cleared.split([' ', ',']).filter(|option| !option.is_empty()) {
            if character.defaults.remove(option).is_none() {
                let saved = if character.defaults.is_empty() {
                    "nothing".to_owned()
                } else {
                    listed(character.defaults.keys(), "and")
                };
                refuse!("clear" => "{} is not saved on this character, which holds {saved}.", quoted(option));
            }
        }
        let mut before = self.sheet_of(&character).ok().flatten();
        let covered_before = before.as_ref().map(CharacterSheet::covers).unwrap_or_default();
        let typed = call.clone().without(&["name", "clear", "sheet"]).options;
        character.defaults.extend(typed.iter().map(|(option, value)| (option.clone(), text::plain(value))));
        let (mut replaced, mut strengthened) = (None, Vec::new());
        if let Some(typed) = &save.options.sheet {
            let base = if save.is_whole { &Character::default() } else { &character };
            let (mut sheet, is_new) = self.sheet_text(base, &text::plain(typed)).blame("sheet")?;
            strengthened = deathwatch::saved::strengthen(&mut sheet, self.library(Profiles::Core));
            if is_new {
                character.game = Some(self.library(Profiles::Core).system_of(Kind::Sheet, typed));
                before = before.filter(|before| save.is_whole && Some(before.system()) == character.game);
            }
            let old = character.defaults.insert("sheet".to_owned(), sheet.clone());
            replaced = old.filter(|old| before.is_none() && is_new && *old != sheet);
        }
        character.defaults.retain(|_, value| !text::is_none(value));
        character.game = character.game.filter(|_| character.defaults.contains_key("sheet"));

        let mut taken = Vec::new();
        if let Some(sheet) = self.sheet_of(&character)? {
            let word = Some(sheet.word()).filter(|word| typed.contains_key(*word));
            if let Some((word, value)) = word.and_then(|word| character.defaults.remove_entry(word)) {
                let text =
                    sheet.changed(&format!("{word} {value}"), self.library(Profiles::Core)).blame(&word)?;
                character.defaults.insert("sheet".to_owned(), text);
                taken.push(format!("{word}:{value}"));
            }
            for option in sheet.covers() {
                match (option, character.defaults.contains_key(option), typed.contains_key(option)) {
                    (deathwatch::saved::LEFT_OPEN, _, is_typed)
                        if is_typed || covered_before.contains(&option) => {}
                    (_, true, true) => {
                        refuse!(option => "The sheet gives this. Leave it out, and change the sheet with the sheet option.")
                    }
                    _ => taken
                        .extend(character.defaults.remove(option).map(|value| format!("{option}:{value}"))),
                }
            }
        }
        self.check_names(save, self.sheet_of(&character)?.as_ref())?;
        let namesake = character.entry().and_then(|own| self.namesake(&own));
        Ok((character, Remarks { taken, namesake, replaced, before, strengthened }))
    }

    fn namesake(&self, own: &Entry) -> Option<Source> {
        let library = self.library(Profiles::Core);
        let is_namesake = |other: &&Entry| {
            // One that is saved from a ready-made character is meant to have its name.
            other.source != own.source
                && other.about.is_none()
                && other.names().any(|name| text::key(name) == text::key(&own.name))
                && (matches!(other.source, Source::Character(_)) || other.game == own.game)
        };
        library.entries(Kind::Sheet).find(is_namesake).map(|other| other.source)
    }

    /// The sheet after `typed`, and whether it is a new one. Whatever reads as changes to the old one is that,
    /// unless it is a stat block or starts with a sheet's whole name.
    fn sheet_text(&self, character: &Character, typed: &str) -> Result<(String, bool), Refusal> {
        if text::is_none(typed) {
            return Ok((typed.to_owned(), true));
        }
        Reading::Typed.check_length(typed, limits::SHEET_CHARS)?;
        let library = self.library(Profiles::Core);
        let mut named = None;
        let whole = library.find_any_checked(Kind::Sheet, typed, |entry, _| {
            named = Some(entry);
            // Others can read a character's sheet, so not even the GM may copy a hidden one into it.
            if entry.hidden {
                refuse!("{} is hidden, and a character's sheet is not. Start from another.", entry.name);
            }
            Ok(())
        });
        let game = whole.as_ref().ok().map(|(sheet, _)| sheet.system());
        let whole = whole.map(|(sheet, _)| sheet.to_string());
        let is_named = named.is_some_and(|entry| entry.names().any(|name| Cursor::new(typed).phrase(name)));
        let is_new = Sheet::is_stat_block(typed) || is_named && whole.is_ok();
        let own = self.sheet_of(character).ok().flatten().filter(|_| !is_new);
        let marks = Marks::of(typed);
        let is_other_game = |own: &CharacterSheet| {
            marks.deathwatch + marks.wfrp3 > 1 && marks.game().is_some_and(|game| game != own.system())
        };
        // A slip before a few changes must not pass for the name of a new sheet.
        let titled = Sheet::titled(typed, &library).map(|titled| titled.is_whole);
        let is_change = |own: &CharacterSheet| {
            // Nor must changes that pass a limit, and that alone would make a sheet, take the old one's place.
            let is_of_its_game = game.is_none_or(|game| game == own.system());
            named.is_none() && !is_other_game(own) && titled.map_or(is_of_its_game, |is_whole| !is_whole)
        };
        let (text, is_new) = match own.as_ref().map(|own| (own, own.changed(typed, library))) {
            Some((_, Ok(changed))) => (changed, false),
            Some((own, Err(refusal))) if is_change(own) => return Err(refusal),
            _ => (whole?, true),
        };
        if text.chars().count() > limits::KEPT_SHEET_CHARS {
            refuse!(
                "Written out, the sheet would pass the limit of {} characters. Shorten it, or start afresh with clear:sheet.",
                text::grouped(limits::KEPT_SHEET_CHARS as i64)
            );
        }
        Ok((text, is_new))
    }

    /// The usual weapon and card must be on the sheet or in the library.
    fn check_names(&self, save: &Save, sheet: Option<&CharacterSheet>) -> Result<(), Refusal> {
        let library = self.library(Profiles::Core);
        let is_own = |typed: &str| match sheet {
            Some(CharacterSheet::Deathwatch(sheet, _)) => sheet.carried(typed).is_some(),
            Some(CharacterSheet::Wfrp3(sheet, _)) => {
                sheet.cards.iter().any(|card| text::key(card.title()) == text::key(typed))
            }
            None => false,
        };
        let is_wanted = |typed: &&String| !text::is_none(typed) && !is_own(typed);
        if let Some(weapon) = save.options.weapon.as_ref().filter(is_wanted) {
            library.find::<Weapon>(weapon).blame("weapon")?;
        }
        if let Some(card) = save.options.card.as_ref().filter(is_wanted) {
            library.find::<Card>(card).blame("card")?;
        }
        Ok(())
    }
}
