//! How the guns that someone has fired stand: their rounds, jams and heat.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Gun {
    /// The rounds gone from its clip.
    pub spent: i32,
    pub jammed: bool,
    /// How many of its owner's turns must end before it can fire on maximal again.
    pub cooling: i32,
    /// The turns spent so far on a reload that takes several. Only a fight that plays itself counts them.
    #[serde(skip)]
    pub loading: i32,
}

/// In the order of their names. There are one or two, and every turn asks, so a list is quicker than a map.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Guns(Vec<(Arc<str>, Gun)>);

type Stored = BTreeMap<String, Gun>;

impl Guns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Gun)> {
        self.0.iter().map(|(name, gun)| (&**name, *gun))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    #[inline]
    fn place(&self, name: &str) -> Option<usize> {
        // Its name is mostly the very one on its sheet.
        self.names().position(|own| std::ptr::eq(own, name) || own == name)
    }

    /// One that has not been fired is full, clear and cool.
    #[inline]
    pub fn get(&self, name: &str) -> Gun {
        self.place(name).map_or_else(Gun::default, |place| self.0[place].1)
    }

    pub(super) fn get_mut(&mut self, name: &Arc<str>) -> &mut Gun {
        let place = self.place(name).unwrap_or_else(|| {
            let place = self.0.partition_point(|(other, _)| other < name);
            self.0.insert(place, (Arc::clone(name), Gun::default()));
            place
        });
        &mut self.0[place].1
    }

    pub(super) fn reload(&mut self, name: &str) {
        self.0.retain(|(other, _)| **other != *name);
    }

    pub fn reload_all(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn are_cooling(&self) -> bool {
        self.iter().any(|(_, gun)| gun.cooling > 0)
    }

    pub(super) fn cool(&mut self) {
        self.0.iter_mut().for_each(|(_, gun)| gun.cooling = (gun.cooling - 1).max(0));
    }
}

impl From<Stored> for Guns {
    fn from(stored: Stored) -> Self {
        Self(stored.into_iter().map(|(name, gun)| (name.into(), gun)).collect())
    }
}

impl From<Guns> for Stored {
    fn from(guns: Guns) -> Self {
        guns.iter().map(|(name, gun)| (name.to_owned(), gun)).collect()
    }
}

#[test]
fn the_order_in_which_guns_were_fired_makes_no_difference() {
    let fired = |names: [&str; 3]| {
        let mut guns = Guns::default();
        for name in names {
            guns.get_mut(&name.into()).spent += 1;
        }
        guns
    };
    let guns = fired(["Lasgun", "Boltgun", "Lasgun"]);
    assert_eq!(guns, fired(["Boltgun", "Lasgun", "Lasgun"]));
    assert_eq!([guns.get("Lasgun").spent, guns.get("Flamer").spent], [2, 0]);
    assert_eq!(serde_json::from_value::<Guns>(serde_json::json!(guns)).unwrap(), guns);
}
