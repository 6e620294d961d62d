//! The one way in which a roll is resolved, whether it is new or amended.

use super::amend::{Amendment, Decisions, Snapshot, StoredInputs};
use super::request::{Request, RollRequest, Secret};
use super::scene::Mode;
use super::{Call, FightChange, Rolled, RulesUsed, Scene, Table};
use crate::dice::{Die, Fair, Tray};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::HouseRules;
use crate::text::checked_label;

pub struct Resolution {
    pub steps: Rolled,
    /// What it does to the channel's fight.
    pub fight: FightChange,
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
    pub fn is_hidden(&self) -> bool {
        self.inputs.hiding().is_hidden()
    }
}

impl Table {
    /// `request` is what `call` parses as.
    pub fn roll(&self, call: &Call, request: &RollRequest, fair: Fair) -> Result<Resolution, Refusal> {
        self.resolve(Decisions { call: call.clone(), ..Decisions::default() }, request, Mode::Roll, fair)
    }

    /// For a call that was stored, and so is only words.
    pub(super) fn resolve_again(
        &self,
        decisions: Decisions,
        mode: Mode,
        fair: Fair,
    ) -> Result<Resolution, Refusal> {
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
        let mut scene = Scene::new(self, &decisions.call, &options.rules, mode)?
            .rolling(decisions.clone(), options.secret.is_some())
            .with_stand_ins(true);
        let mut prepared = what.set_up(&scene)?;
        let hides_numbers = !self.viewer.sees(scene.drawn.hiding.get());
        if hides_numbers {
            if mode == Mode::Roll && options.secret == Some(Secret::Me) {
                refuse!("secret" => "The GM must be able to see rolls against a hidden target. Use secret:gm.");
            }
            // Every refusal comes from this rehearsal with stand-ins, and none from the real numbers.
            let rehearsal = Decisions { spend: None, ..decisions.clone() };
            prepared.roll(&mut Tray::new(fair.split(), Vec::new()), &rehearsal)?;
            scene = scene.with_stand_ins(false);
            prepared = what.set_up(&scene)?;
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
        let steps = prepared.roll(&mut tray, &decisions)?;
        Resolution::new(steps, tray.finish()?, decisions, scene, label, options.secret)
    }
}

impl Resolution {
    fn new(
        steps: Rolled,
        dice: Vec<Die>,
        mut decisions: Decisions,
        scene: Scene,
        label: Option<String>,
        secret: Option<Secret>,
    ) -> Result<Self, Refusal> {
        decisions.dice = dice.iter().map(|die| (die.purpose.clone(), die.sides, die.face)).collect();
        let (fight, in_fight) = scene.fight_change(&steps)?;
        // While a roll waits, only the defender that it waits for has anything to decide.
        let defenders = match fight.awaited_player() {
            Some(player) => vec![player],
            None => scene.drawn.defenders.take().into_iter().collect(),
        };
        let character = scene.character_used().cloned();
        let Scene { used_rules: rules, drawn, .. } = scene;
        let kept = Snapshot {
            preset: rules.preset.clone(),
            changes: rules.base.changes_from(&HouseRules::default()),
            listings: drawn.listings.into_inner(),
            roller: character.as_ref().map_or(0, |character| character.player),
            saved: character.as_ref().map(|character| character.defaults.clone()).unwrap_or_default(),
            hiding: drawn.hiding.get(),
            defenders,
        };
        Ok(Self {
            fight,
            amendments: steps.amendments(),
            steps,
            dice,
            rules,
            label,
            secret,
            change: None,
            has_hidden_words: drawn.has_hidden_words.get(),
            inputs: StoredInputs {
                first_call: decisions.call.clone(),
                decisions,
                character: character.map(|character| character.name),
                rules: String::new(),
                was_hidden: kept.hiding.is_hidden(),
                kept: Some(kept),
                in_fight,
            },
        })
    }
}
