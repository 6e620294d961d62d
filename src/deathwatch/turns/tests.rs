use super::*;
use crate::deathwatch::{Profiles, Reaction};
use crate::dice::{Fair, Tray};
use crate::render::fight::Worded;
use crate::rulebook::ServerRules;

struct Someone {
    sheet: Arc<Sheet>,
    state: CombatState,
    is_character: bool,
}

/// Runs `step` on exactly these faces.
fn rolling<T>(faces: &str, step: impl FnOnce(&mut Tray) -> Result<T, Refusal>) -> Result<T, Refusal> {
    let mut tray = Tray::new(Fair::new(Some(1)), Vec::new());
    if !faces.is_empty() {
        tray.enter(faces)?;
    }
    let result = step(&mut tray)?;
    assert_eq!(tray.finish()?.is_empty(), faces.is_empty());
    Ok(result)
}

impl Someone {
    fn creature(sheet: &str) -> Self {
        let sheet: Arc<Sheet> = ServerRules::default().find(sheet, Profiles::Core).unwrap().profile;
        Self { state: Deathwatch::rested(&sheet), sheet, is_character: false }
    }

    fn marine() -> Self {
        Self { is_character: true, ..Self::creature("space-marine") }
    }

    fn combatant(&self) -> Tracked<'_> {
        Tracked { sheet: &self.sheet, state: &self.state, is_character: self.is_character }
    }

    /// Returns what the table is told.
    fn apply(&mut self, events: &[Event]) -> String {
        for event in events {
            Deathwatch::apply(&self.sheet, &mut self.state, event);
        }
        events.iter().filter_map(Deathwatch::event).collect::<Vec<_>>().join("; ")
    }

    fn changed_by(&self, change: &str, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
        let rules = ServerRules::default();
        self.combatant().changed_by(
            change,
            &rules.library(Profiles::Core),
            &crate::deathwatch::Rules::default(),
            dice,
        )
    }

    fn set_rolling(&mut self, change: &str, faces: &str) -> Result<String, Refusal> {
        rolling(faces, |dice| self.changed_by(change, dice)).map(|events| self.apply(&events))
    }

    #[track_caller]
    fn set(&mut self, change: &str) -> &mut Self {
        self.set_rolling(change, "").unwrap();
        self
    }

    #[track_caller]
    fn pass(&mut self, moment: Moment, faces: &str) -> String {
        let events = rolling(faces, |dice| Deathwatch::at(moment, self.combatant(), dice)).unwrap();
        self.apply(&events)
    }

    fn reload(&mut self, weapon: Option<&str>) -> Result<String, Refusal> {
        Deathwatch::reload(self.combatant(), weapon).map(|events| self.apply(&events))
    }

    fn line(&self) -> String {
        Deathwatch::board_line(self.combatant()).join(" · ")
    }
}

#[test]
fn a_change_shows_on_the_board() {
    for (change, line) in [
        ("wounds -5", "15/20 · Fate 3"),
        ("wounds 12, fate -1", "12/20 · Fate 2"),
        ("wounds −5 wounds +50", "20/20 · Fate 3"),
        ("wounds -23", "0/20 · critical 3 · Fate 3"),
        ("wounds -23, no critical, down", "down"),
        ("dead; wounds 1", "1/20 · Fate 3"),
        ("cover 4, stunned 2 rounds, prone", "20/20 · Fate 3 · stunned 2 · prone · cover 4"),
        ("stunned for 5 rounds, stunned 1", "20/20 · Fate 3 · stunned 1"),
        ("stunned 2, stunned +1, pinned, no pinned", "20/20 · Fate 3 · stunned 3"),
        ("boltgun 24, pistol -14", "20/20 · Fate 3 · bolt pistol empty · boltgun 24"),
        ("clip 3 rounds, bolt pistol jammed", "20/20 · Fate 3 · bolt pistol jammed · boltgun 3"),
        ("jammed, no jam, reaction spent", "20/20 · Fate 3 · Reaction spent"),
    ] {
        assert_eq!(Someone::marine().set(change).line(), line, "{change}");
    }
    assert_eq!(Someone::creature("hormagaunt horde 40").set("wounds -13").line(), "Magnitude 27/40");
    assert_eq!(Someone::creature("tyranid-warrior").set("wounds -50").line(), "down");
    assert_eq!(Someone::creature("tank").set("wounds 25, wounds -5").line(), "20");
}

#[test]
fn a_change_that_cannot_be_made_says_why() {
    for (change, cause) in [
        ("", "not part of a change"),
        ("stuned", "Did you mean stunned"),
        ("wounds", "needs a number"),
        ("wounds 5 6", "“6”"),
        ("fate -4", "3 Fate left"),
        ("magnitude 3", "no horde"),
        ("no stunned", "not stunned"),
        ("dead 2 rounds", "not counted in rounds"),
        ("boltgun 29", "to 28"),
        ("frag grenade 4", "to 3"),
        ("defend always", "best or ask"),
        ("clear jam", "is jammed"),
        ("fate heal", "have lost"),
    ] {
        let refusal = Someone::marine().set_rolling(change, "").unwrap_err();
        assert!(refusal.message().contains(cause), "{change}: {refusal}");
    }
}

#[test]
fn every_change_that_is_offered_can_be_made() {
    for sheet in [
        "space-marine",
        "hormagaunt horde 30",
        "armour 3 wounds 9 fate 1 bs 30; weapons: M41 Gun (30m; 1d10 I; Clip 9)",
    ] {
        let mut someone = Someone::creature(sheet);
        someone.set("wounds -3, prone");
        for change in Deathwatch::changes(someone.combatant()) {
            let made = someone.changed_by(&change, &mut Fair::new(Some(1)));
            assert!(made.is_ok(), "{sheet}: {change}: {made:?}");
        }
    }
}

#[test]
fn initiative_adds_the_agility_bonus_and_ties_go_to_agility() {
    let rolled = |sheet, typed, faces| {
        rolling(faces, |dice| Deathwatch::initiative(&Someone::creature(sheet).sheet, typed, dice)).unwrap()
    };
    assert_eq!(rolled("space-marine", None, "7,30"), Initiative { score: 11, ties: [41, 30] });
    assert_eq!(rolled("genestealer", None, "7,30").score, 19);
    assert!(rolled("hormagaunt", Some(9), "1") > rolled("space-marine", Some(9), "100"));
}

#[test]
fn surprise_lasts_the_round_of_its_turn_and_reactions_return_with_the_round() {
    let mut marine = Someone::marine();
    marine.set("surprised, guarded");
    assert_eq!(marine.pass(Moment::RoundBegins, ""), "");
    marine.apply(&[Event::Reacted(Reaction::Dodge)]);
    assert_eq!(marine.pass(Moment::TurnBegins, ""), "is no longer guarded");
    marine.pass(Moment::TurnEnds, "");
    assert_eq!(marine.line(), "20/20 · Fate 3 · Reaction spent · surprised");
    assert_eq!(marine.pass(Moment::RoundBegins, ""), "is no longer surprised");
    assert_eq!(marine.state, Someone::marine().state);
}

#[test]
fn a_talent_adds_a_reaction_of_its_own_kind() {
    let mut stealer = Someone::creature("genestealer; weapons: power sword");
    let left = |who: &Someone| {
        [Reaction::Dodge, Reaction::Parry]
            .map(|each| Fighter::from(who.combatant()).reflexes().left(each, [0; 2]))
    };
    assert_eq!(left(&stealer), [2, 1]);
    stealer.apply(&[Event::Reacted(Reaction::Parry)]);
    assert_eq!(left(&stealer), [1, 0]);
    assert_eq!(left(stealer.set("reaction back, all-out")), [0, 0]);
}

#[test]
fn maximal_cannot_be_fired_on_the_next_turn() {
    let mut marine = Someone::marine();
    marine.apply(&[Event::Fired { weapon: "Plasma Gun".into(), rounds: 3, maximal: true }]);
    let cooling = [(); 2].map(|()| {
        marine.pass(Moment::TurnEnds, "");
        marine.state.guns.get("Plasma Gun").cooling > 0
    });
    assert_eq!(cooling, [true, false]);
    assert_eq!(marine.reload(Some("plasma")).unwrap(), "reloads Plasma Gun");
}

#[test]
fn a_horde_tests_after_heavy_losses_and_breaks_below_a_quarter() {
    let after = |sheet, losses: &[i32], faces| {
        let mut horde = Someone::creature(sheet);
        for lost in losses {
            horde.set(&format!("magnitude -{lost}")).pass(Moment::OthersTurnEnds, "");
        }
        let told = horde.pass(Moment::TurnBegins, faces);
        assert_eq!(horde.pass(Moment::TurnBegins, ""), "");
        told
    };
    let gaunts = "hormagaunt horde 40";
    assert_eq!(after(gaunts, &[9, 9], ""), "");
    assert_eq!(after(gaunts, &[10, 10], "30"), "passes Willpower: 30 against 30");
    assert_eq!(after(gaunts, &[21], "21"), "fails Willpower: 21 against 20; breaks");
    assert_eq!(after(gaunts, &[9, 9, 9, 4], ""), "breaks");
    assert_eq!(after("hormagaunt horde 40 fearless", &[39], ""), "");
    assert!(after("armour 3 horde 40", &[25], "").starts_with("must test Willpower at -10"));
}

#[test]
fn reloading_picks_the_gun_that_needs_it_most() {
    let mut marine = Someone::marine();
    marine.set("boltgun 5, bolt pistol jammed");
    assert_eq!(marine.reload(None).unwrap(), "clears the jam in Bolt Pistol; reloads Bolt Pistol");
    assert!(marine.reload(Some("pistol")).unwrap_err().message().contains("is full"));
    assert!(marine.reload(Some("knife")).unwrap_err().message().contains("Use Boltgun"));
    assert_eq!(marine.reload(None).unwrap(), "reloads Boltgun");
    assert!(marine.reload(None).unwrap_err().message().contains("nothing to reload"));
}

#[test]
fn clearing_a_jam_takes_a_test_and_loses_the_clip() {
    let mut marine = Someone::marine();
    marine.set("jammed").set_rolling("clear jam", "42").unwrap();
    assert!(marine.line().ends_with("boltgun jammed"));
    marine.set_rolling("clear jam", "41").unwrap();
    assert!(marine.line().ends_with("boltgun empty"));
}

#[test]
fn fate_heals_wounds_but_no_critical_damage() {
    let mut marine = Someone::marine();
    marine.set("wounds -22").set_rolling("fate heal", "7").unwrap();
    assert_eq!(marine.line(), "7/20 · critical 2 · Fate 2");
    marine.set("wounds 18").set_rolling("fate heal", "7").unwrap();
    assert_eq!(marine.line(), "20/20 · critical 2 · Fate 1");
}

#[test]
fn a_character_carries_only_its_hurts_and_spent_fate_to_the_next_fight() {
    let mut marine = Someone::marine();
    marine.set("wounds 7, critical 2, fate 1, cover 4, prone, boltgun 3, down");
    marine.state = Deathwatch::returning(&marine.sheet, &marine.state);
    assert_eq!(marine.line(), "7/20 · critical 2 · Fate 1");
}

#[test]
fn health_is_told_in_four_words() {
    let health = |change| Deathwatch::health(Someone::creature("tyranid-warrior").set(change).combatant());
    let wanted = [Health::Unhurt, Health::Hurt, Health::BadlyHurt, Health::Down];
    assert_eq!(["prone", "wounds 25", "wounds 24", "wounds 0"].map(health), wanted);
    assert_eq!(Deathwatch::health(Someone::marine().set("wounds 0").combatant()), Health::BadlyHurt);
}

#[test]
fn a_stored_condition_keeps_its_form() {
    let stored = r#"{"wounds":15,"critical":0,"cover":4,"fate":3,"guns":{"Boltgun":{"spent":4,"jammed":true,"cooling":0}},"reactions":["dodge"],"out":"down","fatigue":1,"defend":"none","losses":0,"is_shaken":false,"effects":[{"name":"All-out","text":"no reactions; each turn ends","until":"fight-ends"}]}"#;
    let mut marine = Someone::marine();
    marine
        .set("wounds 15, cover 4, boltgun 24, jammed, reaction spent, down, fatigue 1, all out, defend none");
    assert_eq!(serde_json::to_string(&marine.state).unwrap(), stored);
    assert_eq!(serde_json::from_str::<CombatState>(stored).unwrap(), marine.state);
}
