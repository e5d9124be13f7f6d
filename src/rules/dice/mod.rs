//! Dice: where faces come from, rolls that record them, and expressions such as `2d8*10`.
//!
//! ```
//! use hexwatch::rules::dice::{Die, RollOptions, Scripted, Seeded, roll};
//!
//! let mut dice = Scripted::new(Seeded::new(1)).with(Die::D20, [4, 17])?;
//! let options = RollOptions { advantage: true, modifier: 3, versus: Some(20), ..Default::default() };
//! let check = roll(Die::D20, options, &mut dice);
//! assert_eq!((check.roll, check.total(), check.success), (17, 20, Some(true)));
//! # Ok::<(), hexwatch::rules::dice::DiceError>(())
//! ```

mod expr;
mod generator;
mod roll;
mod source;

pub use expr::DiceExpr;
pub use roll::{DiceError, Die, Roll, RollOptions, roll};
pub(crate) use roll::{Throw, reaches};
pub(crate) use source::Overlaid;
pub use source::{FaceSource, FromRng, Scripted, Seeded};
