//! What the GM can have in hand while editing.

use egui_phosphor::regular as icon;

use crate::rules::{
    hex::Scale,
    map::{Pattern, Terrain},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EditTool {
    #[default]
    Select,
    Paint,
    Fill,
    Zone,
    Wall,
    Room,
    Door,
    Light,
    Road,
    River,
    Site,
    Label,
    Note,
    Token,
    Patrol,
}

/// How a tool is offered.
pub(crate) struct About {
    pub(crate) icon: &'static str,
    pub(crate) help: &'static str,
}

impl EditTool {
    pub(crate) const ALL: [Self; 15] = [
        Self::Select,
        Self::Paint,
        Self::Fill,
        Self::Zone,
        Self::Wall,
        Self::Room,
        Self::Door,
        Self::Light,
        Self::Road,
        Self::River,
        Self::Site,
        Self::Label,
        Self::Note,
        Self::Token,
        Self::Patrol,
    ];

    pub(crate) fn name(self) -> String {
        format!("{self:?}")
    }

    pub(crate) fn about(self) -> About {
        let (icon, help) = match self {
            Self::Select => (
                icon::CURSOR,
                "Click a hex or a token. Drag a token, a site, a label or a light to move it.",
            ),
            Self::Paint => (icon::PAINT_BRUSH_BROAD, "Drag to paint terrain."),
            Self::Fill => (icon::PAINT_BUCKET, "Click to change a whole stretch of one terrain."),
            Self::Zone => (icon::CLOUD_FOG, "Drag to lay fog or darkness over the terrain."),
            Self::Wall => (icon::WALL, "Drag from one end of a straight wall to the other."),
            Self::Room => {
                (icon::SQUARE, "Drag from corner to corner. The floor is what Paint lays.")
            }
            Self::Door => (icon::DOOR, "Click a wall to put a door in it."),
            Self::Light => (icon::FIRE, "Click to place a light, or to edit one."),
            Self::Road => (icon::PATH, "Drag along the way that it takes."),
            Self::River => (icon::WAVES, "Drag along the way that it takes."),
            Self::Site => (icon::MAP_PIN, "Click to place a site, or to edit one."),
            Self::Label => (icon::TEXT_AA, "Click, and type a name to write on the map."),
            Self::Note => (icon::NOTE_PENCIL, "Click, and type what only you will read."),
            Self::Token => {
                (icon::USER_PLUS, "Click to place a token. Creatures are in the bestiary.")
            }
            Self::Patrol => (icon::FOOTPRINTS, "Click a token, and then each hex of its round."),
        };
        About { icon, help }
    }

    pub(crate) fn suits(self, scale: Scale) -> bool {
        !scale.is_overland()
            || !matches!(
                self,
                Self::Zone | Self::Wall | Self::Room | Self::Door | Self::Light | Self::Patrol
            )
    }

    /// Whether it has a size.
    pub(crate) fn is_broad(self) -> bool {
        matches!(self, Self::Paint | Self::Zone)
    }

    pub(crate) fn can_erase(self) -> bool {
        matches!(self, Self::Zone | Self::Road | Self::River)
    }

    pub(super) fn shares_choice_with(self) -> Self {
        match self {
            Self::Fill => Self::Paint,
            Self::Room => Self::Wall,
            other => other,
        }
    }

    pub(super) fn lays(self, terrain: &Terrain) -> bool {
        let is_door = terrain.looks_like.is_some()
            || matches!(terrain.pattern, Pattern::Door | Pattern::LockedDoor | Pattern::OpenDoor);
        match self.shares_choice_with() {
            Self::Paint => !is_door,
            Self::Wall => terrain.solid && terrain.blocks_sight && !is_door,
            Self::Door => is_door,
            _ => false,
        }
    }

    /// What it lays until another is chosen.
    pub(super) fn prefers(self, terrain: &Terrain) -> bool {
        match self.shares_choice_with() {
            Self::Wall => terrain.pattern == Pattern::Wall,
            _ => terrain.pattern == Pattern::Forest,
        }
    }
}
