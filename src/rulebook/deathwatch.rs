//! What Deathwatch keeps on the shelf.

use super::{Kind, Profile, Shelf, System};
use crate::deathwatch::{Target, Weapon};
use crate::refusal::Refusal;
use crate::text::Cursor;

impl Profile for Weapon {
    const KIND: Kind = Kind::Weapon;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = "2d10+5 pen 5 rof S/2/4 bolt tearing";

    fn read(base: Option<Self>, text: Cursor<'_>, _: Shelf<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}

impl Profile for Target {
    const KIND: Kind = Kind::Target;
    const SYSTEM: System = System::Deathwatch;
    const EXAMPLE: &str = "armour 8 tb 8 wounds 20";
    const STAND_IN: &str = "armour 0 tb 0 xenos horde 120";

    fn read(base: Option<Self>, text: Cursor<'_>, _: Shelf<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}
