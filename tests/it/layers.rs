//! Imports follow the order that `docs/architecture.md` gives, so there is no cycle.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::in_project;

/// Each path in a source that starts with `crate` or `super`, with any braces multiplied out.
fn paths_in(source: &str) -> Vec<Vec<String>> {
    let code: String = source.lines().filter_map(|line| line.split("//").next()).collect();
    let spaced = code.replace("::", " :: ").replace('{', " { ").replace('}', " } ");
    let spaced =
        spaced.replace(',', " , ").replace(['(', ')', ';', '<', '>', '&', '$', '['], " ; ");
    let (mut paths, mut path, mut groups) = (Vec::new(), Vec::<String>::new(), Vec::new());
    let mut goes_on = false;
    for word in spaced.split_whitespace().chain([";"]) {
        match word {
            "::" if !path.is_empty() => {}
            "{" if goes_on => groups.push(path.clone()),
            "," if !groups.is_empty() => {
                paths.push(std::mem::replace(&mut path, groups.last().unwrap().clone()));
            }
            "}" if groups.pop().is_some() => paths.push(std::mem::take(&mut path)),
            _ if goes_on => path.push(word.into()),
            _ => {
                let start = ["crate", "super"].contains(&word).then(|| word.to_owned());
                paths.push(std::mem::replace(&mut path, Vec::from_iter(start)));
            }
        }
        goes_on = !path.is_empty() && ["::", "{", ","].contains(&word);
    }
    paths.retain(|path| path.len() > 1);
    paths
}

/// A path from the root of the crate, without the word `crate`.
fn resolved(path: &[String], module: &[String]) -> Vec<String> {
    match path.iter().take_while(|word| *word == "super").count() {
        0 => path[1..].to_vec(),
        ups => [&module[..module.len().saturating_sub(ups)], &path[ups..]].concat(),
    }
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources_in(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// What breaks the order of the modules in one folder.
fn breaches(folder: &str) -> Vec<String> {
    let page = fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    let row = page.lines().find_map(|line| line.strip_prefix(&format!("| `{folder}` | ")));
    let order = Vec::from_iter(row.unwrap().split('`').skip(1).step_by(2));
    let (rank, depth) =
        (|name: &str| order.iter().position(|it| *it == name), folder.matches('/').count());
    let mut found = Vec::new();
    for file in sources_in(&in_project(folder)) {
        let short = file.strip_prefix(in_project("src")).unwrap().with_extension("");
        let parts = short.iter().map(|part| part.to_str().unwrap().to_owned());
        let module = Vec::from_iter(parts.filter(|part| part != "mod"));
        let Some(own) = module.get(depth) else { continue };
        if ["lib", "main", "no_gui", "tests"].contains(&own.as_str()) {
            continue;
        }
        let Some(own_rank) = rank(own) else {
            found.push(format!("docs/architecture.md does not list {own} in {folder}"));
            continue;
        };
        let source = fs::read_to_string(&file).unwrap();
        let (code, tests) = source.split_once("\nmod tests {").unwrap_or((&source, ""));
        let of_tests = [&module[..], &["tests".into()]].concat();
        let own_paths = paths_in(code).into_iter().map(|path| resolved(&path, &module));
        for path in own_paths.chain(paths_in(tests).iter().map(|path| resolved(path, &of_tests))) {
            let used = path.get(depth).filter(|_| path[..depth] == module[..depth]);
            // A name that is not listed is one that the parent passes on, which hides its place.
            if used.is_some_and(|used| rank(used).is_none_or(|it| it > own_rank)) {
                found.push(format!("{} uses {}", short.display(), path.join("::")));
            }
        }
    }
    found
}

#[test]
fn a_module_uses_only_those_before_it() {
    assert_eq!(["src", "src/sim", "src/gui"].map(breaches).concat(), [""; 0]);
}

#[test]
fn every_way_of_writing_a_path_is_found() {
    let source = "use crate::{\n    rules::{a, b::{c, gui}},\n    game::X\n};\n// crate::cli\n\
        pub(crate) fn f() { g(crate::sim::h, other); super::super::format::i(); super::own() }";
    let module = ["cli".into(), "run".into()];
    let paths = paths_in(source).into_iter().map(|path| resolved(&path, &module).join("::"));
    assert_eq!(
        Vec::from_iter(paths),
        ["rules::a", "rules::b::c", "rules::b::gui", "game::X", "sim::h", "format::i", "cli::own"]
    );
}
