//! The menu of a right-clicked hex: what can be done there.

use bevy_egui::egui::{Align, Layout};
use overlay::describe;

use super::prelude::*;
use super::work;
use crate::game::offers::door_deeds;
use crate::game::pins::Unpin;
use crate::gui::editor::{new_light, new_site, new_token};
use crate::gui::map::overlay;
use crate::gui::selection::HexMenu;
use crate::rules::map::Terrain;
use crate::session::table::Table;
use crate::session::table::commands::SendPing;
use crate::sim::maps::{RemoveLight, SetTerrain, SetZone};
use crate::sim::party::PartyRef;
use crate::sim::tokens::commands::Place;
use crate::sim::travel::key::Improvise;
use crate::sim::travel::members::{PartyField, SetParty};

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext) {
    let Some(HexMenu { hex, at }) = cx.selection.menu else { return };
    let queued = cx.session.queued();
    let area = egui::Area::new(egui::Id::new(("map menu", hex))).order(egui::Order::Foreground);
    area.fixed_pos(at).default_size([270.0, 600.0]).show(ctx, |ui| {
        Frame::menu(ui.style()).show(ui, |ui| {
            ui.set_width(270.0);
            egui::containers::menu::menu_style(ui.style_mut());
            ui.spacing_mut().item_spacing.y = 1.0;
            wrapped(ui, footnote(describe(cx.display, cx.rules(), hex)));
            ScrollArea::vertical().max_height(560.0).show(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| entries(ui, cx, hex));
            });
        });
    });
    if cx.session.queued() > queued {
        cx.selection.menu = None;
    }
}

fn entries(ui: &mut Ui, cx: &mut UiContext, hex: Hex) {
    let actor = cx.actor();
    let here = cx.display.view.seen_at(hex);
    let own = here.filter_map(|it| OwnToken::open(cx.world, cx.viewer(), it.id));
    let worker = own.min_by_key(|token| Some(token.id) != cx.selection.token);
    if let Some(actor) = actor.filter(|actor| worker.is_none_or(|worker| worker.id != actor.id)) {
        deeds(ui, cx, actor, hex);
    }
    if let Some(worker) = worker {
        ui.label(caption(worker.name.as_str()));
        work::in_place(ui, cx, worker);
    } else if actor.is_none() {
        ui.weak("Select one of your tokens to act here.");
    }
    if *cx.viewer() == Viewer::Gm {
        ui.separator();
        ui.label(caption("GM"));
        edits(ui, cx, actor, hex);
    }
}

fn deeds(ui: &mut Ui, cx: &mut UiContext, actor: OwnToken, hex: Hex) {
    let (cell, tile) = (cx.grid().cell(hex), cx.display.view.tiles.get(hex));
    ui.label(caption(actor.name.as_str()));
    for (label, command) in door_deeds(*actor, cell, tile) {
        cx.button(ui, label, command);
    }
    work::at_hex(ui, cx, actor, hex);
    let here = cx.display.view.seen().filter(|(token, _)| token.hex == hex);
    let others = here.filter(|(_, it)| it.id != actor.id && cx.is_gm());
    for (id, name) in others.map(|(_, it)| (it.id, it.name.clone())).collect::<Vec<_>>() {
        if ui.button(format!("Why? {} and {name}", actor.name)).clicked() {
            cx.tools.ask_why(actor.id, id);
            cx.selection.menu = None;
        }
    }
}

fn edits(ui: &mut Ui, cx: &mut UiContext, actor: Option<OwnToken>, hex: Hex) {
    let (map, rules) = (cx.true_map(), cx.rules());
    let (on, at) = (cx.on_map(), map.grid.cell(hex));
    if cx.display.view.journey_here().is_some() {
        cx.button(ui, "Move the party here", SetParty { field: PartyField::At(at) });
    }
    for (place, site) in map.sites.iter().enumerate().filter(|(_, site)| site.hex == hex) {
        if ui.button(format!("Open {} in the key", site.name)).clicked() {
            cx.tools.open_key_at(place);
            cx.selection.menu = None;
        }
    }
    if map.is_overland() {
        add_to_key(ui, cx, "Improvise something here", Improvise { map: on.clone(), at }.into());
        if let Some(site) = new_site(cx, hex) {
            add_to_key(ui, cx, "Write an entry here", site);
        }
        for (place, band) in map.bands.iter().enumerate().filter(|(_, band)| band.at == at) {
            if ui.button(format!("Open {}", band.name)).clicked() {
                cx.tools.open_band(place);
                cx.selection.menu = None;
            }
        }
        if cx.button(ui, "Start a band here", super::key::new_band(cx, at)).clicked() {
            cx.tools.open_band(map.bands.len());
        }
    }
    if let Some(actor) = actor.filter(|it| PartyRef::around(**it).is_none()) {
        let place = Place { token: actor.name.clone(), map: on.clone(), at };
        cx.button(ui, format!("Place {} here", actor.name), place);
    }
    if cx.world.contains_resource::<Table>() {
        cx.button(ui, "Ping it for the players", SendPing { map: on.clone(), at });
    }
    if map.pins.iter().any(|pin| pin.hex == hex) {
        cx.button(ui, "Take the players' notes off", Unpin { map: on.clone(), at });
    }
    cx.button(ui, "Add a token", new_token(cx, "Token", hex));
    if let Some(lamp) = map.lamps.iter().find(|lamp| lamp.hex == hex) {
        let remove = RemoveLight { name: lamp.name.clone(), map: on.clone() };
        cx.button(ui, format!("Put out {}", lamp.name), remove);
    } else if let Some(light) = new_light(cx, hex) {
        cx.button(ui, "Light a fire", light);
    }
    ui.collapsing("Zones", |ui| {
        for zone in &rules.zones {
            let is_on = map.tiles.get(hex).zones.of(&rules.zones).any(|laid| laid == zone);
            let (map, cells, id) = (on.clone(), vec![at], zone.id.clone());
            let lay = |is_laid| SetZone { map, cells, radius: None, zone: id, is_laid };
            cx.switch(ui, sentence(zone.id.as_str()), is_on, lay);
        }
    });
    ui.collapsing("Terrain", |ui| {
        for Terrain { id, .. } in &rules.terrain {
            let lay =
                SetTerrain { map: on.clone(), cells: vec![at], radius: None, terrain: id.clone() };
            cx.button(ui, sentence(id.as_str()), lay);
        }
    });
}

fn add_to_key(ui: &mut Ui, cx: &mut UiContext, label: &str, command: AnyCommand) {
    let next = cx.true_map().sites.len();
    if cx.button(ui, label, command).clicked() {
        cx.tools.open_key_at(next);
    }
}
