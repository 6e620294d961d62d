//! Where hits land.

use crate::text::choice;

choice! {
    pub enum Location {
        Head = "head",
        RightArm = "right-arm",
        LeftArm = "left-arm",
        Body = "body" | "torso",
        RightLeg = "right-leg",
        LeftLeg = "left-leg",
    }
}

impl Location {
    pub fn from_d100(roll: i32) -> Self {
        match roll {
            ..=10 => Self::Head,
            11..=20 => Self::RightArm,
            21..=30 => Self::LeftArm,
            31..=70 => Self::Body,
            71..=85 => Self::RightLeg,
            86.. => Self::LeftLeg,
        }
    }

    /// An attack roll with its digits swapped, which is the roll for its location.
    pub fn swapped(roll: i32) -> i32 {
        if roll == 100 { 100 } else { roll % 10 * 10 + roll / 10 }
    }

    /// Where hit number `index` (from 0) of a burst lands, when the first landed here.
    pub fn followed(self, index: i32) -> Self {
        use Location::{Body, Head, LeftArm, LeftLeg, RightArm, RightLeg};
        let arm = if matches!(self, LeftArm | LeftLeg) { LeftArm } else { RightArm };
        let walk = match self {
            Head => [Head, Head, arm, Body, arm, Body],
            RightArm | LeftArm => [arm, arm, Body, Head, Body, arm],
            Body => [Body, Body, arm, Head, arm, Body],
            RightLeg | LeftLeg => [self, self, Body, arm, Head, Body],
        };
        walk[index.min(5) as usize]
    }

    pub fn is_behind_cover(self) -> bool {
        matches!(self, Self::Body | Self::RightLeg | Self::LeftLeg)
    }
}
