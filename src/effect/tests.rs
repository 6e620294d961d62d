//! The grammar and the durations, in the terms of a game with one number and two facts.

use super::*;

#[derive(Clone, Debug, PartialEq)]
struct Toy;

impl Terms for Toy {
    type Change = i32;
    type Fact = &'static str;
    type Trigger = &'static str;

    fn read_change(text: &mut Cursor<'_>) -> Result<i32, Refusal> {
        text.value("A change", -99..=99)
    }

    fn fact_names() -> impl Iterator<Item = (&'static str, &'static str)> {
        ["melee", "called"].into_iter().map(|fact| (fact, fact))
    }

    fn trigger(text: &mut Cursor<'_>) -> Result<Option<&'static str>, Refusal> {
        Ok(text.phrase("each turn").then_some("each turn"))
    }

    fn protects(change: &i32) -> bool {
        *change == 99
    }
}

/// Whether it is incoming, and all that is true of it.
impl Situation<Toy> for (bool, &str) {
    fn is_incoming(&self) -> bool {
        self.0
    }

    fn holds(&self, fact: &str) -> bool {
        self.1.contains(fact)
    }

    fn other_side_has(&self, name: &str) -> bool {
        self.1.contains(name)
    }
}

fn read(name: &str, text: &str) -> Result<Arc<Effect<Toy>>, Refusal> {
    Effect::read(name, &mut Cursor::new(text)).map(Arc::new)
}

#[test]
fn a_clause_applies_on_its_side_when_all_its_facts_hold() {
    let text = "1; 2 when melee, not called; 3 against big ork; 4 incoming when melee; 99; each turn; \"Duck; run\"; lasts 2 rounds";
    let effect = read("All", text).unwrap();
    assert_eq!(effect.to_string(), text);
    let changes = |situation: (bool, &str)| {
        let applying = effect.clauses.iter().filter(|clause| clause.applies(&situation));
        applying.map(|clause| clause.change).collect::<Vec<_>>()
    };
    assert_eq!(changes((false, "melee")), [1, 2]);
    assert_eq!(changes((false, "melee called big ork")), [1, 3]);
    assert_eq!(changes((true, "melee")), [4, 99]);
}

#[test]
fn bad_text_is_refused_at_its_word() {
    for (text, word, cause) in [
        ("1 when tuesday", "tuesday", "melee or called"),
        ("1 when melee, caled", "caled", "Did you mean called"),
        ("1 melee", "melee", "Only incoming, when"),
        ("1; \"oops", "\"oops", "never closed"),
        ("1 against; 2", "2", "needs the name"),
        ("lasts 0 rounds", "0 rounds", "1 to 100"),
    ] {
        let refusal = read("Bad", text).unwrap_err();
        assert!(refusal.message().contains(cause) && refusal.place().unwrap().after == word, "{refusal:?}");
    }
}

#[test]
fn two_of_one_name_do_not_add_up_and_a_stronger_one_replaces_a_weaker() {
    let held = [("Aim", "1"), ("aim", "2"), ("Weak", "3"), ("Strong", "4; replaces weak")]
        .map(|(name, text)| read(name, text).unwrap());
    assert_eq!(counted(&held).iter().map(|effect| effect.clauses[0].change).collect::<Vec<_>>(), [1, 4]);
}

#[test]
fn rounds_are_whole_turns_and_outlast_being_stored() {
    let mut on = InPlay::default();
    on.apply(&EffectEvent::Gained(Active::new(read("Brave", "1; 2 rounds").unwrap(), None)));
    on.apply(&EffectEvent::Gained(Active::new(read("Brave", "1").unwrap(), Some(Until::rounds(1)))));
    for left in [Some(2), Some(1), None] {
        for event in on.turn_ends().collect::<Vec<_>>() {
            on.apply(&event);
        }
        assert_eq!(on.get("brave").and_then(|active| active.until.rounds_left()), left);
        on.turn_begins().inspect(|event| on.apply(event));
        assert_eq!(serde_json::from_str::<InPlay<Toy>>(&serde_json::to_string(&on).unwrap()).unwrap(), on);
    }
}
