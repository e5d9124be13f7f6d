//! What the user has said that a file's unknown words stand for.

use crate::format::import::Source;

impl Source {
    pub(crate) fn meaning(&self, word: &str) -> Option<&str> {
        self.meanings.iter().find(|(own, _)| own == word).map(|(_, meaning)| meaning.as_str())
    }

    pub(crate) fn define(&mut self, word: &str, meaning: Option<&str>) {
        self.meanings.retain(|(own, _)| own != word);
        self.meanings.extend(meaning.map(|meaning| (word.to_owned(), meaning.to_owned())));
    }
}
