//! What can be wrong with a die, a script or an expression.

use super::Die;

/// Why a die, a script of faces or a dice expression was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// A die was given no sides.
    #[error("a die needs at least one side")]
    NoSides,
    /// The text does not name a die.
    #[error("{0:?} is not a die; write it as d6, d20 or d%")]
    NotADie(String),
    /// A script has no faces to loop over.
    #[error("the script for the {0} has no faces")]
    EmptyScript(Die),
    /// A script holds a face that its die does not have.
    #[error("a {die} has no face {face}; its faces are 1 to {}", die.sides())]
    NoSuchFace {
        /// The scripted die.
        die: Die,
        /// The face at fault.
        face: u32,
    },
    /// The text is not a dice expression, or is beyond the limits of [`DiceExpr`](super::DiceExpr).
    #[error("cannot read the dice {text:?}: {reason}")]
    BadExpression {
        /// The text as it was given.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
}
