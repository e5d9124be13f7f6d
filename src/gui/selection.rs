//! What the user has picked, and where the pointer is.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use crate::sim::prelude::*;

#[derive(Resource, Default)]
pub(crate) struct Selection {
    pub(crate) token: Option<TokenId>,
    /// The hex that is being edited.
    pub(crate) hex: Option<Hex>,
    pub(crate) menu: Option<HexMenu>,
    /// In play, the right panel has the token, and not the journey or the party.
    pub(crate) shows_token: bool,
    /// What that panel is about in edit mode.
    pub(crate) page: EditorPage,
    pub(crate) typing: Option<Typing>,
}

/// The open menu of a hex.
#[derive(Clone, Copy)]
pub(crate) struct HexMenu {
    pub(crate) hex: Hex,
    pub(crate) at: Pos2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum EditorPage {
    Hex,
    Token,
    #[default]
    Map,
}

/// The text in the field that has the keyboard.
pub(crate) struct Typing {
    pub(crate) field: String,
    pub(crate) at: Pos2,
    pub(crate) text: String,
    /// What leaving the field will issue, if the text has changed.
    pub(crate) command: Option<Result<AnyCommand, Refusal>>,
    /// The field has been drawn in this frame.
    pub(crate) is_drawn: bool,
}

/// The pointer, as far as it is the map's.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Pointer {
    /// None while a panel is under it.
    pub(crate) at: Option<Pos2>,
    /// The key is down that makes a click add a waypoint to the route.
    pub(crate) adds_waypoint: bool,
    /// The main button has just gone down.
    pub(crate) is_pressed: bool,
    pub(crate) is_held: bool,
}
