//! `dw test`, plain and opposed, and the tabletop wargame's yardstick.

use super::aid::Treatment;
use super::fate::Fate;
use super::grapple::Struggle;
use super::options::{TabletopOptions, TestOptions};
use super::roll::DeathwatchSetup;
use crate::deathwatch::{
    Aptitude, Bearer, Contender, Deathwatch, FATE_BONUS, Facts, Fear, Fighter, Opposed, Reason, Sheet,
    Tabletop, Test, Working, sum,
};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::scene::{Parties, Party, Rollable, Scene, TestCommand};
use crate::text;

pub const TEST: TestCommand = TestCommand {
    command: "dw test",
    number: ["value", "What is your skill or characteristic?", "45"],
    personal: &["value"],
    spending: &["fate"],
    subjects: &["skill", "fear"],
    need_sheet: &["skill"],
};

/// The most words in the name of a skill that follows a sheet.
const SKILL_WORDS: usize = 4;

/// One side's test.
#[derive(Clone, Default)]
pub struct TestSetup {
    pub who: Identity,
    /// `None` for someone with no sheet.
    pub fighter: Option<Fighter>,
    /// `None` for a bare number.
    pub aptitude: Option<Aptitude>,
    value: i32,
    pub modifier: i32,
    pub fate: Fate,
    pub facts: Facts,
    /// The modifiers of what it is for.
    pub added: Vec<(Reason, i32)>,
    pub treatment: Option<Treatment>,
    pub fear: Option<Fear>,
    /// The other side of an opposed test.
    other: Option<Fighter>,
}

#[derive(Clone)]
pub struct OpposedSetup {
    pub roller: TestSetup,
    pub opponent: TestSetup,
    pub struggle: Option<Struggle>,
}

impl TestSetup {
    pub(super) fn of(who: Identity, fighter: Fighter) -> Self {
        Self { who, fighter: Some(fighter), ..Self::default() }
    }

    pub(super) fn by(party: Party<Deathwatch>) -> Self {
        Self::of(party.identity.clone(), party.into())
    }

    pub(super) fn with(self, aptitude: Aptitude) -> Self {
        Self { value: aptitude.value, aptitude: Some(aptitude), ..self }
    }

    pub(super) fn testing(self, skill: &str) -> Result<Self, Refusal> {
        let Some(fighter) = &self.fighter else {
            refuse!("A skill is read from a sheet. Name one with as, or give the number, as in value:45.")
        };
        let aptitude = fighter.sheet.skill(skill)?;
        Ok(self.with(aptitude))
    }

    fn effects(&self) -> Option<Bearer<'_>> {
        let effects = self.fighter.as_ref()?.effects().when(self.facts);
        Some(self.other.as_ref().map_or(effects, |other| effects.against(other)))
    }

    /// With all but the typed modifier.
    pub fn working(&self) -> Working {
        let mut working = match (self.effects(), &self.aptitude) {
            (Some(effects), Some(aptitude)) => {
                effects.working(&Aptitude { value: self.value, ..aptitude.clone() })
            }
            (effects, _) => {
                let modifiers = effects.map(|effects| effects.modifiers(None, None)).unwrap_or_default();
                Working { test: Test::unmodified(self.value), changes: Vec::new(), modifiers }
            }
        };
        working.modifiers.extend(self.added.iter().cloned());
        working.modifiers.extend(self.fate.is_boosted.then_some(FATE_BONUS));
        working.test.modifier = sum(&working.modifiers);
        working
    }

    /// Whether its number could tell what the other side is.
    pub fn depends_on_opponent(&self) -> bool {
        self.effects().is_some_and(Bearer::tests_against_some)
    }

    pub fn test(&self) -> Test {
        self.working().plus(self.modifier)
    }

    pub fn contender(&self) -> Contender {
        let test = self.test();
        match self.effects().zip(self.aptitude.as_ref()) {
            Some((effects, &Aptitude { characteristic: each, .. })) => Contender {
                test,
                bonus: effects.bonus(each).unwrap_or(0),
                unnatural: effects.unnatural(each),
            },
            None => Contender { test, ..Contender::bare(self.value) },
        }
    }
}

impl OpposedSetup {
    pub(super) fn new(mut roller: TestSetup, mut opponent: TestSetup) -> Self {
        (roller.other, opponent.other) = (opponent.fighter.clone(), roller.fighter.clone());
        Self { roller, opponent, struggle: None }
    }

    pub fn opposed(&self) -> Opposed {
        Opposed { roller: self.roller.contender(), opponent: self.opponent.contender() }
    }
}

/// Each way to cut `typed` into a sheet and the skill after it, the longest skill first.
fn cuts(typed: &str) -> impl Iterator<Item = (&str, &str)> {
    let gaps: Vec<_> = typed.rmatch_indices(' ').take(SKILL_WORDS).map(|(at, _)| at).collect();
    let cuts = gaps.into_iter().rev().map(|at| (&typed[..at], typed[at..].trim()));
    // Words that end one of the sheet's own lists belong to that list.
    let is_outside_lists =
        |(sheet, _): &(&str, &str)| !sheet.rsplit(';').next().is_some_and(|last| last.contains(':'));
    cuts.filter(is_outside_lists).map(|(sheet, skill)| (sheet.trim_end_matches([' ', ',', ';']), skill))
}

/// A number, or a sheet and what it tests, which is the roller's own skill if it is left out.
fn opponent(scene: &Scene, typed: &str, own_skill: Option<&str>) -> Result<TestSetup, Refusal> {
    let typed = text::plain(typed);
    if !typed.contains(char::is_alphabetic) {
        return Ok(TestSetup { value: text::number(&typed, &(0..=200))?, ..TestSetup::default() });
    }
    let is_combatant =
        |name: &str| scene.tracker().is_some_and(|tracker| matches!(tracker.find(name), Ok(Some(_))));
    let is_listed = |&(sheet, skill): &(&str, &str)| {
        if is_combatant(sheet) {
            return !is_combatant(&typed);
        }
        let named = scene.library().find::<Sheet>(sheet);
        named.is_ok_and(|named| !named.identity.hidden && named.profile.find_skill(skill).is_some())
    };
    let cut =
        cuts(&typed).find(|(_, skill)| Sheet::anyone_tests(skill)).or_else(|| cuts(&typed).find(is_listed));
    let (sheet, skill) = cut.map_or((typed.as_str(), own_skill), |(sheet, skill)| (sheet, Some(skill)));
    let side = TestSetup::by(scene.target("against", sheet)?);
    match skill {
        None => refuse!("Say what it tests, after the sheet, as in: tyranid-warrior willpower"),
        Some(skill)
            if !scene.hides_numbers(&Parties { opponent: Some(side.who.clone()), ..Parties::default() }) =>
        {
            side.testing(skill)
        }
        // A refusal would tell what the sheet lacks, so it fails the test instead.
        Some(skill) if Sheet::anyone_tests(skill) => Ok(side.clone().testing(skill).unwrap_or(side)),
        Some(_) => refuse!("A hidden sheet tests a characteristic or a Basic skill. Add one after its name."),
    }
}

impl Rollable for TestOptions {
    type Setup = DeathwatchSetup;

    fn set_up(&self, scene: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let (actor, defaults) = scene.actor(self.sheet.as_deref())?;
        let mut roller = actor.map(TestSetup::by).unwrap_or_default();
        if let Some(rating) = self.fear {
            roller = roller.facing(rating, self, scene)?;
        } else if let Some(skill) = &self.skill {
            roller = roller.testing(skill).blame("skill")?;
        } else if self.value.is_none() {
            refuse!("value" => "Say what is tested: a number, as in value:45, or something on a sheet, as in skill:dodge.");
        }
        roller.value = self.value.unwrap_or(roller.value);
        roller.modifier = self.modifier.unwrap_or(0);
        let opponent = self.against.as_deref().map(|typed| opponent(scene, typed, self.skill.as_deref()));
        let opponent = opponent.transpose().blame("against")?;
        let (actor, other) = (roller.who.clone(), opponent.as_ref().filter(|side| side.fighter.is_some()));
        let parties = Parties {
            actor,
            opponent: other.map(|side| side.who.clone()),
            saved: defaults.taken,
            ..Parties::default()
        };
        roller.fate = Fate::of(scene, &parties, roller.fighter.as_ref(), &self.boost)?;
        let setup = match opponent {
            Some(opponent) => DeathwatchSetup::Opposed(OpposedSetup::new(roller, opponent).into()),
            None => DeathwatchSetup::Test(roller.into()),
        };
        Ok((setup, parties))
    }
}

impl Rollable for TabletopOptions {
    type Setup = DeathwatchSetup;

    fn set_up(&self, _: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        Ok((
            DeathwatchSetup::Tabletop(Tabletop { hits: self.hits, wound: self.wound, save: self.save }),
            Parties::default(),
        ))
    }
}
