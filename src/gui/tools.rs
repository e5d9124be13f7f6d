//! The tools that open in windows over the map: which there are, which are open, and what is set
//! in them. `panels::tools` draws them.

use std::collections::BTreeSet;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use crate::rules::prelude::*;

/// Gives each tool its title, its icon, its usual key and its line in the help.
macro_rules! tools {
    ($($tool:ident: $title:literal, $icon:ident, $key:ident, $help:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
        pub(crate) enum Tool { $($tool),+ }

        impl Tool {
            pub(crate) const ALL: &[Self] = &[$(Self::$tool),+];

            pub(crate) fn about(self) -> AboutTool {
                match self {$(
                    Self::$tool => AboutTool { title: $title, icon: icon::$icon, key: KeyCode::$key, help: $help },
                )+}
            }
        }
    };
}

tools! {
    Timeline: "Timeline", CHART_BAR_HORIZONTAL, KeyL, "Who does what until when";
    Montage: "Montage", DICE_SIX, KeyR, "Roll days of travel with no map";
    Brush: "Brush", PAINT_BRUSH, KeyX, "Reveal and conceal hexes";
    Matrix: "Matrix", GRID_NINE, KeyM, "Who sees whom";
    Why: "Why?", SEAL_QUESTION, KeyY, "Why one token sees or misses another";
        Key: "Key", KEY, F6, "Search and write the key, its rumours and its bands";
Campaign: "Campaign", CALENDAR_DOTS, F7, "The calendar, the quest and the hints";
    Bestiary: "Bestiary", PAW_PRINT, KeyJ, "Find creatures, and place them";
    Rules: "Rules", SCALES, KeyU, "Edit creatures, tables, senses and work";
    Catalog: "Catalog", BOOK_OPEN, KeyK, "Settings, senses and conditions";
    World: "World", TREE_STRUCTURE, KeyI, "Every entity, component and resource";
    Console: "Console", TERMINAL, KeyT, "Type commands";
    Help: "Help", KEYBOARD, F1, "These keys, and what the marks mean";
}

pub(crate) struct AboutTool {
    pub(crate) title: &'static str,
    pub(crate) icon: &'static str,
    pub(crate) key: KeyCode,
    pub(crate) help: &'static str,
}

impl Tool {
    pub(crate) fn is_gm_only(self) -> bool {
        !matches!(self, Self::Timeline | Self::Help)
    }

    /// Those that a seat may open.
    pub(crate) fn allowed(seat: &Viewer) -> impl Iterator<Item = Self> + use<> {
        let is_gm = seat.is_gm();
        Self::ALL.iter().copied().filter(move |tool| is_gm || !tool.is_gm_only())
    }
}

#[derive(Resource, Default)]
pub(crate) struct Tools {
    pub(crate) open: BTreeSet<Tool>,
    /// The observer and the target that the tool Why? was last asked about.
    pub(crate) why: Option<(TokenId, TokenId)>,
    pub(crate) brush: BrushSettings,
    /// What the GM has picked from the bestiary, which a click on the map places.
    pub(crate) creature: Option<Ident>,
    /// The place among the map's sites of the one that the key has open.
    pub(crate) entry: Option<usize>,
    pub(crate) key_page: KeyPage,
    /// The same for the map's bands.
    pub(crate) band: usize,
    /// Whose side it will be on, if not hostile.
    pub(crate) side: Option<Disposition>,
    /// The GM's map outlines what the selected token sees.
    pub(crate) outlines_sight: bool,
    /// The GM has asked to see the terrain over the background.
    pub(crate) tints_terrain: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum KeyPage {
    #[default]
    Entries,
    Rumours,
    Bands,
}

#[derive(Default)]
pub(crate) struct BrushSettings {
    pub(crate) conceals: bool,
    pub(crate) radius: u32,
    pub(crate) charts_sites: bool,
    /// Whom the GM has chosen to paint for.
    pub(crate) player: Option<Viewer>,
}

impl Tools {
    /// With the tools open that have these titles, and that the seat may have.
    pub(crate) fn reopening(titles: &[String], seat: &Viewer) -> Self {
        // The brush changes what a click does, so it is opened only on purpose.
        let tools = Tool::allowed(seat).filter(|tool| *tool != Tool::Brush);
        let was_open = |tool: &Tool| titles.iter().any(|title| title == tool.about().title);
        Self { open: tools.filter(was_open).collect(), ..default() }
    }

    pub(crate) fn toggle(&mut self, tool: Tool, seat: &Viewer) {
        if !self.open.remove(&tool) && Tool::allowed(seat).any(|it| it == tool) {
            self.open.insert(tool);
        }
    }

    pub(crate) fn ask_why(&mut self, observer: TokenId, target: TokenId) {
        self.why = Some((observer, target));
        self.open.insert(Tool::Why);
    }

    pub(crate) fn open_key_at(&mut self, site: usize) {
        (self.entry, self.key_page) = (Some(site), KeyPage::Entries);
        self.open.insert(Tool::Key);
    }

    pub(crate) fn open_band(&mut self, band: usize) {
        (self.band, self.key_page) = (band, KeyPage::Bands);
        self.open.insert(Tool::Key);
    }

    /// A creature is in hand only while the bestiary is open.
    pub(crate) fn creature_in_hand(&self) -> Option<&Ident> {
        self.creature.as_ref().filter(|_| self.open.contains(&Tool::Bestiary))
    }

    pub(crate) fn side(&self) -> Disposition {
        self.side.unwrap_or(Disposition::Hostile)
    }
}
