//! How the arguments of a command are spelt. One [`Syntax`] both reads and prints a value, so the
//! two cannot drift apart.

use std::convert::Infallible;
use std::fmt::Display;
use std::num::IntErrorKind;
use std::rc::Rc;
use std::str::FromStr;

use super::Refusal;
use crate::rules::effect::switch as read_switch;
use crate::rules::names;
use crate::rules::names::did_you_mean;
use crate::rules::prelude::*;

/// The words of a command that have yet to be read.
pub(crate) struct Words<'a> {
    pub(super) rest: &'a [String],
    pub(super) usage: &'static str,
}

impl<'a> Words<'a> {
    pub(crate) fn malformed(&self, fault: &str) -> Refusal {
        Refusal::Malformed(format!("{fault}; usage: {}", self.usage))
    }

    pub(crate) fn peek(&self) -> Option<&'a str> {
        self.rest.first().map(String::as_str)
    }

    /// `what` names the word in the refusal if there is none.
    pub(crate) fn take(&mut self, what: &str) -> Result<&'a str, Refusal> {
        let word = self.peek().ok_or_else(|| self.malformed(&format!("{what} is missing")))?;
        self.rest = &self.rest[1..];
        Ok(word)
    }

    /// Takes the next word if it is this one.
    pub(crate) fn keyword(&mut self, keyword: &str) -> bool {
        self.peek().is_some_and(|it| it.eq_ignore_ascii_case(keyword)) && self.take(keyword).is_ok()
    }

    /// Two numbers with a comma between, which a space after the comma has made two words.
    pub(crate) fn pair(&mut self, what: &str, second: &str) -> Result<String, Refusal> {
        let first = self.take(what)?;
        Ok([first, if first.ends_with(',') { self.take(second)? } else { "" }].concat())
    }

    /// Which of a few keywords the next word is.
    pub(crate) fn one_of(&mut self, what: &str, known: &[&str]) -> Result<usize, Refusal> {
        let word = self.take(what)?;
        known.iter().position(|name| names::matches(name, word)).ok_or_else(|| {
            let hint = did_you_mean(word, known.iter().copied());
            format!("\"{word}\" is not one of {}{hint}", known.join(", ")).into()
        })
    }
}

type Read<T> = Rc<dyn Fn(&mut Words) -> Result<T, Refusal>>;
type Write<T> = Rc<dyn Fn(&T, &mut Vec<String>)>;

/// The words that stand for a `T`.
pub(crate) struct Syntax<T>(Read<T>, Write<T>);

impl<T: 'static> Syntax<T> {
    pub(crate) fn new(
        read: impl Fn(&mut Words) -> Result<T, Refusal> + 'static,
        write: impl Fn(&T, &mut Vec<String>) + 'static,
    ) -> Self {
        Self(Rc::new(read), Rc::new(write))
    }

    /// For a value that displays as one word.
    pub(crate) fn displayed(read: impl Fn(&mut Words) -> Result<T, Refusal> + 'static) -> Self
    where
        T: Display,
    {
        Self::new(read, |value, line| line.push(value.to_string()))
    }

    pub(crate) fn read(&self, words: &mut Words) -> Result<T, Refusal> {
        self.0(words)
    }

    pub(crate) fn write(&self, value: &T, line: &mut Vec<String>) {
        self.1(value, line);
    }

    /// The same words for another type.
    pub(crate) fn map<U: 'static>(self, into: fn(T) -> U, back: fn(&U) -> T) -> Syntax<U> {
        let Self(read, write) = self;
        Syntax::new(move |words| read(words).map(into), move |it, line| write(&back(it), line))
    }

    /// `A B`
    pub(crate) fn and<U: 'static>(self, next: Syntax<U>) -> Syntax<(T, U)> {
        let (Self(read, write), Syntax(read_next, write_next)) = (self, next);
        Syntax::new(
            move |words| Ok((read(words)?, read_next(words)?)),
            move |(first, next), line| _ = (write(first, line), write_next(next, line)),
        )
    }

    /// `keyword` is what is printed first, given whether there is a value.
    fn maybe(
        self,
        is_there: impl Fn(&mut Words) -> bool + 'static,
        keyword: impl Fn(bool) -> Option<&'static str> + 'static,
    ) -> Syntax<Option<T>> {
        let Self(read, write) = self;
        Syntax::new(
            move |words| is_there(words).then(|| read(words)).transpose(),
            move |value, line| {
                line.extend(keyword(value.is_some()).map(String::from));
                value.iter().for_each(|value| write(value, line));
            },
        )
    }

    /// `[A]`, which is there if the words that are left pass a test.
    pub(crate) fn optional_if(self, test: fn(&[String]) -> bool) -> Syntax<Option<T>> {
        self.maybe(move |words| test(words.rest), |_| None)
    }

    /// `[A]`, at the end.
    pub(crate) fn optional(self) -> Syntax<Option<T>> {
        self.optional_if(|rest| !rest.is_empty())
    }

    /// `[keyword A]`
    pub(crate) fn after(self, keyword: &'static str) -> Syntax<Option<T>> {
        self.maybe(move |words| words.keyword(keyword), move |is_some| is_some.then_some(keyword))
    }

    /// `A|none`
    pub(crate) fn or_none(self) -> Syntax<Option<T>> {
        self.maybe(|words| !words.keyword("none"), |is_some| (!is_some).then_some("none"))
    }

    /// `A…`: at least so many, and more for as long as the next word passes a test.
    pub(crate) fn repeated(self, least: usize, goes_on: fn(&str) -> bool) -> Syntax<Vec<T>> {
        let Self(read, write) = self;
        Syntax::new(
            move |words| {
                let mut values = Vec::new();
                while values.len() < least || words.peek().is_some_and(goes_on) {
                    values.push(read(words)?);
                }
                Ok(values)
            },
            move |values, line| values.iter().for_each(|value| write(value, line)),
        )
    }

    /// `[A…]`, to the end.
    pub(crate) fn many(self) -> Syntax<Vec<T>> {
        self.repeated(0, |_| true)
    }
}

/// Any one word. Here and below, `what` names the argument in a refusal.
pub(crate) fn word<T: for<'a> From<&'a str> + Display + 'static>(what: &'static str) -> Syntax<T> {
    Syntax::displayed(move |words| Ok(words.take(what)?.into()))
}

pub(crate) fn parsed<T: FromStr<Err: ToString> + Display + 'static>(
    what: &'static str,
) -> Syntax<T> {
    Syntax::displayed(move |words| Ok(T::from_str(words.take(what)?).map_err(|it| it.to_string())?))
}

/// All the words that are left, as one text.
pub(crate) fn text() -> Syntax<String> {
    let split = |text: &String| Vec::from_iter((!text.is_empty()).then(|| text.clone()));
    word("the text").many().map(|words| words.join(" ").trim().to_owned(), split)
}

/// The same for a text of several lines. A command is one line, so `¶` stands for a line's end.
pub(crate) fn prose() -> Syntax<String> {
    text().map(|text| with_line_ends(&text), |text| text.replace('\n', "¶"))
}

pub(crate) fn with_line_ends(text: &str) -> String {
    text.replace('\r', "").replace('¶', "\n").trim().to_owned()
}

/// A word that something could be called.
pub(crate) fn name(what: &'static str) -> Syntax<Ident> {
    Syntax::displayed(move |words| {
        let name = Ident::from(words.take(what)?);
        Limit::NAME.check(name.as_str().len())?;
        if name.is_empty() {
            return Err(format!("{what} needs a letter or a digit").into());
        }
        Ok(name)
    })
}

pub(crate) fn token() -> Syntax<Ident> {
    word("the token")
}

/// `[on MAP]`. A scene need not name its map, so the name may be empty.
pub(crate) fn on_map() -> Syntax<Option<Ident>> {
    word("the map").after("on")
}

/// `[keyword]`
pub(crate) fn flag(keyword: &'static str) -> Syntax<bool> {
    Syntax::new(
        move |words| Ok(words.keyword(keyword)),
        move |is_set, line| line.extend(is_set.then(|| keyword.into())),
    )
}

/// `true|false`
pub(crate) fn switch() -> Syntax<bool> {
    Syntax::displayed(|words| Ok(read_switch(words.take("true or false")?)?))
}

/// One of a few values, each by its keyword.
pub(crate) fn choice<T: Copy + PartialEq + 'static>(
    what: &'static str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Syntax<T> {
    let (keywords, values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let spelt = Vec::from_iter(values.iter().copied().zip(keywords.clone()));
    Syntax::new(
        move |words| Ok(values[words.one_of(what, &keywords)?]),
        move |own, line| line.extend(spelt.iter().find(|it| it.0 == *own).map(|it| it.1.into())),
    )
}

pub(crate) fn disposition() -> Syntax<Disposition> {
    use Disposition::{Friendly, Hostile, Neutral};
    choice("the disposition", [("friendly", Friendly), ("neutral", Neutral), ("hostile", Hostile)])
}

/// The types that a whole number is read into.
pub(crate) trait Number: TryFrom<i64> + Display + 'static {}

impl<T: TryFrom<i64> + Display + 'static> Number for T {}

fn at_least<T: Number>(least: i64, what: &'static str, too_small: &'static str) -> Syntax<T> {
    use IntErrorKind::{NegOverflow, PosOverflow};
    Syntax::displayed(move |words| {
        let word = words.take(what)?;
        let too_large = || format!("{word} is too large for {what}");
        Ok(match word.trim().parse::<i64>() {
            Ok(number) if number < least => Err(format!("{what} {too_small}")),
            Ok(number) => number.try_into().map_err(|_| too_large()),
            Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => Err(too_large()),
            Err(_) => Err(format!("{what} must be a whole number, not \"{word}\"")),
        }?)
    })
}

pub(crate) fn integer<T: Number>(what: &'static str) -> Syntax<T> {
    at_least(i64::MIN, what, "")
}

pub(crate) fn count<T: Number>(what: &'static str) -> Syntax<T> {
    at_least(0, what, "cannot be negative")
}

/// A place in a list.
pub(crate) fn ordinal(what: &'static str) -> Syntax<usize> {
    at_least(1, what, "counts from 1")
}

pub(crate) fn turns() -> Syntax<Turns> {
    count("the number of turns").map(Turns, |turns| turns.0)
}

/// `BRIGHT DIM`, in feet.
pub(crate) fn radiance() -> Syntax<Radiance> {
    count("the bright radius").and(count("the dim radius")).map(
        |(bright, dim)| Radiance { bright: Feet(bright), dim: Feet(dim) },
        |radiance| (radiance.bright.0, radiance.dim.0),
    )
}

/// `COL,ROW`
pub(crate) fn cell() -> Syntax<Cell> {
    Syntax::displayed(|words| Ok(words.pair("the position", "the row")?.parse()?))
}

/// `COL,ROW…`
pub(crate) fn cells() -> Syntax<Vec<Cell>> {
    cell().repeated(1, |word| word.contains(',') && !word.starts_with(char::is_alphabetic))
}

/// `[radius N]`
pub(crate) fn radius() -> Syntax<Option<i64>> {
    count("the radius").after("radius")
}

/// `NAME|@N`: an entry of a token's list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ListEntry {
    Named(Ident),
    /// From 1.
    Numbered(usize),
}

impl ListEntry {
    /// Its index in a list of this length.
    pub(crate) fn find(
        &self,
        length: usize,
        by_name: impl FnOnce(&Ident) -> Option<usize>,
    ) -> Option<usize> {
        match self {
            Self::Named(name) => by_name(name),
            Self::Numbered(number) => number.checked_sub(1).filter(|at| *at < length),
        }
    }
}

impl FromStr for ListEntry {
    type Err = Infallible;

    fn from_str(word: &str) -> Result<Self, Infallible> {
        let number = word.strip_prefix('@').and_then(|number| number.parse().ok());
        Ok(number.map_or_else(|| Self::Named(word.into()), Self::Numbered))
    }
}

impl Display for ListEntry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Named(name) => name.fmt(f),
            Self::Numbered(number) => write!(f, "@{number}"),
        }
    }
}
