//! The window's edit mode: what is in the GM's hand, and the commands that add and move things.

pub(crate) mod strokes;

use std::collections::BTreeMap;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
pub(super) use strokes::EditStroke;

use super::context::UiContext;
use super::redraw::redraw;
use crate::game::Preparing;
use crate::rules::creature::Mind;
use crate::rules::map::wilderness::Wilderness;
use crate::rules::map::{Lamp, Pattern, Terrain, Zone};
use crate::session::Session;
use crate::sim::command::words::one_line;
use crate::sim::conflict::commands::Behave;
use crate::sim::editing::sites::{SetLabel, SetSite, SiteField};
use crate::sim::maps::PlaceLight;
use crate::sim::prelude::*;
use crate::sim::tokens::commands::{AddToken, Place};

#[derive(Resource, Default)]
pub(crate) struct Editor {
    pub(super) is_on: bool,
    pub(super) tool: EditTool,
    /// The terrain or zone that was last chosen for each tool, overland or not.
    choices: BTreeMap<(EditTool, bool), Ident>,
    pub(super) radius: u32,
    pub(super) erases: bool,
    /// A new token is a player's.
    pub(super) adds_adventurer: bool,
    pub(super) stroke: Option<EditStroke>,
    /// The field that belongs to the tool should take the keyboard.
    pub(super) wants_typing: bool,
    /// What the last map was generated from, or the next will be.
    pub(super) wilderness: Option<Wilderness>,
}

impl Editor {
    pub(super) fn toggle(&mut self, cx: &mut UiContext) {
        (self.is_on, self.stroke) = (!self.is_on && cx.is_gm(), None);
        cx.interrupt_play();
        if self.is_on && !cx.viewer().is_gm() {
            cx.view_as(Viewer::Gm);
        }
        redraw(cx.world);
    }

    /// The tool in hand, unless it is of no use on this map.
    pub(super) fn tool(&self, cx: &UiContext) -> EditTool {
        Some(self.tool).filter(|it| it.suits(cx.grid().scale)).unwrap_or_default()
    }

    pub(super) fn chosen_terrain<'a>(
        &self,
        cx: &UiContext<'a>,
        tool: EditTool,
    ) -> Option<&'a Terrain> {
        let (palette, choice) = (palette(cx, tool), self.choices.get(&choice_key(cx, tool)));
        let chosen = palette.iter().find(|terrain| Some(&terrain.id) == choice);
        let usual = || palette.iter().find(|terrain| tool.prefers(terrain));
        chosen.or_else(usual).or(palette.first()).copied()
    }

    pub(super) fn chosen_zone<'a>(&self, cx: &UiContext<'a>) -> Option<&'a Zone> {
        let (zones, choice) =
            (&cx.rules().zones, self.choices.get(&choice_key(cx, EditTool::Zone)));
        zones.iter().find(|zone| Some(&zone.id) == choice).or(zones.first())
    }

    pub(super) fn choose(&mut self, cx: &UiContext, tool: EditTool, choice: Ident) {
        self.choices.insert(choice_key(cx, tool), choice);
    }
}

fn choice_key(cx: &UiContext, tool: EditTool) -> (EditTool, bool) {
    (tool.shares_choice_with(), cx.grid().scale.is_overland())
}

/// The terrain that a tool can lay on this map.
pub(super) fn palette<'a>(cx: &UiContext<'a>, tool: EditTool) -> Vec<&'a Terrain> {
    let (rules, is_overland) = (cx.rules(), cx.grid().scale.is_overland());
    let suits = |it: &&Terrain| rules.land_called(it).is_some() == is_overland && tool.lays(it);
    rules.terrain.iter().filter(suits).collect()
}

pub(super) fn pause_while_editing(world: &mut World) {
    if world.resource::<Editor>().is_on {
        world.resource_mut::<Session>().pause();
        world.insert_resource(Preparing);
    } else {
        world.remove_resource::<Preparing>();
    }
}

/// The first of "Token 1", "Token 2" and so on that is not taken.
pub(super) fn numbered(stem: &str, is_taken: impl Fn(&str) -> bool) -> Ident {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| !is_taken(name)).unwrap_or_default().into()
}

/// Moves the topmost thing of one hex to another.
fn moving(cx: &UiContext, from: Hex, to: Hex) -> Vec<AnyCommand> {
    let (here, map, at) = (cx.true_map(), cx.on_map(), cx.grid().cell(to));
    if let Some(token) = cx.actor().filter(|token| token.position().hex == from) {
        // A creature's post goes with it.
        let post =
            token.try_get::<Mind>().map(|mind| patrolling(*token, mind, &mind.patrol).into());
        [Place { token: token.name.clone(), map, at }.into()].into_iter().chain(post).collect()
    } else if let Some(site) = here.sites.iter().find(|site| site.hex == from) {
        vec![SetSite { name: site.name.clone(), map, field: SiteField::At(at) }.into()]
    } else if let Some(lamp) = here.lamps.iter().find(|lamp| lamp.hex == from) {
        vec![relight(cx, &Lamp { hex: to, ..Lamp::clone(lamp) }).into()]
    } else if let Some(label) = here.labels.iter().find(|label| label.hex == from)
        && (from == to || here.labels.iter().all(|other| other.hex != to))
    {
        let lifted = SetLabel { map: cx.on_map(), at: cx.grid().cell(from), text: String::new() };
        vec![lifted.into(), SetLabel { map, at, text: one_line(&label.text).trim().into() }.into()]
    } else {
        Vec::new()
    }
}

fn patrolling(token: TokenRef, mind: &Mind, round: &[Hex]) -> Behave {
    let behaviour = Some((mind.behaviour.clone(), token.map().grid.cells(round)));
    Behave { token: token.name.clone(), behaviour }
}

/// The command that puts a light in the place of its namesake, with the time that it has left.
pub(super) fn relight(cx: &UiContext, lamp: &Lamp) -> PlaceLight {
    let &Lamp { ref name, hex, radiance, ends } = lamp;
    let lasts = ends.map(|end| end.since(cx.display.view.clock.now()));
    PlaceLight { name: name.clone(), map: cx.on_map(), at: cx.grid().cell(hex), radiance, lasts }
}

/// A light like the first that the rules have, unless the hex has one.
pub(crate) fn new_light(cx: &UiContext, hex: Hex) -> Option<AnyCommand> {
    let lamps = &cx.true_map().lamps;
    let radiance = cx.rules().effects.iter().find_map(|effect| effect.light)?;
    let name = numbered("Fire", |name| lamps.iter().any(|lamp| lamp.name.is(name)));
    let is_free = lamps.iter().all(|lamp| lamp.hex != hex);
    is_free.then(|| relight(cx, &Lamp { name, hex, radiance, ends: None }).into())
}

pub(crate) fn new_site(cx: &UiContext, hex: Hex) -> Option<AnyCommand> {
    let (sites, field) = (&cx.true_map().sites, SiteField::At(cx.grid().cell(hex)));
    let name = numbered("Site", |name| sites.iter().any(|site| site.name.is(name)));
    let is_free = sites.iter().all(|site| site.hex != hex);
    is_free.then(|| SetSite { name, map: cx.on_map(), field }.into())
}

pub(super) fn new_token(cx: &UiContext, stem: &str, hex: Hex) -> AddToken {
    let name = numbered(stem, |name| cx.world.resource::<Roster>().id(name).is_some());
    AddToken { name, map: cx.on_map(), at: cx.grid().cell(hex) }
}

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
        let local = [Self::Zone, Self::Wall, Self::Room, Self::Door, Self::Light, Self::Patrol];
        !(scale.is_overland() && local.contains(&self))
    }

    /// Whether it has a size.
    pub(crate) fn is_broad(self) -> bool {
        matches!(self, Self::Paint | Self::Zone)
    }

    pub(crate) fn can_erase(self) -> bool {
        matches!(self, Self::Zone | Self::Road | Self::River)
    }

    fn shares_choice_with(self) -> Self {
        match self {
            Self::Fill => Self::Paint,
            Self::Room => Self::Wall,
            other => other,
        }
    }

    fn lays(self, terrain: &Terrain) -> bool {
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
    fn prefers(self, terrain: &Terrain) -> bool {
        match self.shares_choice_with() {
            Self::Wall => terrain.pattern == Pattern::Wall,
            _ => terrain.pattern == Pattern::Forest,
        }
    }
}
