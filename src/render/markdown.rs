//! A page as a Discord message: escaped, measured, and shortened until it fits.

use super::page::{Block, Detail, Page, Span};
use crate::text::{clip, joined, length, one_line};

/// Discord's 2,000, less room for a line that says who pressed a button.
const ROOM: usize = 1_900;

/// Past this many lines, the steps are slower to read than they are worth.
const QUICK_READ: usize = 28;

pub struct Message {
    pub content: String,
    /// Some steps were left out.
    pub is_shortened: bool,
    /// Even the shortest form did not fit, so the whole text should be attached.
    pub is_cut: bool,
}

/// Text that Discord will show as it is: no formatting, mention, link or second line.
pub fn escaped(text: &str) -> String {
    let text = &one_line(text);
    let mut escaped = String::with_capacity(text.len());
    let indent = text.len() - text.trim_start().len();
    let after_number = text.len() - text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).len();
    for (at, c) in text.char_indices() {
        if c.is_ascii_alphanumeric() || c == ' ' {
            escaped.push(c);
            continue;
        }
        let starts_a_block =
            (at == indent && "#>-".contains(c)) || (at == after_number && text[at..].starts_with(". "));
        let is_markup = matches!(c, '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '[');
        if starts_a_block || is_markup || (c == ':' && text[at..].starts_with("://")) {
            escaped.push('\\');
        }
        escaped.push(c);
        if c == '@' {
            escaped.push('\u{200b}');
        }
    }
    escaped
}

/// Nothing escapes a backtick inside code, so it becomes a look-alike.
fn unticked(text: &str) -> String {
    one_line(text).replace('`', "ˋ").replace('@', "@\u{200b}")
}

/// `most` bounds each piece of text, before it is escaped.
fn block(block: &Block, most: usize) -> String {
    let text = |text: &str| if text.len() <= most { escaped(text) } else { escaped(&clip(text, most)) };
    let span = |span: &Span| match span {
        Span::Text(plain) => text(plain),
        Span::Code(code) => format!("`{}`", unticked(&clip(code, most))),
        Span::User(id) => format!("<@{id}>"),
        Span::Channel(id) => format!("<#{id}>"),
        Span::Role(id) => format!("<@&{id}>"),
        Span::Time(seconds) => format!("<t:{seconds}:R>"),
    };
    match block {
        Block::Gap => String::new(),
        Block::Heading(heading) => format!("**{}**", text(heading.trim())),
        // Discord drops plain spaces at the start of a line on some clients.
        Block::Step(step) => format!("\u{2003}{}", text(step)),
        Block::Line(spans) => spans.iter().map(span).collect(),
        Block::Fixed(lines) => format!("```\n{}\n```", joined(lines.lines().map(unticked), "\n")),
    }
}

impl Page {
    /// `most` bounds each line around the body.
    fn markdown(&self, body: &[String], most: usize) -> String {
        let preface = self.preface.iter().map(|line| format!("> {}", escaped(&clip(line, most))));
        let verdict = block(&Block::Heading(self.verdict.clone()), most.max(250));
        let small_print = self.small_print();
        let last = small_print.len().saturating_sub(1);
        let small_print = (small_print.iter().enumerate()).map(|(index, line)| {
            format!("-# {}", escaped(&clip(line, if index == last { most.max(200) } else { most })))
        });
        preface.chain([verdict]).chain(body.iter().cloned()).chain(small_print).collect::<Vec<_>>().join("\n")
    }

    fn blocks(&self, most: usize) -> Vec<String> {
        self.body.iter().map(|each| block(each, most)).collect()
    }

    pub fn message(&self) -> Message {
        Message::fitted(self, |_| self.clone())
    }
}

impl Message {
    /// The most detailed form that fits. `shorter` only draws a finished result, so nothing is rolled again.
    pub fn fitted(full: &Page, shorter: impl Fn(Detail) -> Page) -> Self {
        let fit = |page: &Page| {
            let body = page.blocks(usize::MAX);
            // A long label or typed profile gives way before any of the working does.
            [usize::MAX, 100].into_iter().find_map(|most| {
                let content = Some(page.markdown(&body, most)).filter(|content| length(content) <= ROOM)?;
                Some(Self { content, is_shortened: most < usize::MAX || page != full, is_cut: false })
            })
        };
        let whole = (full.body.len() <= QUICK_READ).then(|| fit(full)).flatten();
        if let Some(message) = whole.or_else(|| fit(&shorter(Detail::Brief))) {
            return message;
        }
        let mut shortest = shorter(Detail::Totals);
        if let Some(message) = fit(&shortest) {
            return message;
        }
        let mut body = shortest.blocks(600);
        shortest.footer.truncate(3);
        loop {
            let content = shortest.markdown(&[&body[..], &["…".to_owned()]].concat(), 60);
            if length(&content) <= ROOM || body.pop().is_none() {
                return Self { content, is_shortened: true, is_cut: true };
            }
        }
    }
}

/// Plain text as messages that each fit, or `None` if that takes more than `most`.
pub fn split_up(text: &str, most: usize) -> Option<Vec<String>> {
    let mut messages = vec![String::new()];
    for line in text.lines() {
        let line = line
            .strip_prefix("  ")
            .map_or_else(|| escaped(line), |step| block(&Block::Step(step.to_owned()), usize::MAX));
        if length(&line) >= ROOM {
            return None;
        }
        match messages.last_mut() {
            Some(message) if length(message) + length(&line) < ROOM => message.extend([line.as_str(), "\n"]),
            _ => messages.push(line + "\n"),
        }
    }
    (messages.len() <= most).then_some(messages)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn users_text_stays_text() {
        for (typed, shown) in [
            ("2*3*1d4", r"2\*3\*1d4"),
            ("`a\\", r"\`a\\"),
            ("@everyone <@1>", "@\u{200b}everyone \\<@\u{200b}1>"),
            ("# big\n- list", r"\# big - list"),
            ("\u{202e}# 02\u{2028}d1", r"\# 02 d1"),
            ("1. first", r"1\. first"),
            ("[a](https://b)", r"\[a](https\://b)"),
        ] {
            assert_eq!(escaped(typed), shown);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(60))]

        #[test]
        fn any_page_fits_and_keeps_its_verdict_and_rules(text in "[*_🎲a]{0,900}", lines in 0..40_usize) {
            let page = Page {
                preface: vec![text.clone(); 2],
                verdict: format!("42 Wounds {text}"),
                body: vec![Block::Step(text.clone()); lines],
                footer: vec![format!("{text:>40}"); 5],
                credits: vec!["rules: core".into(), text],
                paging: None,
            };
            let content = page.message().content;
            prop_assert!(length(&content) <= ROOM);
            prop_assert!(content.contains("42 Wounds") && content.contains("rules: core"));
        }
    }
}
