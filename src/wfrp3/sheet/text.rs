//! A sheet as one line: `strength 5w toughness 4 threshold 14 stance r1; weapons: great weapon`.

use std::fmt;

use super::lists::List;
use super::part::Word;
use super::{Item, Rating, Sheet};
use crate::text::joined;
use crate::wfrp3::Resource;

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, "w".repeat(self.fortune_dice as usize))
    }
}

impl<T: fmt::Display> fmt::Display for Item<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) if self.is_listed => f.write_str(name),
            Some(name) => write!(f, "{name} ({})", self.profile),
            None => self.profile.fmt(f),
        }
    }
}

/// Text that reads back as the same sheet, given the same library.
impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn each<T: ToString>(items: &[T]) -> Vec<String> {
            items.iter().map(T::to_string).collect()
        }
        let number = |number: Option<i32>| number.map(|number| number.to_string());
        let ace = Resource::ACE.map(|resource| self.points[resource]);
        let words = [
            (Word::Soak, number(self.soak)),
            (Word::Threshold, number(self.threshold)),
            (Word::Defence, number(self.defence)),
            (Word::Henchmen, number(self.henchmen)),
            (Word::Damage, number(self.damage)),
            (Word::Critical, number(self.critical_rating)),
            (Word::Fortune, number(Some(self.points[Resource::Fortune]).filter(|&points| points > 0))),
            (Word::Ace, (ace != [0; 3]).then(|| joined(ace, "/"))),
            (Word::Power, number(self.power)),
            (Word::Favour, number(self.favour)),
            (Word::Stance, self.stance.side().map(|_| self.stance.to_string())),
            (Word::Track, self.track.map(|track| track.to_string())),
        ];
        let ratings = self.characteristics.iter().map(|(which, rating)| format!("{which} {rating}"));
        let words = words.into_iter().filter_map(|(word, value)| Some(format!("{word} {}", value?)));
        let nemesis = self.is_nemesis.then(|| Word::Nemesis.to_string());
        f.write_str(&joined(ratings.chain(words).chain(nemesis), " "))?;

        let defend = match self.defend.as_deref() {
            Some([]) => vec!["none".to_owned()],
            defend => each(defend.unwrap_or_default()),
        };
        let lists = [
            (List::Skills, self.skills_in_words(|skill| skill.to_string()).collect()),
            (List::Weapons, each(&self.weapons)),
            (List::Armour, each(&self.armour)),
            (List::Cards, [each(&self.cards), each(&self.defences)].concat()),
            (List::DefencePlan, defend),
            (List::Effects, [each(&self.effects), each(self.fear.as_slice())].concat()),
            (List::Notes, self.notes.iter().map(|note| format!("\"{note}\"")).collect()),
        ];
        let mut lists = lists.into_iter().filter(|(_, entries)| !entries.is_empty());
        lists.try_for_each(|(list, entries)| write!(f, "; {list}: {}", entries.join(", ")))
    }
}
