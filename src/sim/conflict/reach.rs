//! How far a token moves and strikes.

use crate::{
    rules::{
        hex::Feet,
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

    /// Whether it could strike another token, once it was under or over it.
    pub(crate) fn reaches_height_of(self, other: TokenRef) -> bool {
        self.gap_to(other.position().elevation) <= self.map().grid.scale.length(self.range())
    }

    /// Whether it could strike another token from where it is.
    pub(crate) fn can_reach(self, other: TokenRef) -> bool {
        let (from, to) = (self.position().hex, other.position().hex);
        from.unsigned_distance_to(to) <= self.range()
            && self.reaches_height_of(other)
            && self.has_line(from, to)
    }

    /// The height to which a flier dives or climbs in a turn, to get at a foe that is out of reach.
    pub(super) fn swoop_at(self, foe: TokenRef) -> Option<Feet> {
        let (Feet(own), Feet(theirs), scale) =
            (self.position().elevation, foe.position().elevation, self.map().grid.scale);
        let lacking = self.gap_to(Feet(theirs)).0 - scale.length(self.range()).0;
        let change = lacking.min(scale.length(self.hexes_a_turn()).0);
        (own > 0 && change > 0)
            .then(|| Feet(if theirs > own { own + change } else { (own - change).max(1) }))
    }
}
