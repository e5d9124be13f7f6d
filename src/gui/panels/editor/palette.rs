//! The tools, and what the one in hand lays.

use bevy_egui::egui::{
    self, Align2, Button, Color32, FontId, Panel, Response, ScrollArea, Sense, Shape, Slider,
    Stroke, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use crate::{
    gui::{
        context::UiContext,
        editor::{EditTool, Editor, palette},
        import::open_import,
        map::Layout,
        new_map::NewMap,
        panels::{token_list, widgets::sentence},
        theme,
        tools::Tool,
    },
    rules::{map::Colour, names::Ident},
};

pub(crate) fn show(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    Panel::bottom("editor's windows")
        .frame(egui::Frame::NONE)
        .show_inside(ui, |ui| windows(ui, cx));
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
    ui.label(egui::RichText::new(in_hand.about().help).small().weak());
    ui.separator();
    if matches!(in_hand, EditTool::Select | EditTool::Patrol) {
        return token_list::show(ui, cx);
    }
    options(ui, editor, in_hand);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| choices(ui, cx, editor, in_hand));
}

/// A square button, with its name under its icon.
fn tile(ui: &mut Ui, width: f32, tool: EditTool, is_chosen: bool) -> Response {
    let (glyph, name) = (tool.about().icon, tool.name());
    let name = name.as_str();
    let response = ui.add_sized([width, 44.0], Button::new("").selected(is_chosen));
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, name));
    let (centre, ink) = (response.rect.center(), if is_chosen { theme::GOLD } else { theme::TEXT });
    for (text, down, size) in [(glyph, -7.0, 20.0), (name, 13.0, 11.5)] {
        ui.painter().text(
            centre + vec2(0.0, down),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            ink,
        );
    }
    response
}

fn options(ui: &mut Ui, editor: &mut Editor, tool: EditTool) {
    let pair = |ui: &mut Ui, value: &mut bool, labels: [&str; 2]| {
        ui.horizontal(|ui| {
            ui.selectable_value(value, false, labels[0]);
            ui.selectable_value(value, true, labels[1]);
        });
    };
    if tool.can_erase() {
        pair(ui, &mut editor.erases, ["Draw", &format!("{} Erase", icon::ERASER)]);
    }
    if tool.is_broad() {
        ui.spacing_mut().slider_width = (ui.available_width() - 84.0).max(30.0);
        ui.add(Slider::new(&mut editor.radius, 0..=8).text("Size"));
    }
    if tool == EditTool::Token {
        pair(ui, &mut editor.adds_adventurer, ["Yours", "A player's"]);
    }
}

fn choices(ui: &mut Ui, cx: &UiContext, editor: &mut Editor, tool: EditTool) {
    let rules = cx.rules();
    let (entries, chosen): (Vec<(&Ident, Option<Colour>)>, _) = if tool == EditTool::Zone {
        (
            rules.zones.iter().map(|zone| (&zone.id, None)).collect(),
            editor.chosen_zone(cx).map(|it| &it.id),
        )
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
    let corners = Layout::default()
        .corners()
        .map(|corner| rect.left_center() + vec2(15.0, 0.0) + corner * 10.5);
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
        for tool in [Tool::Bestiary, Tool::Rules] {
            let about = tool.about();
            let button = Button::new(format!("{}  {}", about.icon, about.title));
            if ui
                .add(button.selected(cx.tools.open.contains(&tool)))
                .on_hover_text(about.help)
                .clicked()
            {
                cx.tools.toggle(tool, cx.session.seat());
            }
        }
    });
}
