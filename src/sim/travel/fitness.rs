//! How well the party navigates and how fast it goes, now and once it has rested.

use super::PartyRef;
use crate::{
    rules::{
        effect::ActiveEffects,
        journey::Fitness,
        montage::Navigator,
        stats::{StatPath, Stats},
    },
    sim::tokens::TokenRef,
};

/// A modifier or a percentage beyond this is taken to be this.
const MOST: i64 = 1_000;

impl PartyRef<'_> {
    pub(super) fn fitness(self) -> Fitness {
        self.fitness_by(|member, path| member.stat(path))
    }

    /// Today's fitness, and that after each night's food and sleep until nobody is exhausted.
    pub(crate) fn fitness_ahead(self) -> Vec<Fitness> {
        let worst = self.standing().map(|member| self.levels_of(member).len()).max().unwrap_or(0);
        let after = |nights| self.fitness_by(|member, path| self.stat_after(nights, member, path));
        (0..=worst).map(after).collect()
    }

    /// A member's stat once so many nights have each taken off a level of exhaustion.
    fn stat_after(self, nights: usize, member: TokenRef, path: &StatPath) -> i64 {
        let gone = self.levels_of(member).iter().rev().take(nights);
        let mut effects = member.get::<ActiveEffects>().clone();
        effects.0.retain(|effect| gone.clone().all(|level| level.name != effect.name));
        member.get::<Stats>().get(path).unwrap_or(0).saturating_add(effects.bonus(path))
    }

    /// The weather is left aside.
    fn fitness_by(self, stat: impl Fn(TokenRef, &StatPath) -> i64) -> Fitness {
        let journey = &self.rules.journey;
        let navigator = self.guide().map(|guide| Navigator {
            modifier: stat(guide, &journey.navigation).clamp(-MOST, MOST) as i32,
            advantage: stat(guide, &journey.navigation_advantage) > 0,
            disadvantage: stat(guide, &self.rules.work.check_disadvantage) > 0,
        });
        let speeds =
            self.standing().map(|it| stat(it, &StatPath::speed_percent()).saturating_add(100));
        Fitness {
            navigator: navigator.unwrap_or_default(),
            speed_percent: speeds.min().unwrap_or(0).clamp(0, MOST) as u32,
        }
    }
}
