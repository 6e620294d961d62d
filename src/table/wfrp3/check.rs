//! From the options of `wfrp roll` and `wfrp check` to a check.

use super::cast::{Performer, Rival, Someone};
use super::options::{Arms, CardOptions, OwnDice, PoolOptions, SkillCheck, Wfrp};
use crate::dice::Tray;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::amend::Decisions;
use crate::table::fight::WhoDecides;
use crate::table::request::Saved;
use crate::table::scene::Mode;
use crate::table::{Prepared, Rollable, Scene};
use crate::text::{self, Cursor};
use crate::wfrp3::{Card, Check, Defence, Item, Note, Order, Pool, Roll};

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
    pub(super) fn new(check: Check, scene: &Scene, actor: &Performer<'_>, opponent: Identity) -> Self {
        let (actor, is_tracked) = (actor.title(), scene.is_tracked());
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

    /// `None` while it waits for its defender.
    pub(in crate::table) fn roll(
        &self,
        tray: &mut Tray,
        decisions: &Decisions,
    ) -> Result<Option<Roll>, Refusal> {
        self.open_defences.is_empty().then(|| self.check.roll(tray, decisions.spend.as_deref())).transpose()
    }
}

impl Rollable for Wfrp {
    fn set_up(&self, scene: &Scene) -> Result<Prepared, Refusal> {
        Ok(Prepared::Check(Box::new(self.check(scene)?)))
    }
}

impl Rollable for SkillCheck {
    fn set_up(&self, scene: &Scene) -> Result<Prepared, Refusal> {
        let actor = Performer::new(scene, self.acting_as.as_deref())?;
        if self.skill.is_none() && self.dice.own.characteristic.is_none() {
            refuse!("skill" => "Name what is tested, as in skill:charm, or give its number, as in characteristic:3.");
        }
        let rival = self.against.as_deref().map(|typed| Rival::read(scene, typed, self.skill)).transpose()?;
        let opponent = rival.as_ref().map(Rival::title).unwrap_or_default();
        // What a character has saved is its usual attack, of which only the stance belongs here.
        let order = Order {
            actor: actor.fighter(),
            against: rival.as_ref().map(Rival::opponent),
            is_opponent_hidden: opponent.hidden,
            skill: self.skill,
            stance: actor.stance(scene, self.stance),
            pays_for_extra: actor.pays(scene),
            against_training: self.against_training,
            mental: self.mental,
            ..self.dice.order()?
        };
        let check = order.check(&scene.rules().wfrp3)?;
        Ok(Prepared::Check(Box::new(CheckSetup::new(check, scene, &actor, opponent))))
    }
}

impl PoolOptions {
    /// With only what was typed.
    fn order(&self) -> Result<Order<'static>, Refusal> {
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
    pub(super) fn fill<'a>(&self, order: Order<'a>, scene: &Scene, saved: &Saved) -> Order<'a> {
        Order {
            characteristic: scene
                .given("characteristic", self.characteristic)
                .or_saved(saved.characteristic)
                .value,
            training: scene.given("training", self.training).or_saved(saved.training).value,
            fortune: self.fortune,
            ..order
        }
    }
}

impl Arms {
    /// `order` with these numbers, or those of the `usual` weapon.
    pub(super) fn fill<'a>(&self, order: Order<'a>, scene: &Scene, usual: Option<&Saved>) -> Order<'a> {
        let usual = usual.filter(|_| self.weapon.is_none());
        let given = |option, typed, saved: fn(&Saved) -> Option<i32>| {
            scene.given(option, typed).or_saved(usual.and_then(saved)).value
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
        scene: &Scene,
        actor: &Performer<'_>,
        order: &Order<'_>,
    ) -> Result<Option<Item<Card>>, Refusal> {
        // A mental check is no use of the character's usual attack.
        let saved = actor.saved.card.as_deref().filter(|_| self.mental != Some(true));
        match scene.given("card", self.card.as_deref()).or_saved(saved).value {
            Some(typed) if text::is_none(typed) => Ok(None),
            Some(typed) => actor.card(scene, "card", typed).map(Some),
            None if order.weapon.is_some() || order.actor.and(order.target).is_some() => {
                order.usual_card(&scene.library()).map(Some).blame("card")
            }
            None => Ok(None),
        }
    }
}

impl Wfrp {
    pub(super) fn check(&self, scene: &Scene) -> Result<CheckSetup, Refusal> {
        let options = &self.action;
        let actor = Performer::new(scene, options.acting_as.as_deref())?;
        let target =
            options.target.as_deref().map(|typed| Someone::target(scene, "target", typed)).transpose()?;
        let weapon = options.arms.weapon.as_deref().map(|typed| actor.weapon(scene, typed)).transpose()?;
        let defend =
            options.defend.as_deref().map(|typed| Defence::read_list(Cursor::new(&text::plain(typed))));
        let defend = defend.transpose().blame("defend")?;
        let opponent = target.as_ref().map(|target| target.identity.clone()).unwrap_or_default();
        // Dice that have fallen at the table leave no room for a defence that the roll does not name.
        let defend = defend.or((opponent.combatant.is_some() && scene.decisions().is_entered).then(Vec::new));
        let mut order = Order {
            actor: actor.fighter(),
            target: target.as_ref().map(Someone::fighter),
            is_opponent_hidden: opponent.hidden,
            weapon: weapon.as_ref(),
            damage: options.arms.damage,
            defend: defend.as_deref(),
            without_card_dice: options.card_dice == Some(false),
            mental: options.mental,
            pays_for_extra: actor.pays(scene),
            ..self.own_dice(scene, &actor)?
        };

        let card = options.card(scene, &actor, &order)?;
        let side = scene.given("side", self.side).or_saved(card.as_ref().and(actor.saved.side));
        let uses_weapon =
            card.as_ref().is_some_and(|card| card.profile.is_attack() && card.profile.base.is_none());
        order = options.arms.fill(order, scene, uses_weapon.then_some(actor.saved));
        order = Order { card: card.as_ref(), side: side.value, ..order };

        let mut check = order.check_for_odds(&scene.rules().wfrp3, &scene.library())?;
        if let Some(play) = check.play.as_ref().filter(|_| scene.mode == Mode::Roll && scene.is_tracked()) {
            actor.check_ready(play)?;
        }
        if scene.is_tracked() {
            check.knockouts = order.knockouts();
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
        Ok(CheckSetup {
            is_card_unnamed,
            is_card_listed,
            open_defences,
            ..CheckSetup::new(check, scene, &actor, opponent)
        })
    }

    /// A pool is typed or built, never both. Whichever has the stronger origin stands.
    fn own_dice(&self, scene: &Scene, actor: &Performer<'_>) -> Result<Order<'static>, Refusal> {
        let (typed, pool) =
            (Order { stance: self.stance, ..self.dice.order()? }, scene.given("pool", self.pool.as_deref()));
        let characteristic = scene.given("characteristic", typed.characteristic);
        let Some(whole) = pool.value.filter(|_| pool.rank() >= characteristic.rank()) else {
            let stance = actor.stance(scene, self.stance);
            return Ok(self.dice.own.fill(Order { stance, ..typed }, scene, actor.saved));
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
