//! From the options of `wfrp roll` to a check.

use super::options::{Arms, CardOptions, OwnDice, PoolOptions, Wfrp};
use super::performer::{Performer, Someone};
use crate::dice::Tray;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::option::Saved;
use crate::table::question::Decisions;
use crate::table::scene::{Defaults, Mode, Parties, Rollable, Scene, TestCommand, WhoDecides};
use crate::text::{self, Cursor};
use crate::wfrp3::{Card, Check, CriticalDeck, Defence, Item, LineEffect, Note, Order, Pool, Roll};

pub const TEST: TestCommand = TestCommand {
    command: "wfrp check",
    number: ["characteristic", "What is your characteristic?", "3"],
    personal: &["characteristic", "training", "stance"],
    spending: &["extra", "stance"],
    subjects: &["skill"],
    need_sheet: &[],
};

#[derive(Clone)]
pub struct CheckSetup {
    pub check: Check,
    pub actor: Identity,
    /// The target, or whoever opposes the check.
    pub opponent: Identity,
    /// The card was typed in whole.
    pub is_card_unnamed: bool,
    /// The card was found by its name.
    pub is_card_listed: bool,
    /// What it does is applied to a fight.
    pub is_tracked: bool,
    /// The defences that the target's player must choose among before it is rolled, with the dice that each adds.
    pub open_defences: Vec<(Defence, Pool)>,
}

impl CheckSetup {
    pub fn new(check: Check, scene: &Scene, parties: &Parties) -> Self {
        let (actor, is_tracked) = (parties.actor.clone(), scene.is_tracked(parties));
        let opponent = parties.opposition().next().cloned().unwrap_or_default();
        Self {
            check,
            actor,
            opponent,
            is_card_unnamed: false,
            is_card_listed: false,
            is_tracked,
            open_defences: Vec::new(),
        }
    }

    pub fn roll(self: Box<Self>, tray: &mut Tray, decisions: &Decisions) -> Result<CheckRoll, Refusal> {
        let roll = self.open_defences.is_empty().then(|| self.check.roll(tray, decisions.spend.as_deref()));
        Ok(CheckRoll { roll: roll.transpose()?.map(Box::new), setup: self })
    }
}

pub struct CheckRoll {
    pub setup: Box<CheckSetup>,
    /// `None` while it waits for its defender.
    pub roll: Option<Box<Roll>>,
}

impl PoolOptions {
    /// With only what was typed.
    pub(super) fn order(&self) -> Result<Order<'static>, Refusal> {
        Ok(Order {
            characteristic: self.own.characteristic,
            training: self.own.training,
            fortune: self.own.fortune,
            difficulty: self.difficulty,
            misfortune: self.misfortune,
            extra: self.extra.as_deref().map(Pool::read).transpose().blame("extra")?.unwrap_or_default(),
            ..Order::default()
        })
    }
}

impl OwnDice {
    /// `order` with these dice, or the saved ones.
    #[expect(clippy::large_types_passed_by_value, reason = "it is built on, as a struct literal's base")]
    pub fn fill<'a>(&self, order: Order<'a>, defaults: &mut Defaults<'_>) -> Order<'a> {
        let saved = defaults.saved;
        Order {
            characteristic: defaults.fill("characteristic", self.characteristic, saved.characteristic).value,
            training: defaults.fill("training", self.training, saved.training).value,
            fortune: self.fortune,
            ..order
        }
    }
}

impl Arms {
    /// `order` with these numbers, or those of the usual weapon.
    #[expect(clippy::large_types_passed_by_value, reason = "it is built on, as a struct literal's base")]
    pub fn fill<'a>(&self, order: Order<'a>, defaults: &mut Defaults<'_>, uses_weapon: bool) -> Order<'a> {
        let usual = Some(defaults.saved).filter(|_| uses_weapon && self.weapon.is_none());
        let mut given = |option, typed, saved: fn(&Saved) -> Option<i32>| {
            defaults.fill(option, typed, usual.and_then(saved)).value
        };
        Order {
            damage: given("damage", self.damage, |usual| usual.damage),
            critical_rating: given("cr", self.cr, |usual| usual.cr),
            pierce: given("pierce", self.pierce, |usual| usual.pierce),
            ..order
        }
    }
}

impl CardOptions {
    /// The card that was named or saved, or for an attack that names none, the actor's usual one.
    fn card(
        &self,
        defaults: &mut Defaults<'_>,
        actor: &Performer,
        order: &Order<'_>,
    ) -> Result<Option<Item<Card>>, Refusal> {
        let scene = defaults.scene;
        // A mental check is no use of the character's usual attack.
        let saved = defaults.saved.card.as_deref().filter(|_| self.mental != Some(true));
        match defaults.fill("card", self.card.as_deref(), saved).value {
            Some(typed) if text::is_none(typed) => Ok(None),
            Some(typed) => actor.card(scene, "card", typed).map(Some),
            None if order.weapon.is_some() || order.actor.and(order.target).is_some() => {
                order.usual_card(&scene.library()).map(Some).blame("card")
            }
            None => Ok(None),
        }
    }
}

impl Rollable for Wfrp {
    type Setup = CheckSetup;

    fn set_up(&self, scene: &Scene) -> Result<(CheckSetup, Parties), Refusal> {
        let options = &self.action;
        let (actor, mut defaults) = Performer::new(scene, options.acting_as.as_deref())?;
        let named = options.target.as_deref().or_else(|| actor.blessed(scene, options.card.as_deref()?));
        let target = named.map(|typed| Someone::target(scene, "target", typed)).transpose()?;
        let weapon = options.arms.weapon.as_deref().map(|typed| actor.weapon(scene, typed)).transpose()?;
        let defend =
            options.defend.as_deref().map(|typed| Defence::read_list(Cursor::new(&text::plain(typed))));
        let defend = defend.transpose().blame("defend")?;
        let opponent = target.as_ref().map(|target| target.identity.clone()).unwrap_or_default();
        if defend.is_some() {
            scene.check_may_defend("defend", &opponent)?;
        }
        let targets = target.iter().map(|target| target.identity.clone()).collect();
        let parties = Parties { actor: actor.identity(), targets, ..Parties::default() };
        // Dice that have fallen at the table leave no room for a defence that the roll does not name.
        let defend = defend.or((opponent.combatant.is_some() && scene.decisions.is_entered).then(Vec::new));
        let mut order = Order {
            actor: actor.fighter(),
            target: target.as_ref().map(Someone::fighter),
            is_opponent_hidden: opponent.hidden,
            is_in_fight: actor.is_combatant() && scene.is_tracked(&parties),
            specialisation: scene.decisions.specialisation.as_deref(),
            hindrance: scene.decisions.hindrance.unwrap_or(0),
            weapon: weapon.as_ref(),
            damage: options.arms.damage,
            defend: defend.as_deref(),
            without_card_dice: options.card_dice == Some(false),
            mental: options.mental,
            pays_for_extra: scene.actor_pays(&parties),
            is_between_fights: !actor.is_combatant(),
            ..self.own_dice(&mut defaults, &actor)?
        };

        let card = options.card(&mut defaults, &actor, &order)?;
        let side = defaults.fill("side", self.side, card.as_ref().and(defaults.saved.side));
        let uses_weapon =
            card.as_ref().is_some_and(|card| card.profile.is_attack() && card.profile.base.is_none());
        order = options.arms.fill(order, &mut defaults, uses_weapon);
        order = Order { card: card.as_ref(), side: side.value, ..order };

        if let Some(target) =
            target.as_ref().filter(|_| card.as_ref().is_some_and(|card| card.profile.helps()))
        {
            target.check_can_be_helped("target")?;
        }
        let mut check = order.check_for_odds(&scene.rules().wfrp3, &scene.library())?;
        if let Some(play) =
            check.play.as_ref().filter(|_| scene.mode == Mode::Roll && scene.is_tracked(&parties))
        {
            actor.check_ready(play)?;
        }
        if scene.is_tracked(&parties) {
            check.knockouts = order.knockouts();
        }
        check.strains = order.strains();
        let draws = |effect: &LineEffect| matches!(effect, LineEffect::OwnCriticals(_));
        let may_draw = check.strike().and(order.target).is_some()
            || !check.knockouts.is_empty() && check.play.is_some()
            || check.play.iter().any(|play| play.card.effects().any(draws));
        // The stored roll keeps every entry that is read.
        if may_draw && scene.mode != Mode::Odds {
            check.deck = CriticalDeck::of(&scene.library());
        }
        if let Some(blessing) = check.play.as_mut().and_then(|play| play.waits_as.as_mut()) {
            blessing.target.clone_from(&opponent.name);
        }
        // A saved side is only for a neutral stance.
        check.notes.retain(|note| *note != Note::SideOverruled || side.typed().is_some());
        let is_card_unnamed = card.as_ref().is_some_and(|card| card.name.is_none());
        let asked =
            order.target.filter(|_| scene.who_decides(&opponent) == WhoDecides::Ask && order.pool.is_none());
        let open_defences = asked.into_iter().flat_map(|target| {
            order.open_defences().into_iter().map(move |defence| (defence, target.dice_for(defence)))
        });
        let open_defences = open_defences.collect();
        let is_card_listed = card.as_ref().is_some_and(|card| card.is_listed);
        let setup = CheckSetup {
            is_card_unnamed,
            is_card_listed,
            open_defences,
            ..CheckSetup::new(check, scene, &parties)
        };
        Ok((setup, Parties { saved: defaults.taken, ..parties }))
    }
}

impl Wfrp {
    /// A pool is typed or built, never both. Whichever has the stronger origin stands.
    fn own_dice(&self, defaults: &mut Defaults<'_>, actor: &Performer) -> Result<Order<'static>, Refusal> {
        let scene = defaults.scene;
        let (typed, pool) =
            (Order { stance: self.stance, ..self.dice.order()? }, scene.given("pool", self.pool.as_deref()));
        let characteristic = scene.given("characteristic", typed.characteristic);
        let Some(whole) = pool.value.filter(|_| pool.rank() >= characteristic.rank()) else {
            let stance = actor.stance(defaults, self.stance);
            return Ok(self.dice.own.fill(Order { stance, ..typed }, defaults));
        };
        let built = [
            characteristic.rank(),
            scene.given("training", typed.training).rank(),
            scene.given("stance", typed.stance).rank(),
            scene.given("fortune", typed.fortune).rank(),
            scene.given("difficulty", typed.difficulty).rank(),
            scene.given("misfortune", typed.misfortune).rank(),
        ];
        if built.iter().any(|&rank| rank >= pool.rank()) {
            refuse!("pool" => "A typed pool is complete. Put all its dice in pool, or leave pool out and build it from characteristic.");
        }
        Ok(Order { pool: Some(Pool::read(whole).blame("pool")?), extra: typed.extra, ..Order::default() })
    }
}
