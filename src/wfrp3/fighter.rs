//! What someone can do, and what it costs them, given their sheet and how they stand.

use super::effect::Stat;
use super::{
    Ability, Characteristic, Defence, DefenceKind, DefencePlan, Event, Harm, Harms, Pool, Stance, Wfrp3,
};
use crate::fight;
use crate::text::Choice;

pub type Fighter<'a> = fight::Fighter<'a, Wfrp3>;

/// Why a combatant takes no more turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Out {
    Down,
    Unconscious,
    Dead,
}

impl Fighter<'_> {
    pub fn tracks_strain(self) -> bool {
        self.is_character || self.sheet.is_nemesis
    }

    /// The black dice on checks of a characteristic, for fatigue or stress above it.
    pub fn overstrain(self, characteristic: Characteristic, value: i32) -> i32 {
        (self.state.harm(Harm::strain(characteristic.is_mental())) - value).max(0)
    }

    pub fn out(self) -> Option<Out> {
        let Self { sheet, state, .. } = self;
        let (toughness, willpower) =
            (sheet.or_average(Characteristic::Toughness), sheet.or_average(Characteristic::Willpower));
        if self.target().is_downed_by(0) == Some(true) {
            return Some(if self.target().is_killed_by(0) { Out::Dead } else { Out::Down });
        }
        (state.fatigue > 2 * toughness || state.stress > 2 * willpower).then_some(Out::Unconscious)
    }

    /// The wounds that would knock out a character who stands, which turns one more wound critical.
    pub(super) fn wounds_to_knock_out(self) -> Option<i32> {
        self.target().wounds_to_down().filter(|&needed| self.is_character && needed > 0)
    }

    /// The defences that it uses unasked. `None` leaves the choice open.
    pub fn settled_defences(self) -> Option<Vec<Defence>> {
        match &self.state.defend {
            Some(DefencePlan::Ask) => None,
            Some(DefencePlan::With(defences)) => Some(defences.clone()),
            None => self.sheet.defend.clone(),
        }
    }

    pub fn can_use(self, defence: Defence, is_ranged: bool) -> bool {
        defence.kind.stops(is_ranged)
            && self.state.tokens_on(defence.kind.card()) == 0
            && self.out().is_none()
    }

    /// The defences that it could use now: those among its cards, or if it lists none, the basic ones
    /// that it has the means for.
    pub fn ready_defences(self, is_ranged: bool) -> Vec<Defence> {
        let basic = DefenceKind::ALL.iter().filter(|&&kind| self.sheet.has_means_to(kind));
        let basic = basic.map(|&kind| Defence { kind, is_improved: false });
        let mut defences =
            if self.sheet.defences.is_empty() { basic.collect() } else { self.sheet.defences.clone() };
        defences.retain(|&defence| self.can_use(defence, is_ranged));
        defences
    }

    /// The dice that its active defence adds to an attack.
    pub fn dice_for(self, defence: Defence) -> Pool {
        defence.dice(self.sheet.training(Ability::Skill(defence.kind.skill())) > 0)
    }

    /// Moving the stance in its own turn: one step is free, and each further one is 1 stress.
    pub(super) fn moving_to(self, stance: Stance) -> Vec<Event> {
        let steps = self.state.stance.steps_to(stance);
        if steps == 0 || !self.is_character {
            return Vec::new();
        }
        let stress = Harms::of(Harm::Stress, steps - i32::from(self.state.steps == 0));
        [Event::StanceMoved(stance)].into_iter().chain(self.suffering(stress).events()).collect()
    }

    /// Those that it has left this turn. It starts with one.
    pub fn free_manoeuvres(self) -> i32 {
        ((1 + self.sums()[Stat::Manoeuvres]).max(0) - self.state.turn.manoeuvres).max(0)
    }

    /// What each further one costs it.
    pub fn manoeuvre_cost(self) -> Harms {
        self.suffering(Harms::of(Harm::Fatigue, 1))
    }

    /// An extra one comes after all that are free, whether or not those were recorded.
    pub(super) fn manoeuvre(self, is_extra: bool) -> Vec<Event> {
        match self.free_manoeuvres() {
            1.. if !is_extra => vec![Event::Manoeuvred(1)],
            free => [Event::Manoeuvred(free + 1)].into_iter().chain(self.manoeuvre_cost().events()).collect(),
        }
    }
}
