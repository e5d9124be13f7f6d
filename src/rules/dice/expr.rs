//! Dice expressions, for tables.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::repeat_n;
use std::mem::take;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{DiceError, Die, FaceSource, Throw};

/// A sum of dice and numbers, such as `2d8*10`, `1d4+1`, `d%`, `d12 + d8` or `3`.
///
/// A term may be multiplied by one number, with `*`, `×` or `x`. There are no brackets. The limits
/// below keep every result far inside an `i64`. An expression is stored as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DiceExpr {
    terms: Vec<Term>,
}

/// `count` dice, or the plain number `count` where there is no die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Term {
    negative: bool,
    count: u32,
    die: Option<Die>,
    times: u32,
}

impl DiceExpr {
    /// The most terms in a sum.
    pub const MAX_TERMS: usize = 16;
    /// The most dice in a term.
    pub const MAX_DICE: u32 = 1_000;
    /// The largest number, multiplier or number of sides.
    pub const MAX_NUMBER: u32 = 1_000_000;

    /// Throws the dice from left to right, and gives the result.
    pub fn roll(&self, dice: &mut impl FaceSource) -> i64 {
        self.sum(|term, die| (0..term.count).map(|_| i64::from(Throw::plain(die, dice).kept)).sum())
    }

    /// The lowest possible result.
    pub fn min(&self) -> i64 {
        self.extreme(false)
    }

    /// The highest possible result.
    pub fn max(&self) -> i64 {
        self.extreme(true)
    }

    /// Each die that it throws, in order.
    pub(crate) fn dice(&self) -> Vec<Die> {
        let of_term = |term: &Term| term.die.map(|die| repeat_n(die, term.count as usize));
        self.terms.iter().filter_map(of_term).flatten().collect()
    }

    /// Its die, if it is one die and nothing else.
    pub(crate) fn plain_die(&self) -> Option<Die> {
        let [Term { negative: false, count: 1, die, times: 1 }] = self.terms[..] else {
            return None;
        };
        die
    }

    /// The chance of each result. Its cost grows with the number of results.
    pub(crate) fn chances(&self) -> BTreeMap<i64, f64> {
        let mut chances = BTreeMap::from([(self.sum(|_, _| 0), 1.0)]);
        for (term, die) in self.terms.iter().filter_map(|term| Some((term, term.die?))) {
            let a_pip = i64::from(term.times) * if term.negative { -1 } else { 1 };
            for _ in 0..term.count {
                for ((total, chance), face) in
                    take(&mut chances).into_iter().cartesian_product(1..=die.sides())
                {
                    *chances.entry(total + i64::from(face) * a_pip).or_default() +=
                        chance / f64::from(die.sides());
                }
            }
        }
        chances
    }

    fn extreme(&self, highest: bool) -> i64 {
        self.sum(|term, die| {
            let face = if highest == term.negative { 1 } else { die.sides() };
            i64::from(term.count) * i64::from(face)
        })
    }

    /// Adds up the terms, asking `pips` what the dice of each one show in all.
    fn sum(&self, mut pips: impl FnMut(&Term, Die) -> i64) -> i64 {
        let value = |term: &Term| {
            let base = term.die.map_or(term.count.into(), |die| pips(term, die));
            base * i64::from(term.times) * if term.negative { -1 } else { 1 }
        };
        self.terms.iter().map(value).sum()
    }
}

impl From<Die> for DiceExpr {
    fn from(die: Die) -> Self {
        Self { terms: vec![Term { negative: false, count: 1, die: Some(die), times: 1 }] }
    }
}

impl FromStr for DiceExpr {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let refuse = |reason| DiceError::BadExpression { text: text.to_owned(), reason };
        Ok(Self { terms: parse_terms(text).map_err(refuse)? })
    }
}

const SIGNS: [char; 3] = ['+', '-', '−'];

fn parse_terms(text: &str) -> Result<Vec<Term>, String> {
    let mut terms = Vec::new();
    let mut rest = text.trim();
    loop {
        if terms.len() == DiceExpr::MAX_TERMS {
            return Err(format!("it has more than {} terms", DiceExpr::MAX_TERMS));
        }
        let negative = rest.starts_with(['-', '−']);
        let unsigned = rest.strip_prefix(SIGNS).unwrap_or(rest);
        let (term, after) = unsigned.split_at(unsigned.find(SIGNS).unwrap_or(unsigned.len()));
        terms.push(parse_term(term, negative)?);
        if after.is_empty() {
            return Ok(terms);
        }
        rest = after;
    }
}

fn parse_term(text: &str, negative: bool) -> Result<Term, String> {
    let (base, times) = match text.split_once(['*', '×', 'x', 'X']) {
        Some((times, dice)) if dice.contains(['d', 'D']) => (dice, parse_number(times)?),
        Some((base, times)) => (base, parse_number(times)?),
        None => (text, 1),
    };
    let (count, die) = match base.trim().split_once(['d', 'D']) {
        Some((count, sides)) => (parse_count(count)?, Some(parse_die(sides)?)),
        None => (parse_number(base)?, None),
    };
    Ok(Term { negative, count, die, times })
}

fn parse_count(text: &str) -> Result<u32, String> {
    let count = if text.is_empty() { 1 } else { parse_number(text)? };
    if (1..=DiceExpr::MAX_DICE).contains(&count) {
        Ok(count)
    } else {
        Err(format!("a term has 1 to {} dice, not {count}", DiceExpr::MAX_DICE))
    }
}

fn parse_die(sides: &str) -> Result<Die, String> {
    match sides.trim() {
        "%" => Ok(Die::D100),
        sides => Die::new(parse_number(sides)?).map_err(|error| error.to_string()),
    }
}

fn parse_number(text: &str) -> Result<u32, String> {
    let text = text.trim();
    if text.is_empty() {
        return Err("a number is missing; write it like 3, 1d4+1 or 2d8*10".to_owned());
    }
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{text:?} is not a whole number; write it like 3, 1d4+1 or 2d8*10"));
    }
    let number = text.parse().ok().filter(|&number| number <= DiceExpr::MAX_NUMBER);
    number.ok_or_else(|| format!("{text} is more than {}", DiceExpr::MAX_NUMBER))
}

impl fmt::Display for DiceExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, term) in self.terms.iter().enumerate() {
            if term.negative {
                f.write_str("-")?;
            } else if index > 0 {
                f.write_str("+")?;
            }
            write!(f, "{}", term.count)?;
            if let Some(die) = term.die {
                write!(f, "{die}")?;
            }
            if term.times != 1 {
                write!(f, "*{}", term.times)?;
            }
        }
        Ok(())
    }
}

impl TryFrom<String> for DiceExpr {
    type Error = DiceError;

    fn try_from(text: String) -> Result<Self, DiceError> {
        text.parse()
    }
}

impl From<DiceExpr> for String {
    fn from(expr: DiceExpr) -> Self {
        expr.to_string()
    }
}
