//! The dice of each check, in the order that they fall. Nothing here allocates.
//!
//! Records, totals and forecasts are all built on these, so they cannot disagree.

use super::{CHECK_DIE, DIRECTION_DIE, TABLE_DIE, Travel};
use crate::rules::dice::{FaceSource, Throw, reaches};

/// The dice of a navigation check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NavigationThrow {
    pub(crate) check: Throw,
    /// The pace's die, where it has one.
    pub(crate) pace: Option<Throw>,
    /// The d6, thrown exactly when the check failed.
    pub(crate) direction: Option<Throw>,
    /// The day's hexes.
    pub(crate) distance: u32,
}

impl NavigationThrow {
    #[inline(always)]
    pub(crate) fn lost(&self) -> bool {
        self.direction.is_some()
    }
}

/// The dice of an encounter check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EncounterThrow {
    pub(crate) check: Throw,
    /// The d100, thrown exactly when there is an encounter.
    pub(crate) table: Option<Throw>,
}

impl Travel<'_> {
    #[inline(always)]
    pub(crate) fn throw_navigation(&self, dice: &mut impl FaceSource) -> NavigationThrow {
        let navigator = self.navigator;
        let check = Throw::new(CHECK_DIE, navigator.advantage, navigator.disadvantage, dice);

        let mut distance = self.speed.hexes;
        let pace = self.pace.hex_roll.map(|rule| {
            let throw = Throw::plain(rule.die, dice);
            let change = rule.hexes * i32::from(rule.range.contains(throw.kept));
            distance = distance.saturating_add_signed(change);
            throw
        });

        let success = reaches(check.kept, navigator.modifier, self.navigation_target());
        NavigationThrow {
            check,
            pace,
            direction: Throw::plain_if(!success, DIRECTION_DIE, dice),
            distance,
        }
    }

    #[inline(always)]
    pub(crate) fn throw_encounter(&self, dice: &mut impl FaceSource) -> EncounterThrow {
        let check = Throw::plain(CHECK_DIE, dice);
        let hit = reaches(check.kept, 0, self.encounter_dc);
        EncounterThrow { check, table: Throw::plain_if(hit, TABLE_DIE, dice) }
    }

    /// The face kept is the one to give to [`TravelRules::weather_on`](super::TravelRules).
    #[inline(always)]
    pub(crate) fn throw_weather(&self, dice: &mut impl FaceSource) -> Throw {
        Throw::plain(CHECK_DIE, dice)
    }
}
