//! One test for several: `as:party` or a list, and Me too. Each one's is an ordinary roll.

use std::sync::Arc;

use super::{FightChange, Resolution, StoredInputs};
use crate::dice::Fair;
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::table::call::Call;
use crate::table::character::Character;
use crate::table::edits::Edits;
use crate::table::question::{Asked, Question};
use crate::table::request::{Request, RollRequest};
use crate::table::scene::{Mode, Scene, TestCommand};
use crate::table::state::Table;
use crate::table::tracker::{Participants, Tracker, in_game};
use crate::table::{deathwatch, wfrp3};
use crate::text;

#[derive(Default)]
pub struct Group {
    pub rolls: Vec<Resolution>,
    /// Those who cannot make this test, and why.
    pub left_out: Vec<(String, Refusal)>,
    /// The fight after them all, if any is applied to it.
    pub fight: Option<Tracker>,
    pub edits: Edits,
}

enum Member<'t> {
    Character(&'t Character),
    Named(String),
}

impl Call {
    fn test_command(&self) -> Option<&'static TestCommand> {
        [&deathwatch::TEST, &wfrp3::TEST].into_iter().find(|test| test.command == self.command)
    }

    /// Only a table can tell a list from one sheet with commas in it.
    pub fn may_be_for_several(&self) -> bool {
        let may_be_several = |typed: &str| typed.contains([',', '|']) || text::has_key(typed, "party");
        self.test_command().is_some() && self.get("as").is_some_and(may_be_several)
    }
}

impl Resolution {
    /// Me too repeats its words, so all must be able to see them.
    pub fn can_be_joined(&self) -> bool {
        self.inputs.first_call.test_command().is_some() && self.secret.is_none() && !self.has_hidden_words
    }
}

impl Table {
    /// `None` if `call` is for one.
    pub fn roll_for_each(
        &self,
        call: &Call,
        request: &RollRequest,
        mut fair: impl FnMut() -> Fair,
    ) -> Result<Option<Group>, Refusal> {
        let Some(members) = self.members(call, request).blame("as")? else { return Ok(None) };
        if members.len() > limits::TARGETS as usize {
            refuse!("as" => "The limit is {} who roll at once. List fewer.", limits::TARGETS);
        }
        let faces = call.get("dice").map(|faces| shared_out(faces, members.len())).transpose()?;
        let (mut table, mut group) = (Self { is_group_test: true, ..self.clone() }, Group::default());
        for (place, member) in members.iter().enumerate() {
            let call = faces.iter().fold(call.clone(), |call, faces| call.with("dice", &faces[place]));
            let (name, rolled) = match member {
                Member::Character(character) => {
                    (&character.name, table.roll_as(Some(character), &call, fair()))
                }
                Member::Named(name) => (name, table.roll_call(&call.with("as", name), fair())),
            };
            let rolled = match rolled {
                Ok(rolled) => rolled,
                // The reply is public, and what a hidden sheet lacks is not.
                Err(refusal)
                    if refusal.option() == Some("skill")
                        && (matches!(member, Member::Character(_)) || !self.viewer_sees_hidden()) =>
                {
                    group.left_out.push((name.clone(), refusal));
                    continue;
                }
                Err(refusal) => return Err(refusal),
            };
            self.check_may_call_for(&rolled, &group.rolls)?;
            table.follow(&rolled, &mut group);
            group.rolls.push(rolled);
        }
        // One step could not take back both. It is asked of those who roll, and not of what their dice did.
        let is_seated = |rolled: &Resolution| rolled.actor.combatant.is_some();
        let is_kept_outside = |rolled: &&Resolution| !is_seated(rolled) && !rolled.inputs.found.is_empty();
        if let Some(outsider) =
            group.rolls.iter().find(is_kept_outside).filter(|_| group.rolls.iter().any(is_seated))
        {
            let name = outsider.actor.name.as_deref().unwrap_or("One of them");
            refuse!("as" => "{name} is not in the fight, and others are. Roll for {name} apart.");
        }
        match group.left_out.first().filter(|_| group.rolls.is_empty()) {
            Some((_, refusal)) => Err(refusal.clone()),
            None => Ok(Some(group)),
        }
    }

    fn members(&self, call: &Call, request: &RollRequest) -> Result<Option<Vec<Member<'_>>>, Refusal> {
        let Some((typed, system)) = call.get("as").zip(call.system()).filter(|_| call.may_be_for_several())
        else {
            return Ok(None);
        };
        if !text::has_key(typed, "party") {
            let scene = Scene::new(self, Some(system), &request.options.rules, Mode::Roll)?;
            return Ok(in_game!(system, G => scene.list::<G>(typed))
                .map(|names| names.into_iter().map(Member::Named).collect()));
        }
        let mut party = self.party()?;
        let has_fallen = |each: &Character| {
            self.running_fight().is_some_and(|tracker| {
                each.seat_in(tracker).is_some_and(|seat| !tracker.is_standing(seat.id))
            })
        };
        party.retain(|each| each.game == Some(system) && !has_fallen(each));
        if party.is_empty() {
            refuse!(
                "The party here has no {system} character on its feet. List those who roll, parted by commas."
            );
        }
        Ok(Some(party.into_iter().map(Member::Character).collect()))
    }

    pub(super) fn roll_call(&self, call: &Call, fair: Fair) -> Result<Resolution, Refusal> {
        let Request::Roll(request) = call.request()? else { refuse!("That is not a roll.") };
        self.roll(call, &request, fair)
    }

    /// Whoever's turn it is.
    fn roll_as(&self, character: Option<&Character>, call: &Call, fair: Fair) -> Result<Resolution, Refusal> {
        let actor = self.running_fight().and_then(|tracker| Some(character?.seat_in(tracker)?.id));
        let table = Self {
            character: character.cloned(),
            participants: Some(Participants { actor, ..Participants::default() }),
            ..self.clone()
        };
        table.roll_call(&call.clone().without(&["as"]), fair)
    }

    /// Anyone may call for a test, but not spend another's points, choose their dice, or keep the result from them.
    fn check_may_call_for(&self, rolled: &Resolution, earlier: &[Resolution]) -> Result<(), Refusal> {
        let (actor, call) = (&rolled.actor, &rolled.inputs.first_call);
        let name = actor.name.as_deref().unwrap_or("One of them");
        let is_same = |other: &Resolution| {
            (other.actor.player, other.actor.combatant, &other.actor.name)
                == (actor.player, actor.combatant, &actor.name)
        };
        if (actor.player.is_some() || actor.combatant.is_some()) && earlier.iter().any(is_same) {
            refuse!("as" => "{name} is named twice. Name each once.");
        }
        if rolled.secret.is_some() && !self.is_viewer_gm() {
            refuse!("secret" => "Only the GM rolls for several in secret. Leave secret out.");
        }
        let runs_its_fight = |player| {
            self.fight.as_ref().is_some_and(|tracker| {
                tracker.is_run_by(self.viewer)
                    && tracker.party().iter().any(|(_, owner)| owner.player == player)
            })
        };
        if actor.player.is_none_or(|player| self.viewer.acts_for(player) || runs_its_fight(player)) {
            return Ok(());
        }
        let spending = call.test_command().into_iter().flat_map(|test| test.spending);
        if let Some(option) = spending.chain(&["dice", "secret"]).find(|option| call.has(option)) {
            refuse!(option => "That is for the player of {name} to decide, or the GM. Leave {option} out.");
        }
        if self.is_kept_private {
            refuse!(
                "Only you would see this roll, and it can change {name}. The server must add the bot, or allow you Use External Apps."
            );
        }
        Ok(())
    }

    /// The next of the group starts from what `rolled` leaves.
    fn follow(&mut self, rolled: &Resolution, group: &mut Group) {
        if let FightChange::Applied(applied) = &rolled.fight {
            self.counters = applied.tracker.counters().clone();
            self.fight = Some(Arc::new(applied.tracker.fork()));
            group.fight = Some(applied.tracker.fork());
        }
        for edit in &rolled.changes.edits.characters {
            let changed =
                Arc::make_mut(&mut self.roster).iter_mut().filter(|each| each.is(edit.player, &edit.name));
            changed.for_each(|character| character.carried.clone_from(&edit.after));
        }
        group.edits.then(&rolled.changes.edits);
    }

    /// The test of `past`, made by the viewer's character. One who has no sheet for it is asked their `number`.
    pub fn me_too(
        &self,
        past: &StoredInputs,
        number: Option<&str>,
        fair: Fair,
    ) -> Result<Asked<Resolution>, Refusal> {
        let Some(test) = past.first_call.test_command() else {
            refuse!("Only a test or a check can be joined.")
        };
        let call = past
            .first_call
            .clone()
            .without(test.personal)
            .without(test.spending)
            .without(&["dice", "secret"]);
        let seated = self.running_fight().and_then(|tracker| {
            let owner = tracker.owner(self.own_combatant(tracker)?)?;
            self.character_of(owner.player, &owner.name)
        });
        let own = seated
            .into_iter()
            .chain(&self.character)
            .find(|own| own.game.is_some() && own.game == call.system());
        let [option, label, example] = test.number;
        let call = match (own.is_some() && test.subjects.iter().any(|option| call.has(option)), number) {
            (true, _) => call,
            (false, None) => return Ok(Asked::First(Question::form("Me too", label.to_owned(), example))),
            (false, Some(number)) if own.is_some() => call.with(option, number),
            (false, Some(number)) => call.without(test.need_sheet).with(option, number),
        };
        self.roll_as(own, &call, fair).map(Asked::Done)
    }
}

/// The entered `faces`, as many for each of `count`.
fn shared_out(faces: &str, count: usize) -> Result<Vec<String>, Refusal> {
    let faces: Vec<_> = faces.split([',', ' ', ';']).filter(|face| !face.is_empty()).collect();
    if faces.is_empty() || faces.len() % count != 0 {
        refuse!("dice" => "{count} roll here. Give as many faces for each, in their order, or roll them one at a time.");
    }
    Ok(faces.chunks(faces.len() / count).map(|own| own.join(",")).collect())
}
