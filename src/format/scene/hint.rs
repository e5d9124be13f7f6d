//! The hints that guide a newcomer through a scene.

use serde::{Deserialize, Serialize};

use super::token;
use crate::{
    rules::{
        findings::{Findings, FieldPath},
        names::Ident,
    },
    sim::tokens::TokenState,
};

/// A few lines that lead a newcomer to something worth seeing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hint {
    pub(crate) text: String,
    /// The token whose view the hint's button switches to.
    pub(crate) view_as: Option<Ident>,
    /// The observer and the target that the hint's button asks Why? about.
    pub(crate) why: Option<(Ident, Ident)>,
    /// It gives nothing away, so a player's seat is shown it too.
    pub(crate) for_players: bool,
    /// The guide skips ahead to it when the party comes onto this map.
    pub(crate) on_map: Option<Ident>,
}

pub(super) fn check_all(hints: &[Hint], tokens: &[TokenState], findings: &mut Findings) {
    for (at, hint) in hints.iter().enumerate() {
        let asked_about = hint.why.iter().flat_map(|(observer, target)| [observer, target]);
        for name in hint.view_as.iter().chain(asked_about) {
            if let Err(why) = token::find(tokens, name) {
                findings.warn(FieldPath::top("hints").at(at), why);
            }
        }
    }
}
