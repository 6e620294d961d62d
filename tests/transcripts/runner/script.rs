//! Reads a transcript into scenes, with its names, loops and set-ups written out.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::ROOT;

pub struct Scene {
    /// Its file and title.
    pub name: String,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub struct Line {
    /// `FILE:NUMBER`.
    pub place: String,
    pub text: String,
}

/// The first word, and the rest.
pub fn split(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// Quotes keep the spaces at a text's ends.
pub fn unquoted(text: &str) -> String {
    let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    inner.unwrap_or(text).replace("\\n", "\n").replace("\\|", "|")
}

/// The texts of `a | b`.
pub fn list(text: &str) -> Vec<String> {
    text.split(" | ").filter(|each| !each.is_empty()).map(unquoted).collect()
}

fn read(path: &Path) -> Vec<Line> {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    lines(&path.display().to_string(), &text)
}

pub fn lines(file: &str, text: &str) -> Vec<Line> {
    let line = |(number, text): (usize, &str)| Line {
        place: format!("{file}:{number}"),
        text: text.trim().to_owned(),
    };
    (1..)
        .zip(text.lines())
        .map(line)
        .filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
        .collect()
}

impl Scene {
    /// What comes before a file's first title begins each of its scenes.
    pub fn all_in(path: &Path) -> Vec<Self> {
        let lines = read(path);
        let is_title = |line: &Line| line.text.starts_with("== ");
        let first =
            lines.iter().position(is_title).unwrap_or_else(|| panic!("{} has no scene", path.display()));
        let scene = |own: &[Line]| {
            let written = written_out(&[&lines[..first], &own[1..]].concat());
            let file = path.strip_prefix(ROOT).unwrap().display();
            Self { name: format!("{file}: {}", &own[0].text[3..]), lines: written }
        };
        lines[first..].chunk_by(|_, next| !is_title(next)).map(scene).collect()
    }
}

/// With each `$NAME` replaced. In reverse, so that `$HIDDEN` is replaced before `$HID`.
pub fn filled_in(text: &str, names: &BTreeMap<String, String>) -> String {
    names.iter().rfold(text.to_owned(), |text, (name, value)| text.replace(&format!("${name}"), value))
}

pub fn written_out(lines: &[Line]) -> Vec<Line> {
    let mut written = Vec::new();
    write_out(lines, &mut BTreeMap::new(), &mut written);
    written
}

fn write_out(mut lines: &[Line], names: &mut BTreeMap<String, String>, written: &mut Vec<Line>) {
    while let [line, rest @ ..] = lines {
        lines = rest;
        let text = filled_in(&line.text, names);
        let parted = |text: &str, by| {
            let (name, value) = text.split_once(by).unwrap_or_else(|| panic!("{}: no{by}", line.place));
            (name.to_owned(), value.to_owned())
        };
        match split(&text) {
            ("let", definition) => names.extend([parted(definition, " = ")]),
            ("setup", name) => {
                write_out(&read(Path::new(&format!("{ROOT}/setups/{name}.txt"))), names, written);
            }
            ("for", head) => {
                let mut depth = 1;
                let end = lines.iter().position(|line| {
                    depth += i32::from(line.text.starts_with("for ")) - i32::from(line.text == "end");
                    depth == 0
                });
                let end = end.unwrap_or_else(|| panic!("{}: this loop has no end", line.place));
                let (name, values) = parted(head, " in ");
                for value in numbers(&values).unwrap_or_else(|| list(&values)) {
                    names.insert(name.clone(), value);
                    write_out(&lines[..end], names, written);
                }
                lines = &lines[end + 1..];
            }
            _ => written.push(Line { place: line.place.clone(), text }),
        }
    }
}

/// Those of `1..5`.
fn numbers(range: &str) -> Option<Vec<String>> {
    let (first, last) = range.split_once("..")?;
    Some((first.parse::<u32>().ok()?..=last.parse().ok()?).map(|number| number.to_string()).collect())
}
