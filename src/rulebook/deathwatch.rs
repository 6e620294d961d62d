//! What Deathwatch keeps in the library.

use std::sync::Arc;

use super::effects::HasEffects;
use super::{Entry, Identity, Kind, Library, Marks, Named, Profile, System};
use crate::deathwatch::{Ability, Armoury, Deathwatch, Power, Sheet, Weapon, WeaponName};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Cursor, clip, nearest};

/// Whether `text` has what no WFRP3 profile has, whatever name it starts with.
pub(super) fn claims(kind: Kind, text: &str) -> bool {
    match kind {
        Kind::Weapon => Weapon::has_damage_dice(text),
        Kind::Sheet => Sheet::is_stat_block(text) || Marks::of(text).game() == Some(System::Deathwatch),
        Kind::Armour | Kind::Card | Kind::Effect => false,
        Kind::Power | Kind::Ability => true,
    }
}

impl Armoury for Library<'_> {
    fn named<'t>(&self, text: &'t str) -> Option<(String, Weapon, &'t str)> {
        let (entry, rest) = self.by_name(Kind::Weapon, text, Some(System::Deathwatch))?;
        Some((entry.name.clone(), self.read(entry).ok()?, rest.untrimmed()))
    }

    fn names(&self) -> Vec<&str> {
        let weapons = self.entries(Kind::Weapon).filter(|&entry| entry.is_of(System::Deathwatch));
        weapons.flat_map(Entry::names).collect()
    }

    fn power(&self, name: &str) -> Option<Arc<Power>> {
        let (entry, _) = self.by_name(Kind::Power, name, None).filter(|(_, rest)| rest.is_done())?;
        self.read(entry).ok()
    }

    fn power_names(&self) -> Vec<&str> {
        self.entries(Kind::Power).flat_map(Entry::names).collect()
    }
}

/// `base`, if no changes follow its name.
fn unchanged<T: Profile>(base: T, changes: &Cursor<'_>) -> Result<T, Refusal> {
    let refusal = || {
        changes
            .refusal(format!("A named {} takes no changes. Type all of it; lookup shows its text.", T::KIND))
    };
    if changes.is_done() { Ok(base) } else { Err(refusal()) }
}

impl Profile for Arc<Power> {
    const KIND: Kind = Kind::Power;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = Power::EXAMPLE;

    fn read(base: Option<Self>, text: Cursor<'_>, library: Library<'_>) -> Result<Self, Refusal> {
        match base {
            Some(base) => unchanged(base, &text),
            // Only a built-in weapon is its base, so that removing homebrew never breaks it.
            None => Power::read(text.untrimmed(), &library.for_stored(Kind::Weapon)).map(Self::new),
        }
    }

    fn called(self, name: &str) -> Self {
        Arc::unwrap_or_clone(self).called(name).into()
    }
}

impl Profile for Ability {
    const KIND: Kind = Kind::Ability;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = Self::EXAMPLE;

    fn read(base: Option<Self>, text: Cursor<'_>, _: Library<'_>) -> Result<Self, Refusal> {
        base.map_or_else(|| Self::read(text.untrimmed()), |base| unchanged(base, &text))
    }

    fn called(self, name: &str) -> Self {
        Self::called(self, name)
    }
}

impl HasEffects for Deathwatch {
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = "+10 hit when charge; +2 damage when melee";
}

impl Profile for Weapon {
    const KIND: Kind = Kind::Weapon;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = "2d10+5 pen 5 rof S/2/4 bolt tearing";
    const FINDS_NAMES: bool = true;

    fn read(base: Option<Self>, text: Cursor<'_>, library: Library<'_>) -> Result<Self, Refusal> {
        match base {
            Some(base) if text.is_done() => Ok(base),
            Some(base) => base.changed(text.untrimmed()),
            None => Self::read(text.untrimmed(), &(), library.reading).map(|(weapon, _)| weapon),
        }
    }

    fn read_whole(text: Cursor<'_>, library: Library<'_>) -> Result<Named<Self>, Refusal> {
        let (profile, name) = Self::read(text.untrimmed(), &library, library.reading)?;
        let identity = match name {
            WeaponName::None => Identity::default(),
            WeaponName::Label(label) => Identity::labelled(Some(label)),
            WeaponName::Listed { name, changes } => {
                Identity { name: Some(name), is_adjusted: !changes.is_empty(), ..Identity::default() }
            }
        };
        Ok(Named { profile, identity })
    }
}

impl Profile for Sheet {
    const KIND: Kind = Kind::Sheet;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = "armour 8 tb 8 wounds 20";
    const STAND_IN: &str = "armour 0 tb 0 xenos horde 120";

    fn read(base: Option<Self>, text: Cursor<'_>, library: Library<'_>) -> Result<Self, Refusal> {
        match base {
            Some(base) if text.is_done() => Ok(base),
            base => {
                Self::read(base.as_ref(), text.untrimmed(), &library, library.reading).map(|(sheet, _)| sheet)
            }
        }
    }

    fn read_whole(text: Cursor<'_>, library: Library<'_>) -> Result<Named<Self>, Refusal> {
        if library.by_name(Kind::Sheet, text.rest(), None).is_some()
            && Self::may_be_name_with_changes(text.rest())
        {
            return Err(text.refusal("This is a name with changes."));
        }
        let (profile, label) = Self::read(None, text.untrimmed(), &library, library.reading)?;
        Ok(Named { profile, identity: Identity::labelled(label) })
    }

    fn read_titled(text: &str, library: Library<'_>) -> Option<Result<Named<Self>, Refusal>> {
        let titled = Self::titled(text, &library)?;
        let names = || library.entries(Kind::Sheet).flat_map(Entry::names);
        // A few values after a name are more likely changes to a creature, so anything like its name is a slip.
        let is_slip = names().any(|name| titled.misspells(name))
            || (!titled.is_whole
                && (library.starts_with_name(Kind::Sheet, text) || nearest(titled.name, names()).is_some()));
        (!is_slip).then(|| {
            let (mut profile, _) = Self::read(None, titled.values, &library, library.reading)?;
            profile.infer_xenos_from(titled.name);
            let name = titled.name.split('(').next().map(|name| clip(name.trim(), limits::NAME_CHARS));
            Ok(Named { profile, identity: Identity::labelled(name) })
        })
    }

    fn for_player(mut self) -> Self {
        self.add_strength_where_missing();
        self
    }
}

impl Profile for Arc<Sheet> {
    const KIND: Kind = Sheet::KIND;
    const SYSTEM: System = Sheet::SYSTEM;
    const EXAMPLE: &str = Sheet::EXAMPLE;
    const STAND_IN: &str = Sheet::STAND_IN;

    fn read(base: Option<Self>, text: Cursor<'_>, library: Library<'_>) -> Result<Self, Refusal> {
        let base = base.map(Arc::unwrap_or_clone);
        <Sheet as Profile>::read(base, text, library).map(Self::from)
    }

    fn read_whole(text: Cursor<'_>, library: Library<'_>) -> Result<Named<Self>, Refusal> {
        Sheet::read_whole(text, library).map(shared)
    }

    fn read_titled(text: &str, library: Library<'_>) -> Option<Result<Named<Self>, Refusal>> {
        Sheet::read_titled(text, library).map(|read| read.map(shared))
    }

    fn for_player(self) -> Self {
        Arc::unwrap_or_clone(self).for_player().into()
    }
}

fn shared(Named { profile, identity }: Named<Sheet>) -> Named<Arc<Sheet>> {
    Named { profile: profile.into(), identity }
}
