//! Critical damage: what goes past a target's Wounds, and the row of the table that it comes to.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use crate::deathwatch::{
    Bearer, Body, Cause, Consequences, DamageType, Event, Facts, Location, Status, Talent, Tracked,
};
use crate::dice::{Dice, Purpose};
use crate::effect::{Active, EffectEvent, Until};
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, capitalised};

/// The critical damage of one hit.
#[derive(Clone, Copy, Debug)]
pub struct Critical {
    /// What went past the target's Wounds.
    pub excess: i32,
    /// True Grit halved it.
    pub is_halved: bool,
    pub amount: i32,
    /// The running total, with this hit.
    pub total: i32,
    pub location: Location,
    pub damage_type: Option<DamageType>,
    pub kills: bool,
}

struct Row {
    is_for_unarmoured: bool,
    consequences: Consequences,
}

struct Table {
    /// `Rending arm`.
    name: String,
    rows: Vec<Row>,
}

/// By [`DamageType`], and then by [`Location`].
static TABLES: LazyLock<Vec<Vec<Table>>> = LazyLock::new(|| {
    let file: BTreeMap<DamageType, BTreeMap<String, Vec<String>>> =
        toml::from_str(include_str!("../../../config/deathwatch/criticals.toml"))
            .expect("a test reads the tables");
    let row = |text: &String| {
        let mut text = Cursor::new(text);
        let is_for_unarmoured = text.phrase("unarmoured");
        let consequences =
            if text.is_done() { Ok(Consequences::default()) } else { Consequences::read(&mut text) };
        let consequences = consequences.ok().filter(|_| text.is_done()).expect("a test reads the tables");
        Row { is_for_unarmoured, consequences }
    };
    let table = |damage_type: &DamageType, part: &str| Table {
        name: format!("{} {part}", capitalised(damage_type.name())),
        rows: file[damage_type][part].iter().map(row).collect(),
    };
    let tables = |damage_type| Location::ALL.iter().map(|&at| table(damage_type, part(at))).collect();
    DamageType::ALL.iter().map(tables).collect()
});

fn part(location: Location) -> &'static str {
    match location {
        Location::Head => "head",
        Location::Body => "body",
        Location::LeftArm | Location::RightArm => "arm",
        Location::LeftLeg | Location::RightLeg => "leg",
    }
}

fn table(damage_type: DamageType, location: Location) -> &'static Table {
    &TABLES[damage_type as usize][location as usize]
}

/// A total past a table's end is read on its last row.
fn row(damage_type: DamageType, location: Location, total: i32) -> Option<&'static Row> {
    let rows = &table(damage_type, location).rows;
    rows.get(usize::try_from(total - 1).ok()?).or(rows.last())
}

impl Critical {
    /// For a hit that went `excess` past the Wounds of `target`, who already had `earlier` critical
    /// damage. Talents such as Crack Shot add `bonus`.
    pub fn new(
        target: Bearer<'_>,
        earlier: i32,
        excess: i32,
        bonus: i32,
        location: Location,
        damage_type: Option<DamageType>,
    ) -> Self {
        let (is_halved, whole) = (target.has(Talent::TrueGrit), (excess + bonus).max(0));
        let amount = if is_halved { (whole + 1) / 2 } else { whole };
        let total = earlier + amount;
        // Damage of no stated type kills when it would on every table.
        let mut tables = DamageType::ALL.iter().filter(|&&table| damage_type.is_none_or(|own| own == table));
        let kills = target.sheet.body == Body::Creature
            && tables.all(|&table| {
                row(table, location, total).is_some_and(|row| row.consequences.is_certain_death())
            });
        Self { excess, is_halved, amount, total, location, damage_type, kills }
    }

    /// What its row does to `who`, if they fight on. Damage of no stated type has no row.
    pub fn roll_row(
        self,
        who: Tracked<'_>,
        purpose: Purpose,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, Refusal> {
        let row = self.damage_type.and_then(|damage_type| row(damage_type, self.location, self.total));
        let Some(row) = row.filter(|_| self.amount > 0 && who.sheet.fights_on(who.is_character)) else {
            return Ok(Vec::new());
        };
        let name = format!("{self} {}", self.total).into();
        let mut events = Vec::new();
        if !row.is_for_unarmoured || who.effects().worn(self.location) == 0 {
            events =
                row.consequences.roll(who, Cause { name: &name, facts: Facts::default(), purpose }, dice)?;
        }
        // Lost sight outlasts the fight.
        for event in &mut events {
            if *event == (Event::Becomes { status: Status::Blinded, rounds: None }) {
                *event =
                    EffectEvent::Gained(Active::new(Status::Blinded.effect().clone(), Some(Until::Removed)))
                        .into();
            }
        }
        events.insert(0, Event::Critical(name));
        Ok(events)
    }
}

/// Its table: `Rending arm`.
impl fmt::Display for Critical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.damage_type.map_or(part(self.location), |own| &table(own, self.location).name))
    }
}
