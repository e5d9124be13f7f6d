//! Imports follow the layers.

use std::fs;
use std::path::Path;

use crate::support::in_project;

/// Each may name only itself and those after it.
const LAYERS: [&str; 7] = ["cli", "gui", "plugins", "game", "format", "sim", "rules"];

/// The first segment of each path from the crate's root, however the `use` is nested.
fn named_from_root(source: &str, depth: usize) -> Vec<String> {
    let code: String = source.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let word =
        |text: &str| text.trim().split(|c: char| !c.is_alphanumeric()).next().map(str::to_owned);
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        names.extend(word(path).filter(|word| !word.is_empty()));
        let mut open = 0;
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            open += i32::from(c == '{') - i32::from(c == '}');
            match (open, c) {
                (0, _) => break,
                (1, '{' | ',') => names.extend(word(&path[at + 1..]).filter(|it| !it.is_empty())),
                _ => {}
            }
        }
    }
    names
}

/// Visits each file with how many modules deep it is, and its text.
fn visit(folder: &Path, depth: usize, see: &mut impl FnMut(&Path, usize, &str)) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            visit(&path, depth + 1, see);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let depth = depth + usize::from(!path.ends_with("mod.rs"));
            see(&path, depth, &fs::read_to_string(&path).unwrap());
        }
    }
}

#[test]
fn no_layer_names_one_above_it() {
    let source = in_project("src");
    let mut breaches = Vec::new();
    for (at, layer) in LAYERS.iter().enumerate() {
        // These lead upwards by a detour.
        let above = [&LAYERS[..at], &["prelude", "Scene", "Command"]].concat();
        visit(&source.join(layer), 1, &mut |file, depth, text| {
            let names = named_from_root(text, depth).into_iter();
            let upward = names.filter(|name| above.contains(&name.as_str()));
            breaches.extend(upward.map(|name| format!("{} uses {name}", file.display())));
        });
    }
    assert_eq!(breaches, [""; 0]);

    let folders = fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|path| path.is_dir()) {
        assert!(LAYERS.iter().any(|layer| folder.ends_with(layer)), "{folder:?} is in no layer");
    }
}

#[test]
fn every_way_of_writing_a_path_is_found() {
    let source = "use crate::{\n    rules::{a, b::{c, gui}},\n    game::X,\n};\n\
        // crate::cli\nfn f() { crate::sim::g(); super::super::format::h(); super::own() }";
    assert_eq!(named_from_root(source, 2), ["rules", "game", "sim", "format"]);
}
