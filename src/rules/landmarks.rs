//! What an overland map has besides terrain: roads, rivers, sites and labels.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    hex::{Cell, Hex},
    inventory::Stack,
    names::Ident,
};

/// A road or a river.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Road,
    River,
}

/// The neighbours that a road or a river runs on to, a bit for each of [`Hex::NEIGHBORS_COORDS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Links(u8);

impl Links {
    fn bit(step: Hex) -> u8 {
        Hex::NEIGHBORS_COORDS.iter().position(|own| *own == step).map_or(0, |at| 1 << at)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn runs(self, step: Hex) -> bool {
        self.0 & Self::bit(step) != 0
    }

    pub(crate) fn with(self, step: Hex) -> Self {
        Self(self.0 | Self::bit(step))
    }

    pub(crate) fn steps(self) -> impl Iterator<Item = Hex> + Clone {
        Hex::NEIGHBORS_COORDS.into_iter().filter(move |step| self.runs(*step))
    }
}

/// A place worth finding.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Site {
    pub(crate) name: Ident,
    pub(crate) hex: Hex,
    pub(crate) icon: String,
    /// From how many hexes it shows in clear daylight. With none, its hex must be searched.
    pub(crate) seen_from: Option<u32>,
    /// It is on the players' map from the start.
    pub(crate) known: bool,
    /// Its own map, and where on that the party comes in.
    #[serde(default)]
    pub(crate) inside: Option<(Ident, Cell)>,
    #[serde(default)]
    pub(crate) loot: Vec<Stack>,
    /// For the GM alone.
    pub(crate) note: String,
}

/// Words on a hex: a name, which the players learn by seeing the hex, or a note of the GM's.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) text: String,
    pub(crate) hex: Hex,
}

/// A site or a label, as someone has it on their map.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mark {
    pub(crate) hex: Hex,
    pub(crate) name: String,
    /// A label has none.
    pub(crate) icon: Option<String>,
}

impl Site {
    pub(crate) const USUAL_ICON: &str = "map-pin";

    /// One that shows from the next hex.
    pub(crate) fn new(name: Ident, hex: Hex) -> Self {
        let (icon, note) = (Self::USUAL_ICON.into(), String::new());
        Self {
            name,
            hex,
            icon,
            seen_from: Some(1),
            known: false,
            inside: None,
            loot: Vec::new(),
            note,
        }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { hex: self.hex, name: self.name.to_string(), icon: Some(self.icon.clone()) }
    }
}

impl Label {
    pub(crate) fn mark(&self) -> Mark {
        Mark { hex: self.hex, name: self.text.clone(), icon: None }
    }
}
