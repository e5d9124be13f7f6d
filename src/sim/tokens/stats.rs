//! A token's numbers, with what its effects add to them.

use bevy::prelude::*;

use super::{Speed, TokenRef};
use crate::{
    rules::{
        effect::ActiveEffects,
        stats::{StatPath, Stats},
    },
    sim::sight::Changes,
};

impl TokenRef<'_> {
    /// Its own hit points, if it has that stat.
    pub(crate) fn hp(self) -> Option<i64> {
        self.get::<Stats>().get(&StatPath::hp())
    }

    /// The most hit points that healing gives it, if it has a `max_hp`.
    pub(crate) fn most_hp(self) -> Option<i64> {
        most_hp(self.get(), self.get())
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
        stat(self.get(), self.get(), path)
    }

    /// A figure changed by the percentage in a stat, and never below 0.
    pub(crate) fn scaled(self, figure: i64, percent: &StatPath) -> i64 {
        scaled(figure, self.stat(percent))
    }
}

fn stat(stats: &Stats, effects: &ActiveEffects, path: &StatPath) -> i64 {
    stats.get(path).unwrap_or(0).saturating_add(effects.bonus(path))
}

fn scaled(figure: i64, percent: i64) -> i64 {
    figure.max(0).saturating_mul(percent.saturating_add(100).max(0)) / 100
}

pub(super) fn most_hp(stats: &Stats, effects: &ActiveEffects) -> Option<i64> {
    stats.get(&StatPath::max_hp())?;
    let [most, percent] =
        [StatPath::max_hp(), StatPath::max_hp_percent()].map(|it| stat(stats, effects, &it));
    Some(scaled(most, percent))
}

/// Lowers the hit points that are above their maximum, however they came to be. It fells nobody.
pub(in crate::sim) fn cap_hit_points(
    mut tokens: Query<(&mut Stats, &ActiveEffects)>,
    changes: Res<Changes>,
) {
    for entity in changes.stats.iter().chain(&changes.effects) {
        if let Ok((mut stats, effects)) = tokens.get_mut(*entity)
            && let Some(most) = most_hp(&stats, effects).map(|most| most.max(1))
            && stats.get(&StatPath::hp()) > Some(most)
        {
            stats.set(StatPath::hp(), most);
        }
    }
}
