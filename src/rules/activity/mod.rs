//! Long work: what a kind of it is, and how far a token has got with it.

mod definition;
mod ledger;
pub(crate) mod problems;
mod progress;

pub use definition::{ActivityDef, Basis, Step};
pub(crate) use definition::{Ending, Need, Until, WorkRules};
pub(crate) use ledger::{Account, Ledger, Rates};
pub use progress::{Activity, Backlog, Cause, Interruption, Params, Placement, Span};
pub(crate) use progress::{Awareness, Nearness};
