//! The window's edit mode: what is in the GM's hand, and the commands that add and move things.

pub(crate) mod strokes;
mod tool;

use std::collections::BTreeMap;

use bevy::prelude::{ResMut, Resource, *};
pub(super) use strokes::EditStroke;
pub(super) use tool::EditTool;

use super::{context::UiContext, redraw::redraw};
use crate::{
    game::Viewer,
    rules::{
        creature::Mind,
        hex::Hex,
        map::{Lamp, Terrain, Zone},
        names::Ident,
    },
    session::Session,
    sim::{
        command::{AnyCommand, words::one_line},
        conflict::commands::Behave,
        editing::sites::{SetLabel, SetSite, SiteField},
        maps::commands::PlaceLight,
        tokens::{
            Roster, TokenRef,
            commands::{AddToken, Place},
        },
    },
};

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

pub(super) fn pause_while_editing(editor: Res<Editor>, mut session: ResMut<Session>) {
    if editor.is_on {
        session.pause();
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
pub(super) fn relight(
    cx: &UiContext,
    &Lamp { ref name, hex, radiance, ends }: &Lamp,
) -> PlaceLight {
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

pub(super) fn new_site(cx: &UiContext, hex: Hex) -> Option<AnyCommand> {
    let (sites, field) = (&cx.true_map().sites, SiteField::At(cx.grid().cell(hex)));
    let name = numbered("Site", |name| sites.iter().any(|site| site.name.is(name)));
    sites
        .iter()
        .all(|site| site.hex != hex)
        .then(|| SetSite { name, map: cx.on_map(), field }.into())
}

pub(super) fn new_token(cx: &UiContext, stem: &str, hex: Hex) -> AddToken {
    let name = numbered(stem, |name| cx.world.resource::<Roster>().id(name).is_some());
    AddToken { name, map: cx.on_map(), at: cx.grid().cell(hex) }
}
