//! All that is on the picked hex, with the form for a site.

use crate::game::Blueprint;
use crate::gui::editor::{EditTool, Editor, new_light, new_site, relight};
use crate::gui::new_map::make_map;
use crate::gui::panels::controls::select_all;
use crate::gui::panels::note_box;
use crate::gui::panels::prelude::*;
use crate::rules::map::{Lamp, Site};
use crate::sim::editing::maps::{MapField, SetMap};
use crate::sim::editing::sites::{RemoveSite, SetLabel, SetSite, SiteField};
use crate::sim::maps::RemoveLight;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let Some(hex) = cx.selection.hex else {
        let advice = "Select a hex to give it a label, a note, a site or a light.";
        return placeholder(ui, icon::HEXAGON, advice);
    };
    let map = cx.true_map();
    let terrain = cx.rules().terrain_of(map.tiles.get(hex)).map(|it| sentence(it.id.as_str()));
    ui.horizontal(|ui| {
        ui.heading(terrain.unwrap_or_default());
        ui.weak(map.grid.cell(hex).to_string());
    });

    let (on, at) = (cx.on_map(), map.grid.cell(hex));
    let title = ui.label(caption("Label"));
    let label = map.labels.iter().find(|it| it.hex == hex).map_or("", |it| &it.text);
    let field = cx.paragraph(ui, label, "A name, written on the map", 1, |text| SetLabel {
        map: on.clone(),
        at,
        text,
    });
    offer_keyboard(cx, editor, EditTool::Label, &field.labelled_by(title.id));
    let title = ui.label(caption("Your note"));
    let field = note_box::show(ui, cx, hex, 4);
    offer_keyboard(cx, editor, EditTool::Note, &field.labelled_by(title.id));
    ui.separator();
    for own in map.sites.iter().filter(|site| site.hex == hex) {
        ui.push_id(own.name.as_str(), |ui| site_form(ui, cx, editor, own));
    }
    for lamp in map.lamps.iter().filter(|lamp| lamp.hex == hex) {
        ui.push_id(lamp.name.as_str(), |ui| light(ui, cx, lamp));
    }
    additions(ui, cx, hex);
    // A site that is still in the queue has yet to show its field.
    editor.wants_typing &= cx.session.queued() > 0;
}

/// Hands a field the keyboard, if its tool has just been used.
fn offer_keyboard(cx: &UiContext, editor: &mut Editor, tool: EditTool, field: &Response) {
    if editor.tool(cx) == tool && std::mem::take(&mut editor.wants_typing) {
        select_all(field);
    }
}

fn additions(ui: &mut Ui, cx: &mut UiContext, hex: Hex) {
    let site = new_site(cx, hex);
    let light = new_light(cx, hex).filter(|_| EditTool::Light.suits(cx.grid().scale));
    let offers = [(icon::MAP_PIN, "Add a site", site), (icon::FIRE, "Add a light", light)];
    ui.horizontal(|ui| {
        for (glyph, label, command) in offers {
            command.map(|command| cx.button(ui, format!("{glyph} {label}"), command));
        }
    });
}

type Reach = fn(&mut Radiance) -> &mut Feet;

fn light(ui: &mut Ui, cx: &mut UiContext, lamp: &Lamp) {
    ui.label(caption(lamp.name.as_str()));
    egui::Grid::new("light").show(ui, |ui| {
        let reaches: [(&str, Reach); 2] =
            [("Bright to, in feet", |it| &mut it.bright), ("Dim to, in feet", |it| &mut it.dim)];
        for (label, reach) in reaches {
            let (label, mut command) = (ui.label(label), relight(cx, lamp));
            let field = cx.number(ui, reach(&mut command.radiance).0, 0..=1_000, |feet| {
                reach(&mut command.radiance).0 = feet;
                command
            });
            field.labelled_by(label.id);
            ui.end_row();
        }
    });
    let remove = RemoveLight { name: lamp.name.clone(), map: cx.on_map() };
    cx.button(ui, format!("{} Remove the light", icon::TRASH), remove);
    ui.separator();
}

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

fn site_form(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor, site: &Site) {
    let map = cx.on_map();
    let set = &|field| SetSite { name: site.name.clone(), map: map.clone(), field };
    let title = ui.label(caption("Site"));
    let name = cx
        .paragraph(ui, site.name.as_str(), "Its name", 1, |name| set(SiteField::Name(name.into())));
    offer_keyboard(cx, editor, EditTool::Site, &name.labelled_by(title.id));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for name in ICONS {
            let glyph = RichText::new(icons::inline(Some(name))).size(16.0);
            let button = Button::selectable(site.icon == name, glyph);
            let button = cx.custom_button(ui, button, set(SiteField::Icon(name.into())));
            named(button, &sentence(&name.replace('-', " ")));
        }
    });
    cx.switch(ui, "On the players' map from the start", site.known, |it| set(SiteField::Known(it)));
    egui::Grid::new("site").num_columns(2).show(ui, |ui| {
        let set_icon = |name: String| set(SiteField::Icon(name.into()));
        field_row(ui, "Icon", |ui| cx.text(ui, &site.icon, "An icon's name", set_icon));
        ui.label("Found");
        found(ui, cx, site, set);
        ui.end_row();
        if cx.grid().scale.is_overland() {
            inside(ui, cx, site, set);
        }
        loot(ui, cx, site, set);
    });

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
            let button = Button::selectable(hexes == site.seen_from, wording(hexes));
            cx.custom_button(ui, button, set(SiteField::SeenFrom(hexes.map(i64::from))));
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
        let relink = |text: String| text.parse().map(|cell| link(map, cell));
        cx.text(ui, &cell.to_string(), "Column,row", relink).labelled_by(label.id);
    });
    ui.end_row();
}

fn loot(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    for stack in &site.loot {
        let (name, count) = (sentence(stack.item.as_str()), stack.count.into());
        let restock = |count| set(SiteField::Loot((stack.item.clone(), count)));
        field_row(ui, &name, |ui| cx.number(ui, count, 0..=1_000_000, restock));
    }
    ui.label("Loot");
    ComboBox::from_id_salt("loot").selected_text("Add an item").show_ui(ui, |ui| {
        let items = cx.rules().items.iter();
        for item in items.filter(|item| site.loot.iter().all(|it| it.item != item.id)) {
            cx.button(ui, sentence(item.id.as_str()), set(SiteField::Loot((item.id.clone(), 1))));
        }
    });
    ui.end_row();
}
