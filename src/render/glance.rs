//! A roll as a message that can be read at a glance, with the rest left for Steps.

use super::markdown::Message;
use super::page::{Block, Detail, Page, Span};
use crate::table::{DeathwatchRoll, Resolution, Rolled};

/// Of a usual attack.
const LINES: usize = 12;
const HEADLINE_CHARS: usize = 90;

impl Page {
    /// Moves what does not fit a headline to the first line under it.
    pub(super) fn shorten_headline(&mut self) {
        let Some((most, _)) = self.verdict.char_indices().nth(HEADLINE_CHARS) else { return };
        let is_outside_brackets = |&at: &usize| {
            let head = &self.verdict[..at];
            head.matches('(').count() == head.matches(')').count()
        };
        let last = |gap: &&str| {
            self.verdict[..most].rmatch_indices(*gap).map(|(at, _)| at).find(is_outside_brackets)
        };
        let at = [", ", " and ", " (", ": "].iter().filter_map(last).max().or_else(|| last(&" "));
        let rest = self.verdict.split_off(at.unwrap_or(most));
        self.body
            .insert(0, Block::Line(vec![format!("… {}", rest.trim_start_matches([',', ':', ' '])).into()]));
    }

    /// Makes one line of the text in the body from `start` on.
    pub(super) fn run_together(&mut self, start: usize, between: &str) {
        let mut spans = Vec::<Span>::new();
        for block in self.body.split_off(start) {
            let more = match block {
                Block::Gap => continue,
                Block::Line(more) => more,
                Block::Heading(text) | Block::Step(text) | Block::Fixed(text) => vec![text.into()],
            };
            for span in (!spans.is_empty()).then(|| between.into()).into_iter().chain(more) {
                // Each span is escaped as though it began a line.
                match (spans.last_mut(), span) {
                    (Some(Span::Text(so_far)), Span::Text(text)) => so_far.push_str(&text),
                    (_, span) => spans.push(span),
                }
            }
        }
        self.body.extend((!spans.is_empty()).then_some(Block::Line(spans)));
    }

    fn height(&self) -> usize {
        self.preface.len() + 1 + self.body.len() + self.small_print().len()
    }

    /// It would be taller than `lines` even without its gaps, results and small print.
    fn is_far_over(&self, lines: usize) -> bool {
        self.body.iter().filter(|block| matches!(block, Block::Heading(_) | Block::Step(_))).count() >= lines
    }

    /// The same words in `lines` lines, if that can be done.
    fn squeezed(mut self, lines: usize) -> Option<Self> {
        if self.height() > lines {
            self.body.retain(|block| *block != Block::Gap);
        }
        if self.height() > lines && self.footer.len() == 1 {
            self.credits.splice(..0, self.footer.drain(..));
        }
        if self.height() > lines {
            let is_result = |block: &&Block| matches!(block, Block::Line(spans) if matches!(&spans[..], [Span::Text(text)] if text.starts_with('→')));
            let results = self.body.iter().rev().take_while(is_result).count();
            self.run_together(self.body.len() - results, " ");
        }
        (self.height() <= lines).then_some(self)
    }
}

/// `full` is `page(Detail::Full)`.
pub fn at_a_glance(resolution: &Resolution, full: &Page, page: impl Fn(Detail) -> Page) -> Message {
    let details: &[Detail] = match &resolution.rolled {
        // Its working is all that was asked for.
        Rolled::Deathwatch(DeathwatchRoll::Attack(setup, _)) if setup.attack.has_landed() => &[],
        Rolled::Deathwatch(_) if resolution.rolled.game().is_action() => {
            &[Detail::Full, Detail::Brief, Detail::Totals]
        }
        Rolled::Wfrp3(_) => &[Detail::Brief],
        _ => &[],
    };
    if details.is_empty() {
        return Message::fitted(full, page);
    }
    // What a button made also says who pressed it.
    let lines = LINES - usize::from(resolution.change.is_some());
    let squeezed = |&detail: &Detail| {
        let drawn = match detail {
            Detail::Full => (!full.is_far_over(lines)).then(|| full.clone())?,
            _ => page(detail),
        };
        let is_shortened = drawn != *full;
        let message = drawn.squeezed(lines)?.message();
        (!message.is_shortened).then_some(Message { is_shortened, ..message })
    };
    details.iter().find_map(squeezed).unwrap_or_else(|| {
        let mut brief = page(Detail::Brief);
        let is_shortened = brief != *full;
        brief.body.retain(|block| *block != Block::Gap);
        let message = Message::fitted(&brief, page);
        Message { is_shortened: is_shortened || message.is_shortened, ..message }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_headline_is_short_and_loses_no_word(verdict in "[a-cé]{1,99}( [a-cé(),:]{1,12}){0,30}") {
            let mut page = Page::new(&verdict);
            page.shorten_headline();
            let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
            prop_assert!(page.verdict.chars().count() <= HEADLINE_CHARS);
            prop_assert_eq!(letters(&page.plain()), letters(&verdict));
        }
    }
}
