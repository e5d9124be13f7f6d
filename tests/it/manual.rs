//! The files and the transcripts that the manual shows are real.

use std::fs;

use crate::support::{TestDir, in_project};

/// A page may use the files of the pages before it.
const PAGES: &[(&str, &str)] = &[
    ("saves.md", include_str!("../../docs/saves.md")),
    ("scenes.md", include_str!("../../docs/scenes.md")),
    ("sight.md", include_str!("../../docs/sight.md")),
    ("commands.md", include_str!("../../docs/commands.md")),
    ("activities.md", include_str!("../../docs/activities.md")),
    ("travel.md", include_str!("../../docs/travel.md")),
    ("encounters.md", include_str!("../../docs/encounters.md")),
    ("editing.md", include_str!("../../docs/editing.md")),
    ("rules.md", include_str!("../../docs/rules.md")),
    ("importing.md", include_str!("../../docs/importing.md")),
    ("key.md", include_str!("../../docs/key.md")),
    ("parties.md", include_str!("../../docs/parties.md")),
    ("bands.md", include_str!("../../docs/bands.md")),
    ("calendar.md", include_str!("../../docs/calendar.md")),
    ("tables.md", include_str!("../../docs/tables.md")),
    ("procedures.md", include_str!("../../docs/procedures.md")),
    ("dice.md", include_str!("../../docs/dice.md")),
    ("seats.md", include_str!("../../docs/seats.md")),
];

/// The text of each fenced block in a language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// A `ron` block that starts with `// NAME` is that file, as is any with `title=NAME`. A `console`
/// block holds calls of `hexwatch`, each with any standard input up to `END`, and then all that it
/// prints.
#[test]
fn every_transcript_is_what_the_program_prints() {
    let dir = TestDir::new();
    for file in std::fs::read_dir(in_project("scenes/import")).unwrap() {
        let path = file.unwrap().path();
        dir.write(&path.file_name().unwrap().to_string_lossy(), std::fs::read(&path).unwrap());
    }
    for (name, page) in PAGES {
        let page = page.replace('\r', "");
        for (fence, text) in page.split("```").filter_map(|block| block.split_once('\n')) {
            if let Some((_, file)) = fence.split_once(" title=") {
                dir.write(file, text);
            }
        }
        for block in blocks(&page, "ron") {
            let Some(file) = block.lines().next().unwrap().strip_prefix("// ") else { continue };
            dir.write(file, block);
            let ran = dir.hexwatch(&format!("check {file}"));
            assert_eq!(ran.code != 0, file == "slips.ron", "{name}: {ran:?}");
        }
        let calls: Vec<&str> =
            blocks(&page, "console").flat_map(|block| block.split("$ hexwatch ").skip(1)).collect();
        assert!(!calls.is_empty(), "{name} shows no call");
        for call in calls {
            let (args, rest) = call.split_once('\n').unwrap();
            let (input, shown) = rest.split_once("END\n").unwrap_or(("", rest));
            let ran = dir.hexwatch_reading(args.trim_end_matches("<<END"), input);
            assert_eq!(ran.err + &ran.out, shown, "{name}: hexwatch {args}");
        }
    }
}

/// The name that a heading is linked by.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

#[test]
fn every_link_leads_somewhere() {
    let root = in_project("");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([root.join("README.md")])
        .filter(|it| it.extension().is_some_and(|it| it == "md"));
    let mut dead = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let headings = fs::read_to_string(&target).unwrap_or_default();
            let mut anchors = headings.lines().filter(|line| line.starts_with('#')).map(anchor);
            if !(target.exists() && (section.is_empty() || anchors.any(|own| own == section))) {
                dead.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}
