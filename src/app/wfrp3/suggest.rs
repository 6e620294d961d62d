//! What to offer in a WFRP3 option, the actor's own first.

use crate::app::request::Holds;
use crate::app::suggest::Suggestion;
use crate::app::{Call, Character, Secrecy, Table};
use crate::deathwatch::Profiles;
use crate::refusal::refuse;
use crate::rulebook::Listing;
use crate::text::{Choice, slug};
use crate::wfrp3::{Ability, Sheet};

const DEFENCES: [&str; 8] =
    ["dodge", "parry", "block", "parry, dodge", "none", "improved dodge", "improved parry", "improved block"];

impl Table {
    /// The sheet that would act, unless it is hidden from the viewer.
    fn wfrp3_actor(&self, call: &Call) -> Option<Sheet> {
        let shelf = self.shelf(Profiles::Core);
        let Some(typed) = call.get("as") else {
            return shelf.read(self.character.as_ref().and_then(Character::listing)?).ok();
        };
        let may_read = |listing: Listing<'_>, _| {
            if !self.viewer.sees(Secrecy::hidden_if(listing.hidden)) {
                refuse!("That sheet is hidden.");
            }
            Ok(())
        };
        shelf.find_checked(typed, may_read).ok().map(|(named, _)| named.profile)
    }

    pub(in crate::app) fn wfrp3_words(&self, call: &Call, holds: Holds) -> impl Iterator<Item = Suggestion> {
        let sheet = self.wfrp3_actor(call).unwrap_or_default();
        let words: Vec<String> = match holds {
            Holds::Card => sheet.cards.iter().map(|card| slug(card.title())).collect(),
            Holds::Wfrp3Weapon => {
                sheet.weapons.iter().filter_map(|weapon| weapon.name.as_deref().map(slug)).collect()
            }
            Holds::Wfrp3Skill => sheet
                .skills
                .keys()
                .map(|skill| skill.name())
                .chain(Ability::names())
                .map(str::to_owned)
                .collect(),
            _ => DEFENCES.map(str::to_owned).into(),
        };
        words.into_iter().map(Suggestion::bare)
    }
}
