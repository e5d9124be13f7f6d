//! The panels of edit mode: its part of the top bar, the tools, and what holds for the whole map.

mod hex;

use super::dialogs::new_map;
use super::prelude::*;
use super::{inspector, pictures, token_list};
use crate::game::Blueprint;
use crate::game::campaign::SetTitle;
use crate::game::history::{Redo, Undo};
use crate::gui::editor::{EditTool, Editor, palette};
use crate::gui::files::is_scene_in_the_making;
use crate::gui::import::open_import;
use crate::gui::map::Layout;
use crate::gui::new_map::{NewMap, make_map};
use crate::gui::selection::EditorPage;
use crate::launch::fresh_seed;
use crate::rules::map::Colour;
use crate::rules::map::wilderness::Wilderness;
use crate::session::SaveManager;
use crate::sim::editing::maps::{MapField, RemoveMap, Resize, SetMap};
use crate::sim::maps::SetAmbient;

/// The switch between playing and editing.
pub(super) fn mode(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let is_on = editor.is_on;
    let button = ui.add(Button::new(format!("{} Edit", icon::PENCIL_SIMPLE)).selected(is_on));
    let tip = if is_on { "Stop editing, and play" } else { "Edit the scene" };
    if button.on_hover_text(cx.tip(Action::Edit, tip)).clicked() {
        editor.toggle(cx);
    }
}

/// What the top bar has in place of the clock.
pub(super) fn bar(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let (undo, redo) = (Undo { steps: None }, Redo { steps: None });
    named(cx.button(ui, icon::ARROW_U_UP_LEFT, undo), &cx.tip(Action::Undo, "Undo"));
    named(cx.button(ui, icon::ARROW_U_UP_RIGHT, redo), &cx.tip(Action::Redo, "Redo"));
    let (label, tip) = match is_scene_in_the_making(cx.world) {
        true => ("Save scene", "Write the scene's file"),
        false => ("Save game", "Save the game in progress, with these changes in it"),
    };
    let save = Button::new(format!("{} {label}", icon::FLOPPY_DISK))
        .selected(SaveManager::is_unsaved(cx.world));
    if ui.add(save).on_hover_text(cx.tip(Action::Save, tip)).clicked() {
        cx.request(FileAction::Save);
    }
    if ui.button(format!("{} Play", icon::PLAY)).clicked() {
        editor.toggle(cx);
    }
}

/// The panel to the right of the map.
pub(super) fn details(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let pages = [(EditorPage::Hex, "Hex"), (EditorPage::Token, "Token"), (EditorPage::Map, "Map")];
    tabs(ui, &mut cx.selection.page, pages);

    match cx.selection.page {
        EditorPage::Token => inspector::show_for_editing(ui, cx),
        EditorPage::Hex => _ = filling_scroll().show(ui, |ui| hex::show(ui, cx, editor)),
        EditorPage::Map => _ = filling_scroll().show(ui, |ui| map_settings(ui, cx, editor)),
    }
}

pub(crate) fn toolbox(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    Panel::bottom("editor's windows").frame(Frame::NONE).show_inside(ui, |ui| windows(ui, cx));
    let (in_hand, scale) = (editor.tool(cx), cx.grid().scale);
    let offered: Vec<_> = EditTool::ALL.into_iter().filter(|it| it.suits(scale)).collect();
    let columns = if scale.is_overland() { 3 } else { 4 };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        let width = ((ui.available_width() + 3.0) / columns as f32 - 3.0).floor();
        for row in offered.chunks(columns) {
            ui.horizontal(|ui| {
                for &tool in row {
                    if tile(ui, width, tool, tool == in_hand).clicked() {
                        (editor.tool, editor.erases) = (tool, false);
                    }
                }
            });
        }
    });
    ui.add_space(2.0);
    ui.label(footnote(in_hand.about().help));
    ui.separator();
    if matches!(in_hand, EditTool::Select | EditTool::Patrol) {
        return token_list::show(ui, cx);
    }
    options(ui, editor, in_hand);
    filling_scroll().show(ui, |ui| choices(ui, cx, editor, in_hand));
}

/// A square button, with its name under its icon.
fn tile(ui: &mut Ui, width: f32, tool: EditTool, is_chosen: bool) -> Response {
    let (glyph, name) = (tool.about().icon, &*format!("{tool:?}"));
    let response = ui.add_sized([width, 44.0], Button::new("").selected(is_chosen));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, name));
    let (centre, ink) = (response.rect.center(), if is_chosen { theme::GOLD } else { theme::TEXT });
    for (text, down, size) in [(glyph, -7.0, 20.0), (name, 13.0, 11.5)] {
        let (at, font) = (centre + vec2(0.0, down), FontId::proportional(size));
        ui.painter().text(at, Align2::CENTER_CENTER, text, font, ink);
    }
    response
}

fn options(ui: &mut Ui, editor: &mut Editor, tool: EditTool) {
    if tool.can_erase() {
        let erase = format!("{} Erase", icon::ERASER);
        either(ui, &mut editor.erases, [(false, "Draw"), (true, &erase)]);
    }
    if tool.is_broad() {
        ui.spacing_mut().slider_width = (ui.available_width() - 84.0).max(30.0);
        ui.add(Slider::new(&mut editor.radius, 0..=8).text("Size"));
    }
    if tool == EditTool::Token {
        either(ui, &mut editor.adds_adventurer, [(false, "Yours"), (true, "A player's")]);
    }
}

fn choices(ui: &mut Ui, cx: &UiContext, editor: &mut Editor, tool: EditTool) {
    let rules = cx.rules();
    let (entries, chosen): (Vec<(&Ident, Option<Colour>)>, _) = if tool == EditTool::Zone {
        let chosen = editor.chosen_zone(cx).map(|it| &it.id);
        (rules.zones.iter().map(|zone| (&zone.id, None)).collect(), chosen)
    } else {
        let palette = palette(cx, tool).into_iter();
        let chosen = editor.chosen_terrain(cx, tool).map(|it| &it.id);
        (palette.map(|terrain| (&terrain.id, Some(terrain.colour))).collect(), chosen)
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    for (id, colour) in entries {
        if swatch(ui, id, colour, Some(id) == chosen).clicked() {
            editor.choose(cx, tool, id.clone());
        }
    }
}

fn swatch(ui: &mut Ui, id: &Ident, colour: Option<Colour>, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
    let (name, painter) = (sentence(id.as_str()), ui.painter());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, &name));
    let look = ui.style().interact_selectable(&response, is_chosen);
    if is_chosen || response.hovered() {
        painter.rect_filled(rect, 5, look.weak_bg_fill);
    }
    let centre = rect.left_center() + vec2(15.0, 0.0);
    let corners = Layout::default().corners().map(|corner| centre + corner * 10.5);
    let fill = colour
        .map_or(theme::LINE, |Colour([red, green, blue])| Color32::from_rgb(red, green, blue));
    painter.add(Shape::convex_polygon(corners.to_vec(), fill, Stroke::new(1.0, theme::VOID)));
    let at = rect.left_center() + vec2(32.0, 0.0);
    painter.text(at, Align2::LEFT_CENTER, &name, FontId::proportional(14.5), look.text_color());
    response
}

fn windows(ui: &mut Ui, cx: &mut UiContext) {
    ui.add_space(6.0);
    ui.vertical_centered_justified(|ui| {
        if ui.button(format!("{}  New map…", icon::MAP_TRIFOLD)).clicked() {
            cx.open(NewMap::default());
        }
        if ui.button(format!("{}  Import…", icon::TRAY_ARROW_DOWN)).clicked() {
            cx.defer(|world| _ = open_import(world));
        }
        for tool in [Tool::Key, Tool::Bestiary, Tool::Rules] {
            let about = tool.about();
            let button = Button::new(format!("{}  {}", about.icon, about.title));
            let button = button.selected(cx.tools.open.contains(&tool));
            if ui.add(button).on_hover_text(about.help).clicked() {
                cx.tools.toggle(tool, cx.session.seat());
            }
        }
    });
}

fn map_settings(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    let map = cx.true_map();
    ui.add_space(4.0);
    egui::Grid::new("map").num_columns(2).show(ui, |ui| fields(ui, cx, map));
    if !map.grid.scale.is_overland() {
        let set_timed = |is_timed| set(map, MapField::Timed(is_timed));
        let timed = cx.switch(ui, "Walking takes time", map.is_timed, set_timed);
        timed.on_hover_text("Players give orders, and creatures act as the clock runs");
    }
    ui.separator();
    ui.label(caption(&format!("{} columns, {} rows", map.grid.width, map.grid.height)));
    edges(ui, cx, map);
    ui.separator();
    ui.label(caption("Background"));
    pictures::background(ui, cx, true);
    if map.grid.scale.is_overland() {
        ui.separator();
        ui.label(caption("Start over with a wilderness"));
        let wanted = editor.wilderness.get_or_insert_with(|| Wilderness::of_seed(fresh_seed()));
        egui::Grid::new("wilderness").num_columns(2).show(ui, |ui| new_map::wilderness(ui, wanted));
        let command = Blueprint::generate(&map.id, *wanted);
        let button = Button::new(format!("{} Generate", icon::MAGIC_WAND));
        let (button, clicked) = cx.checked_button(ui, button, command);
        button.on_hover_text("Replaces all that is on this map. Undo brings it back");
        clicked.into_iter().for_each(|it| make_map(cx, map.id.clone(), map.grid, vec![it]));
    }
    ui.separator();
    cx.button(ui, format!("{} Remove this map", icon::TRASH), RemoveMap { map: map.id.clone() });
}

fn set(map: &HexMap, field: MapField) -> SetMap {
    SetMap { map: map.id.clone(), field }
}

fn fields(ui: &mut Ui, cx: &mut UiContext, map: &HexMap) {
    field_row(ui, "Scene", |ui| cx.text(ui, cx.title(), "A name", |title| SetTitle { title }));
    let rename = |name: String| set(map, MapField::Name(name.into()));
    field_row(ui, "This map", |ui| cx.text(ui, map.id.as_str(), "A name", rename));
    let (label, size, field): (_, _, fn(u32) -> MapField) = match map.grid.scale {
        Scale::Feet(feet) => ("Feet a hex", feet, MapField::Feet),
        Scale::Miles(miles) => ("Miles a hex", miles, MapField::Miles),
    };
    field_row(ui, label, |ui| cx.number(ui, size, 1..=1_000, |size| set(map, field(size))));
    if map.grid.scale.is_overland() && !cx.rules().weather_chains.is_empty() {
        let set_climate = |climate| set(map, MapField::Climate(climate));
        field_row(ui, "Climate", |ui| cx.text(ui, &map.climate, "For its weather", set_climate));
    }
    ui.label("Light");
    ComboBox::from_id_salt("light").selected_text(format!("{:?}", map.ambient)).show_ui(ui, |ui| {
        for light in [Ambient::Daylight, Ambient::Bright, Ambient::Dim, Ambient::Dark] {
            let button = Button::selectable(light == map.ambient, format!("{light:?}"));
            cx.custom_button(ui, button, SetAmbient { map: cx.on_map(), ambient: light });
        }
    });
    ui.end_row();
}

fn edges(ui: &mut Ui, cx: &mut UiContext, map: &HexMap) {
    // Every second column, or row, sits half a hex off, so those come and go in twos.
    let in_twos = usize::from(map.grid.orientation == Orientation::Pointy);
    egui::Grid::new("edges").spacing([14.0, 5.0]).show(ui, |ui| {
        for row in [[(0, "West"), (2, "East")], [(1, "North"), (3, "South")]] {
            for (edge, name) in row {
                ui.label(name);
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    for (glyph, verb, sign) in [(icon::MINUS, "Cut", -1), (icon::PLUS, "Extend", 1)]
                    {
                        let mut changes = [0; 4];
                        changes[edge] = if edge == in_twos { 2 * sign } else { sign };
                        let [left, top, right, bottom] = changes;
                        let command =
                            Resize { map: cx.on_map(), left, top, right, bottom, terrain: None };
                        let tip = format!("{verb} the {} edge", name.to_lowercase());
                        named(cx.button(ui, glyph, command), &tip);
                    }
                });
            }
            ui.end_row();
        }
    });
}
