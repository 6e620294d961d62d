//! So that no recipe, output or link in the manual goes stale.

use std::fs;
use std::path::PathBuf;

use crate::text;

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let manual = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    manual
        .chain(["./README.md".into(), "./ARCHITECTURE.md".into()])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn command(line: &str) -> Option<&str> {
    let line = line.strip_prefix("genericus ").or(line.strip_prefix("cargo run --release -- "))?;
    (!["serve", "completions"].iter().any(|word| line.starts_with(word))).then_some(line)
}

#[test]
fn every_command_runs_and_prints_what_is_shown_under_it() {
    let (folder, mut run, mut compared) = (tempfile::tempdir().unwrap(), 0, 0);
    for (page, words) in pages() {
        for (at, line) in words.lines().enumerate().filter_map(|(at, line)| Some((at, command(line)?))) {
            let printed = text(&line.replace("--chart ", &format!("--chart {}/", folder.path().display())));
            run += 1;
            let mut after = words.lines().skip(at + 1);
            if after.by_ref().take(3).eq(["```", "", "```text"]) {
                for shown in after.take_while(|&line| line != "```") {
                    assert!(
                        printed.lines().any(|line| line == shown),
                        "{}: {shown}\n{printed}",
                        page.display()
                    );
                }
                compared += 1;
            }
        }
    }
    assert!(run >= 20 && compared >= 5, "only {run} commands and {compared} outputs were found");
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .trim()
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "")
            .replace(' ', "-")
    };
    for (page, words) in pages() {
        let links = words.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_place = || {
                let linked = std::fs::read_to_string(&file).unwrap();
                linked
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == place)
            };
            assert!(file.exists() && (place.is_empty() || has_place()), "{}: {link}", page.display());
        }
    }
}
