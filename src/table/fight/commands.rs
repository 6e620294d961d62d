//! The `fight` commands: who may give each, and the step that it takes.

use crate::dice::Fair;
use crate::fight::{Event, Fight, Game, HiddenBy, Id, Initiative, Seat};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{HouseRules, Library};
use crate::table::request::FightCommand;
use crate::table::state::Table;
use crate::table::tracker::{AnyFight, FightHeader, Played, Tracker, each_game};
use crate::text::{self, Cursor, checked_name, did_you_mean, quoted};

impl Table {
    /// A fight with nobody in it, which takes the place of one that is over.
    pub fn start_fight(&self, name: Option<&str>, id: i64) -> Result<Tracker, Refusal> {
        if self.running_fight().is_some() {
            refuse!("A fight is on in this channel. See it with fight show, or finish it with fight end.");
        }
        let name = name.map(checked_name).transpose()?;
        let header = FightHeader { id, revision: id, steps: 0, gm: self.viewer.user(), name };
        Ok(Tracker { header, sheets: [].into(), fight: AnyFight::default() }
            .with_counters(self.counters.clone()))
    }

    /// The channel's fight, even if it is over.
    pub fn last_fight(&self) -> Result<&Tracker, Refusal> {
        self.fight.as_deref().map_or_else(|| self.fight_in_progress(), Ok)
    }

    /// The fight after `command`.
    pub fn fight_step(&self, command: &FightCommand, dice: &mut Fair) -> Result<Tracker, Refusal> {
        let tracker = self.fight_in_progress()?;
        if matches!(command, FightCommand::Add(_) | FightCommand::Rally | FightCommand::End) {
            self.check_runs(tracker)?;
        }
        // A fight that has reached its limit can still end.
        let mut after = if let FightCommand::End = command { tracker.fork() } else { tracker.step()? };
        if self.is_tapped {
            each_game!(&mut after.fight, fight => fight.happen(Event::Acted));
        }
        match command {
            FightCommand::Add(add) => return self.add_to(tracker, add, dice),
            FightCommand::Join { character, initiative } => {
                return self.join(tracker, character.as_deref(), *initiative, dice);
            }
            FightCommand::Next { who } => {
                let who = self.next_taker(tracker, who.as_deref())?;
                each_game!(&mut after.fight, fight => fight.next(who, dice)?);
            }
            FightCommand::Set { who, change } => {
                let may_hide = tracker.is_run_by(self.viewer);
                let rules = self.rules_in_use();
                let library = self.library(rules.deathwatch.profiles);
                for id in self.named_or_own(tracker, who.as_deref())? {
                    self.check_sees(tracker, id)?;
                    each_game!(&mut after.fight, fight => set(fight, id, change, may_hide, (library, &rules), dice).blame("change")?);
                }
            }
            FightCommand::Reload { who, weapon } => {
                for id in self.named_or_own(tracker, who.as_deref())? {
                    self.check_sees(tracker, id)?;
                    each_game!(&mut after.fight, fight => {
                        let events = Game::reload(fight.fighter(id), weapon.as_deref())?;
                        fight.befall(id, events);
                    });
                }
            }
            FightCommand::Rally => match &mut after.fight {
                AnyFight::Wfrp3(fight) => fight.rally(dice)?,
                AnyFight::Deathwatch(_) => refuse!("Only a WFRP3 fight has rally steps."),
            },
            FightCommand::Remove { who } => {
                let ids = self.own_combatants(tracker, who)?;
                each_game!(&mut after.fight, fight => fight.remove(&ids, dice)?);
            }
            FightCommand::End => each_game!(&mut after.fight, fight => fight.happen(Event::Ended)),
            _ => refuse!("That command takes no step."),
        }
        Ok(after)
    }

    pub fn check_runs(&self, tracker: &Tracker) -> Result<(), Refusal> {
        if !tracker.is_run_by(self.viewer) {
            refuse!("That is for the GM: whoever started the fight, or a GM of the server.");
        }
        Ok(())
    }

    /// A refusal about a change could tell of its numbers.
    fn check_sees(&self, tracker: &Tracker, id: Id) -> Result<(), Refusal> {
        match tracker.seat(id).filter(|seat| !self.viewer.sees(tracker.hiding(seat))) {
            Some(seat) => {
                refuse!("{} is hidden homebrew, which only the server's GMs can change.", seat.name)
            }
            None => Ok(()),
        }
    }

    /// Who takes the slot, once it is clear that the viewer may move the turn on.
    fn next_taker(&self, tracker: &Tracker, who: Option<&str>) -> Result<Option<Id>, Refusal> {
        let taker = who.map(|who| self.combatant(tracker, who)).transpose()?;
        let takes_open_slot = taker.is_some_and(|taker| {
            tracker.open_to().contains(&taker) && tracker.is_played_by(taker, self.viewer)
        });
        match tracker.acting() {
            _ if takes_open_slot || tracker.is_run_by(self.viewer) => {}
            Some(acting) if tracker.is_played_by(acting, self.viewer) => {}
            Some(acting) => {
                refuse!("It is the turn of {}. Only its player or the GM can end it.", acting.name)
            }
            None => refuse!("The GM begins the first turn."),
        }
        Ok(taker.map(|taker| taker.id))
    }

    pub fn combatant<'t>(&self, tracker: &'t Tracker, typed: &str) -> Result<&'t Seat, Refusal> {
        if text::key(typed) == "me" {
            let hint = "You have no character in the fight. Use fight join, or name a combatant.";
            return self.own_combatant(tracker).ok_or_else(|| Refusal::new(hint).of("who"));
        }
        tracker.find(typed).blame("who")?.ok_or_else(|| {
            let hint = did_you_mean(typed, tracker.seats().into_iter().map(|seat| seat.name.as_str()));
            Refusal::new(format!("Nobody in the fight is called {}.{hint} See fight show.", quoted(typed)))
                .of("who")
        })
    }

    fn named_or_own(&self, tracker: &Tracker, who: Option<&str>) -> Result<Vec<Id>, Refusal> {
        match (who, self.usual_actor(tracker)) {
            (Some(who), _) => self.own_combatants(tracker, who),
            (None, Some(own)) => Ok(vec![own.id]),
            (None, None) => refuse!("who" => "You have no character in this fight. Name a combatant."),
        }
    }

    /// Those that `typed` lists, each once. The viewer must play them all.
    fn own_combatants(&self, tracker: &Tracker, typed: &str) -> Result<Vec<Id>, Refusal> {
        let mut ids = Vec::new();
        for name in typed.split(',') {
            let seat = self.combatant(tracker, name)?;
            if !tracker.is_played_by(seat, self.viewer) {
                refuse!("who" => "{} is not your character. Ask the GM.", seat.name);
            }
            ids.extend((!ids.contains(&seat.id)).then_some(seat.id));
        }
        Ok(ids)
    }
}

/// The parts about the order and hiding are the same in both games. The game reads the rest.
fn set<G: Played>(
    fight: &mut Fight<G>,
    id: Id,
    typed: &str,
    may_hide: bool,
    (library, rules): (Library<'_>, &HouseRules),
    dice: &mut Fair,
) -> Result<(), Refusal> {
    let (plain, mut rest) = (text::plain(&format!("{typed};")), String::new());
    for part in plain.split_inclusive([',', ';']) {
        // What is in brackets or quotes is an effect's, as in `(initiative +2)`.
        let is_inside =
            rest.matches('(').count() > rest.matches(')').count() || rest.matches('"').count() % 2 == 1;
        let mut words = Cursor::new(part);
        if is_inside || words.opens_bracket() {
            rest += part;
            continue;
        }
        let hidings = [
            ("hidden", HiddenBy::FightGm),
            ("no hidden", HiddenBy::Nobody),
            ("not hidden", HiddenBy::Nobody),
        ];
        if let Some(hidden_by) = words.longest(hidings) {
            if !may_hide || fight.seat(id).player.is_some() {
                refuse!("Only the GM hides or shows a combatant, and never a player's character.");
            }
            let is_change = fight.seat(id).is_hidden() == (hidden_by == HiddenBy::Nobody);
            is_change.then(|| fight.happen(Event::Hidden(id, hidden_by)));
        } else if words.longest([("initiative", ()), ("init", ())]).is_some() {
            let (now, is_signed) = (fight.position().initiative(id), words.rest().starts_with(['+', '-']));
            let score = words.value("initiative", -100..=200)? + if is_signed { now.score } else { 0 };
            fight.happen(Event::Reordered(id, Initiative { score, ..now }));
        } else {
            rest += part;
            continue;
        }
        rest += words.rest();
    }
    let rest = rest.trim_matches([' ', ',', ';']);
    if !rest.is_empty() || typed.trim_matches([' ', ',', ';']).is_empty() {
        for event in fight.fighter(id).changed_by(rest, &library, G::rules(rules), dice)? {
            G::check_among(Some((fight, id)), &event)?;
            fight.happen(Event::Befell(id, event));
        }
    }
    Ok(())
}
