//! What the odds of a check hold, and their simulation.

use super::menu::Menu;
use super::roll::Roller;
use super::{Check, Harms, Outcome, recharge};
use crate::dice::Trials;
use crate::odds::{AttacksToDown, Dist, DownTally};
use crate::refusal::Refusal;

#[derive(Default)]
pub struct CheckOdds {
    pub success: f64,
    pub delay: f64,
    pub exertion: f64,
    pub net_successes: Dist,
    pub net_boons: Dist,
    /// A miss counts as 0.
    pub damage: Dist,
    /// In units of one over the cards in the severity deck.
    pub adjusted: Dist,
    pub criticals: Dist,
    /// See [`Check::reported_fatigue`].
    pub fatigue: Dist,
    pub stress: Dist,
    pub attacker_wound: f64,
    pub ignore_armour: f64,
    pub comet_line: f64,
    /// The net change to each [`Counter`](super::Counter).
    pub gained: [Dist; 2],
    pub healing: Dist,
    /// The chance of any chaos star.
    pub star: f64,
    pub wounds: Dist,
    pub attacks: Option<AttacksToDown>,
}

impl CheckOdds {
    /// Counts what the exact odds and the simulation both read straight off a spend.
    #[inline]
    pub(super) fn count(&mut self, menu: &Menu<'_>, effects: &Outcome, chance: f64) {
        self.success += chance * f64::from(effects.success);
        self.damage.add(effects.damage, chance);
        self.adjusted.add(menu.adjusted_damage(effects), chance);
        self.criticals.add(effects.criticals, chance);
        self.attacker_wound += chance * f64::from(effects.suffered.wounds > 0);
        self.ignore_armour += chance * f64::from(effects.ignores_armour);
        self.comet_line += chance * f64::from(effects.comet_line);
        self.gained.iter_mut().zip(effects.gained).for_each(|(all, gained)| all.add(gained, chance));
        self.healing.add(effects.healing, chance);
    }

    pub(super) fn count_strain(&mut self, check: &Check, suffered: Harms, chance: f64) {
        self.fatigue.add(check.reported_fatigue(suffered), chance);
        self.stress.add(suffered.stress, chance);
    }
}

impl Check {
    /// Fatigue and stress together. On a mental check, the reported fatigue holds the stress already.
    pub(super) fn mean_strain(&self, odds: &CheckOdds) -> f64 {
        odds.fatigue.mean() + if self.mental { 0.0 } else { odds.stress.mean() }
    }

    /// The tokens on the card now, and the wounds that would down a target that still stands.
    pub(super) fn downing(&self) -> Option<(i32, i32)> {
        let play = self.play.as_ref().filter(|play| play.can_wound())?;
        Some((play.tokens, play.target?.wounds_to_down().filter(|&needed| needed > 0)?))
    }

    pub fn simulate(&self, trials: &mut Trials<'_>) -> Result<CheckOdds, Refusal> {
        let (mut roller, mut stand_in) = (Roller::new(self), self.stand_in().map(Roller::new));
        let mut tally = self.downing().map(|(_, needed)| DownTally::new(needed));
        let first_tokens = self.downing().map_or(0, |(tokens, _)| tokens);
        let (menu, mut odds, share, mut tokens) =
            (Menu::new(self), CheckOdds::default(), trials.share(), first_tokens);
        trials.run(|dice| {
            let roll = roller.trial(dice)?;
            odds.count(&menu, &roll.spend.effects, share);
            odds.count_strain(self, roll.suffered, share);
            odds.net_successes.add(roll.net.successes, share);
            odds.net_boons.add(roll.net.boons, share);
            odds.star += share * f64::from(roll.symbols.stars > 0);
            odds.delay += share * f64::from(roll.symbols.delays > 0);
            odds.exertion += share * f64::from(roll.symbols.exertions > 0);
            odds.wounds.add(roll.wounds.unwrap_or(0), share);

            // The roll also serves as the next turn against one target after another, if the card is ready.
            let Some(tally) = &mut tally else { return Ok(()) };
            let (wounds, gained) = match &mut stand_in {
                _ if tokens == 0 => (roll.wounds, roll.spend.effects.tokens),
                Some(stand_in) => (stand_in.trial(dice)?.wounds, 0),
                None => (None, 0),
            };
            let is_down = tally.attack(wounds.unwrap_or(0));
            tokens = if is_down {
                first_tokens
            } else {
                recharge::fullest_after_turn(tokens + gained, self.tokens_off)
            };
            Ok(())
        })?;
        Ok(CheckOdds { attacks: tally.and_then(|tally| tally.attacks_to_down()), ..odds })
    }
}
