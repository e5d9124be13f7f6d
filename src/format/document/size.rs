//! Limits on the shape of a text, which are checked before anything is built from it.

use super::{
    Document,
    tokens::{MAX_NESTING, nesting_change, tokens},
};
use crate::format::{Location, Problem};

impl Document {
    /// Finds a text that is too deep or too long to outline, without outlining it.
    pub(super) fn excess(&self, max_tokens: usize) -> Option<Problem> {
        let mut depth = 0;
        let (offset, message) = tokens(&self.text).enumerate().find_map(|(count, token)| {
            let word = &self.text[token.clone()];
            depth = (depth + nesting_change(word)).max(0);
            if depth > MAX_NESTING {
                Some((token.start, format!("brackets can be nested {MAX_NESTING} deep at most")))
            } else if count >= max_tokens {
                Some((
                    token.start,
                    format!("a file can hold {max_tokens} words and marks at most"),
                ))
            } else {
                None
            }
        })?;
        let before = &self.text[..offset];
        let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
        let position = Some(Location { line: before.matches('\n').count() + 1, column });
        Some(Problem { position, ..Problem::of_file(&self.file, message) })
    }
}
