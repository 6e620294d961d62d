//! The live roller, which simulation also runs, and the events that a roll yields.

use super::card::{Effect, Line};
use super::dice::Net;
use super::menu::Menu;
use super::search::Spender;
use super::{Check, Colour, Event, Harm, Harms, Play, Provider, Spend, Symbols};
use crate::dice::{Dice, Purpose};
use crate::fight::Who;
use crate::refusal::{Refusal, refuse};

#[derive(Clone, Debug, Default)]
pub struct Roll {
    pub faces: Vec<(Colour, i32)>,
    pub symbols: Symbols,
    /// After spare chaos stars are settled, and before comets are spent.
    pub net: Net,
    pub spend: Spend,
    /// Those that add wounds come first. With no target, the GM draws them.
    pub severities: Vec<i32>,
    /// From lines and exertion together.
    pub suffered: Harms,
    /// All that the target takes.
    pub wounds: Option<i32>,
    /// Each character that it knocks out, with the severity of the critical that this adds.
    pub knockouts: Vec<(Who, i32)>,
    /// The player chose the spend.
    pub is_chosen: bool,
}

/// Rolls one check, any number of times.
pub(super) struct Roller<'a> {
    spender: Spender<'a>,
    /// The latest roll, whose lists the next one reuses.
    roll: Roll,
}

impl<'a> Roller<'a> {
    pub fn new(check: &'a Check) -> Self {
        Self::of(Menu::new(check))
    }

    pub fn of(menu: Menu<'a>) -> Self {
        Self { spender: Spender::new(menu), roll: Roll::default() }
    }

    pub fn check(&self) -> &Check {
        &self.spender.menu.check
    }

    /// The [baskets](Menu::baskets) that it holds.
    pub fn size(&self) -> usize {
        self.spender.menu.baskets()
    }

    /// Makes the best spend of a new roll, and returns what it does.
    pub fn act(&mut self, dice: &mut impl Dice) -> Result<Vec<(Who, Event)>, Refusal> {
        self.trial(dice)?;
        Ok(self.check().events(&self.roll))
    }

    /// Makes the best spend of a new roll, without recording its faces.
    pub fn trial(&mut self, dice: &mut impl Dice) -> Result<&Roll, Refusal> {
        self.run::<false>(dice, None)
    }

    #[inline]
    fn run<const RECORDS: bool>(
        &mut self,
        dice: &mut impl Dice,
        chosen: Option<&str>,
    ) -> Result<&Roll, Refusal> {
        let (pool, roll) = (self.check().pool, &mut self.roll);
        let mut symbols = Symbols::default();
        for (colour, count) in pool.colours() {
            let (sides, purpose, mut owed) = (colour.sides(), Purpose::new(colour.purpose()), count);
            while owed > 0 {
                let number = dice.roll(sides, purpose)?;
                let face = colour.face(number);
                if RECORDS {
                    roll.faces.push((colour, number));
                }
                symbols = symbols + face;
                owed += face.righteous - 1;
            }
        }
        (roll.symbols, roll.net) = (symbols, self.spender.menu.settle(symbols.net()));
        roll.is_chosen = chosen.is_some();
        roll.spend = match chosen {
            None => self.spender.best(roll.net),
            Some(key) => match self.spender.menu.ranked_spends(roll.net, 1, |spend| spend.key() == key).pop()
            {
                Some(spend) => spend,
                None => refuse!("These dice cannot buy that. Press Change spend again."),
            },
        };

        let check = &*self.spender.menu.check;
        let (effects, deck) = (&roll.spend.effects, &check.rules.severities);
        roll.suffered = effects.suffered + check.exertion(symbols.exertions);
        roll.severities.clear();
        for _ in 0..effects.draws.max(effects.critical_wounds()) {
            roll.severities.push(deck.draw(dice)?);
        }
        let drawn: i32 = roll.severities[..effects.draws as usize].iter().sum();
        roll.wounds = self.spender.menu.target.map(|_| effects.sure_wounds() + drawn);
        roll.knockouts.clear();
        for &(who, needed) in &check.knockouts {
            let own = roll.suffered.wounds - effects.recovered.wounds;
            if needed <= if who == Who::Actor { own } else { roll.wounds.unwrap_or(0) } {
                roll.knockouts.push((who, deck.draw(dice)?));
            }
        }
        Ok(roll)
    }
}

impl Roll {
    /// The severities that added wounds.
    pub fn wounding_severities(&self) -> &[i32] {
        &self.severities[..self.spend.effects.draws as usize]
    }

    /// The severities of the critical wounds. A severity line's draw is one of those criticals.
    pub fn critical_severities(&self) -> &[i32] {
        &self.severities[..self.spend.effects.critical_wounds() as usize]
    }
}

impl Play {
    pub fn can_wound(&self) -> bool {
        self.strike.is_some() || self.card.effects().any(Effect::needs_a_hit)
    }

    /// Whether the card could ever miss a turn.
    pub fn may_rest(&self) -> bool {
        let adds_tokens = self.card.effects().any(|effect| matches!(effect, Effect::Tokens(1..)));
        self.tokens > 0 || self.card.recharge.unwrap_or(0) > 0 || adds_tokens
    }
}

impl Check {
    /// Makes the best spend, or the one whose [`Spend::key`] is `chosen`.
    pub fn roll(&self, dice: &mut impl Dice, chosen: Option<&str>) -> Result<Roll, Refusal> {
        Roller::new(self).run::<true>(dice, chosen).cloned()
    }

    pub(super) fn exertion(&self, symbols: i32) -> Harms {
        Harms::of(self.strain(), self.rules.exertion.fatigue(symbols))
    }

    /// What is reported as fatigue: on a mental check, stress too.
    pub fn reported_fatigue(&self, suffered: Harms) -> i32 {
        if self.mental { suffered.strain() } else { suffered.fatigue }
    }

    /// The lines that a spend buys.
    pub fn bought(&self, spend: &Spend) -> Vec<(Provider, Line)> {
        let lines = self.lines().into_iter().enumerate();
        lines.filter(|(index, _)| spend.lines & (1 << index) != 0).map(|(_, line)| line).collect()
    }

    /// The other legal spends of the same dice, best first.
    pub fn other_spends(&self, roll: &Roll, most: usize) -> Vec<Spend> {
        Menu::new(self).ranked_spends(roll.net, most, |spend| *spend != roll.spend)
    }

    /// The same, ranked as if there were no target, so that their order tells nothing of a hidden one.
    pub fn other_spends_blindly(&self, roll: &Roll, most: usize) -> Vec<Spend> {
        let (mut menu, chosen) = (Menu::new(self), roll.spend.key());
        menu.target = None;
        menu.ranked_spends(roll.net, most, |spend| spend.key() != chosen)
    }

    /// What the roll does to whoever made it, and to its target.
    pub fn events(&self, roll: &Roll) -> Vec<(Who, Event)> {
        let effects = &roll.spend.effects;
        let harmed = |(harm, count)| Event::Harmed(harm, count);
        let mut own: Vec<_> = roll.suffered.taken(self.tracks_strain).iter().map(harmed).collect();
        let recovered =
            effects.recovered.iter().filter(|&(harm, _)| self.tracks_strain || harm == Harm::Wound);
        own.extend(recovered.map(|(harm, count)| Event::Harmed(harm, -count)));
        let card = self.play.as_ref().filter(|_| effects.tokens > 0);
        own.extend(card.map(|play| Event::Tokens(play.title.clone(), effects.tokens)));
        own.extend((roll.symbols.delays > 0).then_some(Event::Delayed));

        let dealt = self.target().zip(roll.wounds).into_iter().flat_map(|(target, wounds)| {
            let criticals = if target.is_henchmen() { &[] } else { roll.critical_severities() };
            Harms { wounds, ..effects.inflicted }
                .iter()
                .map(harmed)
                .chain(criticals.iter().copied().map(Event::Critical))
        });
        let own = own.into_iter().map(|event| (Who::Actor, event));
        let dealt = dealt.map(|event| (Who::Target(0), event));
        let knockouts = roll.knockouts.iter().map(|&(who, severity)| (who, Event::Critical(severity)));
        self.upfront.iter().cloned().chain(dealt).chain(own).chain(knockouts).collect()
    }
}
