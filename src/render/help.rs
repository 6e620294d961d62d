//! `help`. Its text is in `config/help.toml`, and a test runs every example in it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::page::{Page, Span};
use crate::table::Topic;
use crate::text::Choice;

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
