//! The named places of a map: sites and labels, and the marks that stand for them on a token's map.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::settlement::Settlement;
use crate::rules::inventory::Stack;
use crate::rules::is_default;
use crate::rules::names::sentence;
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
            $($(#[doc = $doc])* #[serde(default, skip_serializing_if = "is_default")] pub(crate) $field: $type,)+
        }

        /// A site as a scene writes it.
        #[derive(Clone, Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct SiteDef {
            pub(crate) name: Ident,
            pub(crate) at: Cell,
            #[serde(default, skip_serializing_if = "is_default")]
            pub(crate) icon: Option<String>,
            $(#[serde(default, skip_serializing_if = "is_default")] pub(crate) $field: $type,)+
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
    /// For the GM alone. It is Markdown, as `text` is.
    note: String,
    /// What the players are given when they find it.
    text: String,
    /// With none, `seen_from` tells.
    found: Option<Found>,
    /// What people call it, if not its name, which no other site may have.
    title: Option<String>,
    /// The GM's word for how things stand there, such as "cleared".
    state: String,
    /// The encounter table of its hex, and of so many hexes around.
    table: Option<(String, u32)>,
    /// Other hexes that it has to do with.
    links: Vec<Cell>,
    settlement: Option<Settlement>,
    /// A hash of its prose as a key's file last gave it, to tell which of the two has changed since.
    imported: Option<u32>,
}

/// How the players come to know of a site.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) enum Found {
    /// On entering its hex, or from afar.
    Landmark,
    /// By searching its hex.
    Hidden,
    /// Only when the GM says.
    Secret,
}

impl Found {
    pub(crate) const WORDS: [(&str, Self); 3] =
        [("landmark", Self::Landmark), ("hidden", Self::Hidden), ("secret", Self::Secret)];

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::WORDS
            .into_iter()
            .find(|(own, _)| word.trim().eq_ignore_ascii_case(own))
            .map(|(_, found)| found)
    }
}

impl SiteDef {
    pub(crate) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.name.as_str())
    }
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

    /// What the players call an entry that has no title.
    const UNTITLED: &str = "something of note";

    /// Empty if it has none.
    pub(crate) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.name.as_str())
    }

    pub(crate) fn in_a_sentence(&self) -> &str {
        if self.title().is_empty() { Self::UNTITLED } else { self.title() }
    }

    pub(crate) fn mark(&self) -> Mark {
        let name =
            if self.title().is_empty() { sentence(Self::UNTITLED) } else { self.title().into() };
        Mark { hex: self.hex, name, icon: Some(self.icon.clone()) }
    }

    /// Whether finding it is an event. Any other site simply goes on the map when it is in view.
    pub(crate) fn is_entry(&self) -> bool {
        self.found.is_some() || !self.text.is_empty()
    }

    pub(crate) fn how_found(&self) -> Found {
        self.found.unwrap_or(if self.seen_from.is_some() { Found::Landmark } else { Found::Hidden })
    }

    /// From how many hexes it shows, if it is a landmark.
    pub(crate) fn range(&self) -> Option<u32> {
        (self.how_found() == Found::Landmark).then(|| self.seen_from.unwrap_or(0))
    }
}

impl Label {
    pub(crate) fn mark(&self) -> Mark {
        Mark { hex: self.hex, name: self.text.clone(), icon: None }
    }
}
