//! A reply before it is written for any one medium. Its text is all plain; each medium escapes it.

use std::fmt::Display;

use comfy_table::{CellAlignment, presets};

use super::parts::unless_empty;
use crate::text::{capitalised, joined};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Shown above the verdict: a label, or what a button changed.
    pub preface: Vec<String>,
    pub verdict: String,
    pub body: Vec<Block>,
    /// The input as it was understood.
    pub footer: Vec<String>,
    /// The last line, which is never dropped: the rules, the character and the method.
    pub credits: Vec<String>,
    pub paging: Option<Paging>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Gap,
    Heading(String),
    /// Indented under a heading.
    Step(String),
    Line(Vec<Span>),
    /// Lines that must keep their columns.
    Fixed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Text(String),
    Code(String),
    User(u64),
    Channel(u64),
    Role(u64),
    /// In seconds since 1970.
    Time(i64),
}

/// How much of the working a page shows. Totals are on all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Full,
    Brief,
    Totals,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paging {
    /// From 1.
    pub page: i32,
    pub pages: i32,
}

impl<T: Into<String>> From<T> for Span {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

pub fn row_of(first: impl Into<String>, rest: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    [first.into()].into_iter().chain(rest.into_iter().map(Into::into)).collect()
}

impl Page {
    pub fn new(verdict: impl Into<String>) -> Self {
        Self { verdict: verdict.into(), ..Self::default() }
    }

    pub fn gap(&mut self) {
        if self.body.last() != Some(&Block::Gap) {
            self.body.push(Block::Gap);
        }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.body.push(Block::Heading(text.into()));
    }

    pub fn step(&mut self, text: impl Into<String>) {
        self.body.push(Block::Step(text.into()));
    }

    pub fn line(&mut self, text: impl Into<String>) {
        self.spans([text.into().into()]);
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) {
        self.body.extend(lines.into_iter().map(|line| Block::Line(vec![Span::Text(line.into())])));
    }

    pub fn steps(&mut self, steps: impl IntoIterator<Item = impl Into<String>>) {
        self.body.extend(steps.into_iter().map(|step| Block::Step(step.into())));
    }

    /// One line of `parts` after `label`, unless there are none.
    pub fn list(&mut self, label: &str, parts: impl IntoIterator<Item = impl Display>) {
        self.list_parted(label, parts, ", ");
    }

    pub fn list_parted(&mut self, label: &str, parts: impl IntoIterator<Item = impl Display>, between: &str) {
        self.lines(unless_empty(joined(parts, between)).map(|parts| capitalised(&format!("{label}{parts}"))));
    }

    pub fn spans(&mut self, spans: impl IntoIterator<Item = Span>) {
        self.body.push(Block::Line(spans.into_iter().collect()));
    }

    /// The first column is aligned left, and the others right.
    pub fn table(&mut self, rows: impl IntoIterator<Item = Vec<String>>) {
        self.body.push(Block::Fixed(Self::aligned(rows)));
    }

    pub fn table_under(&mut self, heads: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) {
        self.table([heads].into_iter().chain(rows));
    }

    /// A row of one cell is a heading, which runs on over the other columns instead of widening the first.
    pub fn table_with_headings(&mut self, rows: Vec<Vec<String>>) {
        let aligned = Self::aligned(rows.iter().filter(|row| row.len() > 1).cloned());
        let (mut aligned, mut lines) = (aligned.lines().map(str::to_owned), Vec::new());
        for row in rows {
            let height = row.iter().map(|cell| cell.lines().count()).max().unwrap_or(1);
            lines.extend(if row.len() == 1 { row } else { aligned.by_ref().take(height).collect() });
        }
        self.body.push(Block::Fixed(lines.join("\n")));
    }

    fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).add_rows(rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((u16::from(index > 0), 0));
            column.set_cell_alignment(if index == 0 { CellAlignment::Left } else { CellAlignment::Right });
        }
        table.trim_fmt()
    }

    /// Marks this as one page of a list.
    pub fn number(&mut self, page: i32, pages: i32) {
        if pages > 1 {
            self.paging = Some(Paging { page, pages });
            self.credits.push(format!("page {page} of {pages}"));
        }
    }

    /// The items on page `wanted`, or on the last if there are not that many.
    pub fn page_of<'a, T>(&mut self, items: &'a [T], per_page: usize, wanted: i32) -> &'a [T] {
        let pages = items.len().div_ceil(per_page).max(1) as i32;
        let page = wanted.min(pages);
        self.number(page, pages);
        items.chunks(per_page).nth(page as usize - 1).unwrap_or_default()
    }

    /// The footer's lines. A short one on its own shares its line with the credits.
    pub(super) fn small_print(&self) -> Vec<String> {
        // Two parts of a roll may each give the same note.
        let is_first = |&(place, line): &(usize, &String)| !self.footer[..place].contains(line);
        let mut lines: Vec<_> =
            self.footer.iter().enumerate().filter(is_first).map(|(_, line)| line.clone()).collect();
        let is_alone = lines.len() == 1;
        let shared = lines.pop_if(|only| is_alone && only.len() < 40);
        let credits: Vec<_> = shared.into_iter().chain(self.credits.iter().cloned()).collect();
        lines.extend((!credits.is_empty()).then(|| credits.join(" · ")));
        lines
    }
}
