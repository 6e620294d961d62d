//! What is spent for dice: a character's fortune points, and a creature's Aggression, Cunning and Expertise.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Colour;
use crate::text::{Choice, choice};

choice! {
    pub enum Resource {
        Fortune = "fortune" | "fortune-point" | "fortune-points",
        Aggression = "aggression",
        Cunning = "cunning",
        Expertise = "expertise",
    }
}

/// So many of each [`Resource`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Points([i32; 4]);

impl Resource {
    pub const ACE: [Self; 3] = [Self::Aggression, Self::Cunning, Self::Expertise];

    pub fn die(self) -> Colour {
        if self == Self::Expertise { Colour::Yellow } else { Colour::White }
    }
}

impl Points {
    /// Those of which there are any.
    pub fn iter(self) -> impl Iterator<Item = (Resource, i32)> {
        Resource::ALL.iter().copied().zip(self.0).filter(|&(_, count)| count > 0)
    }
}

impl Index<Resource> for Points {
    type Output = i32;

    fn index(&self, resource: Resource) -> &i32 {
        &self.0[resource as usize]
    }
}

impl IndexMut<Resource> for Points {
    fn index_mut(&mut self, resource: Resource) -> &mut i32 {
        &mut self.0[resource as usize]
    }
}
