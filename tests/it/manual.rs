//! The files and the transcripts that the manual shows are real.

use crate::support::Desk;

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
    let desk = Desk::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/import")).unwrap() {
        let path = file.unwrap().path();
        desk.write(&path.file_name().unwrap().to_string_lossy(), std::fs::read(&path).unwrap());
    }
    for (name, page) in PAGES {
        let page = page.replace('\r', "");
        for (fence, text) in page.split("```").filter_map(|block| block.split_once('\n')) {
            if let Some((_, file)) = fence.split_once(" title=") {
                desk.write(file, text);
            }
        }
        for block in blocks(&page, "ron") {
            let Some(file) = block.lines().next().unwrap().strip_prefix("// ") else { continue };
            desk.write(file, block);
            let ran = desk.hexwatch(&format!("check {file}"));
            assert_eq!(ran.code != 0, file == "slips.ron", "{name}: {ran:?}");
        }
        let calls: Vec<&str> =
            blocks(&page, "console").flat_map(|block| block.split("$ hexwatch ").skip(1)).collect();
        assert!(!calls.is_empty(), "{name} shows no call");
        for call in calls {
            let (args, rest) = call.split_once('\n').unwrap();
            let (input, shown) = rest.split_once("END\n").unwrap_or(("", rest));
            let ran = desk.hexwatch_reading(args.trim_end_matches("<<END"), input);
            assert_eq!(ran.err + &ran.out, shown, "{name}: hexwatch {args}");
        }
    }
}
