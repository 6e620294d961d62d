//! `advise wfrp`: from its options to a hand, and from the hand's best play to advice.

use clap::Args;

use super::CheckSetup;
use super::cast::{Performer, Someone};
use super::options::{Arms, OwnDice};
use crate::odds::Budget;
use crate::refusal::Refusal;
use crate::rulebook::Kind;
use crate::table::advice::{Advisable, names_or_profiles, too_costly};
use crate::table::request::{OptionKind, one_of};
use crate::table::{Advice, Candidate, Cost, Offer, Scene, Weighed};
use crate::text;
use crate::wfrp3::{Card, Check, Item, Order, Side, Stance, Track};

#[derive(Args)]
pub struct HandOptions {
    /// A name, or: toughness 4 soak 2 threshold 12
    #[arg(long, value_name = OptionKind::Wfrp3Sheet)]
    target: String,
    /// Names parted by commas, or else the sheet's. Add all to see which to buy
    #[arg(long, value_name = OptionKind::Cards)]
    cards: Option<String>,
    /// Whose sheet to use
    #[arg(id = "as", long = "as", value_name = OptionKind::Wfrp3Sheet)]
    acting_as: Option<String>,
    /// The present stance: c2, r1 or neutral
    #[arg(long, value_name = OptionKind::Stance, value_parser = Stance::read)]
    stance: Option<Stance>,
    /// The stances in reach, as in c1..r2
    #[arg(long, value_parser = Track::read)]
    track: Option<Track>,
    #[command(flatten)]
    dice: OwnDice,
    #[command(flatten)]
    arms: Arms,
    /// The cards' side in a neutral stance
    #[arg(long, value_parser = one_of::<Side>())]
    side: Option<Side>,
}

impl HandOptions {
    /// The cards in hand, and whether all others are on offer.
    fn held(&self, scene: &Scene, actor: &Performer<'_>) -> Result<(Vec<Item<Card>>, bool), Refusal> {
        let is_one = |typed: &str| actor.card(scene, "cards", typed).is_ok();
        let mut names = self
            .cards
            .as_deref()
            .map(|typed| names_or_profiles(scene, Kind::Card, typed, is_one))
            .unwrap_or_default();
        let is_shopping = names.extract_if(.., |name| text::key(name) == "all").count() > 0;
        if names.is_empty() && !actor.cards().is_empty() {
            let attacks = actor.cards().iter().filter(|card| card.profile.can_wound());
            return Ok((attacks.cloned().collect(), is_shopping));
        }
        if names.is_empty() {
            names.extend(scene.given("card", None).or_saved(actor.saved.card.clone()).value);
        }
        let cards =
            names.iter().filter(|name| !text::is_none(name)).map(|name| actor.card(scene, "cards", name));
        Ok((cards.collect::<Result<_, _>>()?, is_shopping))
    }
}

impl Advisable for HandOptions {
    fn advise(&self, scene: &Scene, budget: &mut Budget) -> Result<Advice, Refusal> {
        let (actor, library) = (Performer::new(scene, self.acting_as.as_deref())?, scene.library());
        let target = Someone::target(scene, "target", &self.target)?;
        let weapon = self.arms.weapon.as_deref().map(|typed| actor.weapon(scene, typed)).transpose()?;
        let (held, is_shopping) = self.held(scene, &actor)?;
        let mut on_offer = Vec::new();
        for listing in library.listings(Kind::Card).filter(|_| is_shopping) {
            budget.halt.check()?;
            on_offer.extend(
                actor.card(scene, "cards", listing.name).ok().filter(|card| card.profile.is_attack()),
            );
        }
        let order = Order {
            actor: actor.fighter(),
            target: Some(target.fighter()),
            weapon: weapon.as_ref(),
            stance: actor.stance(scene, self.stance),
            side: scene.given("side", self.side).or_saved(actor.saved.side).value,
            ..Order::default()
        };
        let order = self.arms.fill(self.dice.fill(order, scene, actor.saved), scene, Some(actor.saved));
        let hand = order.hand(&held, &on_offer, self.track, &scene.rules().wfrp3, &library)?;
        let found = hand.advise(budget).map_err(too_costly("cards"))?;

        let plays = found.choices.into_iter().map(|choice| Candidate {
            means: choice.card,
            way: hand.has_several_stances().then(|| format!("in {}", choice.stance)),
            turns: choice.turns,
            finishes: choice.finishes,
            cost: Cost::Strain { fatigue: choice.strain, delay: choice.delay },
        });
        let offers = found.offers.into_iter().map(|(card, turns)| Offer { card, turns });
        let setup = |check: &Check| CheckSetup::new(check.clone(), scene, &actor, target.identity.clone());
        Ok(Advice {
            plays: plays.collect(),
            offers: is_shopping.then(|| offers.collect()),
            weighed: Weighed::Cards(hand.checks().map(setup).collect()),
            target: target.identity,
        })
    }
}
