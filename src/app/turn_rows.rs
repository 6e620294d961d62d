//! A turn's controls as rows: the target, the settings, the usual actions, the others, and Next.

use super::button_id::ButtonId;
use super::fight_buttons::{board_buttons, closing_buttons};
use super::fight_id::{Control, TurnId};
use super::here::Here;
use super::reply::{BUTTONS_A_ROW, Button, Menu, ROWS, Row, Style};
use crate::limits;
use crate::table::{Action, Call, Controls, DrawnAt, MenuItem, Picks, Setting, Tracker};
use crate::text::joined;

/// The item that lets several targets be chosen.
pub const SEVERAL: &str = "several";

/// How the menus are drawn, beside what is chosen in them.
#[derive(Clone, Copy, Default)]
pub struct View {
    /// The menu that is turned to another page than its first.
    pub page: Option<(Control, usize)>,
    pub has_several_targets: bool,
}

struct Layout<'a> {
    controls: &'a Controls<'a>,
    best: Option<Call>,
    view: View,
}

fn starred(label: &str, is_best: bool) -> String {
    if is_best { format!("★ {label}") } else { label.to_owned() }
}

/// For a control that no choice bears on.
fn bare_id(drawn: DrawnAt, control: Control) -> ButtonId {
    ButtonId::Turn(TurnId { drawn, picks: Picks::default(), control })
}

impl Layout<'_> {
    fn id(&self, control: Control) -> ButtonId {
        ButtonId::Turn(TurnId { drawn: self.controls.drawn, picks: self.controls.picks.clone(), control })
    }

    fn page(&self, control: Control) -> usize {
        self.view.page.filter(|&(turned, _)| turned == control).map_or(0, |(_, page)| page)
    }

    fn is_best(&self, action: &Action) -> bool {
        self.best.as_ref().is_some_and(|best| (self.controls.is_play)(&action.call, best))
    }

    /// Whether the best play needs it, and it is not chosen.
    fn leads_to_best(&self, setting: &Setting) -> bool {
        let is_needed = |best: &Call| best.get(setting.fills) == Some(&setting.value);
        self.best.as_ref().is_some_and(is_needed) && !self.controls.is_chosen(setting)
    }

    fn label(&self, action: &Action) -> String {
        starred(&joined([&action.name].into_iter().chain(&action.cost), " · "), self.is_best(action))
    }

    fn targets(&self) -> Option<Row> {
        let Controls { foes, picks, actions, .. } = self.controls;
        let is_several = self.view.has_several_targets || picks.targets.len() > 1;
        let mut items: Vec<_> = foes.iter().copied().map(MenuItem::of_seat).collect();
        if !is_several && foes.len() > 1 && actions.iter().any(Action::takes_several) {
            items.push(
                MenuItem::new("Several targets…", SEVERAL)
                    .described("For a burst, a blast or several attacks"),
            );
        }
        let (control, placeholder, most) = if is_several {
            (Control::Targets, "Choose the targets", limits::TAPPED_TARGETS)
        } else {
            (Control::Target, "Choose a target", 1)
        };
        let chosen = picks.targets.iter().map(|id| id.0.to_string()).collect();
        let is_wanted = is_several || actions.iter().any(Action::takes_target);
        Menu { chosen, most, ..Menu::new(self.id(control), placeholder, items) }
            .row(self.page(control))
            .filter(|_| is_wanted)
    }

    fn settings(&self) -> Option<Row> {
        let Controls { settings, chosen, actions, .. } = self.controls;
        let item = |setting: &Setting| {
            let help = match self.controls.is_chosen(setting) {
                true if setting.is_usual => format!("✓ {}", setting.help),
                true => "✓ Choose it again to drop it".to_owned(),
                false => setting.help.clone(),
            };
            MenuItem::new(starred(&setting.label, self.leads_to_best(setting)), setting.code().0)
                .described(help)
        };
        let advised = settings.iter().filter(|setting| self.leads_to_best(setting));
        let labels = chosen.iter().map(|setting| setting.label.clone());
        let summary = joined(labels.chain(advised.map(|setting| starred(&setting.label, true))), " · ");
        let summary = if summary.is_empty() { "Options…".to_owned() } else { summary };
        Menu::new(self.id(Control::Settings), summary, settings.iter().map(item).collect())
            .row(self.page(Control::Settings))
            .filter(|_| actions.iter().any(Action::is_roll))
    }

    fn actions(&self) -> [Option<Row>; 2] {
        let (mut buttons, mut items, mut placeholder) = (Vec::new(), Vec::new(), "More…".to_owned());
        for action in &self.controls.actions {
            let (label, is_best) = (self.label(action), self.is_best(action));
            if action.wants_button && buttons.len() < BUTTONS_A_ROW {
                let button = Button::new(self.id(Control::Action(action.code())), &label);
                buttons.push(if is_best { button.styled(Style::Best) } else { button });
            } else {
                placeholder.extend(is_best.then(|| format!(" {label}")));
                items.push(MenuItem::new(label, action.code().0).described(&action.help));
            }
        }
        let more = Menu::new(self.id(Control::More), placeholder, items).row(self.page(Control::More));
        [(!buttons.is_empty()).then_some(Row::Buttons(buttons)), more]
    }
}

/// Adds `buttons` in rows of their own, and then wherever there is room. Change has any that find none.
fn ending_in(mut rows: Vec<Row>, buttons: &[Button]) -> Vec<Row> {
    let (own, rest) = buttons.split_at(buttons.len().min((ROWS - rows.len()) * BUTTONS_A_ROW));
    if let Some(Row::Buttons(actions)) = rows.iter_mut().find(|row| matches!(row, Row::Buttons(_))) {
        actions.extend(rest.iter().take(BUTTONS_A_ROW - actions.len()).cloned());
    }
    rows.extend(own.chunks(BUTTONS_A_ROW).map(|row| Row::Buttons(row.to_vec())));
    rows
}

fn take_slot_button(&Controls { tracker, drawn, .. }: &Controls<'_>) -> Option<Button> {
    (tracker.open_to().len() > 1).then(|| Button::new(bare_id(drawn, Control::TakeSlot), "My turn"))
}

/// For whoever may see the actor's sheet.
pub fn turn_rows(here: &Here<'_>, controls: &Controls<'_>, view: View) -> Vec<Row> {
    let (tracker, best) = (controls.tracker, here.app.stars.known(&here.table, controls));
    let layout = Layout { controls, best, view };
    let rows = [layout.targets(), layout.settings()].into_iter().chain(layout.actions()).flatten().collect();
    let is_open =
        |id| tracker.seat(id).is_some_and(|seat| !seat.is_hidden() || controls.actor.player.is_none());
    let has_odds = controls.actions.iter().any(Action::takes_target)
        && controls.picks.targets.iter().copied().all(is_open);
    let odds = has_odds.then(|| Button::new(layout.id(Control::Odds), "Odds"));
    let own = take_slot_button(controls).into_iter().chain(odds);
    ending_in(rows, &closing_buttons(tracker, own))
}

/// What goes under a public message about the fight.
pub fn public_rows(here: &Here<'_>, tracker: &Tracker) -> Vec<Row> {
    match here.table.controls(None) {
        Some(controls) if controls.actor.is_hidden() => {
            let open = Button::new(bare_id(controls.drawn, Control::Open), "GM's controls");
            let own = [open].into_iter().chain(take_slot_button(&controls));
            ending_in(Vec::new(), &closing_buttons(tracker, own))
        }
        Some(controls) => turn_rows(here, &controls, View::default()),
        None => ending_in(Vec::new(), &board_buttons(tracker)),
    }
}
