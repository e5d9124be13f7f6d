//! The travel montage: days of navigation, encounters and weather, rolled with no map.
//!
//! [`TravelRules`] is the data, and a [`Travel`] is one party's way of travelling under it, with a
//! method for each level from one check to a whole montage. The free functions of this module do
//! the same with the standard rules and every default.
//!
//! ```
//! use hexwatch::rules::dice::Seeded;
//! use hexwatch::rules::montage::{Stretch, Travel, TravelRules};
//!
//! let rules = TravelRules::standard();
//! let mut travel = Travel::new(rules)?.through(rules.land("jungle")?);
//! travel.pace = rules.pace("slow")?;
//! travel.navigator.modifier = 3;
//!
//! let montage = travel.montage(Stretch::new(7)?.after(30)?, &mut Seeded::new(1));
//! assert_eq!(montage.days[0].index, 31);
//! println!("{}", montage.readout().narrate(Some(travel.pace), Some(travel.speed)));
//! # Ok::<(), hexwatch::rules::montage::MontageError>(())
//! ```

mod checks;
mod days;
pub(crate) mod problems;
pub(crate) mod procedure;
mod readout;
mod rules;
mod tables;
mod terrain;
mod travel;

pub use checks::{EncounterCheck, NavigationCheck, WeatherCheck, WeatherEffect};
pub use days::{Day, Montage, StopReason, Stretch, Totals};
pub use readout::Readout;
pub(crate) use rules::BySpeed;
pub use rules::{Faces, HexRoll, Pace, Speed, TravelRules, Weather};
pub(crate) use tables::{Circumstance, Happening, Hour};
pub(crate) use terrain::apportion;
pub use terrain::{EncounterEntry, EncounterTable, Land, Meeting};
pub use travel::{MontageError, Navigator, Travel};

use super::dice::{Die, FaceSource};

/// The die of encounter tables.
const TABLE_DIE: Die = Die::D100;
/// The die of a lost party's direction: a face for each side of a hex.
const DIRECTION_DIE: Die = Die::D6;

/// [`Travel::navigation_check`] with the defaults, for a party that is not lost.
pub fn navigation_check(dice: &mut impl FaceSource) -> NavigationCheck {
    Travel::default().navigation_check(false, dice)
}

/// [`Travel::encounter_check`] with the defaults.
pub fn encounter_check(dice: &mut impl FaceSource) -> EncounterCheck {
    Travel::default().encounter_check(dice)
}

/// [`Travel::weather_check`] with the defaults.
pub fn weather_check(dice: &mut impl FaceSource) -> WeatherCheck {
    Travel::default().weather_check(dice)
}

/// [`Travel::day`] with the defaults: day 1, for a party that is not lost.
pub fn day(dice: &mut impl FaceSource) -> Day {
    Travel::default().day(1, false, dice)
}

/// [`Travel::montage`] with the defaults.
pub fn montage(dice: &mut impl FaceSource) -> Montage {
    Travel::default().montage(Stretch::default(), dice)
}
