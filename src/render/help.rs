//! `help`. Its text is in `config/help.toml`, and a test runs every example in it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::page::{Page, Span};
use crate::rulebook::{HouseRules, RuleOption, System};
use crate::table::Topic;
use crate::text::Choice;

/// As many as one message has room for.
const HOUSE_RULES: usize = 6;

static TOPICS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../config/help.toml")).expect("a test reads every topic")
});

pub fn help(topic: Topic) -> Page {
    let mut lines = TOPICS[topic.name()].lines();
    let mut page = Page::new(lines.next().unwrap_or_default());
    for line in lines {
        if line.starts_with('/') {
            page.spans([Span::Code(line.to_owned())]);
        } else {
            page.line(line);
        }
    }
    page
}

/// The house rules in force, in words. A table that plays one `game` is not told of the other's.
pub fn add_house_rules(page: &mut Page, rules: &HouseRules, game: Option<System>) {
    let book = HouseRules::default();
    let matters = |option: &RuleOption| game.zip(option.system()).is_none_or(|(game, its)| game == its);
    let changed: Vec<_> = rules.differences(&book).filter(matters).collect();
    if !changed.is_empty() {
        page.gap();
        page.heading("House rules here");
    }
    for &option in changed.iter().take(HOUSE_RULES) {
        let whose = option.system().filter(|_| game.is_none()).map(|game| format!("{game}: "));
        page.line(format!("{}{}", whose.unwrap_or_default(), rules.in_words(option)));
    }
    if changed.len() > HOUSE_RULES {
        page.line(format!("/rules show has {} more.", changed.len() - HOUSE_RULES));
    }
}
