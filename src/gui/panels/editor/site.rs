//! The form for a site.

use bevy_egui::egui::{Button, ComboBox, Grid, RichText, Ui};
use egui_phosphor::regular as icon;

use super::hex::offer_keyboard;
use crate::{
    game::Blueprint,
    gui::{
        context::UiContext,
        editor::{EditTool, Editor},
        icons,
        new_map::make_map,
        panels::widgets::{caption, named, sentence},
    },
    rules::{
        hex::Cell,
        map::{HexMap, Site},
        names::Ident,
    },
    sim::{
        editing::{
            maps::{MapField, SetMap},
            sites::{RemoveSite, SetSite, SiteField},
        },
        maps::Maps,
    },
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

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor, site: &Site) {
    let map = cx.on_map();
    let set = &|field| SetSite { name: site.name.clone(), map: map.clone(), field };
    let title = ui.label(caption("Site"));
    let name = cx
        .paragraph(ui, site.name.as_str(), "Its name", 1, |name| set(SiteField::Name(name.into())));
    offer_keyboard(cx, editor, EditTool::Site, &name.labelled_by(title.id));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for name in ICONS {
            let button = Button::selectable(
                site.icon == name,
                RichText::new(icons::inline(Some(name))).size(16.0),
            );
            named(
                cx.custom_button(ui, button, set(SiteField::Icon(name.into()))),
                &sentence(&name.replace('-', " ")),
            );
        }
    });
    cx.switch(ui, "On the players' map from the start", site.known, |is_known| {
        set(SiteField::Known(is_known))
    });
    Grid::new("site").num_columns(2).show(ui, |ui| {
        let label = ui.label("Icon");
        cx.text(ui, &site.icon, "An icon's name", |name| set(SiteField::Icon(name.into())))
            .labelled_by(label.id);
        ui.end_row();
        ui.label("Found");
        found(ui, cx, site, set);
        ui.end_row();
        if cx.grid().scale.is_overland() {
            inside(ui, cx, site, set);
        }
        loot(ui, cx, site, set);
    });
    cx.paragraph(ui, &site.note, "Your note on the site", 2, |note| set(SiteField::Note(note)));
    let remove = RemoveSite { name: site.name.clone(), map: cx.on_map() };
    cx.button(ui, format!("{} Remove the site", icon::TRASH), remove);
    ui.separator();
}

fn found(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    let wording = |hexes: Option<u32>| match hexes {
        None => "By searching".into(),
        Some(0) => "In its own hex".into(),
        Some(1) => "From the next hex".into(),
        Some(hexes) => format!("From {hexes} hexes"),
    };
    ComboBox::from_id_salt("found").selected_text(wording(site.seen_from)).show_ui(ui, |ui| {
        for hexes in [None].into_iter().chain((0..=5).map(Some)) {
            cx.custom_button(
                ui,
                Button::selectable(hexes == site.seen_from, wording(hexes)),
                set(SiteField::SeenFrom(hexes.map(i64::from))),
            );
        }
    });
}

/// The first open hex from the middle of the west edge eastwards.
fn way_in(map: &HexMap, cx: &UiContext) -> Cell {
    let is_open = |hex| cx.rules().terrain_of(map.tiles.get(hex)).is_some_and(|it| !it.solid);
    let row = i32::from(map.grid.height) / 2;
    let mut cells = (0..i32::from(map.grid.width)).map(|col| Cell { col, row });
    cells.find(|cell| map.grid.hex(*cell).is_some_and(is_open)).unwrap_or(Cell { col: 0, row })
}

fn inside(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    let maps = cx.world.resource::<Maps>();
    let link = |map: &Ident, way_in| set(SiteField::Inside(Some((map.clone(), way_in))));
    ui.label("Its map");
    let chosen = site.inside.as_ref().map_or("None".into(), |(map, _)| map.to_string());
    let list =
        ComboBox::from_id_salt("inside").selected_text(chosen).truncate().show_ui(ui, |ui| {
            cx.button(ui, "None", set(SiteField::Inside(None)));
            for map in maps.0.iter().filter(|map| !map.grid.scale.is_overland()) {
                cx.button(ui, map.id.as_str(), link(&map.id, way_in(map, cx)));
            }
            if maps.0.iter().all(|map| map.id != site.name) && ui.button("A new map").clicked() {
                let plan = Blueprint { name: site.name.to_string(), ..Blueprint::local() };
                let link = link(&site.name, Cell { col: 0, row: i32::from(plan.grid.height) / 2 });
                let timed = SetMap { map: site.name.clone(), field: MapField::Timed(true) };
                let commands = [plan.commands(), vec![timed.into(), link.into()]].concat();
                make_map(cx, site.name.clone(), plan.grid, commands);
            }
        });
    named(list.response, "The local map that the party enters here");
    ui.end_row();
    let Some((map, cell)) = &site.inside else { return };
    let label = ui.label("Way in");
    ui.horizontal(|ui| {
        if named(ui.button(icon::ARROW_SQUARE_IN), "Go to its map").clicked() {
            cx.display.awaited_map = Some(map.clone());
        }
        ui.set_max_width(100.0);
        cx.text(ui, &cell.to_string(), "Column,row", |text| {
            text.parse().map(|cell| link(map, cell))
        })
        .labelled_by(label.id);
    });
    ui.end_row();
}

fn loot(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    for stack in &site.loot {
        let label = ui.label(sentence(stack.item.as_str()));
        cx.number(ui, stack.count.into(), 0..=1_000_000, |count| {
            set(SiteField::Loot((stack.item.clone(), count)))
        })
        .labelled_by(label.id);
        ui.end_row();
    }
    ui.label("Loot");
    ComboBox::from_id_salt("loot").selected_text("Add an item").show_ui(ui, |ui| {
        for item in
            cx.rules().items.iter().filter(|item| site.loot.iter().all(|it| it.item != item.id))
        {
            cx.button(ui, sentence(item.id.as_str()), set(SiteField::Loot((item.id.clone(), 1))));
        }
    });
    ui.end_row();
}
