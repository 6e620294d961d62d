//! The taps under `rules show`, each of which asks what one house rule does.

use super::button_id::ButtonId;
use super::reply::{Button, Menu, Reply};
use crate::limits;
use crate::rulebook::{HouseRules, RuleOption};
use crate::table::{Call, MenuItem};
use crate::text::Choice;

/// Two rows, under which the menu has the rest.
const MOST_BUTTONS: usize = 10;

/// A button for each rule that `shown` changes, and a menu of every house rule.
pub fn offer(reply: Reply, shown: &HouseRules) -> Reply {
    let all = || {
        let rules = RuleOption::ALL.iter().filter(|rule| rule.system().is_some());
        rules.flat_map(|&rule| rule.house_values().map(move |(value, help)| (rule, value, help)))
    };
    let buttons = all().filter(|&(rule, value, _)| shown.get(rule) == value).map(|(rule, value, _)| {
        let label = format!("Effect of {}", rule.name_when(value));
        Button::new(ButtonId::RuleEffect(Some((rule, value))), &label)
    });
    let named = all().map(|(rule, value, help)| (rule, value.to_owned(), help));
    let book = HouseRules::default();
    let typed = shown.differences(&book).filter(|rule| rule.is_open_ended());
    let typed = typed.map(|rule| (rule, shown.get(rule), rule.help()));
    let mut items = Vec::<MenuItem>::new();
    for (rule, value, help) in typed.chain(named) {
        let label = format!("Effect of {}", rule.name_when(&value));
        let item = MenuItem::new(label, format!("{rule}={value}")).described(help);
        if item.value.len() <= limits::MENU_VALUE_CHARS && items.iter().all(|other| other.value != item.value)
        {
            items.push(item);
        }
    }
    items.truncate(limits::MENU);
    let menu = Menu::new(ButtonId::RuleEffect(None), "See what any house rule does", items);
    reply.with_buttons(buttons.take(MOST_BUTTONS).collect()).with_menu(menu, None)
}

/// What a press of a button, or a choice from the menu, asks.
pub fn call(pressed: Option<(RuleOption, &str)>, chosen: Option<&str>) -> Call {
    let rule = pressed.map(|(rule, value)| format!("{rule}={value}"));
    Call::new("rules effect").with("rule", rule.as_deref().or(chosen).unwrap_or_default())
}
