//! The named places of a map: sites and labels, and the marks that stand for them on a token's map.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::inventory::Stack;
use crate::rules::prelude::*;

/// Declares a [`Site`] as the game holds it and as a scene writes it, with the same fields in both.
macro_rules! site_fields {
    ($($(#[doc = $doc:literal])* $field:ident: $type:ty,)+) => {
        /// A place worth finding.
        #[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Site {
            pub(crate) name: Ident,
            pub(crate) hex: Hex,
            pub(crate) icon: String,
            $($(#[doc = $doc])* #[serde(default)] pub(crate) $field: $type,)+
        }

        /// A site as a scene writes it.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct SiteDef {
            pub(crate) name: Ident,
            pub(crate) at: Cell,
            pub(crate) icon: Option<String>,
            $(#[serde(default)] pub(crate) $field: $type,)+
        }

        impl SiteDef {
            pub(crate) fn of(site: &Site, grid: Grid) -> Self {
                let Site { name, hex, icon, $($field),+ } = site.clone();
                let icon = Some(icon).filter(|icon| icon != Site::USUAL_ICON);
                Self { name, at: grid.cell(hex), icon, $($field),+ }
            }

            pub(crate) fn placed_on(&self, hex: Hex) -> Site {
                let icon = self.icon.clone().unwrap_or_else(|| Site::USUAL_ICON.into());
                Site { name: self.name.clone(), hex, icon, $($field: Clone::clone(&self.$field)),+ }
            }
        }
    };
}

site_fields! {
    /// From how many hexes it shows in clear daylight. With none, its hex must be searched.
    seen_from: Option<u32>,
    /// It is on the players' map from the start.
    known: bool,
    /// Its own map, and where on that the party comes in.
    inside: Option<(Ident, Cell)>,
    loot: Vec<Stack>,
    /// For the GM alone.
    note: String,
}

/// Words on a hex: a name, which the players learn by seeing the hex, or a note of the GM's.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) text: String,
    pub(crate) hex: Hex,
}

/// A note that someone has stuck on their own map. A lost party's stays where it was stuck.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pin {
    pub(crate) hex: Hex,
    pub(crate) text: String,
    /// None for the GM.
    pub(crate) author: Option<Ident>,
    /// The rest of the party reads it too.
    pub(crate) is_shared: bool,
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
        Self { name, hex, icon: Self::USUAL_ICON.into(), seen_from: Some(1), ..Self::default() }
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
