//! Any text is either taken or refused with a reason; none causes a panic.

use hexwatch::{Command, Scene, prelude::*};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use super::script::{SCENE, command};
use crate::{scenes::YARD, support::seeded};

const AWKWARD: &str = "0 -1 1.5 1e9 255 65536 2147483647 -2147483648 4294967295 \
    9223372036854775807 -9223372036854775808 2147483647,-2147483648 ( ) [ ] { } , : \" ' \\ # // \
    /* r#\" “ @0 = ATCV. é 龍 \u{feff} \0 none None true dim Dim for on name () [] \"\"";

fn awkward() -> impl Strategy<Value = &'static str> {
    select(AWKWARD.split(' ').chain(["", " ", "\n"]).collect::<Vec<_>>())
}

/// Text that is rich in what the command language gives a meaning to.
fn tricky_text() -> impl Strategy<Value = String> {
    let symbols = select(vec!['a', 'é', ' ', '\t', '\u{a0}', '"', '“', '”', '#', '\\', ',']);
    vec(symbols, 0..8).prop_map(String::from_iter)
}

/// The yard, with some of its words and marks replaced or added to.
fn damaged_yard() -> impl Strategy<Value = String> {
    vec((any::<Index>(), awkward(), any::<bool>()), 1..4).prop_map(|edits| {
        let is_word = |c: &char| c.is_alphanumeric();
        let chars: Vec<char> = YARD.chars().collect();
        let runs = chars.chunk_by(|a, b| is_word(a) && is_word(b) || b.is_whitespace());
        let mut pieces: Vec<String> = runs.map(String::from_iter).collect();
        for (place, text, keeps) in edits {
            let piece = place.get_mut(&mut pieces);
            *piece = if keeps { format!("{piece}{text}") } else { text.to_owned() };
        }
        pieces.concat()
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_built_command_displays_as_a_line_that_parses_back(words in vec(tricky_text(), 0..4)) {
        let command = Command::new("add").with_all(words);
        prop_assert_eq!(Command::parse(&command.to_string()), Ok(Some(command)));
    }

    #[test]
    fn a_parsed_command_displays_as_a_line_that_parses_back(line in tricky_text()) {
        if let Ok(Some(command)) = Command::parse(&line) {
            prop_assert_eq!(Command::parse(&command.to_string()), Ok(Some(command)));
        }
    }

    #[test]
    fn a_damaged_scene_plays_or_has_a_few_errors_on_lines_that_it_has(text in damaged_yard()) {
        match Scene::parse("yard.ron", &text) {
            Ok(scene) => prop_assert!(Game::new(&scene, 1).run("tick 100").is_ok()),
            Err(problems) => {
                prop_assert!(problems.has_errors() && problems.iter().count() < 20, "{}", problems);
                let lines = 1..=text.split('\n').count();
                for line in problems.iter().filter_map(|problem| Some(problem.position?.line)) {
                    prop_assert!(lines.contains(&line), "{}", problems);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_damaged_command_is_carried_out_or_changes_nothing(
        script in vec((command(), any::<Index>(), awkward()), 100),
    ) {
        let mut game = Game::new(&SCENE, 1);
        for (line, place, text) in script {
            let mut words: Vec<&str> = line.split_inclusive([' ', '=']).collect();
            let replacement = format!("{text} ");
            *place.get_mut(&mut words) = &replacement;
            let (line, before) = (words.concat(), game.snapshot());
            if game.run(&line).is_err() {
                prop_assert!(game.snapshot() == before, "{} was refused, but changed the game", line);
            }
        }
    }
}
