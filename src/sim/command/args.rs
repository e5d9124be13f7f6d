//! Reads a command's arguments one by one, with refusals that show the usage.

use std::{num::IntErrorKind, str::FromStr};

use bevy::prelude::World;

use super::{Command, Refusal, Verb};
use crate::{
    rules::{
        effect::switch,
        hex::{Cell, Grid, Hex},
        limits::Limit,
        names::{self, Ident, did_you_mean},
        time::{Turn, Turns},
    },
    sim::{clock::Clock, tokens::TokenRef, viewer::Viewer},
};

pub(crate) struct Args<'a> {
    rest: &'a [String],
    usage: &'static str,
    /// Who gave the command. A player's is planned, refused and answered by what that player knows.
    pub(crate) issuer: &'a Viewer,
}

impl<'a> Args<'a> {
    pub(crate) fn new(command: &'a Command, verb: &Verb, issuer: &'a Viewer) -> Self {
        Self { issuer, ..Self::of(&command.words, verb) }
    }

    pub(crate) fn of(words: &'a [String], verb: &Verb) -> Self {
        Self { rest: words, usage: verb.usage, issuer: &Viewer::Gm }
    }

    pub(crate) fn malformed(&self, fault: &str) -> Refusal {
        Refusal::Malformed(format!("{fault}; usage: {}", self.usage))
    }

    pub(crate) fn peek(&self) -> Option<&'a str> {
        self.rest.first().map(String::as_str)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Refuses words that are left over.
    pub(crate) fn finish(&self) -> Result<(), Refusal> {
        self.peek()
            .map_or(Ok(()), |word| Err(self.malformed(&format!("\"{word}\" is not expected here"))))
    }

    /// The next word; `what` names it in the refusal if there is none.
    pub(crate) fn word(&mut self, what: &str) -> Result<&'a str, Refusal> {
        let (word, rest) =
            self.rest.split_first().ok_or_else(|| self.malformed(&format!("{what} is missing")))?;
        self.rest = rest;
        Ok(word)
    }

    /// Takes the next word if it is this one.
    pub(crate) fn keyword(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| word.eq_ignore_ascii_case(keyword))
            && self.word(keyword).is_ok()
    }

    /// Whether there is a next word, and it is not this one.
    pub(crate) fn has_word_before(&self, keyword: &str) -> bool {
        self.peek().is_some_and(|word| !word.eq_ignore_ascii_case(keyword))
    }

    pub(crate) fn parse<T: FromStr<Err = String>>(&mut self, what: &str) -> Result<T, Refusal> {
        Ok(self.word(what)?.parse()?)
    }

    pub(crate) fn name(&mut self, what: &str) -> Result<Ident, Refusal> {
        let name = Ident::from(self.word(what)?);
        Limit::NAME.check(name.as_str().len())?;
        if name.is_empty() {
            return Err(format!("{what} needs a letter or a digit").into());
        }
        Ok(name)
    }

    /// The value that goes with the next word, out of a few named ones.
    pub(crate) fn choice<T>(
        &mut self,
        what: &str,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<T, Refusal> {
        let word = self.word(what)?;
        let mut known = Vec::new();
        for (name, value) in choices {
            if names::matches(name, word) {
                return Ok(value);
            }
            known.push(name);
        }
        let hint = did_you_mean(word, known.iter().copied());
        Err(format!("\"{word}\" is not one of {}{hint}", known.join(", ")).into())
    }

    pub(crate) fn switch(&mut self) -> Result<bool, Refusal> {
        Ok(switch(self.word("true or false")?)?)
    }

    pub(crate) fn integer(&mut self, what: &str) -> Result<i64, Refusal> {
        let word = self.word(what)?;
        word.trim().parse::<i64>().map_err(|error| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                format!("{word} is too large for {what}").into()
            }
            _ => format!("{what} must be a whole number, not \"{word}\"").into(),
        })
    }

    /// A whole number of 0 or more.
    pub(crate) fn count(&mut self, what: &str) -> Result<i64, Refusal> {
        match self.integer(what)? {
            ..0 => Err(format!("{what} cannot be negative").into()),
            count => Ok(count),
        }
    }

    /// A [count](Self::count) that must fit a narrower type.
    pub(crate) fn small_count<T: TryFrom<i64>>(&mut self, what: &str) -> Result<T, Refusal> {
        narrowed(self.count(what)?, what)
    }

    pub(crate) fn small_integer(&mut self, what: &str) -> Result<i32, Refusal> {
        narrowed(self.integer(what)?, what)
    }

    /// A place in a list, from 1.
    pub(crate) fn ordinal(&mut self, what: &str) -> Result<usize, Refusal> {
        let number = usize::try_from(self.integer(what)?).ok().filter(|number| *number > 0);
        Ok(number.ok_or_else(|| format!("{what} counts from 1"))?)
    }

    /// The moment that lies the next word's number of turns from now.
    pub(crate) fn turns_from_now(&mut self, world: &World) -> Result<Turn, Refusal> {
        let turns = self.count("the number of turns")?;
        let then = world.resource::<Clock>().now().checked_add(Turns(turns));
        Ok(then.ok_or_else(|| format!("{turns} turns from now is past the end of the clock"))?)
    }

    /// Reads `[for TURNS]` into the turn at which something ends.
    pub(crate) fn duration(&mut self, world: &World) -> Result<Option<Turn>, Refusal> {
        self.keyword("for").then(|| self.turns_from_now(world)).transpose()
    }

    pub(crate) fn token<'w>(&mut self, world: &'w World) -> Result<TokenRef<'w>, Refusal> {
        Ok(TokenRef::named(world, self.word("the token")?)?)
    }

    /// One position or more.
    pub(crate) fn hexes(&mut self, grid: Grid) -> Result<Vec<Hex>, Refusal> {
        let is_position = |word: &str| word.contains(',') && !word.starts_with(char::is_alphabetic);
        let mut hexes = vec![self.hex(grid)?];
        while self.peek().is_some_and(is_position) {
            hexes.push(self.hex(grid)?);
        }
        Ok(hexes)
    }

    /// All the words that are left.
    pub(crate) fn words(&mut self) -> &'a [String] {
        std::mem::take(&mut self.rest)
    }

    /// All the words that are left, as one text.
    pub(crate) fn text(&mut self) -> String {
        self.words().join(" ").trim().to_owned()
    }

    /// Two numbers with a comma between, which a space after the comma has made two words.
    pub(crate) fn pair(&mut self, what: &str, second: &str) -> Result<String, Refusal> {
        let mut text = self.word(what)?.to_owned();
        if text.ends_with(',') {
            text += self.word(second)?;
        }
        Ok(text)
    }

    pub(crate) fn hex(&mut self, grid: Grid) -> Result<Hex, Refusal> {
        Ok(grid.locate(self.pair("the position", "the row")?.parse::<Cell>()?)?)
    }
}

fn narrowed<T: TryFrom<i64>>(number: i64, what: &str) -> Result<T, Refusal> {
    number.try_into().map_err(|_| format!("{number} is too large for {what}").into())
}

/// The entry that a word means, in a list of this length: the Nth for `@N`, or else `named`.
pub(crate) fn numbered_or(
    word: &str,
    length: usize,
    named: impl FnOnce() -> Option<usize>,
) -> Option<usize> {
    match word.strip_prefix('@').and_then(|number| number.parse::<usize>().ok()) {
        Some(number) => number.checked_sub(1).filter(|at| *at < length),
        None => named(),
    }
}
