//! How long work will take, and what to call it. Both follow from the worker alone.

use super::Job;
use crate::{
    rules::{
        activity::{Basis, Step, Until},
        time::{Moves, Turns},
    },
    sim::maps::Maps,
};

impl Job<'_> {
    /// What a turn takes off the moves that are left.
    pub(super) fn rate(self) -> Moves {
        match self.def.based_on {
            Basis::Speed => Moves(self.token.live_speed()),
            Basis::Time => Moves::PER_TURN,
            Basis::Neither => Moves(0),
        }
    }

    /// How long until the moves run out, if they will. Work of no length takes one turn.
    pub(super) fn turns_left(self) -> Option<Turns> {
        match self.def.based_on {
            Basis::Neither => None,
            _ if self.work.moves_left.0 <= 0 => Some(Turns::ONE),
            _ => self.work.moves_left.turns_at(self.rate()),
        }
    }

    /// How long until the turn that completes a period of work.
    pub(super) fn turns_to_next(self, period: Turns) -> Turns {
        let period = period.0.max(1);
        Turns(period - self.work.worked.0.rem_euclid(period))
    }

    /// How long until the work ends, as far as the worker can tell.
    pub(crate) fn time_left(self) -> Option<Turns> {
        let of_ending = || {
            let Until::NoneNearby(deed) = self.def.ends.as_ref()?.until() else { return None };
            let period = self.def.on_turn.iter().find_map(|step| match step {
                Step::DoNearby(_) => Some(Turns::ONE),
                Step::Every(period, steps) if steps.contains(&Step::DoNearby(deed.clone())) => {
                    Some(*period)
                }
                _ => None,
            })?;
            let after_the_next = self.nearby(deed).count().saturating_sub(1) as i64;
            let rest = after_the_next.saturating_mul(period.0);
            Some(Turns(rest.saturating_add(self.turns_to_next(period).0)))
        };
        self.turns_left().into_iter().chain(of_ending()).min()
    }

    /// How much is done, in hundredths.
    pub(crate) fn percent_done(self) -> Option<u8> {
        let (done, left) = match self.def.based_on {
            Basis::Neither => (self.work.worked.0, self.time_left()?.0),
            _ => (self.work.moves.0.saturating_sub(self.work.moves_left.0), self.work.moves_left.0),
        };
        let (done, whole) = (i128::from(done), i128::from(done) + i128::from(left));
        Some((done * 100 / whole.max(1)).clamp(0, 100) as u8)
    }

    /// Why the work makes no progress though the clock runs.
    pub(crate) fn stall(self) -> Option<String> {
        (self.def.based_on == Basis::Speed && self.turns_left().is_none())
            .then(|| format!("{} has a speed of 0, and makes no progress", self.token.name))
    }

    /// The verb and what it is done to: "crafting torches", "searching at 4,2".
    pub(crate) fn describe(self) -> String {
        let (params, mut words) = (&self.work.params, vec![self.def.doing()]);
        if let Some(recipe) = self.recipe() {
            words.push(recipe.id.to_string());
            words.extend((self.batches() != 1).then(|| format!("×{}", self.batches())));
        }
        words.extend(params.name.as_ref().map(ToString::to_string));
        words.extend(params.placement.map(|place| {
            let grid = self.token.world.resource::<Maps>().get(place.map).grid;
            format!("at {}", grid.cell(place.hex))
        }));
        words.join(" ")
    }
}
