//! Tells a list of targets from one sheet, whose own words can be parted by commas and bars too.

use super::people::Party;
use super::{Mode, Scene};
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Entry, Kind, Profile};
use crate::table::tracker::Played;
use crate::text::{self, Cursor};

impl Scene {
    /// One target, or several: parted by `|`, or by commas if each part begins with a name.
    pub fn targets<G: Played>(&self, option: &str, typed: &str) -> Result<Vec<Party<G>>, Refusal> {
        let most = limits::TARGETS as usize;
        let Some(parts) = self.list::<G>(typed) else { return Ok(vec![self.target(option, typed)?]) };
        if parts.len() > most {
            refuse!(option => "The limit is {most} targets. Name fewer.");
        }
        let id = |part: &String| Ok(self.named_combatant(part).blame(option)?.map(|(seat, _)| seat.id));
        let ids = parts.iter().map(id).collect::<Result<Vec<_>, Refusal>>()?;
        // A roll is applied to all of its targets or to none.
        let is_applied = self.mode != Mode::Odds && ids.iter().any(Option::is_some);
        for (place, (part, id)) in parts.iter().zip(&ids).enumerate() {
            if id.map_or(is_applied, |_| ids[..place].contains(id)) {
                refuse!(option => "{} is not in the fight, or is named twice. Name each target once.", text::quoted(part));
            }
        }
        parts.iter().map(|part| self.target(option, part)).collect()
    }

    /// The parts of `typed`, if it names several. Past the limit on targets, one more is enough to tell.
    pub fn list<G: Played>(&self, typed: &str) -> Option<Vec<String>> {
        let parts = typed.split(['|', ','].into_iter().find(|&gap| typed.contains(gap))?).map(text::plain);
        let parts: Vec<_> =
            parts.filter(|part| !part.is_empty()).take(limits::TARGETS as usize + 1).collect();
        Some(parts).filter(|parts| parts.len() > 1 && self.is_list::<G::Sheet>(typed, parts))
    }

    fn is_list<T: Profile>(&self, typed: &str, parts: &[String]) -> bool {
        let is_combatant = |part: &String| !matches!(self.named_combatant(part), Ok(None));
        let is_named = |(place, part): (usize, &String)| {
            is_combatant(part)
                || self.library().starts_with_name(Kind::Sheet, part)
                    && (place == 0 || !self.goes_on_a_sheet::<T>(&parts[..place], part))
        };
        let mut named = parts.iter().enumerate().map(is_named);
        if typed.contains('|') {
            // A pasted table has bars between the numbers of one sheet.
            let has_bare_number = parts.iter().any(|part| !part.contains(char::is_alphabetic));
            !has_bare_number && (named.any(|is| is) || self.library().find::<T>(typed).is_err())
        } else {
            let is_seated = |part: &&String| matches!(self.named_combatant(part), Ok(Some(_)));
            named.all(|is| is) || parts.iter().filter(is_seated).count() > 1
        }
    }

    /// Whether `part` says more of the sheet `before` it, though a name has its first word: `tyranid`, `vehicle`.
    fn goes_on_a_sheet<T: Profile>(&self, before: &[String], part: &str) -> bool {
        let library = self.library();
        let names = library.entries(Kind::Sheet).flat_map(Entry::names);
        let is_change = || {
            let sheet = library.find::<T>(T::EXAMPLE);
            sheet.and_then(|sheet| T::read(Some(sheet.profile), Cursor::new(part), library)).is_ok()
        };
        Cursor::new(part).longest(names.map(|name| (name, ()))).is_none()
            && (before.iter().any(|words| words.contains(':')) || is_change())
    }
}
