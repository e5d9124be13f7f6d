//! The steps that a definition runs on each turn and as it finishes.

use serde::{Deserialize, Serialize};

use crate::rules::{dice::DiceExpr, names::Ident, stats::StatPath, time::Turns};

/// One thing that work does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step {
    /// Changes a stat, but never to below 0.
    Add(StatPath, i64),
    /// Puts items in the inventory.
    Give(Ident, u32),
    /// Uses items up.
    Take(Ident, u32),
    /// Adds 1 to the stat that is this path followed by the work's name.
    Learn(StatPath),
    /// Makes the recipe of the work's index from the stock at its inventory position, as many
    /// times as its first number says.
    Craft,
    /// Restores this percentage of `max_hp`.
    Heal(u8),
    /// Gives a ready effect, in place of any of that name.
    Grant(Ident),
    /// Does a deed to the hex of the placement, if its terrain takes that deed.
    Do(Ident),
    /// Does a deed to the nearest hex that takes it.
    DoNearby(Ident),
    /// Rolls a check with this modifier, and takes this condition at the level of the result.
    RollInto(StatPath, Ident),
    /// Rolls a check with this modifier, against whoever is hiding at the placement.
    Spot(StatPath),
    /// Rolls a check with this modifier against the land's foraging DC, and finds these dice plus
    /// the modifier in food, and again in water.
    Forage(StatPath, DiceExpr),
    /// Shows the sites of the overland hex.
    Explore,
    /// Runs these steps each time that so many turns have been worked.
    Every(Turns, Vec<Step>),
    /// Starts other work, with the same parameters, once this has finished.
    Start(Ident),
    /// Finishes the work now.
    Finish,
    /// Ends the work now, with no result.
    Stop,
}

impl Step {
    pub(crate) fn flatten<'a>(steps: impl IntoIterator<Item = &'a Self>) -> Vec<&'a Self> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            if let Self::Every(_, inner) = step {
                all.extend(Self::flatten(inner.as_slice()));
            }
        }
        all
    }
}
