//! Sums of dice and numbers, as statblocks and Foundry's formulas write them.

use crate::format::import::{LARGEST, pattern};

#[derive(Clone, Default)]
pub(super) struct Sum {
    /// The count and the sides of each throw.
    pub(super) dice: Vec<(i64, i64)>,
    pub(super) plus: f64,
}

/// The value of a reference such as `@abilities.con.mod`, which comes without its `@`.
pub(super) type Lookup<'a> = &'a dyn Fn(&str) -> Option<f64>;

impl Sum {
    pub(super) fn of(plus: f64) -> Self {
        Self { dice: Vec::new(), plus }
    }

    /// Reads `2d6 + 3`.
    pub(super) fn parse(formula: &str) -> Option<Self> {
        Self::evaluate(formula, &|_| None)
    }

    /// Reads `1d6[fire] + floor(@prof / 2)`. None unless all of it is understood.
    pub(super) fn evaluate(formula: &str, lookup: Lookup) -> Option<Self> {
        // This also bounds how deep its brackets go.
        const LONGEST: usize = 300;
        let formula = Some(formula).filter(|it| it.len() <= LONGEST)?;
        let formula = pattern!(r"\[[^\]]*\]|\s").replace_all(formula, "").replace(['−', '–'], "-");
        let mut parser = Parser { rest: &formula, lookup };
        parser.sum().filter(|sum| parser.rest.is_empty() && sum.plus.abs() <= LARGEST)
    }

    /// Its value, if it has no dice.
    pub(super) fn number(&self) -> Option<f64> {
        self.dice.is_empty().then_some(self.plus)
    }

    pub(super) fn add(&mut self, other: &Self, times: i64) {
        self.dice.extend(other.dice.iter().map(|(count, sides)| (count * times, *sides)));
        self.plus += other.plus * times as f64;
    }

    /// A whole number, as the mean itself may not be.
    pub(super) fn twice_the_mean(&self) -> i64 {
        let rolled: i64 = self.dice.iter().map(|(count, sides)| count * (sides + 1)).sum();
        rolled + 2 * self.plus as i64
    }
}

struct Parser<'a> {
    rest: &'a str,
    lookup: Lookup<'a>,
}

impl<'a> Parser<'a> {
    fn skip(&mut self, signs: &[char]) -> bool {
        self.rest.strip_prefix(signs).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    fn sum(&mut self) -> Option<Sum> {
        let mut sum = self.product()?;
        while self.rest.starts_with(['+', '-']) {
            sum.add(&self.product()?, 1);
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Sum> {
        let minuses = self.take(|c| c == '+' || c == '-').matches('-').count();
        let mut product = self.term()?;
        loop {
            product = if self.skip(&['*', '×']) {
                Sum::of(product.number()? * self.term()?.number()?)
            } else if self.skip(&['/']) {
                Sum::of(product.number()? / self.term()?.number()?)
            } else if minuses % 2 == 1 {
                return Some(Sum::of(-product.number()?));
            } else {
                return Some(product);
            };
        }
    }

    fn term(&mut self) -> Option<Sum> {
        let is_die = |rest: &str| {
            rest.strip_prefix(['d', 'D'])
                .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        };
        let value = if is_die(self.rest) { Sum::of(1.0) } else { self.value()? };
        if !is_die(self.rest) {
            return Some(value);
        }
        self.skip(&['d', 'D']);
        let (count, sides) =
            (value.number()? as i64, self.take(|c| c.is_ascii_digit()).parse().ok()?);
        let is_sound = (0..=1_000).contains(&count) && (1..=1_000).contains(&sides);
        is_sound
            .then(|| Sum { dice: Vec::from_iter((count > 0).then_some((count, sides))), plus: 0.0 })
    }

    fn value(&mut self) -> Option<Sum> {
        if self.skip(&['@']) {
            let path = self.take(|c| c.is_ascii_alphanumeric() || c == '.' || c == '_');
            return (self.lookup)(path).map(Sum::of);
        }
        if let Ok(number) = self.take(|c| c.is_ascii_digit() || c == '.').parse() {
            return Some(Sum::of(number));
        }
        let function = self.take(|c| c.is_ascii_alphabetic());
        let first = self.skip(&['(']).then(|| self.sum())??;
        let second = if self.skip(&[',']) { self.sum()?.number() } else { None };
        self.skip(&[')']).then_some(())?;
        Some(Sum::of(match (function, second) {
            ("", None) => return Some(first),
            ("floor", None) => first.number()?.floor(),
            ("ceil", None) => first.number()?.ceil(),
            ("round", None) => first.number()?.round(),
            ("max", Some(second)) => first.number()?.max(second),
            ("min", Some(second)) => first.number()?.min(second),
            _ => return None,
        }))
    }
}
