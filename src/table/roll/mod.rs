//! The one way in which a roll is resolved, whether it is new or amended.

mod amend;
mod claim;
mod fight;
mod group;
mod luck;
mod outside;

pub use amend::{Snapshot, StoredInputs};
pub use claim::Claim;
pub use fight::{Applied, FightChange, Remark};
pub use group::Group;
pub use luck::{DieKind, Luck};

use crate::dice::{Die, Fair, Tray};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{HiddenDice, HouseRules, Identity, RuleOption};
use crate::table::call::Call;
use crate::table::edits::Changes;
use crate::table::prepared::Rolled;
use crate::table::question::{Amendment, Decisions, Question};
use crate::table::request::{Request, RollOptions, RollRequest, Secret};
use crate::table::scene::{Mode, Parties, Scene};
use crate::table::state::{RulesUsed, Table};
use crate::text::checked_label;

pub struct Resolution {
    pub rolled: Rolled,
    pub actor: Identity,
    /// What it does to the channel's fight.
    pub fight: FightChange,
    /// What it does to characters outside one.
    pub changes: Changes,
    pub amendments: Vec<Amendment>,
    pub dice: Vec<Die>,
    pub rules: RulesUsed,
    pub label: Option<String>,
    pub secret: Option<Secret>,
    /// What the button that made it did.
    pub change: Option<String>,
    /// A hidden sheet's numbers are among the call's words, so nobody else may see those.
    pub has_hidden_words: bool,
    pub inputs: StoredInputs,
}

impl Resolution {
    /// The table's house rules that had a say in it, each as `option=value` and in words. None if not all can see how.
    pub fn house_rules(&self) -> Vec<(String, String)> {
        let RulesUsed { base, rules, .. } = &self.rules;
        let is_open = self.secret.is_none() && !self.is_hidden();
        let counts = |&option: &RuleOption| {
            is_open && self.rolled.game().turns_on(option) && rules.agrees_on(option, base)
        };
        let book = HouseRules::default();
        let changed = base.differences(&book).filter(counts);
        changed.map(|option| (format!("{option}={}", base.get(option)), base.in_words(option))).collect()
    }

    pub fn is_hidden(&self) -> bool {
        self.inputs.hiding().is_hidden()
    }
}

impl Table {
    /// `request` is what `call` parses as.
    pub fn roll(&self, call: &Call, request: &RollRequest, fair: Fair) -> Result<Resolution, Refusal> {
        let decisions = Decisions { call: call.clone(), ..Decisions::default() };
        self.applied_outside(self.resolve(decisions, request, Mode::Roll, fair)?, &[])
    }

    /// For a call that was stored, and so is only words.
    pub fn resolve_again(&self, decisions: Decisions, mode: Mode, fair: Fair) -> Result<Resolution, Refusal> {
        let Request::Roll(request) = decisions.call.request()? else { refuse!("That is not a roll.") };
        self.resolve(decisions, &request, mode, fair)
    }

    fn resolve(
        &self,
        mut decisions: Decisions,
        RollRequest { what, options }: &RollRequest,
        mode: Mode,
        mut fair: Fair,
    ) -> Result<Resolution, Refusal> {
        decisions.is_entered |= options.dice.is_some();
        let label = options.label.as_deref().map(checked_label).transpose()?;
        let scene_with = |has_stand_ins| {
            let scene = Scene::new(self, decisions.call.system(), &options.rules, mode)?;
            Ok::<_, Refusal>(Scene {
                decisions: decisions.clone(),
                is_secret: options.secret.is_some(),
                has_stand_ins,
                ..scene
            })
        };
        let mut scene = scene_with(true)?;
        let (mut prepared, parties) = what.prepare(&scene)?;
        if mode == Mode::Roll {
            self.check_gm_can_follow(&scene, &parties, options)?;
        }
        let hides_numbers = scene.hides_numbers(&parties);
        if hides_numbers {
            // Every refusal comes from this rehearsal with stand-ins, and none from the real numbers.
            let rehearsal = Decisions { spend: None, ..decisions.clone() };
            prepared.roll(&mut Tray::new(fair.split(), Vec::new()), &rehearsal)?;
            scene = scene_with(false)?;
            (prepared, _) = what.prepare(&scene)?;
            fair.allow_more();
        }

        let standing = decisions.dice.iter().cloned().map(|(purpose, sides, face)| Die {
            purpose,
            sides,
            face,
            fresh: false,
        });
        let mut tray = Tray::new(fair, standing.collect());
        if let Some(faces) = &options.dice {
            // Which faces fit would tell of a hidden target's defence or field.
            if hides_numbers { tray.offer(faces) } else { tray.enter(faces) }?;
        }
        let rolled = prepared.roll(&mut tray, &decisions)?;
        Resolution::new(rolled, tray.finish()?, scene, &parties, label, options.secret)
    }

    /// Nobody learns a hidden sheet's numbers, or changes someone else, where the GM cannot see it.
    fn check_gm_can_follow(
        &self,
        scene: &Scene,
        parties: &Parties,
        options: &RollOptions,
    ) -> Result<(), Refusal> {
        let (is_for_me, hides_numbers) = (options.secret == Some(Secret::Me), scene.hides_numbers(parties));
        if hides_numbers && is_for_me {
            refuse!("secret" => "The GM must be able to see rolls against a hidden target. Use secret:gm.");
        }
        if hides_numbers && options.dice.is_some() && self.rules_in_use().hidden_dice == HiddenDice::Gm {
            refuse!("dice" => "Only the GM may enter dice at a hidden target. Leave dice out, or ask the GM for the house rule hidden-dice=anyone.");
        }
        if scene.is_tracked(parties) && parties.opposition().any(|who| scene.is_anothers(who)) {
            if is_for_me {
                refuse!("secret" => "The GM must be able to see a roll that can change someone else. Use secret:gm.");
            }
            if self.is_kept_private {
                refuse!(
                    "Only you would see this roll, and it can change someone else. The server must add the bot, or allow you Use External Apps."
                );
            }
        }
        Ok(())
    }
}

impl Resolution {
    fn new(
        rolled: Rolled,
        dice: Vec<Die>,
        mut scene: Scene,
        parties: &Parties,
        label: Option<String>,
        secret: Option<Secret>,
    ) -> Result<Self, Refusal> {
        let (waits_for, mut amendments) = match rolled.game().question() {
            Some(Question::Defence { target, choices }) => (Some(target), choices),
            _ => (None, Vec::new()),
        };
        amendments.extend(rolled.game().amendments());
        let (fight, in_fight) = scene.fight_change(rolled.game(), parties, waits_for)?;
        // While a roll waits, only the defender that it waits for has anything to decide.
        let defenders = (0..)
            .zip(parties.opposition())
            .filter(|&(place, _)| waits_for.is_none_or(|asked| asked == place));
        let found = scene.characters_found(parties, rolled.game().helps_targets());
        let character = scene.character_used(parties).cloned();
        let (rules, mut decisions) = (scene.used_rules.clone(), std::mem::take(&mut scene.decisions));
        decisions.dice = dice.iter().map(|die| (die.purpose.clone(), die.sides, die.face)).collect();
        let snapshot = Snapshot {
            preset: rules.preset.clone(),
            changes: rules.base.changes_from(&HouseRules::default()),
            roller: character.as_ref().map_or(0, |character| character.player),
            saved: character.as_ref().map(|character| character.defaults.clone()).unwrap_or_default(),
            game: character.as_ref().and_then(|character| character.game),
            hiding: scene.hiding(parties),
            defenders: defenders.filter_map(|(_, who)| who.player).collect(),
            entries: scene.into_entries(),
        };
        let (first_call, character) = (decisions.call.clone(), character.map(|character| character.name));
        let follow_up = rolled.game().follow_up(&first_call);
        let inputs = StoredInputs { first_call, decisions, character, snapshot, in_fight, found, follow_up };
        let has_hidden_words = parties.has_hidden_words();
        Ok(Self {
            rolled,
            actor: parties.actor.clone(),
            fight,
            changes: Changes::default(),
            amendments,
            dice,
            rules,
            label,
            secret,
            change: None,
            has_hidden_words,
            inputs,
        })
    }
}
