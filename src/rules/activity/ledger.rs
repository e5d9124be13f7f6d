//! The arithmetic of work: what steps do to stats and items, for one turn or for millions at once.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Params, Step};
use crate::rules::inventory::Inventory;
use crate::rules::names::as_path_step;
use crate::rules::prelude::*;

/// A number that work can change.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Account {
    Stat(StatPath),
    Item(Ident),
}

impl Account {
    /// What a step changes and by how much, if that is all that it does.
    pub(crate) fn changed_by(step: &Step, params: &Params) -> Option<(Self, i128)> {
        Some(match step {
            Step::Add(path, amount) => (Self::Stat(path.clone()), i128::from(*amount)),
            Step::Give(item, count) => (Self::Item(item.clone()), i128::from(*count)),
            Step::Take(item, count) => (Self::Item(item.clone()), -i128::from(*count)),
            Step::Learn(field) => {
                let subject = as_path_step(params.name.as_ref()?.as_str());
                (Self::Stat(format!("{field}.{subject}").parse().ok()?), 1)
            }
            _ => return None,
        })
    }

    fn max(&self) -> i128 {
        match self {
            Self::Stat(_) => i64::MAX.into(),
            Self::Item(_) => u32::MAX.into(),
        }
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stat(path) => path.fmt(f),
            Self::Item(item) => item.fmt(f),
        }
    }
}

/// Why an amount cannot be posted to an account.
#[derive(Debug)]
pub(crate) enum Overrun {
    TooLittle(Account),
    TooMuch(Account),
}

impl Overrun {
    pub(crate) fn describe(&self, rules: &Ruleset) -> String {
        let (Self::TooLittle(account) | Self::TooMuch(account)) = self;
        let plural = if let Account::Item(item) = account { rules.plural(item) } else { None };
        match (self, plural) {
            (Self::TooLittle(_), Some(things)) => format!("there are not enough {things}"),
            (Self::TooLittle(_), None) => format!("there is not enough {account}"),
            (Self::TooMuch(_), Some(things)) => format!("there is no room for more {things}"),
            (Self::TooMuch(_), None) => format!("there is no room for more {account}"),
        }
    }
}

/// A copy of a token's numbers to try steps on, so that a list which fails has changed nothing.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub(crate) stats: Stats,
    pub(crate) inventory: Inventory,
}

impl Ledger {
    pub(crate) fn balance(&self, account: &Account) -> i128 {
        match account {
            Account::Stat(path) => self.stats.get(path).unwrap_or(0).into(),
            Account::Item(item) => self.inventory.count(item).into(),
        }
    }

    pub(crate) fn post(&mut self, account: &Account, amount: i128) -> Result<(), Overrun> {
        let balance = self.balance(account).saturating_add(amount);
        if amount < 0 && balance < 0 {
            return Err(Overrun::TooLittle(account.clone()));
        }
        let too_much = |_| Overrun::TooMuch(account.clone());
        match account {
            Account::Stat(path) => {
                self.stats.set(path.clone(), balance.try_into().map_err(too_much)?)
            }
            Account::Item(item) => self.inventory.set(item, balance.try_into().map_err(too_much)?),
        }
        Ok(())
    }
}

/// What each ordinary turn of some work does to each account.
#[derive(Debug, Default)]
pub(crate) struct Rates(Vec<Rate>);

#[derive(Debug)]
struct Rate {
    account: Account,
    net: i128,
    /// How far below and above its opening balance the account gets within a turn.
    swing: RangeInclusive<i128>,
}

impl Rates {
    /// None if some step does more than arithmetic. [`Step::Every`] is left to the turns that it is due on.
    pub(crate) fn of(on_turn: &[Step], params: &Params) -> Option<Self> {
        let mut rates: Vec<Rate> = Vec::new();
        for step in on_turn.iter().filter(|step| !matches!(step, Step::Every(..))) {
            let (account, amount) = Account::changed_by(step, params)?;
            let at = rates.iter().position(|rate| rate.account == account).unwrap_or_else(|| {
                rates.push(Rate { account, net: 0, swing: 0..=0 });
                rates.len() - 1
            });
            let rate = &mut rates[at];
            rate.net += amount;
            rate.swing = rate.net.min(*rate.swing.start())..=rate.net.max(*rate.swing.end());
        }
        Some(Self(rates))
    }

    pub(crate) fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.0.iter().map(|rate| &rate.account)
    }

    /// How many turns can pass with no account emptied, overflowing or reaching its `goal`.
    pub(crate) fn uneventful_turns(&self, ledger: &Ledger, goal: Option<(Account, i64)>) -> i64 {
        let of_rate = |rate: &Rate| {
            let balance = ledger.balance(&rate.account);
            let goal = goal.as_ref().filter(|(account, _)| *account == rate.account);
            let ceiling = goal.map_or(rate.account.max(), |(_, goal)| i128::from(*goal) - 1);
            let above_empty = balance + rate.swing.start();
            let below_ceiling = ceiling - balance - rate.swing.end();
            let only_rises = *rate.swing.start() == 0 && balance >= 0;
            match rate.net {
                _ if below_ceiling < 0 || (above_empty < 1 && !only_rises) => 0,
                ..0 => (above_empty - 1) / -rate.net,
                0 => i128::MAX,
                _ => below_ceiling / rate.net,
            }
        };
        let turns = self.0.iter().map(of_rate).min();
        turns.and_then(|turns| turns.try_into().ok()).unwrap_or(i64::MAX)
    }

    /// Posts turns that [`Self::uneventful_turns`] has vouched for.
    pub(crate) fn post(&self, ledger: &mut Ledger, turns: i64) -> Result<(), Overrun> {
        let mut rates = self.0.iter();
        rates.try_for_each(|it| ledger.post(&it.account, it.net.saturating_mul(turns.into())))
    }
}
