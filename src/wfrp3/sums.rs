//! Effects summed into plain numbers, which are all that the roller and the exact odds know of them.

use std::ops::Index;
use std::sync::Arc;

use super::effect::{Ban, Change, CheckKind, Fact, Stat, Trigger};
use super::{Ability, Colour, Counter, Effect, Fighter, Frailty, Harms, Pool, Symbols, Wfrp3};
use crate::effect::{Clause, Requirement, Situation, counted};
use crate::limits;
use crate::text::{Choice, is_same_name};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sums {
    dice: [i32; Colour::ALL.len()],
    numbers: [i32; Stat::ALL.len()],
    bans: [bool; Ban::ALL.len()],
}

/// What is true of a check, as far as a clause can ask. By default, nothing is.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub ability: Option<Ability>,
    pub is_mental: Option<bool>,
    /// Of an attack.
    pub is_ranged: Option<bool>,
    pub magic: Option<Counter>,
}

/// One clause that counts in a check.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    pub name: Arc<str>,
    pub change: Change,
    pub is_targets: bool,
    /// That it counts tells something of the other side.
    pub is_against: bool,
}

/// All that effects do to one check.
#[derive(Clone, Debug, Default)]
pub struct Gathered {
    pub own: Sums,
    /// The target's, and of the actor's, those that would tell of a hidden target.
    pub opponents: Sums,
    pub modifiers: Vec<Modifier>,
    /// At a hidden target, the actor's clauses that count only against something, whether or not they do.
    pub unsure: Vec<(Arc<str>, String)>,
}

struct Seen<'a> {
    facts: Facts,
    is_incoming: bool,
    other: Option<Fighter<'a>>,
}

impl Situation<Wfrp3> for Seen<'_> {
    fn is_incoming(&self) -> bool {
        self.is_incoming
    }

    fn holds(&self, fact: Fact) -> bool {
        let Facts { ability, is_mental, is_ranged, magic } = self.facts;
        match fact {
            Fact::Kind(CheckKind::Melee) => is_ranged == Some(false),
            Fact::Kind(CheckKind::Ranged) => is_ranged == Some(true),
            Fact::Kind(CheckKind::Attack) => is_ranged.is_some(),
            Fact::Kind(CheckKind::Physical) => is_mental == Some(false),
            Fact::Kind(CheckKind::Mental) => is_mental == Some(true),
            Fact::Kind(CheckKind::Spell) => magic == Some(Counter::Power),
            Fact::Kind(CheckKind::Blessing) => magic == Some(Counter::Favour),
            Fact::Tests(Ability::Bare(which)) => ability.map(Ability::characteristic) == Some(which),
            Fact::Tests(skill) => ability == Some(skill),
        }
    }

    fn other_side_has(&self, name: &str) -> bool {
        self.other.is_some_and(|other| {
            other.held_effects().any(|effect| effect.is_called(name))
                || other.sheet.notes.iter().any(|note| is_same_name(note, name))
        })
    }
}

fn is_against(clause: &Clause<Wfrp3>) -> bool {
    clause.when.iter().any(|(requirement, _)| matches!(requirement, Requirement::Against(_)))
}

impl<'a> Fighter<'a> {
    /// Those in play, and then the sheet's.
    pub(super) fn held_effects(self) -> impl Iterator<Item = &'a Arc<Effect>> {
        let own = self.sheet.effects.iter().map(|item| &item.profile);
        self.state.effects.iter().map(|active| &active.effect).chain(own)
    }

    pub(super) fn changes_each_turn(self) -> bool {
        let is_each_turn = |trigger: &Trigger| matches!(trigger, Trigger::EachTurn(_));
        self.held_effects().any(|effect| effect.triggers.iter().any(is_each_turn))
    }

    fn clauses(self) -> impl Iterator<Item = (&'a Arc<str>, &'a Clause<Wfrp3>)> {
        let effects = counted(self.held_effects()).into_iter();
        effects.flat_map(|effect| effect.clauses.iter().map(move |clause| (&effect.name, clause)))
    }

    /// What its effects come to when no check is being made.
    pub(super) fn sums(self) -> Sums {
        let (idle, mut sums) =
            (Seen { facts: Facts::default(), is_incoming: false, other: None }, Sums::default());
        for clause in self.held_clauses_of_bearer().filter(|clause| clause.applies(&idle)) {
            sums.add(clause.change);
        }
        sums
    }

    /// Every turn asks, and few effects have any, so names are compared only if one has.
    fn held_clauses_of_bearer(self) -> impl Iterator<Item = &'a Clause<Wfrp3>> {
        let is_of_bearer = |clause: &&Clause<Wfrp3>| clause.change.is_of_bearer();
        let has_any = self.held_effects().any(|effect| effect.clauses.iter().any(|each| is_of_bearer(&each)));
        has_any.then(|| self.clauses()).into_iter().flatten().map(|(_, clause)| clause).filter(is_of_bearer)
    }
}

impl Gathered {
    pub fn new(
        facts: Facts,
        actor: Option<Fighter<'_>>,
        target: Option<Fighter<'_>>,
        is_hidden: bool,
    ) -> Self {
        let mut all = Self::default();
        let outgoing = Seen { facts, is_incoming: false, other: target };
        for (name, clause) in actor.into_iter().flat_map(Fighter::clauses) {
            let is_secret = is_hidden && is_against(clause) && !clause.change.is_of_bearer();
            if is_secret && could_apply(clause, &outgoing) {
                all.unsure.push((name.clone(), clause.to_string()));
            }
            if clause.applies(&outgoing) {
                if is_secret { &mut all.opponents } else { &mut all.own }.add(clause.change);
                all.name(name, clause, false);
            }
        }
        for (name, clause) in target.into_iter().flat_map(Fighter::clauses) {
            // How the target fares counts whatever is done to it, and the rest only in an attack.
            let is_of_bearer = clause.change.is_of_bearer();
            let seen = Seen { facts, is_incoming: clause.is_incoming || !is_of_bearer, other: actor };
            if (is_of_bearer || facts.is_ranged.is_some()) && clause.applies(&seen) {
                all.opponents.add(clause.change);
                all.name(name, clause, true);
            }
        }
        all
    }

    fn name(&mut self, name: &Arc<str>, clause: &Clause<Wfrp3>, is_targets: bool) {
        let (name, change) = (name.clone(), clause.change);
        self.modifiers.push(Modifier { name, change, is_targets, is_against: is_against(clause) });
    }

    /// Those that count as if they had been rolled.
    pub fn symbols(&self) -> Symbols {
        let total = |stat| self.own[stat] + self.opponents[stat];
        Symbols { challenges: total(Stat::Challenges), banes: total(Stat::Banes), ..Symbols::default() }
    }
}

/// Whether all of it holds but what it asks of the other side.
fn could_apply(clause: &Clause<Wfrp3>, seen: &Seen<'_>) -> bool {
    let mut rest = clause.clone();
    rest.when.retain(|(requirement, _)| matches!(requirement, Requirement::Fact(_)));
    rest.applies(seen)
}

impl Index<Stat> for Sums {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        &self.numbers[stat as usize]
    }
}

impl Sums {
    fn add(&mut self, change: Change) {
        match change {
            Change::Dice(colour, count) => self.dice[colour as usize] += count,
            Change::Number(stat, amount) => self.numbers[stat as usize] += amount,
            Change::No(ban) => self.bans[ban as usize] = true,
        }
    }

    /// With the dice of `other` too. Its steps of stance can no longer turn the card over, so they are dice.
    pub fn with_dice_of(mut self, other: &Self) -> Self {
        self.dice.iter_mut().zip(other.dice).for_each(|(own, more)| *own += more);
        self.bans.iter_mut().zip(other.bans).for_each(|(own, more)| *own |= more);
        self.numbers[Stat::StanceDice as usize] += other[Stat::StanceDice] + other[Stat::Stance];
        self
    }

    /// `pool` with stance dice turned back to blue, and dice added and taken away.
    pub fn applied_to(&self, mut pool: Pool) -> Pool {
        for (colour, ban) in [(Colour::Green, Ban::Green), (Colour::Red, Ban::Red)] {
            let had = pool.count(colour);
            let turned = if self.bans[ban as usize] { had } else { had.min(-self[Stat::StanceDice]) };
            pool = pool.with(colour, -turned).with(Colour::Blue, turned);
        }
        // A hidden target's dice are never refused, so they are held to what can be rolled.
        let each = Colour::ALL.iter().zip(self.dice);
        each.fold(pool, |pool, (&colour, more)| {
            pool.with(colour, more.clamp(-pool.count(colour), limits::POOL_DICE + 1))
        })
    }

    pub fn frailty(&self) -> Frailty {
        let harms = |fatigue, stress| Harms { fatigue: self[fatigue], stress: self[stress], wounds: 0 };
        Frailty {
            more: harms(Stat::FatigueTaken, Stat::StressTaken),
            when_wounded: harms(Stat::FatigueWhenWounded, Stat::StressWhenWounded),
            keeps_stress: self.bans[Ban::StressRecovery as usize],
        }
    }
}
