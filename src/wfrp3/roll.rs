//! The live roller, which simulation also runs.

use super::card::{Line, LineEffect};
use super::dice::Net;
use super::menu::Menu;
use super::search::Spender;
use super::{
    Check, Colour, Counter, DrawnCritical, Event, Harms, Outcome, Play, Pool, Provider, Spend, Symbols,
};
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
    /// Each wound that it turns critical.
    pub criticals: Vec<(Who, DrawnCritical)>,
    /// Each character that it knocks out, with the critical that this adds.
    pub knockouts: Vec<(Who, DrawnCritical)>,
    /// It is a blessing that has succeeded, and nothing is spent until there is favour to pay for it.
    pub waits: bool,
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
        self.draw_criticals(dice)?;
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
        let (pool, fixed, roll) = (self.check().pool, self.check().symbols, &mut self.roll);
        let record = |colour, number| {
            if RECORDS {
                roll.faces.push((colour, number));
            }
        };
        let symbols = fixed + pool.roll(dice, record)?;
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
        roll.waits =
            RECORDS && roll.spend.effects.success && check.play.iter().any(|play| play.waits_as.is_some());
        if roll.waits {
            roll.spend =
                Spend { effects: Outcome { success: true, ..Outcome::default() }, ..Spend::default() };
        }
        let (effects, deck) = (&roll.spend.effects, &check.rules.severities);
        roll.suffered = effects.suffered + check.exertion(symbols.exertions);
        roll.severities.clear();
        for _ in 0..effects.draws.max(effects.critical_wounds()) {
            roll.severities.push(deck.draw(dice)?);
        }
        let drawn: i32 = roll.severities[..effects.draws as usize].iter().sum();
        roll.wounds = self.spender.menu.target.is_some().then(|| effects.sure_wounds() + drawn);
        Ok(roll)
    }

    /// Names the latest roll's criticals, and draws those that fall on whoever made it or is knocked out.
    fn draw_criticals(&mut self, dice: &mut impl Dice) -> Result<(), Refusal> {
        let (check, roll) = (&*self.spender.menu.check, &mut self.roll);
        let (effects, severities) = (&roll.spend.effects, &check.rules.severities);
        roll.criticals.clear();
        if roll.severities.is_empty() && !effects.is_eventful && check.knockouts.is_empty() {
            return Ok(());
        }
        let (mut own, mut knockouts) = (Vec::new(), Vec::new());
        for effect in check.bought_effects(&roll.spend) {
            for _ in 0..if let LineEffect::OwnCriticals(count) = *effect { count } else { 0 } {
                own.push(severities.draw(dice)?);
            }
        }
        for &(who, needed) in &check.knockouts {
            let own = roll.suffered.wounds - effects.recovered.wounds;
            if needed <= if who == Who::Actor { own } else { roll.wounds.unwrap_or(0) } {
                knockouts.push((who, severities.draw(dice)?));
            }
        }
        // Every severity comes before any name, as a table may enter those alone.
        let is_one = self.spender.menu.target.is_some_and(|target| !target.is_henchmen());
        let dealt = &roll.severities[..if is_one { effects.critical_wounds() as usize } else { 0 }];
        let dealt = dealt.iter().map(|&severity| (Who::Target(0), severity));
        let own = own.into_iter().map(|severity| (Who::Actor, severity));
        let mut named = |(who, severity)| Ok::<_, Refusal>((who, check.deck.name(severity, dice)?));
        roll.criticals = dealt.chain(own).map(&mut named).collect::<Result<_, _>>()?;
        roll.knockouts = knockouts.into_iter().map(named).collect::<Result<_, _>>()?;
        Ok(())
    }
}

impl Pool {
    /// Rolls each die, and one more for each righteous success. `each` is told every face.
    #[inline]
    pub(super) fn roll(
        self,
        dice: &mut impl Dice,
        mut each: impl FnMut(Colour, i32),
    ) -> Result<Symbols, Refusal> {
        let mut symbols = Symbols::default();
        for (colour, count) in self.colours() {
            let (sides, purpose, mut owed) = (colour.sides(), Purpose::new(colour.purpose()), count);
            while owed > 0 {
                let number = dice.roll(sides, purpose)?;
                let face = colour.face(number);
                each(colour, number);
                symbols = symbols + face;
                owed += face.righteous - 1;
            }
        }
        Ok(symbols)
    }
}

impl Roll {
    /// The severities that added wounds.
    pub fn wounding_severities(&self) -> &[i32] {
        &self.severities[..self.spend.effects.draws as usize]
    }

    pub fn gained(&self, counter: Counter) -> i32 {
        self.spend.effects.gained[counter as usize]
    }
}

impl Play {
    pub fn heals(&self) -> bool {
        self.card.effects().any(|effect| matches!(effect, LineEffect::Heal(..)))
    }

    pub fn may_repeat(&self) -> bool {
        self.card.effects().any(|effect| *effect == LineEffect::Again)
    }

    pub fn is_spell(&self) -> bool {
        self.price.is_some_and(|price| price.counter == Counter::Power)
    }

    /// Whether playing it can change how much of `counter` is held.
    pub fn changes(&self, counter: Counter) -> bool {
        self.price.is_some_and(|price| price.counter == counter)
            || self
                .card
                .effects()
                .any(|effect| matches!(*effect, LineEffect::Gain(gained, _) if gained == counter))
    }

    pub fn can_wound(&self) -> bool {
        self.strike.is_some() || self.card.effects().any(LineEffect::needs_a_hit)
    }

    /// Whether the card could ever miss a turn.
    pub fn may_rest(&self) -> bool {
        let adds_tokens = self.card.effects().any(|effect| matches!(effect, LineEffect::Tokens(1..)));
        self.tokens > 0 || self.card.recharge.unwrap_or(0) > 0 || adds_tokens
    }
}

impl Check {
    /// Makes the best spend, or the one whose [`Spend::key`] is `chosen`.
    pub fn roll(&self, dice: &mut impl Dice, chosen: Option<&str>) -> Result<Roll, Refusal> {
        let mut roller = Roller::new(self);
        roller.run::<true>(dice, chosen)?;
        roller.draw_criticals(dice)?;
        Ok(roller.roll)
    }

    pub(super) fn exertion(&self, symbols: i32) -> Harms {
        self.frailty.suffered(Harms::of(self.strain(), self.rules.exertion.fatigue(symbols)), false)
    }

    /// The chaos stars of a spell.
    pub fn miscast(&self, roll: &Roll) -> i32 {
        if self.play.as_ref().is_some_and(Play::is_spell) { roll.symbols.stars } else { 0 }
    }

    /// The faces of the dice that the actor knows of, for a roll at a hidden target. Dice that the target
    /// added are left out, and those that it took away are blank.
    pub fn faces_seen(&self, roll: &Roll) -> Vec<(Colour, i32)> {
        let mut seen = Vec::new();
        for (colour, mut owed) in self.own_pool.colours() {
            let mut rolled = roll.faces.iter().filter(|(other, _)| *other == colour);
            while owed > 0 {
                let number = rolled.next().map_or(colour.sides(), |&(_, number)| number);
                seen.push((colour, number));
                owed += colour.face(number).righteous - 1;
            }
        }
        seen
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
}
