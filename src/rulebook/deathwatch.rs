//! What Deathwatch keeps on the shelf.

use std::sync::Arc;

use super::{Kind, Listing, Named, Profile, Shelf, System, Title};
use crate::deathwatch::{Armoury, Sheet, Weapon, WeaponName};
use crate::refusal::Refusal;
use crate::text::Cursor;

/// Whether `text` has what no WFRP3 profile has, whatever name it starts with.
pub(super) fn claims(kind: Kind, text: &str) -> bool {
    match kind {
        Kind::Weapon => Weapon::has_damage_dice(text),
        Kind::Target => Sheet::is_stat_block(text),
        Kind::Armour | Kind::Card => false,
    }
}

impl Armoury for Shelf<'_> {
    fn named<'t>(&self, text: &'t str) -> Option<(String, Weapon, &'t str)> {
        let (listing, rest) = self.by_name(Kind::Weapon, text, Some(System::Deathwatch))?;
        Some((listing.name.to_owned(), self.read(listing).ok()?, rest.untrimmed()))
    }

    fn names(&self) -> Vec<&str> {
        let weapons =
            self.listings(Kind::Weapon).filter(|&listing| self.system(listing) == System::Deathwatch);
        weapons.flat_map(Listing::names).collect()
    }
}

impl Profile for Weapon {
    const KIND: Kind = Kind::Weapon;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = "2d10+5 pen 5 rof S/2/4 bolt tearing";
    const FINDS_NAMES: bool = true;

    fn read(base: Option<Self>, text: Cursor<'_>, shelf: Shelf<'_>) -> Result<Self, Refusal> {
        match base {
            Some(base) if text.is_done() => Ok(base),
            Some(base) => base.changed(text.untrimmed()),
            None => Self::read(text.untrimmed(), &(), shelf.reading).map(|(weapon, _)| weapon),
        }
    }

    fn read_whole(text: Cursor<'_>, shelf: Shelf<'_>) -> Result<Named<Self>, Refusal> {
        let (profile, name) = Self::read(text.untrimmed(), &shelf, shelf.reading)?;
        let title = match name {
            WeaponName::None => Title::default(),
            WeaponName::Label(label) => Title::labelled(Some(label)),
            WeaponName::Listed { name, changes } => {
                Title { name: Some(name), is_adjusted: !changes.is_empty(), ..Title::default() }
            }
        };
        Ok(Named { profile, title })
    }
}

impl Profile for Sheet {
    const KIND: Kind = Kind::Target;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = "armour 8 tb 8 wounds 20";
    const STAND_IN: &str = "armour 0 tb 0 xenos horde 120";

    fn read(base: Option<Self>, text: Cursor<'_>, shelf: Shelf<'_>) -> Result<Self, Refusal> {
        match base {
            Some(base) if text.is_done() => Ok(base),
            base => Self::read(base, text.untrimmed(), &shelf, shelf.reading).map(|(sheet, _)| sheet),
        }
    }

    fn read_whole(text: Cursor<'_>, shelf: Shelf<'_>) -> Result<Named<Self>, Refusal> {
        if shelf.by_name(Kind::Target, text.rest(), None).is_some()
            && Self::may_be_name_with_changes(text.rest())
        {
            return Err(text.refusal("This is a name with changes."));
        }
        let (profile, label) = Self::read(None, text.untrimmed(), &shelf, shelf.reading)?;
        Ok(Named { profile, title: Title::labelled(label) })
    }
}

impl Profile for Arc<Sheet> {
    const KIND: Kind = Sheet::KIND;
    const SYSTEM: System = Sheet::SYSTEM;
    const EXAMPLE: &str = Sheet::EXAMPLE;
    const STAND_IN: &str = Sheet::STAND_IN;

    fn read(base: Option<Self>, text: Cursor<'_>, shelf: Shelf<'_>) -> Result<Self, Refusal> {
        let base = base.map(Arc::unwrap_or_clone);
        <Sheet as Profile>::read(base, text, shelf).map(Self::from)
    }

    fn read_whole(text: Cursor<'_>, shelf: Shelf<'_>) -> Result<Named<Self>, Refusal> {
        Sheet::read_whole(text, shelf)
            .map(|Named { profile, title }| Named { profile: profile.into(), title })
    }
}
