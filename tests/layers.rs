//! Holds the source to ARCHITECTURE.md: what each folder must not know, and no circles among modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The files at or under `path`, without their tests and comments.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    let name = path.file_stem().unwrap().display();
    let index = fs::read_to_string(path.with_file_name("mod.rs")).unwrap_or_default();
    let is_for_tests = |declared: &str| declared.lines().next().unwrap().ends_with(&format!("mod {name};"));
    if path.ends_with("tests.rs") || index.split("#[cfg(test)]\n").skip(1).any(is_for_tests) {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|each| sources(&each.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path)
        .ok()
        .filter(|_| path.extension().is_some_and(|end| end == "rs"))
        .unwrap_or_default();
    let live = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    vec![(
        path.to_owned(),
        live.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
    )]
}

/// The first word of each path that follows `prefix`, as `a` and `b` in `prefix{a::x, b}`.
fn named_after<'t>(prefix: &str, code: &'t str) -> Vec<&'t str> {
    let word =
        |text: &'t str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(word(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

#[test]
fn no_folder_knows_what_the_map_says_it_must_not() {
    let (map, mut seen) = (fs::read_to_string("ARCHITECTURE.md").unwrap(), BTreeSet::new());
    let ticked = |cell: &str| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
    let rows = map
        .lines()
        .skip_while(|line| !line.contains("must not know"))
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    for row in rows {
        let cells: Vec<_> = row.split('|').collect();
        for folder in ticked(cells[1]) {
            for (file, code) in sources(&Path::new("src").join(&folder)) {
                for unknown in ticked(cells[3]) {
                    let is_known = match unknown.strip_suffix('/') {
                        Some(other) => unknown != folder && named_after("crate::", &code).contains(&other),
                        None => code.contains(&format!("{unknown}::")),
                    };
                    assert!(!is_known, "{} knows {unknown}", file.display());
                }
            }
            seen.insert(Path::new("src").join(folder));
        }
    }
    let folders = fs::read_dir("src").unwrap().map(|each| each.unwrap().path()).filter(|path| path.is_dir());
    assert_eq!(folders.filter(|folder| !seen.contains(folder)).collect::<Vec<_>>(), [Path::new("src/fuzz")]);
}

/// Each module in `folder`, with those beside it that it uses.
fn imports(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    let root = Path::new("src").join(folder);
    let index = fs::read_to_string(root.join("mod.rs")).unwrap();
    let paths = fs::read_dir(&root).unwrap().map(|each| each.unwrap().path());
    let modules: BTreeMap<_, _> =
        paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path)).collect();
    let home = |name: &str| {
        let exports = |module: &&String| {
            *module == name || named_after(&format!("use {module}::"), &index).contains(&name)
        };
        modules.keys().find(exports).cloned()
    };
    let used = |(module, path): (&String, &PathBuf)| {
        let mut used = BTreeSet::new();
        for (file, code) in sources(path) {
            let is_top = file == *path || file == path.join("mod.rs");
            let beside = if is_top { named_after("super::", &code) } else { Vec::new() };
            used.extend(
                named_after(&format!("crate::{folder}::"), &code).into_iter().chain(beside).filter_map(home),
            );
        }
        used.remove(module);
        (module.clone(), used)
    };
    modules.iter().map(used).collect()
}

#[test]
fn the_modules_of_the_middle_form_no_circle() {
    for folder in ["app", "table"] {
        let mut left = imports(folder);
        assert!(left.values().any(|used| used.len() > 3), "no imports were found in {folder}");
        let is_end = |left: &BTreeMap<String, BTreeSet<String>>, module: &String| {
            left[module].iter().all(|used| !left.contains_key(used))
                || left.values().all(|used| !used.contains(module))
        };
        while let Some(end) = left.keys().find(|module| is_end(&left, module)).cloned() {
            left.remove(&end);
        }
        assert!(left.is_empty(), "a circle in {folder}: {left:#?}");
    }
}
