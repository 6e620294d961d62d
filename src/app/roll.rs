//! The one way in which a roll is resolved, whether it is new or amended.

use super::amend::{Amendment, Draft, Kept, Replay};
use super::request::{Request, RollRequest, Secret};
use super::scene::Errand;
use super::{Aftermath, Call, RulesUsed, Scene, Steps, Table};
use crate::dice::{Die, Fair, Tray};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::HouseRules;
use crate::text::checked_label;

pub struct Resolution {
    pub steps: Steps,
    /// What it does to the channel's fight.
    pub effect: Aftermath,
    pub amendments: Vec<Amendment>,
    pub dice: Vec<Die>,
    pub rules: RulesUsed,
    pub label: Option<String>,
    pub secret: Option<Secret>,
    /// What the button that made it did.
    pub change: Option<String>,
    /// A hidden sheet's numbers are among the call's words, so nobody else may see those.
    pub has_secret_words: bool,
    pub replay: Replay,
}

impl Resolution {
    pub fn is_hidden(&self) -> bool {
        self.replay.secrecy().is_hidden()
    }
}

impl Table {
    /// `request` is what `call` parses as.
    pub fn roll(&self, call: &Call, request: &RollRequest, fair: Fair) -> Result<Resolution, Refusal> {
        self.resolve(Draft { call: call.clone(), ..Draft::default() }, request, Errand::Roll, fair)
    }

    /// For a call that was stored, and so is only words.
    pub(super) fn resolve_again(
        &self,
        draft: Draft,
        errand: Errand,
        fair: Fair,
    ) -> Result<Resolution, Refusal> {
        let Request::Roll(request) = draft.call.request()? else { refuse!("That is not a roll.") };
        self.resolve(draft, &request, errand, fair)
    }

    fn resolve(
        &self,
        mut draft: Draft,
        RollRequest { what, options }: &RollRequest,
        errand: Errand,
        mut fair: Fair,
    ) -> Result<Resolution, Refusal> {
        draft.is_entered |= options.dice.is_some();
        let label = options.label.as_deref().map(checked_label).transpose()?;
        let mut scene = Scene::new(self, &draft.call, &options.rules, errand)?
            .rolling(draft.clone(), options.secret.is_some())
            .with_stand_ins(true);
        let mut subject = what.set_up(&scene)?;
        let is_veiled = !self.viewer.sees(scene.drawn.secrecy.get());
        if is_veiled {
            if errand == Errand::Roll && options.secret == Some(Secret::Me) {
                refuse!("secret" => "The GM must be able to see rolls against a hidden target. Use secret:gm.");
            }
            // Every refusal comes from this rehearsal with stand-ins, and none from the real numbers.
            let rehearsal = Draft { spend: None, ..draft.clone() };
            subject.roll(&mut Tray::new(fair.split(), Vec::new()), &rehearsal)?;
            scene = scene.with_stand_ins(false);
            subject = what.set_up(&scene)?;
            fair.allow_more();
        }

        let standing = draft.dice.iter().cloned().map(|(purpose, sides, face)| Die {
            purpose,
            sides,
            face,
            fresh: false,
        });
        let mut tray = Tray::new(fair, standing.collect());
        if let Some(faces) = &options.dice {
            // Which faces fit would tell of a hidden target's defence or field.
            if is_veiled { tray.offer(faces) } else { tray.enter(faces) }?;
        }
        let steps = subject.roll(&mut tray, &draft)?;
        Resolution::new(steps, tray.finish()?, draft, scene, label, options.secret)
    }
}

impl Resolution {
    fn new(
        steps: Steps,
        dice: Vec<Die>,
        mut draft: Draft,
        scene: Scene,
        label: Option<String>,
        secret: Option<Secret>,
    ) -> Result<Self, Refusal> {
        draft.dice = dice.iter().map(|die| (die.purpose.clone(), die.sides, die.face)).collect();
        let (effect, in_fight) = scene.effect_of(&steps)?;
        // While a roll waits, only the defender that it waits for has anything to decide.
        let defenders = match effect.awaited_player() {
            Some(player) => vec![player],
            None => scene.drawn.defenders.take().into_iter().collect(),
        };
        let character = scene.character_used().cloned();
        let Scene { used_rules: rules, drawn, .. } = scene;
        let kept = Kept {
            preset: rules.preset.clone(),
            changes: rules.base.changes_from(&HouseRules::default()),
            listings: drawn.listings.into_inner(),
            roller: character.as_ref().map_or(0, |character| character.player),
            saved: character.as_ref().map(|character| character.defaults.clone()).unwrap_or_default(),
            secrecy: drawn.secrecy.get(),
            defenders,
        };
        Ok(Self {
            effect,
            amendments: steps.amendments(),
            steps,
            dice,
            rules,
            label,
            secret,
            change: None,
            has_secret_words: drawn.has_secret_words.get(),
            replay: Replay {
                first_call: draft.call.clone(),
                draft,
                character: character.map(|character| character.name),
                rules: String::new(),
                was_hidden: kept.secrecy.is_hidden(),
                kept: Some(kept),
                in_fight,
            },
        })
    }
}
