//! The named places of a map: sites and labels, and the marks that stand for them on a token's map.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::{
    hex::{Cell, Hex},
    inventory::Stack,
    names::Ident,
};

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
