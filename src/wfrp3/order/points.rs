//! The points that buy a check's extra dice.

use super::Order;
use crate::refusal::{Refusal, refuse};
use crate::wfrp3::Resource;

impl Order<'_> {
    /// What extra dice are bought with, and how much of it the actor has. They are free to a sheet that keeps none.
    pub(in crate::wfrp3) fn funds(&self) -> impl Iterator<Item = (Resource, i32)> {
        self.actor.filter(|_| self.pays_for_extra).into_iter().flat_map(|actor| {
            let has = actor.state.points;
            let keeps = |resource| actor.sheet.points[resource] + has[resource] > 0;
            let used: &[Resource] = match (Resource::ACE.into_iter().any(keeps), self.is_mental()) {
                (true, false) => &[Resource::Aggression, Resource::Expertise],
                (true, true) => &[Resource::Cunning, Resource::Expertise],
                _ if keeps(Resource::Fortune) => &[Resource::Fortune],
                _ => &[],
            };
            used.iter().map(move |&resource| (resource, has[resource]))
        })
    }

    pub(super) fn price(&self, resource: Resource) -> i32 {
        self.extra.count(resource.die())
    }

    /// What the extra dice cost.
    pub(super) fn points(&self) -> impl Iterator<Item = (Resource, i32)> {
        self.funds().map(|(resource, _)| (resource, self.price(resource))).filter(|&(_, price)| price > 0)
    }

    pub(super) fn refuse_too_many_points(&self) -> Result<(), Refusal> {
        if self.points().any(|(resource, price)| resource == Resource::Expertise && price > 1) {
            refuse!("extra" => "A creature adds one expertise die to a check at most. A free die goes in the training option.");
        }
        if let Some((resource, has)) =
            self.funds().find(|&(resource, has)| self.price(resource) > has && !self.is_between_fights)
        {
            let free = if resource == Resource::Expertise { "training" } else { "fortune" };
            refuse!("extra" => "A {} die costs 1 {resource}, and there is too little: {has} before this roll. A free die goes in the {free} option, and fight set puts the points right.", resource.die());
        }
        Ok(())
    }
}
