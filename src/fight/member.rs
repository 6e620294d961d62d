//! What every turn asks of each combatant, kept beside the position so that it is worked out only when it changes.

use std::sync::Arc;

use super::{Combatant, Fighter, Game, Health, Id, Team};

#[derive(Clone, Debug)]
pub(super) struct Member<G: Game> {
    pub id: Id,
    pub team: Team,
    pub sheet: Arc<G::Sheet>,
    pub health: Health,
    /// What its effects have added to its initiative.
    pub initiative_added: i32,
}

impl<G: Game> Member<G> {
    pub fn new(sheet: Arc<G::Sheet>, combatant: &Combatant<G::State>) -> Self {
        let (id, team) = (combatant.seat.id, combatant.seat.team);
        let mut member = Self { id, team, sheet, health: Health::Unhurt, initiative_added: 0 };
        member.keep_up(combatant);
        member
    }

    pub fn is_standing(&self) -> bool {
        self.health != Health::Down
    }

    pub fn fighter<'a>(&'a self, Combatant { seat, state }: &'a Combatant<G::State>) -> Fighter<'a, G> {
        Fighter { sheet: &self.sheet, state, is_character: seat.player.is_some() }
    }

    pub fn is_up_with(&self, combatant: &Combatant<G::State>) -> bool {
        let fighter = self.fighter(combatant);
        (self.health, self.initiative_added) == (G::health(fighter), G::initiative_added(fighter))
    }

    /// After its state has changed. Returns by how much that moves its initiative.
    #[inline]
    pub fn keep_up(&mut self, combatant: &Combatant<G::State>) -> i32 {
        let fighter = self.fighter(combatant);
        let (health, added) = (G::health(fighter), G::initiative_added(fighter));
        self.health = health;
        added - std::mem::replace(&mut self.initiative_added, added)
    }
}
