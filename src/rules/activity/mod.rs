//! Long work: what a kind of it is, and how far a token has got with it.

mod definition;
mod interruption;
mod ledger;
pub(crate) mod problems;
mod progress;
mod step;

pub use definition::{ActivityDef, Basis};
pub(crate) use definition::{Ending, Need, Until, WorkRules};
pub use interruption::{Cause, Interruption};
pub(crate) use interruption::{Nearness, Awareness};
pub(crate) use ledger::{Account, Ledger, Rates};
pub use progress::{Activity, Backlog, Params, Placement, Span};
pub use step::Step;
