//! Where hits land.

use crate::text::{Choice, choice};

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
        /// The highest roll that lands on each.
        const HIGHEST: [i32; 6] = [10, 20, 30, 70, 85, 100];
        // Counted, since no processor can guess a die.
        Self::ALL[HIGHEST[..5].iter().filter(|&&highest| roll > highest).count()]
    }

    /// An attack roll with its digits swapped, which is the roll for its location.
    pub fn swapped(roll: i32) -> i32 {
        if roll == 100 { 100 } else { roll % 10 * 10 + roll / 10 }
    }

    /// Where hit number `index` (from 0) of a burst lands, when the first landed here.
    pub fn followed(self, index: i32) -> Self {
        use Location::{Body, Head, LeftArm, LeftLeg, RightArm, RightLeg};
        /// By the first hit's location.
        const WALKS: [[Location; 6]; 6] = [
            [Head, Head, RightArm, Body, RightArm, Body],
            [RightArm, RightArm, Body, Head, Body, RightArm],
            [LeftArm, LeftArm, Body, Head, Body, LeftArm],
            [Body, Body, RightArm, Head, RightArm, Body],
            [RightLeg, RightLeg, Body, RightArm, Head, Body],
            [LeftLeg, LeftLeg, Body, LeftArm, Head, Body],
        ];
        WALKS[self as usize][index.min(5) as usize]
    }

    pub fn is_behind_cover(self) -> bool {
        matches!(self, Self::Body | Self::RightLeg | Self::LeftLeg)
    }
}
