//! An attack that is ready to roll: checked, and with its options turned into numbers.
//!
//! An [`Attack`] is a whole action. It holds an [`Attempt`] for each attack roll: one for a burst,
//! three for Lightning Attack. Making one is refused only for the attacker's own choices, never for
//! what a defender is, so a refusal cannot give a hidden one away. See [`Attack::objection`].

mod attacker;
mod attempt;
mod defender;
mod melee;
mod power;
mod shot;
mod to_hit;
mod volley;

pub use attacker::{Attacker, Bonuses, sum};
pub use attempt::{Attempt, Delivery, Matchup};
pub use defender::{Defender, ReactionPlan, Response, Taken};
pub use melee::{Manoeuvre, MeleeOrder};
pub use shot::{FireOrder, Range, Shot, USUAL_BS, reliable_jams};
pub use to_hit::{Aim, FATE_BONUS, Reason, ToHit};
pub use volley::Volley;

use super::{Arm, Bearer, Class, Defend, Location, Mode, Number, Quality, Reaction, Rules};
use crate::deathwatch::grapple::check_can_be_held;
use crate::limits;
use crate::refusal::{Refusal, refuse};

#[derive(Clone, Debug)]
pub struct Attack {
    pub attacker: Attacker,
    /// One or more, in the order in which they are rolled.
    pub attempts: Vec<Attempt>,
    /// One or more.
    pub defenders: Vec<Defender>,
    pub rules: Rules,
    /// `None` outside melee.
    pub manoeuvre: Option<Manoeuvre>,
    /// Why there is more than one attempt.
    pub repeated_by: Vec<Reason>,
}

/// Hits that have already landed.
#[derive(Clone, Copy, Debug)]
pub struct Landed {
    pub hits: i32,
    /// Rolled for each hit if `None`.
    pub location: Option<Location>,
    /// What confirms Righteous Fury.
    pub skill: i32,
}

/// The places of the defenders at which attempt `index` of `count` is aimed: several attempts are
/// dealt out in turn, and one alone deals out its hits.
fn aimed_at(index: usize, count: usize, defenders: &[Defender]) -> std::ops::Range<usize> {
    let place = index % defenders.len();
    if count == 1 { 0..defenders.len() } else { place..place + 1 }
}

impl Attack {
    /// No attack roll, Reaction, field or degrees of success.
    pub fn landed(
        attacker: &Attacker,
        arm: Arm,
        defenders: Vec<Defender>,
        rules: Rules,
        landed: Landed,
    ) -> Result<Self, Refusal> {
        let location = landed.location.or(arm.weapon.has(Quality::Flame).then_some(Location::Body));
        let delivery = Delivery::Landed { hits: landed.hits, location };
        let (is_melee, skill) = (arm.weapon.class() == Class::Melee, landed.skill);
        let facts = attacker.facts(&arm.weapon, is_melee, &rules);
        let arm = attacker.wielding(arm, facts);
        let plan =
            attempt::Plan { arm, delivery, facts, skill, is_melee, manoeuvre: None, range: Range::Normal };
        let attempts = vec![plan.against(attacker, &defenders, 0..defenders.len(), &rules)];
        Self::new(attacker, attempts, defenders, rules)
    }

    fn new(
        attacker: &Attacker,
        attempts: Vec<Attempt>,
        mut defenders: Vec<Defender>,
        rules: Rules,
    ) -> Result<Self, Refusal> {
        for Defender { fighter, reflexes, .. } in &mut defenders {
            if fighter.effects().reacts_by_attack() {
                *reflexes = fighter.effects().when(attempts[0].facts).against(&attacker.fighter).reflexes();
            }
        }
        match &attempts[..] {
            [only] if defenders.len() > 1 && !only.can_hit_several() => match &only.delivery {
                Delivery::Shot(shot) if shot.mode == Mode::Single => {
                    refuse!(
                        "One shot without Blast can hit only one target. Use mode semi or full, or aim at one."
                    )
                }
                _ => refuse!("This attack can hit only one target. Aim at one."),
            },
            [_, _, ..] if defenders.len() > attempts.len() => {
                refuse!(
                    "These {} attacks cannot reach {} targets. Aim at fewer.",
                    attempts.len(),
                    defenders.len()
                )
            }
            _ => Ok(Self {
                attacker: attacker.clone(),
                attempts,
                defenders,
                rules,
                manoeuvre: None,
                repeated_by: Vec::new(),
            }),
        }
    }

    /// The attempt with the main weapon.
    pub fn first(&self) -> &Attempt {
        &self.attempts[0]
    }

    /// For a horde in melee with several targets.
    pub fn attacks_on_each(&self) -> Option<usize> {
        let is_horde_in_melee = self.manoeuvre.is_some() && self.attacker.fighter.sheet.is_horde();
        (is_horde_in_melee && self.defenders.len() > 1).then(|| self.attempts.len() / self.defenders.len())
    }

    /// The effects on the defender at `place`, as they meet `attempt`.
    pub fn effects_of(&self, place: usize, attempt: &Attempt) -> Bearer<'_> {
        self.defenders[place].fighter.effects().when(attempt.facts).against(&self.attacker.fighter)
    }

    pub fn has_landed(&self) -> bool {
        matches!(self.first().delivery, Delivery::Landed { .. })
    }

    /// Refuses a Reaction that was asked for, by a number or with `defend`, and that `defender` cannot take.
    fn check_reaction(&self, defender: &Defender, defend: Option<Defend>) -> Result<(), Refusal> {
        let (reaction, option) = match (defender.plan, defend) {
            (ReactionPlan::Typed(reaction, _), _) => (reaction, reaction.option()),
            (_, Some(Defend::Dodge)) => (Reaction::Dodge, "defend"),
            (_, Some(Defend::Parry)) => (Reaction::Parry, "defend"),
            _ => return Ok(()),
        };
        let (first, name) = (self.first(), reaction.name());
        if first.is_irresistible {
            refuse!(option => "A horde's melee cannot be dodged or parried. Leave {option} out.");
        }
        if let Some(casting) = self.casting().filter(|casting| !casting.power.can_be_dodged()) {
            refuse!(option => "{} cannot be dodged. Leave {option} out.", casting.name);
        }
        if !first.allows(reaction) {
            refuse!(option => "Nothing parries a shot. Dodge it instead.");
        }
        if !defender.is_able(reaction, first) {
            refuse!(option => "This target cannot {name}. Leave {option} out.");
        }
        if defender.response(first, Taken::default()).is_some() {
            return Ok(());
        }
        let lacks = match reaction {
            _ if defender.reflexes.needs(reaction).is_some() => "has no Reaction to take",
            Reaction::Dodge => "has no Agility on its sheet",
            Reaction::Parry => "needs Weapon Skill and a weapon that can parry",
        };
        refuse!(option => "This target {lacks}. Leave defend out, or give the number, as in {}:40.", reaction.option())
    }

    /// What the roll would have to make do with. It is for those who may see the defenders' numbers.
    pub fn objection(&self, defend: Option<Defend>) -> Result<(), Refusal> {
        let first = self.first();
        // Of several defenders, those who can will react.
        self.defenders
            .iter()
            .map(|defender| self.check_reaction(defender, defend))
            .reduce(Result::or)
            .unwrap_or(Ok(()))?;
        if first.seizes() {
            self.defenders.iter().try_for_each(|defender| check_can_be_held(&defender.fighter))?;
        }
        let is_at_horde = self.defenders.iter().any(|defender| defender.fighter.sheet.is_horde());
        if matches!(first.delivery, Delivery::Flame) && is_at_horde && first.weapon().range.is_none() {
            refuse!("weapon" => "A flame weapon's hits on a horde depend on its range. Add it, as in: range 30");
        }
        let most = first.most_hits();
        if most > limits::HITS {
            refuse!("weapon" => "This could score {most} hits, and the limit is {}. Lower its Blast, range or rate of fire.", limits::HITS);
        }
        Ok(())
    }
}

impl Arm {
    pub fn check_shoots(&self) -> Result<(), Refusal> {
        if !self.weapon.shoots() {
            refuse!("weapon" => "{} is a melee weapon. Use dw melee, or odds melee.", self.name);
        }
        Ok(())
    }

    pub fn check_strikes(&self) -> Result<(), Refusal> {
        if !self.weapon.strikes() {
            refuse!("weapon" => "{} is a ranged weapon. Use dw shoot, or odds shoot.", self.name);
        }
        Ok(())
    }
}

impl Reaction {
    pub const ALL: [Self; 2] = [Self::Dodge, Self::Parry];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dodge => "Dodge",
            Self::Parry => "Parry",
        }
    }

    /// What the effects that give more of it add to.
    pub fn count(self) -> Number {
        match self {
            Self::Dodge => Number::Dodges,
            Self::Parry => Number::Parries,
        }
    }

    /// The option that gives the number needed.
    pub fn option(self) -> &'static str {
        match self {
            Self::Dodge => "dodge",
            Self::Parry => "parry",
        }
    }
}
