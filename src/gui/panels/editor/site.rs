//! The form for a site.

use bevy_egui::egui::{Button, ComboBox, Grid, RichText, Ui};
use egui_phosphor::regular as icon;

use super::hex::offer_keyboard;
use crate::{
    game::Blueprint,
    gui::{
        editor::EditTool,
        icons,
        panels::{
            Desk,
            widgets::{caption, named, sentence},
        },
    },
    rules::{
        hex::Cell,
        map::{HexMap, Site},
    },
    sim::{command::Command, maps::Maps},
};

/// Any other icon's name can be typed.
const ICONS: [&str; 16] = [
    "map-pin",
    "house-line",
    "castle-turret",
    "church",
    "bank",
    "tent",
    "anchor",
    "bridge",
    "mountains",
    "tree",
    "skull",
    "shovel",
    "circles-three",
    "treasure-chest",
    "campfire",
    "lighthouse",
];

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, site: &Site) {
    let of_site = |verb| desk.state.on_map(desk.world, Command::new(verb).with(&site.name));
    let (edit, remove) = (of_site("site"), of_site("unsite"));
    let set = |field: &str| edit.clone().with(field);
    let title = ui.label(caption("Site"));
    let name = desk.paragraph(ui, site.name.as_str(), "Its name", 1, set("name"));
    offer_keyboard(desk, EditTool::Site, &name.labelled_by(title.id));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for name in ICONS {
            let button = Button::selectable(
                site.icon == name,
                RichText::new(icons::inline(Some(name))).size(16.0),
            );
            named(
                desk.custom_button(ui, button, set("icon").with(name)),
                &sentence(&name.replace('-', " ")),
            );
        }
    });
    desk.switch(ui, "On the players' map from the start", site.known, set("known"));
    Grid::new("site").num_columns(2).show(ui, |ui| {
        let label = ui.label("Icon");
        desk.text(ui, &site.icon, "An icon's name", set("icon")).labelled_by(label.id);
        ui.end_row();
        ui.label("Found");
        found(ui, desk, site, set("seen_from"));
        ui.end_row();
        if desk.state.grid().scale.is_overland() {
            inside(ui, desk, site, set("inside"));
        }
        loot(ui, desk, site, set("loot"));
    });
    desk.paragraph(ui, &site.note, "Your note on the site", 2, set("note"));
    desk.button(ui, format!("{} Remove the site", icon::TRASH), remove);
    ui.separator();
}

fn found(ui: &mut Ui, desk: &mut Desk, site: &Site, set: Command) {
    let wording = |hexes: Option<u32>| match hexes {
        None => "By searching".into(),
        Some(0) => "In its own hex".into(),
        Some(1) => "From the next hex".into(),
        Some(hexes) => format!("From {hexes} hexes"),
    };
    ComboBox::from_id_salt("found").selected_text(wording(site.seen_from)).show_ui(ui, |ui| {
        for hexes in [None].into_iter().chain((0..=5).map(Some)) {
            let value = hexes.map_or("none".into(), |hexes| hexes.to_string());
            desk.custom_button(
                ui,
                Button::selectable(hexes == site.seen_from, wording(hexes)),
                set.clone().with(value),
            );
        }
    });
}

/// The first open hex from the middle of the west edge eastwards.
fn way_in(map: &HexMap, desk: &Desk) -> Cell {
    let is_open = |hex| desk.rules().terrain_of(map.tiles.get(hex)).is_some_and(|it| !it.solid);
    let row = i32::from(map.grid.height) / 2;
    let mut cells = (0..i32::from(map.grid.width)).map(|col| Cell { col, row });
    cells.find(|cell| map.grid.hex(*cell).is_some_and(is_open)).unwrap_or(Cell { col: 0, row })
}

fn inside(ui: &mut Ui, desk: &mut Desk, site: &Site, set: Command) {
    let maps = desk.world.resource::<Maps>();
    ui.label("Its map");
    let chosen = site.inside.as_ref().map_or("None".into(), |(map, _)| map.to_string());
    let list =
        ComboBox::from_id_salt("inside").selected_text(chosen).truncate().show_ui(ui, |ui| {
            desk.button(ui, "None", set.clone().with("none"));
            for map in maps.0.iter().filter(|map| !map.grid.scale.is_overland()) {
                desk.button(ui, map.id.as_str(), set.clone().with(&map.id).with(way_in(map, desk)));
            }
            if maps.0.iter().all(|map| map.id != site.name) && ui.button("A new map").clicked() {
                let plan = Blueprint { name: site.name.to_string(), ..Blueprint::local() };
                let link = set
                    .clone()
                    .with(&plan.name)
                    .with(Cell { col: 0, row: i32::from(plan.grid.height) / 2 });
                let timed = Command::new("map").with(&plan.name).with("timed").with(true);
                let commands = plan.commands().into_iter().chain([timed, link]).collect();
                desk.state.make_map(&plan.name, plan.grid, commands);
            }
        });
    named(list.response, "The local map that the party enters here");
    ui.end_row();
    let Some((map, cell)) = &site.inside else { return };
    let label = ui.label("Way in");
    ui.horizontal(|ui| {
        if named(ui.button(icon::ARROW_SQUARE_IN), "Go to its map").clicked() {
            desk.state.editor.awaited_map = Some(map.clone());
        }
        ui.set_max_width(100.0);
        desk.text(ui, &cell.to_string(), "Column,row", set.with(map)).labelled_by(label.id);
    });
    ui.end_row();
}

fn loot(ui: &mut Ui, desk: &mut Desk, site: &Site, set: Command) {
    for stack in &site.loot {
        let label = ui.label(sentence(stack.item.as_str()));
        desk.number(ui, stack.count.into(), 0..=1_000_000, set.clone().with(&stack.item))
            .labelled_by(label.id);
        ui.end_row();
    }
    ui.label("Loot");
    ComboBox::from_id_salt("loot").selected_text("Add an item").show_ui(ui, |ui| {
        for item in
            desk.rules().items.iter().filter(|item| site.loot.iter().all(|it| it.item != item.id))
        {
            desk.button(ui, sentence(item.id.as_str()), set.clone().with(&item.id).with(1));
        }
    });
    ui.end_row();
}
