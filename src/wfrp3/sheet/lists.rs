//! The lists on a sheet: `skills: weapon skill 1, charm; weapons: great weapon, Longbow 5/3 ranged`.

use std::mem::take;

use super::part::{Detail, Part, Word, starts_change, starts_value};
use super::{Finder, Item, Sheet};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice, Cursor, choice, did_you_mean, quoted};
use crate::wfrp3::gear::starts_pair;
use crate::wfrp3::{Armour, Card, Characteristic, Defence, DefenceKind, Quality, Skill, Weapon, figure};

choice! {
    pub(super) enum List {
        Skills = "skills" | "skill",
        Weapons = "weapons" | "weapon",
        Armour = "armour" | "armor",
        Cards = "cards" | "card" | "actions",
        DefencePlan = "defend",
        Talents = "talents" | "traits",
        Effects = "effects",
        Notes = "notes" | "specialisations" | "specializations",
    }
}

impl List {
    /// Whether its entries may be any words.
    fn is_free_text(self) -> bool {
        matches!(self, Self::Talents | Self::Notes)
    }

    /// The catalogue is short, so a name that fails is most often one that needs writing out.
    fn explained(self, refusal: &Refusal, entry: &str) -> String {
        let message = refusal.message();
        let own = match self {
            Self::Weapons => Some("Longbow 5/3 ranged"),
            Self::Armour => Some("Furs 0/1"),
            Self::Cards => Some("Jab (1S +1; 3S +2)"),
            Self::Effects => Some("Keen (+1 white when ranged)"),
            Self::Skills | Self::DefencePlan | Self::Talents | Self::Notes => None,
        };
        let stop = if message.ends_with(['.', '?']) { "" } else { "." };
        own.filter(|_| !entry.contains(|c: char| c.is_ascii_digit())).map_or(message.to_owned(), |own| {
            format!("{message}{stop} A sheet can write out its own, as in {self}: {own}")
        })
    }
}

/// Whether the next words start another part of the sheet, and so end `list`.
fn starts_part(list: List, text: &str, follows_semicolon: bool) -> bool {
    let start = Cursor::new(text);
    let mut ahead = start.clone();
    let Some(part) = Part::take(&mut ahead) else {
        return !list.is_free_text()
            && ahead.keyword::<Detail>().is_some()
            && ahead.untrimmed().starts_with(':');
    };
    let has_colon = text[..text.len() - ahead.rest().len()].contains(':');
    match part {
        // `weapon skill`, `great weapon 7/2` and `leather armour` are entries.
        Part::List(other) => {
            let is_in_full =
                text.get(..other.name().len()).is_some_and(|word| word.eq_ignore_ascii_case(other.name()));
            // These two words are common in notes.
            let is_sure = other != list && !matches!(other, List::Talents | List::Effects);
            has_colon || (is_in_full && is_sure && !ahead.at_break() && !starts_pair(ahead))
        }
        Part::Word(Word::Critical) if list == List::Weapons && !has_colon => false,
        // A talent's `strength +1` and a weapon's `damage +1` are their own.
        _ if starts_change(start.clone()) => {
            follows_semicolon
                || !list.is_free_text() && (list, part) != (List::Weapons, Part::Word(Word::Damage))
        }
        _ => starts_value(start),
    }
}

/// Takes the next entry of `list`: up to a comma or the next part, brackets and quotes whole.
fn next_entry<'a>(list: List, text: &mut Cursor<'a>) -> Option<&'a str> {
    let follows_semicolon = text.untrimmed().trim_start().starts_with(';');
    text.take_while(|c| c == '.');
    let rest = text.rest();
    let (mut depth, mut is_quoted, mut previous) = (0, false, ' ');
    let end = rest.char_indices().find(|&(index, c)| {
        let is_open = depth == 0 && !is_quoted;
        let starts_word = std::mem::replace(&mut previous, c) == ' ' && c.is_alphabetic();
        match c {
            '"' => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth = (depth - 1).max(0),
            _ => {}
        }
        is_open
            && (",;·".contains(c)
                || (starts_word && starts_part(list, &rest[index..], follows_semicolon && index == 0)))
    });
    let entry = text.take(end.map_or(rest.len(), |(index, _)| index)).trim_end_matches([' ', '.']);
    Some(entry).filter(|entry| !entry.is_empty())
}

/// A list adds to the one that the sheet had, and `no` takes one thing off it. But armour would add up, so it
/// is replaced unless its list starts with `+`.
pub(super) fn read(
    sheet: &mut Sheet,
    list: List,
    text: &mut Cursor<'_>,
    library: &impl Finder,
) -> Result<(), Refusal> {
    let start = text.clone();
    let is_added = text.symbol('+');
    let mut entries: Vec<_> = std::iter::from_fn(|| Some((text.clone(), next_entry(list, text)?))).collect();
    let is_none = matches!(entries[..], [(_, only)] if text::is_none(only));
    if entries.is_empty() {
        return Err(start.refusal(format!("The list of {list} is empty. Name something, or write none.")));
    }
    if is_none {
        sheet.clear(list);
        return Ok(());
    }
    let count = entries.len();
    entries.retain(|(_, entry)| !sheet.take_off(list, entry));
    if !is_added && entries.len() == count && matches!(list, List::Armour | List::DefencePlan) {
        sheet.clear(list);
    }
    // Those that are named again give way.
    let (weapons, cards) = (take(&mut sheet.weapons), take(&mut sheet.cards));
    let too_many =
        || start.refusal(format!("The limit is {} {list} a sheet. Remove some.", limits::SHEET_LIST));
    for (at, entry) in entries {
        sheet
            .add_with_remark(list, entry, library)
            .map_err(|refusal| at.refusal(list.explained(&refusal, entry)))?;
        if sheet.has_too_many() {
            return Err(too_many());
        }
    }
    sheet.weapons.extend(not_among(weapons, &sheet.weapons));
    sheet.cards.splice(..0, not_among(cards, &sheet.cards));
    if sheet.has_too_many() { Err(too_many()) } else { Ok(()) }
}

fn not_among<T>(mut items: Vec<Item<T>>, others: &[Item<T>]) -> Vec<Item<T>> {
    items.retain(|item| item.name.is_none() || others.iter().all(|other| other.name != item.name));
    items
}

/// Splits `Longbow 5/3` or `Jab (1S +1)` into a name and what may be its numbers.
fn labelled(entry: &str) -> Option<(Option<String>, Cursor<'_>)> {
    let (name, profile) =
        entry.split_at(entry.find('(').or_else(|| entry.find(|c: char| c.is_ascii_digit()))?);
    let name = Some(name.trim_matches([' ', ':', '"'])).filter(|name| !name.is_empty());
    let name =
        name.map(|name| text::capitalised(&text::clip(&name.replace(['"', ')'], ""), limits::NAME_CHARS)));
    Some((name, Cursor::new(profile)))
}

impl Item<Weapon> {
    /// A name, a name with changes, or numbers with or without a name of their own.
    pub fn read(entry: &str, library: &impl Finder) -> Result<Self, Refusal> {
        match labelled(entry).filter(|(_, profile)| Weapon::starts(profile)) {
            Some((name, profile)) => Ok(Self::written_out(name, Weapon::read(None, profile)?)),
            None => library.weapon(entry),
        }
    }
}

impl Item<Armour> {
    fn read(entry: &str, library: &impl Finder) -> Result<Self, Refusal> {
        match labelled(entry).filter(|(_, profile)| starts_pair(profile.clone())) {
            Some((name, profile)) => Ok(Self::written_out(name, Armour::read(None, profile)?)),
            None => library.armour(entry),
        }
    }
}

impl Item<Card> {
    /// What it is shown as, and holds its recharge tokens under.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("The card")
    }

    fn read(entry: &str, library: &impl Finder) -> Result<Self, Refusal> {
        if let Some((name @ Some(_), profile)) = entry.strip_suffix(')').and_then(labelled) {
            return Ok(Self::written_out(name, Card::read(profile, library)?));
        }
        Some(library.card(entry)?).filter(|card| card.name.is_some()).ok_or_else(|| {
            Refusal::new("A card written out on a sheet needs a name and brackets, as in Jab (1S +1; 3S +2).")
        })
    }
}

impl Sheet {
    fn clear(&mut self, list: List) {
        match list {
            List::Skills => (self.skills, self.specialisations) = Default::default(),
            List::Talents => (self.effects, self.fear, self.notes) = Default::default(),
            List::Effects => (self.effects, self.fear) = Default::default(),
            List::Notes => self.notes.clear(),
            List::Weapons => self.weapons.clear(),
            List::Armour => self.armour.clear(),
            List::Cards => (self.cards, self.defences) = (Vec::new(), Vec::new()),
            List::DefencePlan => self.defend = Some(Vec::new()),
        }
    }

    fn has_too_many(&self) -> bool {
        let counts = [
            self.weapons.len(),
            self.armour.len(),
            self.cards.len(),
            self.notes.len(),
            self.effects.len(),
            self.specialisations.len(),
        ];
        counts.iter().any(|&count| count > limits::SHEET_LIST)
    }

    /// Whether `entry` is `no` and something that the sheet had.
    fn take_off(&mut self, list: List, entry: &str) -> bool {
        fn remove<T>(items: &mut Vec<Item<T>>, name: &str) -> bool {
            Item::place_among(items, name).map(|place| items.remove(place)).is_some()
        }
        let mut text = Cursor::new(entry);
        if !text.phrase("no") {
            return false;
        }
        let name = text.rest();
        let remove_defence = |defences: &mut Vec<Defence>| {
            let is_named = |each: &mut Defence| {
                DefenceKind::find(name) == Some(each.kind) || text::key(&each.to_string()) == text::key(name)
            };
            defences.extract_if(.., is_named).count() > 0
        };
        match list {
            List::Skills => {
                let skill = Skill::find(name);
                let is_named = |(other, own): &mut (Skill, String)| {
                    skill == Some(*other) || text::is_same_name(own, name)
                };
                let had_one = self.specialisations.extract_if(.., is_named).count() > 0;
                skill.and_then(|skill| self.skills.remove(&skill)).is_some()
                    || had_one
                    || self.take_off(List::Notes, entry)
            }
            List::Notes => self.notes.extract_if(.., |note| text::key(note) == text::key(name)).count() > 0,
            List::Talents | List::Effects => self.remove_effect(name) || self.take_off(List::Notes, entry),
            List::Weapons => remove(&mut self.weapons, name),
            List::Armour => remove(&mut self.armour, name),
            List::Cards => remove_defence(&mut self.defences) || remove(&mut self.cards, name),
            List::DefencePlan => self.defend.as_mut().is_some_and(remove_defence),
        }
    }

    /// In `great weapon (a family heirloom)`, the brackets are a note.
    fn add_with_remark(&mut self, list: List, entry: &str, library: &impl Finder) -> Result<(), Refusal> {
        let Err(refusal) = self.add(list, entry, library) else { return Ok(()) };
        let Some((head, remark)) = entry.strip_suffix(')').and_then(|open| open.rsplit_once('(')) else {
            return Err(refusal);
        };
        let is_profile_gone_wrong = list == List::Effects
            || remark.starts_with(|c: char| c.is_ascii_digit())
            || list == List::Cards && remark.contains(|c: char| c.is_ascii_digit())
            || text::nearest(remark, Quality::names().chain(["pierce"])).is_some();
        if is_profile_gone_wrong || self.add(list, head.trim(), library).is_err() {
            return Err(refusal);
        }
        self.add_note(&format!("{}: {remark}", head.trim()));
        Ok(())
    }

    fn add(&mut self, list: List, entry: &str, library: &impl Finder) -> Result<(), Refusal> {
        let defences = || Defence::read_list(Cursor::new(entry));
        let merge = |into: &mut Vec<Defence>, new: Vec<Defence>| {
            into.retain(|old| new.iter().all(|new| new.kind != old.kind));
            into.extend(new);
        };
        match list {
            List::Skills => self.add_skills(entry)?,
            List::Weapons => match self.weapons.last_mut() {
                // `Spear 5/2, fast`
                Some(last)
                    if Weapon::starts_change(Cursor::new(entry))
                        && let Ok(changed) = Weapon::read(Some(last.profile.clone()), Cursor::new(entry)) =>
                {
                    (last.profile, last.is_listed) = (changed, false);
                }
                _ => self.weapons.push(Item::<Weapon>::read(entry, library)?),
            },
            List::Armour => self.armour.push(Item::<Armour>::read(entry, library)?),
            List::Cards if let Ok(defences) = defences() => merge(&mut self.defences, defences),
            List::Cards => {
                let card = Item::<Card>::read(entry, library)?;
                if self.cards.iter().any(|other| other.title() == card.title()) {
                    refuse!("The sheet has {} twice. Rename or remove one.", card.title());
                }
                self.cards.push(card);
            }
            List::DefencePlan => merge(self.defend.get_or_insert_default(), defences()?),
            List::Effects => self.add_effect(entry, library)?,
            List::Talents if self.add_named_effect(entry, library)? => {}
            List::Talents | List::Notes => self.add_note(entry),
        }
        Ok(())
    }

    fn add_skills(&mut self, entry: &str) -> Result<(), Refusal> {
        let mut text = Cursor::new(entry);
        while !text.is_done() {
            let mut ahead = text.clone();
            let Some(skill) = ahead.keyword::<Skill>() else {
                let name = text.clone().take_while(char::is_alphabetic);
                let is_slip = |skill| strsim::damerau_levenshtein(&text::key(name), &text::key(skill)) <= 1;
                if Skill::names().any(|skill| skill.len() > 4 && is_slip(skill)) {
                    refuse!("{} is no skill.{}", quoted(name), did_you_mean(name, Skill::names()));
                }
                self.add_note(text.rest().trim_end_matches(')'));
                break;
            };
            // `Athletics (St) 2`
            let mut beyond = ahead.clone();
            if beyond.keyword::<Characteristic>() == Some(skill.characteristic())
                && beyond.untrimmed().starts_with(')')
            {
                ahead = beyond;
            }
            ahead.phrase("trained");
            if ahead.rest().starts_with(char::is_alphabetic) {
                self.add_specialisations(skill, &mut ahead);
            }
            figure::skip_dash(&mut ahead);
            let has_level = ahead.rest().starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c));
            match if has_level { ahead.value(skill.name(), 0..=10)? } else { 1 } {
                0 => {
                    self.skills.remove(&skill);
                    self.specialisations.retain(|(other, _)| *other != skill);
                }
                level => {
                    self.skills.insert(skill, level);
                    self.add_specialisations(skill, &mut ahead);
                }
            }
            text = ahead;
        }
        Ok(())
    }

    pub(super) fn add_note(&mut self, entry: &str) {
        let note = entry.replace('"', "").trim().to_owned();
        if !note.is_empty() && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
