//! A command and its line say the same.

use hexwatch::Command;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::seeded;

/// Text that is rich in what the command language gives a meaning to.
fn tricky_text() -> impl Strategy<Value = String> {
    let symbols = select(vec!['a', 'é', ' ', '\t', '\u{a0}', '"', '“', '”', '#', '\\', ',']);
    vec(symbols, 0..8).prop_map(String::from_iter)
}

proptest! {
    #![proptest_config(seeded(2_048))]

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
}
