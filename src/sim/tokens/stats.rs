//! A token's numbers, with what its effects add to them.

use super::{Speed, TokenRef};
use crate::rules::{
    effect::ActiveEffects,
    stats::{StatPath, Stats},
};

impl TokenRef<'_> {
    /// Its own hit points, if it has that stat.
    pub(crate) fn hp(self) -> Option<i64> {
        self.get::<Stats>().get(&StatPath::hp())
    }

    /// The most hit points that healing gives it, if it has a `max_hp`.
    pub(crate) fn most_hp(self) -> Option<i64> {
        self.get::<Stats>().get(&StatPath::max_hp())?;
        Some(self.scaled(self.stat(&StatPath::max_hp()), &StatPath::max_hp_percent()))
    }

    pub(crate) fn live_stats(self) -> Stats {
        self.rules().live_stats(self.get(), self.get())
    }

    /// Its rate of work, with its effects.
    pub(crate) fn live_speed(self) -> i64 {
        let bonus = self.get::<ActiveEffects>().bonus(&StatPath::speed());
        self.scaled(
            i64::from(self.get::<Speed>().0).saturating_add(bonus),
            &StatPath::speed_percent(),
        )
    }

    /// A stat with its effects, or 0.
    pub(crate) fn stat(self, path: &StatPath) -> i64 {
        let own = self.get::<Stats>().get(path).unwrap_or(0);
        own.saturating_add(self.get::<ActiveEffects>().bonus(path))
    }

    /// A figure changed by the percentage in a stat, and never below 0.
    pub(crate) fn scaled(self, figure: i64, percent: &StatPath) -> i64 {
        figure.max(0).saturating_mul(self.stat(percent).saturating_add(100).max(0)) / 100
    }
}
