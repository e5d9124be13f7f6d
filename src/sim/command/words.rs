//! A command as a line of words.

use std::fmt::{self, Display};

use super::Refusal;
use crate::rules::limits::Limit;

/// One command, as a script, the console or a button gives it. It displays as a line that
/// parses back to the same command.
///
/// ```
/// use hexwatch::Command;
///
/// let built = Command::new("place").with("Old Tom").with("3,4");
/// assert_eq!(Command::parse("place \"Old Tom\" 3,4  # by the door"), Ok(Some(built)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    pub(crate) verb: String,
    pub(crate) words: Vec<String>,
}

impl Command {
    /// A command with no arguments yet.
    pub fn new(verb: &str) -> Self {
        Self { verb: verb.to_owned(), words: Vec::new() }
    }

    /// Adds one argument. It needs no quotes.
    #[must_use]
    pub fn with(mut self, word: impl Display) -> Self {
        self.words.push(one_line(&word.to_string()));
        self
    }

    /// Adds several arguments.
    #[must_use]
    pub fn with_all(self, words: impl IntoIterator<Item = impl Display>) -> Self {
        words.into_iter().fold(self, Self::with)
    }

    /// Reads one line. A line that is blank, or only a `#` comment, has no command.
    ///
    /// Double quotes hold words together, and two of them inside quotes stand for one.
    pub fn parse(line: &str) -> Result<Option<Self>, Refusal> {
        Self::limit_of(line.as_bytes()).check(line.len()).map_err(Refusal::Malformed)?;
        let mut words = split(line)?.into_iter();
        Ok(words.next().map(|verb| Self { verb, words: words.collect() }))
    }

    /// How long a line that starts like this may be. A definition can hold a whole bestiary.
    pub(crate) fn limit_of(start: &[u8]) -> Limit {
        if start.starts_with(b"define ") { Limit::DEFINITION } else { Limit::COMMAND }
    }

    /// The command as a list shows it, without any word that is a whole text.
    pub(crate) fn label(&self) -> String {
        const LONGEST_WORD: usize = 60;
        let is_text = |word: &&String| word.starts_with('(') && word.len() > LONGEST_WORD;
        Self::new(&self.verb).with_all(self.words.iter().filter(|it| !is_text(it))).to_string()
    }
}

/// A text as a command can hold it.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}

fn split(line: &str) -> Result<Vec<String>, Refusal> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut closing_quote = None;
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match (closing_quote, c) {
            (Some('"'), '"') if chars.next_if_eq(&'"').is_some() => {
                word.get_or_insert_default().push('"')
            }
            (Some(closing), c) if c == closing => closing_quote = None,
            // Word processors turn straight quotes into curly ones.
            (None, '"' | '“') => {
                closing_quote = Some(if c == '"' { '"' } else { '”' });
                word.get_or_insert_default();
            }
            (None, '#') => break,
            (None, c) if c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    if closing_quote.is_some() {
        return Err(Refusal::Malformed("a double quote is never closed".into()));
    }
    words.extend(word);
    Ok(words)
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, word) in [&self.verb].into_iter().chain(&self.words).enumerate() {
            let space = if at == 0 { "" } else { " " };
            let is_special = |c: char| c.is_whitespace() || "\"“#".contains(c);
            if word.is_empty() || word.contains(is_special) {
                write!(f, "{space}\"{}\"", word.replace('"', "\"\""))?;
            } else {
                write!(f, "{space}{word}")?;
            }
        }
        Ok(())
    }
}
