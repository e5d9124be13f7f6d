//! The bounds of what one observer could perceive, by which most changes are ruled out for it.

use super::{Optics, Senses, Sightlines};
use crate::rules::hex::Bounds;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// No wall or zone outside it could change one of its lines.
    pub(crate) lines: Bounds,
    /// Holds all that it could perceive with no line.
    pub(crate) through_walls: Bounds,
    /// For each level of light from the brightest, whether a precise sense needs at least that.
    pub(crate) needs_light: [bool; 3],
}

impl Reach {
    pub(crate) fn of(lines: &Sightlines, optics: &Optics, senses: &Senses) -> Self {
        let mut reach = Self { lines: lines.reached(), ..Self::default() };
        for sense in senses.working() {
            if sense.through_walls {
                reach.through_walls = reach.through_walls.with(lines.in_range(optics, sense));
            }
            if let Some(needs) = reach.needs_light.get_mut(sense.works_in as usize) {
                *needs |= !sense.imprecise;
            }
        }
        reach
    }

    #[inline]
    pub(crate) fn all(&self) -> Bounds {
        self.lines.with(self.through_walls)
    }

    /// The least reach that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            lines: self.lines.with(other.lines),
            through_walls: self.through_walls.with(other.through_walls),
            needs_light: std::array::from_fn(|at| self.needs_light[at] | other.needs_light[at]),
        }
    }
}
