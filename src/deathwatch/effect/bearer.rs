//! Which of the effects on someone apply, and what they say.

use std::sync::Arc;

use super::{Bar, Change, Effect, Fact, Facts, Number, Status, Time, Topic, Trigger};
use crate::deathwatch::fighter::LARGE_HORDE;
use crate::deathwatch::{Body, CombatState, Deathwatch, Fighter, Reason, Sheet, Talent, Tracked};
use crate::effect::{Clause, Requirement, Situation};
use crate::text::{Choice, Cursor, is_same_name};

/// Someone with all their effects, in one roll or outside any.
#[derive(Clone, Copy)]
pub struct Bearer<'a> {
    pub sheet: &'a Sheet,
    pub state: &'a CombatState,
    /// What is true of the roll.
    facts: Facts,
    other: Option<(&'a Sheet, &'a CombatState)>,
    is_incoming: bool,
}

/// How someone comes to have an effect.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    InPlay,
    OnSheet,
    ByFatigue,
}

impl Fighter {
    pub fn effects(&self) -> Bearer<'_> {
        Bearer::new(&self.sheet, &self.state)
    }
}

impl<'a> Tracked<'a> {
    pub fn effects(self) -> Bearer<'a> {
        Bearer::new(self.sheet, self.state)
    }
}

impl Situation<Deathwatch> for Bearer<'_> {
    fn is_incoming(&self) -> bool {
        self.is_incoming
    }

    fn holds(&self, fact: Fact) -> bool {
        // A power is stopped as a shot is, but what helps a shot does not help it.
        let is_own_power = fact == Fact::Ranged && !self.is_incoming && self.facts.has(Fact::Psychic);
        self.facts.and(self.own_facts()).has(fact) && !is_own_power
    }

    fn other_side_has(&self, name: &str) -> bool {
        self.other.is_some_and(|(sheet, state)| Bearer::new(sheet, state).answers_to(name))
    }
}

impl<'a> Bearer<'a> {
    #[inline]
    pub fn new(sheet: &'a Sheet, state: &'a CombatState) -> Self {
        Self { sheet, state, facts: Facts::default(), other: None, is_incoming: false }
    }

    /// What is true of it in any roll.
    #[inline]
    pub fn own_facts(self) -> Facts {
        let mode = if self.state.is_in_squad { Fact::Squad } else { Fact::Solo };
        match self.state.magnitude(self.sheet) {
            None => Facts::of([mode, Fact::Alone]),
            Some(magnitude) => {
                Facts::of([mode, Fact::Horde]).with(Fact::LargeHorde, magnitude >= LARGE_HORDE)
            }
        }
    }

    #[must_use]
    pub fn when(self, facts: Facts) -> Self {
        Self { facts: self.facts.and(facts), ..self }
    }

    #[must_use]
    pub fn against(self, other: &'a Fighter) -> Self {
        Self { other: Some((&*other.sheet, &other.state)), ..self }
    }

    /// For the clauses about attacks on it.
    #[must_use]
    pub fn incoming(self) -> Self {
        self.as_target_if(true)
    }

    pub(super) fn as_target_if(self, is_incoming: bool) -> Self {
        Self { is_incoming, ..self }
    }

    #[inline]
    fn with_talents(
        self,
        talents: impl Iterator<Item = &'a Arc<Effect>>,
    ) -> impl Iterator<Item = (&'a Arc<Effect>, Held)> {
        let fatigued = (self.state.fatigue > 0).then(|| (Status::Fatigued.effect(), Held::ByFatigue));
        let in_play = self.state.effects.iter().map(|active| (&active.effect, Held::InPlay));
        in_play.chain(talents.map(|effect| (effect, Held::OnSheet))).chain(fatigued)
    }

    #[inline]
    fn has_only_talents(self) -> bool {
        self.state.effects.is_empty() && self.state.fatigue == 0
    }

    fn held(self) -> impl Iterator<Item = &'a Arc<Effect>> {
        self.with_talents(self.sheet.talents.iter()).map(|(effect, _)| effect)
    }

    /// All that are about `topic`, and perhaps others.
    #[inline]
    fn about(self, topic: Topic) -> impl Iterator<Item = (&'a Arc<Effect>, Held)> {
        self.with_talents(self.sheet.talents.if_about(topic))
    }

    /// False if none of its effects is about `topic`, whether or not that applies.
    #[inline]
    pub(in crate::deathwatch) fn is_touched_in(self, topic: Topic) -> bool {
        self.sheet.talents.touch(topic) || !self.has_only_talents() && Self::others_touch(self.state, topic)
    }

    fn others_touch(state: &CombatState, topic: Topic) -> bool {
        state.effects.iter().any(|active| topic.is_in(&active.effect))
            || state.fatigue > 0 && topic.is_in(Status::Fatigued.effect())
    }

    /// Whether one of its effects takes the place of any that is called `name`.
    pub fn replaces(self, name: &str) -> bool {
        let mut weaker = self.about(Topic::Replacing).filter_map(|(effect, _)| effect.replaces.as_deref());
        weaker.any(|weaker| is_same_name(weaker, name))
    }

    /// Neither its sheet nor its state has two of one name, so names are compared only across them, and
    /// only for a clause that applies.
    fn counts(self, effect: &Effect, held: Held) -> bool {
        (held == Held::InPlay || self.state.effects.get(&effect.name).is_none())
            && !(held == Held::ByFatigue && self.sheet.talents.has_named(&effect.name))
            && !self.replaces(&effect.name)
    }

    fn reason(self, effect: &Effect, clause: &Clause<Deathwatch>) -> Reason {
        let name = effect.name.clone();
        if self.is_incoming {
            Reason::TargetEffect(name)
        } else if clause.when.iter().any(|(each, _)| matches!(each, Requirement::Against(_))) {
            Reason::EffectAgainst(name)
        } else {
            Reason::Effect(name)
        }
    }

    /// What `pick` makes of each change that applies. It picks only changes that are about `topic`.
    #[inline]
    pub(in crate::deathwatch) fn found<T>(
        self,
        topic: Topic,
        pick: impl Fn(Change) -> Option<T>,
    ) -> Vec<(Reason, T)> {
        let mut all = Vec::new();
        if !self.is_touched_in(topic) {
            return all;
        }
        self.about(topic).for_each(|(effect, held)| {
            for clause in &effect.clauses {
                if let Some(found) = pick(clause.change).filter(|_| self.feels(effect, held, clause)) {
                    debug_assert!(clause.change.topic() == topic, "{} is of another topic", clause.change);
                    all.push((self.reason(effect, clause), found));
                }
            }
        });
        all
    }

    fn feels(self, effect: &Effect, held: Held, clause: &Clause<Deathwatch>) -> bool {
        let facts = if held == Held::InPlay { self.facts.with(Fact::InTotal, false) } else { self.facts };
        clause.applies(&Self { facts, ..self }) && self.counts(effect, held)
    }

    /// The first clause that makes this very change. Every turn asks, and the answer is nearly always none.
    fn clause_giving(self, wanted: Change) -> Option<(&'a Effect, &'a Clause<Deathwatch>)> {
        self.about(wanted.topic()).find_map(|(effect, held)| {
            let gives = |clause: &&Clause<_>| clause.change == wanted && self.feels(effect, held, clause);
            effect.clauses.iter().find(gives).map(|clause| (&**effect, clause))
        })
    }

    pub fn added(self, wanted: Number) -> impl Iterator<Item = (Reason, i32)> + use<> {
        let all = self.found(Topic::Number(wanted), move |change| match change {
            Change::Add(number, by) if number == wanted => Some(by),
            _ => None,
        });
        all.into_iter()
    }

    #[inline]
    pub fn total(self, number: Number) -> i32 {
        if self.is_touched_in(Topic::Number(number)) { self.added(number).map(|(_, by)| by).sum() } else { 0 }
    }

    /// The first effect that makes this very change.
    #[inline]
    pub fn giving(self, wanted: Change) -> Option<Reason> {
        if !self.is_touched_in(wanted.topic()) {
            return None;
        }
        self.clause_giving(wanted).map(|(effect, clause)| self.reason(effect, clause))
    }

    #[inline]
    pub fn has(self, talent: Talent) -> bool {
        // A rule takes no `when`, so only an effect in play can keep a talent's from holding.
        self.is_touched_in(Topic::Rule(talent))
            && (self.has_only_talents() && !self.is_incoming
                || self.clause_giving(Change::Rule(talent)).is_some())
    }

    pub fn is_fearless(self) -> bool {
        self.state.is_under_synapse || self.has(Talent::Fearless)
    }

    /// What keeps it from acting, though it has its turns.
    pub fn hindrance(self) -> Option<Reason> {
        self.giving(Change::No(Bar::Actions))
    }

    #[inline]
    pub(in crate::deathwatch) fn has_triggers(self) -> bool {
        self.is_touched_in(Topic::Triggers)
    }

    pub(in crate::deathwatch) fn triggers(
        self,
        time: Time,
    ) -> impl Iterator<Item = (&'a Arc<Effect>, &'a Trigger)> {
        self.about(Topic::Triggers).flat_map(move |(effect, held)| {
            let due = effect
                .triggers
                .iter()
                .filter(move |trigger| trigger.time == time && self.counts(effect, held));
            due.map(move |trigger| (effect, trigger))
        })
    }

    /// Whether its Reactions can differ from one attack to another.
    pub(in crate::deathwatch) fn reacts_by_attack(self) -> bool {
        let is_of_tests = |change| !matches!(change, Change::Add(number, _) if number.is_of_hits());
        self.held()
            .flat_map(|effect| &effect.clauses)
            .any(|clause| !clause.when.is_empty() && is_of_tests(clause.change))
    }

    /// Whether one of its tests can differ from one opponent to another.
    pub fn tests_against_some(self) -> bool {
        let clauses = self.held().flat_map(|effect| &effect.clauses);
        let of_tests = clauses.filter(|clause| !matches!(clause.change, Change::Add(..)));
        of_tests.flat_map(|clause| &clause.when).any(|(each, _)| matches!(each, Requirement::Against(_)))
    }

    /// Whether `against name` holds of it: by an effect, a trait that is only a note, or what it is.
    fn answers_to(self, name: &str) -> bool {
        let is_called = |own: &str| {
            let mut rest = Cursor::new(own);
            let singular = name.strip_suffix('s').filter(|singular| !singular.is_empty());
            rest.longest([name].into_iter().chain(singular).map(|name| (name, ()))).is_some()
                && !rest.untrimmed().trim_start().starts_with(char::is_alphabetic)
        };
        let sheet = self.sheet;
        let kinds = [
            ("vehicle", sheet.body == Body::Vehicle),
            ("horde", sheet.is_horde()),
            ("xenos", sheet.is_xenos()),
            ("daemonic", sheet.is_daemon()),
            ("daemon", sheet.is_daemon()),
            ("machine", sheet.machine > 0),
        ];
        kinds.into_iter().any(|(kind, is)| is && is_called(kind))
            || self.held().any(|effect| is_called(&effect.name))
            || sheet.notes.iter().any(|note| is_called(note))
            || Talent::ALL.iter().any(|&talent| is_called(talent.name()) && self.has(talent))
    }
}
