//! A page as plain text, with or without colour.

use anstyle::{AnsiColor, Style};

use super::page::{Block, Page, Span};
use crate::text::one_line;

impl Page {
    /// With colour codes, which the caller's stream strips where it is no terminal.
    pub fn for_terminal(&self) -> String {
        let mut text = String::new();
        for (style, line) in self.plain_lines() {
            text.extend([style.to_string(), line, format!("{style:#}\n")]);
        }
        text
    }

    pub fn plain(&self) -> String {
        self.plain_lines().into_iter().map(|(_, line)| line + "\n").collect()
    }

    fn plain_lines(&self) -> Vec<(Style, String)> {
        let plain = Style::new();
        let mut lines: Vec<_> = self.preface.iter().map(|line| (plain.italic(), line.clone())).collect();
        lines.push((AnsiColor::Green.on_default().bold(), self.verdict.clone()));
        for block in &self.body {
            match block {
                Block::Gap => lines.push((plain, String::new())),
                Block::Heading(text) => lines.push((plain.bold(), text.clone())),
                Block::Step(text) => lines.push((plain, format!("  {text}"))),
                Block::Line(spans) => lines.push((plain, spans.iter().map(span).collect())),
                Block::Fixed(text) => lines.extend(text.lines().map(|line| (plain, line.to_owned()))),
            }
        }
        lines.extend(self.small_print().into_iter().map(|line| (plain.dimmed(), line)));
        // A user's text must not move the cursor, turn a line round or start its own.
        lines.into_iter().map(|(style, line)| (style, one_line(&line))).collect()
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
