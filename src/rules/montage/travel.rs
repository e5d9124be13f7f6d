//! The choices that a day's dice are rolled against.

use serde::{Deserialize, Serialize};

use super::{CHECK_DIE, Land, Pace, Speed, Stretch, TravelRules};
use crate::rules::hex::Scale;
use crate::rules::names::did_you_mean;

/// What the party's navigator brings to the navigation check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Navigator {
    /// Added to the face.
    pub modifier: i32,
    /// Keep the higher of two dice.
    pub advantage: bool,
    /// Keep the lower of two dice. With `advantage` too, only one die is thrown.
    pub disadvantage: bool,
}

/// One party's way of travelling under some rules. Set its fields, then roll with its methods.
///
/// Names are resolved beforehand, so rolling cannot fail. It is cheap to copy and change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel<'r> {
    pub(super) rules: &'r TravelRules,
    /// Bit `n` is set where face `n` brings weather that stops a montage.
    stopping_faces: u32,
    /// That of entering a hex of the land.
    cost: u32,
    /// The navigator.
    pub navigator: Navigator,
    /// The pace.
    pub pace: &'r Pace,
    /// The means of travel.
    pub speed: &'r Speed,
    /// The DC of navigation, before the pace changes it.
    pub navigation_dc: i32,
    /// The lowest face of the d20 that brings an encounter. Above 20 there are none.
    pub encounter_dc: i32,
}

impl<'r> Travel<'r> {
    /// The id of the pace that is taken unless another is chosen.
    pub const DEFAULT_PACE: &'static str = "normal";
    /// The id of the speed that is taken unless another is chosen.
    pub const DEFAULT_SPEED: &'static str = "walk";
    /// Both DCs, where no terrain is given.
    pub const DEFAULT_DC: i32 = 10;

    /// Travel with the default pace, speed and DCs. Fails if the rules lack that pace or speed.
    pub fn new(rules: &'r TravelRules) -> Result<Self, MontageError> {
        let pace = rules.pace(Self::DEFAULT_PACE)?;
        Ok(Self::at(rules, pace, rules.speed(Self::DEFAULT_SPEED)?))
    }

    /// Travel at this pace and speed, with the default DCs.
    pub fn at(rules: &'r TravelRules, pace: &'r Pace, speed: &'r Speed) -> Self {
        let stopping_faces = (1..=CHECK_DIE.sides())
            .filter(|&face| rules.weather_on(face).is_some_and(|band| band.stops_montage))
            .fold(0, |faces, face| faces | 1 << face);
        Self {
            rules,
            stopping_faces,
            cost: Land::NORMAL_COST,
            navigator: Navigator::default(),
            pace,
            speed,
            navigation_dc: Self::DEFAULT_DC,
            encounter_dc: Self::DEFAULT_DC,
        }
    }

    /// The same travel with both DCs, and the cost of a hex, taken from the land.
    #[must_use]
    pub fn through(self, land: &Land) -> Self {
        let Land { navigation_dc, encounter_dc, cost, .. } = *land;
        Self { navigation_dc, encounter_dc, cost: cost.max(1), ..self }
    }

    /// The whole hexes in some [ground](Speed::ground), and the points of cost that are left over
    /// towards the next. `progress` is what was left over before.
    #[inline]
    pub(crate) fn cross(&self, ground: u64, progress: u64) -> (u64, u64) {
        let a_hex = self.speed.ground_a_hex(Scale::Miles(Speed::MILES_A_HEX));
        let points =
            ground.saturating_mul((Land::NORMAL_COST / a_hex).into()).saturating_add(progress);
        // By a constant, the usual case is a multiplication.
        if self.cost == Land::NORMAL_COST {
            return (points / u64::from(Land::NORMAL_COST), points % u64::from(Land::NORMAL_COST));
        }
        (points / u64::from(self.cost), points % u64::from(self.cost))
    }

    /// The total that the navigator must reach at this pace.
    #[inline]
    pub fn navigation_target(&self) -> i32 {
        self.navigation_dc.saturating_add(self.pace.dc_change)
    }

    /// How many encounter checks a day has, and how many weather checks.
    #[inline]
    pub(crate) fn checks_per_day(&self) -> u8 {
        self.rules.checks_per_day.unwrap_or(0)
    }

    /// Whether a face of the weather die stops a montage.
    #[inline]
    pub(crate) fn weather_stops(&self, face: u32) -> bool {
        self.stopping_faces.unbounded_shr(face) & 1 == 1
    }
}

impl Default for Travel<'static> {
    /// [`Travel::new`] under the standard rules.
    fn default() -> Self {
        Self::new(TravelRules::standard()).expect("the standard rules have the defaults")
    }
}

/// Why a montage cannot be rolled as it was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MontageError {
    /// The rules have nothing of that name.
    #[error(
        "unknown {kind} {name:?} (known: {}){}",
        known.join(", "),
        did_you_mean(name, known.iter().map(String::as_str))
    )]
    Unknown {
        /// What was looked for, such as `pace`.
        kind: &'static str,
        /// The name as it was given.
        name: String,
        /// The names that the rules do have.
        known: Vec<String>,
    },
    /// No days, or more than [`Stretch::MAX_DAYS`].
    #[error("a montage lasts 1 to {max} days, not {0}", max = Stretch::MAX_DAYS)]
    Days(u32),
    /// An offset beyond [`Stretch::MAX_OFFSET`].
    #[error("the day offset is at most {max}, not {0}", max = Stretch::MAX_OFFSET)]
    Offset(u32),
}
