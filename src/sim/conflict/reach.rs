//! How far a token moves and strikes.

use crate::{
    rules::{
        hex::{Feet, Hex},
        stats::{StatPath, Stats},
    },
    sim::tokens::TokenRef,
};

impl TokenRef<'_> {
    /// A stat that conflict reads, or the ruleset's usual figure with the token's effects.
    pub(crate) fn fighting_stat(self, path: &StatPath) -> i64 {
        let usual = self.rules().conflict.usual.get(path);
        let lacking = usual.filter(|_| self.get::<Stats>().get(path).is_none());
        self.stat(path).saturating_add(lacking.unwrap_or(0))
    }

    /// How many hexes of open ground it covers in a turn.
    pub(crate) fn hexes_a_turn(self) -> u32 {
        let feet = self.fighting_stat(&self.rules().conflict.movement);
        let feet = self.scaled(feet, &StatPath::speed_percent());
        self.map().grid.scale.hexes_in(Feet(feet)).clamp(u32::from(feet > 0), 1_000)
    }

    /// How many hexes away it can strike.
    pub(super) fn range(self) -> u32 {
        let range = Feet(self.fighting_stat(&self.rules().conflict.range));
        self.map().grid.scale.hexes_in(range).max(1)
    }

    /// Whether it could strike at one hex from another.
    pub(crate) fn can_reach(self, from: Hex, to: Hex) -> bool {
        from.unsigned_distance_to(to) <= self.range() && self.has_line(from, to)
    }
}
