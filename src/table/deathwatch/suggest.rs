//! What to offer in a Deathwatch option, the actor's own first.

use crate::deathwatch::{Arm, Class, Sheet, Talents};
use crate::table::request::OptionKind;
use crate::table::suggest::Suggestion;
use crate::table::{Call, Table};
use crate::text::slug;

impl Table {
    pub(in crate::table) fn deathwatch_words(
        &self,
        call: &Call,
        option_kind: OptionKind,
    ) -> impl Iterator<Item = Suggestion> {
        let sheet = self.likely_actor::<Sheet>(call).unwrap_or_default();
        // Only melee has an off hand, and only shots have a mode.
        let takes = |option| call.known_options().any(|known| known == option);
        let fits = |Arm { weapon, .. }: &&Arm| {
            (!takes("mode") || weapon.shoots())
                && (!takes("off-hand") || weapon.strikes() || weapon.class() == Class::Pistol)
        };
        let words: Vec<String> = match option_kind {
            OptionKind::Skill => sheet.testable().map(str::to_owned).collect(),
            OptionKind::Talents => Talents::known().map(str::to_owned).collect(),
            _ => {
                let mut arms: Vec<_> = sheet.weapons.iter().filter(fits).collect();
                arms.sort_by_key(|arm| takes("off-hand") && !arm.weapon.strikes());
                arms.into_iter().map(|arm| slug(&arm.name)).collect()
            }
        };
        words.into_iter().map(Suggestion::bare)
    }
}
