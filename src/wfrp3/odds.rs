//! What the odds of a check hold, and their simulation.

use super::menu::Menu;
use super::spend::Spender;
use super::{Check, Effects};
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
    pub fatigue: Dist,
    pub attacker_wound: f64,
    pub ignore_armour: f64,
    pub comet_line: f64,
    pub wounds: Dist,
    pub attacks: Option<AttacksToDown>,
}

impl CheckOdds {
    /// Counts what the exact odds and the simulation both read straight off a spend.
    pub(super) fn count(&mut self, menu: &Menu<'_>, effects: &Effects, chance: f64) {
        self.success += chance * f64::from(effects.success);
        self.damage.add(effects.damage, chance);
        self.adjusted.add(menu.adjusted_damage(effects), chance);
        self.criticals.add(effects.criticals, chance);
        self.attacker_wound += chance * f64::from(effects.attacker_wounds > 0);
        self.ignore_armour += chance * f64::from(effects.ignores_armour);
        self.comet_line += chance * f64::from(effects.comet_line);
    }
}

impl Check {
    pub fn simulate(&self, trials: &mut Trials<'_>) -> Result<CheckOdds, Refusal> {
        let (mut card, mut fallback) = (Spender::new(self.menu()), Spender::new(self.fallback_menu()));
        let mut fights = self.target().and_then(super::Target::wounds_to_down).map(DownTally::new);
        let (mut odds, share, mut turns_off) = (CheckOdds::default(), trials.share(), 0);
        trials.run(|dice| {
            let symbols = self.throw(dice, |_, _| ())?;
            let net = card.menu.settle(symbols.net());
            let effects = card.best(net).effects;
            let mut wounds = self.wounds(&effects, dice, |_| ())?;
            odds.count(&card.menu, &effects, share);
            odds.net_successes.add(net.successes, share);
            odds.net_boons.add(net.boons, share);
            odds.delay += share * f64::from(symbols.delays > 0);
            odds.exertion += share * f64::from(symbols.exertions > 0);
            odds.fatigue.add(effects.fatigue + self.rules.exertion.fatigue(symbols.exertions), share);
            odds.wounds.add(wounds, share);

            // The same dice also serve as the next turn of a running fight.
            let Some(fights) = &mut fights else { return Ok(()) };
            if turns_off > 0 {
                turns_off -= 1;
                let net = fallback.menu.settle(symbols.net());
                wounds = self.wounds(&fallback.best(net).effects, dice, |_| ())?;
            } else if effects.success {
                turns_off = self.turns_off();
            }
            if fights.attack(wounds) {
                turns_off = 0;
            }
            Ok(())
        })?;
        Ok(CheckOdds { attacks: fights.and_then(|fights| fights.attacks_to_down()), ..odds })
    }
}
