//! `advise wfrp`: from its options to a hand, and from the hand's best play to advice.

use clap::Args;
use serde::Deserialize;

use super::check::CheckSetup;
use super::options::{Arms, OwnDice};
use super::performer::{Performer, Someone};
use crate::odds::Budget;
use crate::refusal::{Blame, Refusal};
use crate::rulebook::Kind;
use crate::table::call::Call;
use crate::table::figures::{
    AdviceOf, Advisable, Candidate, Cost, Offer, acting_words, names_or_profiles, too_costly,
};
use crate::table::option::{OptionKind, one_of, stance};
use crate::table::scene::{Defaults, Parties, Scene};
use crate::text;
use crate::wfrp3::{BASIC_CARDS, Card, Item, Move, Order, Side, Stance, Track, Weapon, Wfrp3};

#[derive(Args, Deserialize)]
pub struct HandOptions {
    /// A name, or: toughness 4 soak 2 threshold 12. In a fight, leave it out to have one chosen
    #[arg(long, value_name = OptionKind::Wfrp3Sheet)]
    target: Option<String>,
    /// Names parted by commas, or else the sheet's. Add all to see which to buy
    #[arg(long, value_name = OptionKind::Cards)]
    cards: Option<String>,
    /// Whose sheet to use
    #[arg(id = "as", long = "as", value_name = OptionKind::Wfrp3Actor)]
    #[serde(rename = "as")]
    acting_as: Option<String>,
    /// The present stance: c2, r1 or neutral
    #[arg(long, value_name = OptionKind::Stance, value_parser = Stance::read)]
    #[serde(deserialize_with = "stance")]
    stance: Option<Stance>,
    /// The stances in reach, as in c1..r2
    #[arg(long)]
    track: Option<String>,
    #[command(flatten)]
    dice: OwnDice,
    #[command(flatten)]
    arms: Arms,
    /// The cards' side in a neutral stance
    #[arg(long, value_parser = one_of::<Side>())]
    side: Option<Side>,
}

/// The cards in hand, the words that each was typed as, and whether all others are on offer.
type Held = (Vec<Item<Card>>, Vec<String>, bool);

impl HandOptions {
    /// With the numbers that were typed.
    fn roll(&self) -> Call {
        let (OwnDice { characteristic, training, fortune }, Arms { damage, cr, pierce, .. }) =
            (&self.dice, &self.arms);
        let typed = [
            ("characteristic", characteristic),
            ("training", training),
            ("fortune", fortune),
            ("damage", damage),
            ("cr", cr),
            ("pierce", pierce),
        ];
        typed.into_iter().fold(Call::new("wfrp roll"), |call, (option, value)| call.with_any(option, *value))
    }

    fn held(&self, defaults: &mut Defaults<'_>, actor: &Performer) -> Result<Held, Refusal> {
        let scene = defaults.scene;
        let is_one = |typed: &str| actor.card(scene, "cards", typed).is_ok();
        let mut names = self
            .cards
            .as_deref()
            .map(|typed| names_or_profiles(scene, Kind::Card, typed, is_one))
            .unwrap_or_default();
        let is_shopping = names.extract_if(.., |name| text::key(name) == "all").count() > 0;
        if names.is_empty() && !actor.cards().is_empty() {
            let attacks = actor.cards().iter().filter(|card| card.profile.can_wound());
            return Ok((attacks.cloned().collect(), Vec::new(), is_shopping));
        }
        if names.is_empty() {
            names.extend(defaults.fill("card", None, defaults.saved.card.clone()).value);
        }
        names.retain(|name| !text::is_none(name));
        let cards = names.iter().map(|name| actor.card(scene, "cards", name)).collect::<Result<_, _>>()?;
        Ok((cards, names, is_shopping))
    }
}

impl Advisable for HandOptions {
    type Setup = CheckSetup;

    fn advise(&self, scene: &Scene, budget: &mut Budget) -> Result<(AdviceOf<CheckSetup>, Parties), Refusal> {
        let track = self.track.as_deref().map(Track::read).transpose().blame("track")?;
        let ((actor, mut defaults), library) =
            (Performer::new(scene, self.acting_as.as_deref())?, scene.library());
        let aim = scene.advice_target::<Wfrp3>(self.target.as_deref(), &actor.identity())?;
        let target = Someone::target(scene, "target", &aim.words)?;
        let weapon = self.arms.weapon.as_deref().map(|typed| actor.weapon(scene, typed)).transpose()?;
        let (held, typed, is_shopping) = self.held(&mut defaults, &actor)?;
        let mut on_offer = Vec::new();
        for entry in library.entries(Kind::Card).filter(|_| is_shopping) {
            budget.halt.check()?;
            on_offer
                .extend(actor.card(scene, "cards", &entry.name).ok().filter(|card| card.profile.is_attack()));
        }
        let order = Order {
            actor: actor.fighter(),
            target: Some(target.fighter()),
            weapon: weapon.as_ref(),
            stance: actor.stance(&mut defaults, self.stance),
            side: defaults.fill("side", self.side, defaults.saved.side).value,
            ..Order::default()
        };
        let order = self.arms.fill(self.dice.fill(order, &mut defaults), &mut defaults, true);
        let hand = order.hand(&held, &on_offer, track, &scene.rules().wfrp3, &library)?;
        let found = hand.advise(budget).map_err(too_costly("cards"))?;

        let acting_identity = actor.identity();
        let call = |choice: &Move| {
            let acting = acting_words(&acting_identity, self.acting_as.as_deref());
            if let Some(gathers) = &choice.gathers {
                let call =
                    Call::new("wfrp roll").with("card", gathers).with("stance", choice.stance.to_string());
                return Some(call.with_any("as", acting));
            }
            let title = choice.card.as_ref()?;
            let place = held.iter().position(|card| card.name.as_ref() == Some(title));
            let is_basic = || BASIC_CARDS.iter().any(|basic| text::is_same_name(basic, title));
            let words = place.and_then(|place| typed.get(place)).unwrap_or(title);
            let is_used =
                |weapon: &Item<Weapon>| place.is_none_or(|place| held[place].profile.uses(&weapon.profile));
            let typed_weapon = self.arms.weapon.as_ref().filter(|_| weapon.iter().any(is_used));
            let call = (place.is_some() || is_basic()).then(|| self.roll())?;
            let call = call.with("card", words).with("stance", choice.stance.to_string());
            let side =
                self.side.or(track.map(Track::neutral_side)).filter(|_| choice.stance.side().is_none());
            let call =
                call.with("target", &aim.words).with_any("weapon", typed_weapon).with_any("side", side);
            Some(call.with_any("as", acting))
        };
        let plays = found.choices.into_iter().map(|choice| Candidate {
            call: call(&choice),
            hit: choice.success,
            wounds: choice.mean_wounds,
            means: text::joined(choice.gathers.iter().chain(&choice.card), ", then "),
            way: hand.has_several_stances().then(|| format!("in {}", choice.stance.in_words())),
            short_way: hand.has_several_stances().then(|| format!("in {}", choice.stance)),
            turns: choice.turns,
            finishes: choice.finishes,
            cost: Cost::Strain { fatigue: choice.strain, delay: choice.delay },
        });
        let offers = found.offers.into_iter().map(|(card, turns)| Offer { card, turns });
        let plays = plays.collect();
        let parties = Parties {
            actor: actor.identity(),
            targets: vec![target.identity.clone()],
            others: aim.weighed,
            saved: defaults.taken,
            ..Parties::default()
        };
        let setups = hand.checks().map(|check| CheckSetup::new(check.clone(), scene, &parties)).collect();
        let offers = is_shopping.then(|| offers.collect());
        Ok((AdviceOf { plays, offers, setups, chosen: aim.chosen, target: target.identity.clone() }, parties))
    }
}
