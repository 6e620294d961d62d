//! What to offer in a WFRP3 option, the actor's own first.

use crate::table::request::OptionKind;
use crate::table::suggest::Suggestion;
use crate::table::{Call, Table};
use crate::text::{Choice, slug};
use crate::wfrp3::{Ability, Sheet};

const DEFENCES: [&str; 8] =
    ["dodge", "parry", "block", "parry, dodge", "none", "improved dodge", "improved parry", "improved block"];

impl Table {
    pub(in crate::table) fn wfrp3_words(
        &self,
        call: &Call,
        option_kind: OptionKind,
    ) -> impl Iterator<Item = Suggestion> {
        let sheet = self.likely_actor::<Sheet>(call).unwrap_or_default();
        let words: Vec<String> = match option_kind {
            OptionKind::Card => sheet.cards.iter().map(|card| slug(card.title())).collect(),
            OptionKind::Wfrp3Weapon => {
                sheet.weapons.iter().filter_map(|weapon| weapon.name.as_deref().map(slug)).collect()
            }
            OptionKind::Wfrp3Skill => sheet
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
