//! A page as plain text, with or without colour.

use anstyle::{AnsiColor, Style};

use super::page::{Block, Page, Span};
use crate::text::one_line;

impl Page {
    /// With colour codes, which the caller's stream strips where it is no terminal.
    pub fn for_terminal(&self) -> String {
        let mut text = String::new();
        self.each_line(|style, line| text.extend([&style.to_string(), line, &format!("{style:#}\n")]));
        text
    }

    pub fn plain(&self) -> String {
        let mut text = String::with_capacity(64 * self.body.len());
        self.each_line(|_, line| text.extend([line, "\n"]));
        text
    }

    fn each_line(&self, mut write: impl FnMut(Style, &str)) {
        // A user's text must not move the cursor, turn a line round or start its own.
        let mut write = |style, line: &str| write(style, &one_line(line));
        let plain = Style::new();
        self.preface.iter().for_each(|line| write(plain.italic(), line));
        write(AnsiColor::Green.on_default().bold(), &self.verdict);
        for block in &self.body {
            match block {
                Block::Gap => write(plain, ""),
                Block::Heading(text) => write(plain.bold(), text),
                Block::Step(text) => write(plain, &["  ", text].concat()),
                Block::Line(spans) => write(plain, &spans.iter().map(span).collect::<String>()),
                Block::Fixed(text) => text.lines().for_each(|line| write(plain, line)),
            }
        }
        self.small_print().iter().for_each(|line| write(plain.dimmed(), line));
    }
}

fn span(span: &Span) -> String {
    match span {
        Span::Text(text) | Span::Code(text) => text.clone(),
        Span::User(id) | Span::Role(id) => format!("@{id}"),
        Span::Channel(id) => format!("#{id}"),
        Span::Time(seconds) => format!("{seconds} (Unix time)"),
    }
}
