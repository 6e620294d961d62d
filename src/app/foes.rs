//! Add foes: a menu of the server's and the built-in sheets, how many come, and a form to paste into.

use super::button_id::ButtonId;
use super::fight;
use super::fight_id::{Batch, Concealment, FightButton, FoesControl, FormUse, Numbers};
use super::here::Here;
use super::press::Press;
use super::reply::{Audience, Button, Menu, Reply};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Entry, Source, System};
use crate::table::{Add, Code, FightCommand, MenuItem, Table};

impl Numbers {
    fn all() -> impl Iterator<Item = Self> {
        let copies = (1..=10).chain([12, 15, 20]).map(Self::Copies);
        copies.chain([20, 30, 40, 60, 100].map(Self::Horde)).chain([2, 3, 4, 5, 6].map(Self::Henchmen))
    }

    fn game(self) -> Option<System> {
        match self {
            Self::Copies(_) => None,
            Self::Horde(_) => Some(System::Deathwatch),
            Self::Henchmen(_) => Some(System::Wfrp3),
        }
    }

    fn label(self) -> String {
        match self {
            Self::Copies(count) => format!("{count} of them"),
            Self::Horde(magnitude) => format!("A horde of Magnitude {magnitude}"),
            Self::Henchmen(count) => format!("A group of {count} henchmen"),
        }
    }
}

fn panel(table: &Table, batch: Batch, page: Option<usize>) -> Result<Reply, Refusal> {
    let (tracker, Batch(numbers, concealment)) = (table.fight_in_progress()?, batch);
    let (fight, played) = (tracker.header.id, tracker.fight.system());
    let id = |control| ButtonId::Fight(fight, FightButton::Foes(batch, control));
    let fits = |each: &Numbers| played.zip(each.game()).is_none_or(|(played, game)| played == game);
    let counts = Numbers::all().filter(fits).map(|each| MenuItem::new(each.label(), each.label()));
    let counts =
        Menu { chosen: vec![numbers.label()], ..Menu::new(id(FoesControl::Numbers), "", counts.collect()) };
    let item = |entry: &Entry| {
        let origin = if entry.source == Source::Homebrew { "Your server's" } else { "Built-in" };
        let hidden = if entry.hidden { ", hidden" } else { "" };
        MenuItem::new(&entry.name, Code::of(&entry.name).0)
            .described(format!("{origin} {} sheet{hidden}", entry.system()))
    };
    let sheets = table.foes(played.or(numbers.game())).map(item).collect();
    let sheets = Menu::new(id(FoesControl::Sheet), "Choose a foe, and it joins", sheets);
    let hide = if concealment == Concealment::Hidden { "Numbers: hidden" } else { "Numbers: shown" };
    let buttons = vec![
        Button::new(ButtonId::Form { draft: 0, purpose: FormUse::Foes(fight, batch) }, "Paste a stat block"),
        Button::new(id(FoesControl::Hide), hide),
    ];
    let reply = Reply::new(Audience::Private, "How many, and then of what?");
    Ok(reply.with_menu(counts, None).with_menu(sheets, page).with_buttons(buttons))
}

pub async fn answer(
    here: &mut Here<'_>,
    batch: Batch,
    control: FoesControl,
    press: &Press,
) -> Result<Reply, Failure> {
    here.table.check_runs(here.table.fight_in_progress()?)?;
    let Batch(numbers, concealment) = batch;
    let batch = match control {
        FoesControl::Open => return Ok(panel(&here.table, batch, None)?),
        FoesControl::Numbers => {
            let chosen = Numbers::all().find(|each| press.input() == Some(&each.label()));
            Batch(chosen.unwrap_or(numbers), concealment)
        }
        FoesControl::Hide if concealment == Concealment::Hidden => Batch(numbers, Concealment::Usual),
        FoesControl::Hide => Batch(numbers, Concealment::Hidden),
        FoesControl::Sheet if press.page().is_some() => batch,
        FoesControl::Sheet => {
            let chosen = here.table.foes(None).find(|entry| press.code() == Some(Code::of(&entry.name)));
            let Some(sheet) = chosen.map(|entry| entry.name.clone()) else {
                refuse!("That sheet has been removed. Press Add foes again.");
            };
            let board = add(here, batch, None, &sheet).await?;
            let panel = panel(&here.table, Batch(Numbers::Copies(1), concealment), None)?;
            return Ok(panel.in_place_of(press).followed_by(board));
        }
    };
    Ok(panel(&here.table, batch, press.page())?.in_place_of(press))
}

pub async fn add(
    here: &mut Here<'_>,
    batch: Batch,
    name: Option<&str>,
    sheet: &str,
) -> Result<Reply, Failure> {
    let Batch(numbers, concealment) = batch;
    let crowd = |noun: &str, size: i32| {
        let named = here.table.name_in_sheet(sheet).map(|own| format!("{own} {noun}"));
        (format!("{sheet}; {noun} {size}"), named, None)
    };
    let (sheet, crowds_name, count) = match numbers {
        Numbers::Copies(count) => (sheet.to_owned(), None, Some(count)),
        Numbers::Horde(magnitude) => crowd("horde", magnitude),
        Numbers::Henchmen(count) => crowd("henchmen", count),
    };
    let (name, hidden) =
        (name.map(str::to_owned).or(crowds_name), (concealment == Concealment::Hidden).then_some(true));
    let command = FightCommand::Add(Add { sheet, count, name, hidden, ..Add::default() });
    // A tap or a form has no options for others to inspect.
    Ok(Reply { hides_options: false, ..fight::step(here, &command).await? })
}
