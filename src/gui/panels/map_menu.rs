//! The menu of a right-clicked hex: what can be done there.

use bevy_egui::egui::{self, Align, Label, Layout, RichText, ScrollArea, Ui};

use super::{
    Desk,
    widgets::{caption, sentence},
    work::offers,
};
use crate::{
    game::{Sheet, Viewer},
    gui::{editor::numbered, input::HexMenu, map::overlay::describe},
    rules::hex::Hex,
    sim::{command::Command, maps::Maps, tokens::Roster},
};

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    let Some(HexMenu { hex, at }) = desk.state.pointer.menu else { return };
    let queued = desk.state.queued();
    egui::Area::new(egui::Id::new(("map menu", hex)))
        .order(egui::Order::Foreground)
        .fixed_pos(at)
        .default_size([270.0, 600.0])
        .show(ctx, |ui| {
            egui::Frame::menu(ui.style()).show(ui, |ui| {
                ui.set_width(270.0);
                egui::containers::menu::menu_style(ui.style_mut());
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add(
                    Label::new(
                        RichText::new(describe(&desk.state.display, desk.rules(), hex))
                            .small()
                            .weak(),
                    )
                    .wrap(),
                );
                ScrollArea::vertical().max_height(560.0).show(ui, |ui| {
                    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        entries(ui, desk, hex)
                    });
                });
            });
        });
    if desk.state.queued() > queued {
        desk.state.pointer.menu = None;
    }
}

fn entries(ui: &mut Ui, desk: &mut Desk, hex: Hex) {
    let actor = desk.state.actor(desk.world);
    let here = desk.state.display.view.seen_at(hex);
    let own = here.filter_map(|it| Sheet::open(desk.world, desk.state.viewer(), it.id));
    let worker = own.min_by_key(|token| Some(token.id) != desk.state.selected);
    if let Some(actor) = actor.filter(|actor| worker.is_none_or(|worker| worker.id != actor.id)) {
        deeds(ui, desk, actor, hex);
    }
    if let Some(worker) = worker {
        ui.label(caption(worker.name.as_str()));
        offers::in_place(ui, desk, worker);
    } else if actor.is_none() {
        ui.weak("Select one of your tokens to act here.");
    }
    if *desk.state.viewer() == Viewer::Gm {
        ui.separator();
        ui.label(caption("GM"));
        edits(ui, desk, actor, hex);
    }
}

fn deeds(ui: &mut Ui, desk: &mut Desk, actor: Sheet, hex: Hex) {
    let (cell, tile) = (desk.state.grid().cell(hex), desk.state.display.view.tiles.get(hex));
    ui.label(caption(actor.name.as_str()));
    for deed in ["open", "close"] {
        if desk.rules().terrain_after(tile, &deed.into()).is_some() {
            desk.button(
                ui,
                format!("{} the door", sentence(deed)),
                Command::new(deed).with(actor.name).with(cell),
            );
        }
    }
    offers::at_hex(ui, desk, actor, hex);
    let others = desk
        .state
        .display
        .view
        .seen()
        .filter(|(token, it)| token.hex == hex && it.id != actor.id && desk.state.is_gm());
    for (id, name) in others.map(|(_, it)| (it.id, it.name.clone())).collect::<Vec<_>>() {
        if ui.button(format!("Why? {} and {name}", actor.name)).clicked() {
            desk.state.ask_why(actor.id, id);
            desk.state.pointer.menu = None;
        }
    }
}

fn edits(ui: &mut Ui, desk: &mut Desk, actor: Option<Sheet>, hex: Hex) {
    let (map, rules) = (desk.world.resource::<Maps>().get(desk.state.display.map), desk.rules());
    let here = |command: Command| command.with("on").with(&map.id).with(map.grid.cell(hex));
    if let Some(actor) = actor {
        desk.button(
            ui,
            format!("Place {} here", actor.name),
            here(Command::new("place").with(actor.name)),
        );
    }
    let roster = desk.world.resource::<Roster>();
    let name = numbered("Token", |name| roster.id(name).is_some());
    desk.button(ui, "Add a token", here(Command::new("add").with(name)));
    if let Some(lamp) = map.lamps.iter().find(|lamp| lamp.hex == hex) {
        desk.button(
            ui,
            format!("Put out {}", lamp.name),
            Command::new("unlight").with(&lamp.name).with("on").with(&map.id),
        );
    } else if let Some(light) = desk.state.new_light(desk.world, hex) {
        desk.button(ui, "Light a fire", light);
    }
    ui.collapsing("Zones", |ui| {
        for zone in &rules.zones {
            let is_on = map.tiles.get(hex).zones.of(&rules.zones).any(|laid| laid == zone);
            desk.switch(
                ui,
                sentence(zone.id.as_str()),
                is_on,
                here(Command::new("zone")).with(&zone.id),
            );
        }
    });
    ui.collapsing("Terrain", |ui| {
        for terrain in &rules.terrain {
            desk.button(
                ui,
                sentence(terrain.id.as_str()),
                here(Command::new("terrain")).with(&terrain.id),
            );
        }
    });
}
