//! The picture with the grid over it, on which pins are set and dragged.

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke,
    StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::progress_bar;
use crate::{
    gui::{
        overlay::hex_number,
        pictures::{Gallery, Lining},
        theme::{self, GOLD, VOID},
    },
    rules::hex::{Cell, Grid},
};

/// No map is drawn in this colour.
const LINE: Color32 = Color32::from_rgb(255, 40, 150);
const MOST_HEXES: i32 = 8_000;
const LOUPE: f32 = 132.0;
const PIN: f32 = 9.0;

/// Where the picture is on the screen.
#[derive(Clone, Copy)]
struct Glass {
    frame: Rect,
    /// The pixel in the middle of the frame.
    middle: Vec2,
    /// Points to a pixel.
    zoom: f32,
}

impl Glass {
    fn point(self, pixel: Vec2) -> Pos2 {
        self.frame.center() + (pixel - self.middle) * self.zoom
    }

    fn pixel(self, point: Pos2) -> Vec2 {
        self.middle + (point - self.frame.center()) / self.zoom
    }
}

pub(super) fn show(
    ui: &mut Ui,
    size: Vec2,
    lining: &mut Lining,
    grid: Grid,
    gallery: Option<&Gallery>,
) {
    let (frame, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The picture and its grid"));
    let (glass, painter) = (steer(ui, &response, lining), ui.painter_at(frame));
    let aimed = move_pins(ui, &response, glass, lining);
    let grid = Grid { orientation: lining.grid.orientation, ..grid };
    paint(&painter, glass, lining, grid, gallery);
    if let Some(pointer) = aimed {
        // In the corner that is away from the pointer.
        let is_in_the_way =
            pointer.x > frame.right() - 2.0 * LOUPE && pointer.y < frame.top() + 2.0 * LOUPE;
        let side = if is_in_the_way { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
        let frame = side.align_size_within_rect(Vec2::splat(LOUPE), frame.shrink(8.0));
        let zoom = (3.0 * glass.zoom)
            .max(0.6 * LOUPE / lining.background.step.0.max(lining.size().x / 40.0));
        let loupe = Glass { frame, middle: glass.pixel(pointer), zoom };
        paint(&painter.with_clip_rect(frame), loupe, lining, grid, gallery);
        cross(&painter, frame.center(), 14.0, Color32::WHITE);
        painter.rect_stroke(frame, 0.0, Stroke::new(2.0, GOLD), StrokeKind::Outside);
    }
    let fault = gallery.and_then(|it| it.fault(&lining.folder, &lining.background.picture));
    let loading = gallery.and_then(Gallery::loading);
    if fault.is_some() || loading.is_some() {
        let card = Rect::from_center_size(frame.center(), vec2(244.0, 60.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card));
        bevy_egui::egui::Frame::popup(ui.style()).inner_margin(10).show(&mut ui, |ui| {
            match (fault, loading) {
                (Some(why), _) => drop(ui.colored_label(theme::BAD, why)),
                (None, loading) => loading.into_iter().for_each(|it| progress_bar(ui, it)),
            }
        });
    }
}

fn steer(ui: &Ui, response: &Response, lining: &mut Lining) -> Glass {
    let (frame, size) = (response.rect, lining.size());
    let fitting = (frame.size() / size).min_elem() * 0.98;
    let (middle, zoom) = lining.camera.unwrap_or((size / 2.0, fitting));
    let mut glass = Glass { frame, middle, zoom };
    let wheel = ui.input(|input| input.smooth_scroll_delta.y);
    if let Some(pointer) = response.hover_pos().filter(|_| wheel != 0.0) {
        let under = glass.pixel(pointer);
        glass.zoom = (zoom * (wheel / 200.0).exp()).min(16.0).max(fitting);
        glass.middle += under - glass.pixel(pointer);
    }
    glass.middle = (glass.middle - response.drag_delta() / glass.zoom).clamp(Vec2::ZERO, size);
    lining.camera = (glass.zoom > fitting).then_some((glass.middle, glass.zoom));
    if lining.camera.is_some() { glass } else { Glass { middle: size / 2.0, ..glass } }
}

/// Returns the point at which a pin is being aimed.
fn move_pins(ui: &Ui, response: &Response, glass: Glass, lining: &mut Lining) -> Option<Pos2> {
    if !lining.has_hexes {
        return None;
    }
    let mut aimed = response.clone().on_hover_cursor(CursorIcon::Crosshair).hover_pos();
    if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        lining.pin(glass.pixel(point).clamp(Vec2::ZERO, lining.size()));
    }
    for number in 0..lining.pins.len() {
        let grip = Rect::from_center_size(glass.point(lining.pins[number].at), Vec2::splat(PIN));
        let grip =
            ui.interact(grip.intersect(glass.frame), response.id.with(number), Sense::drag());
        if grip.drag_delta() != Vec2::ZERO {
            let moved = lining.pins[number].at + grip.drag_delta() / glass.zoom;
            lining.pins[number].at = moved.clamp(Vec2::ZERO, lining.size());
            lining.solve(false);
        }
        if grip.dragged() | grip.on_hover_cursor(CursorIcon::Grab).hovered() {
            aimed = Some(glass.point(lining.pins[number].at));
        }
    }
    aimed
}

fn paint(painter: &Painter, glass: Glass, lining: &Lining, grid: Grid, gallery: Option<&Gallery>) {
    let whole = Rect::from_min_max(glass.point(Vec2::ZERO), glass.point(lining.size()));
    painter.rect_filled(glass.frame, 0.0, VOID);
    painter.rect_filled(whole, 0.0, theme::CARD);
    if let Some(hung) = gallery.and_then(|it| it.hung(&lining.folder, &lining.background.picture)) {
        painter.image(
            hung.texture,
            whole,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
    // Until there are two pins, a grid would only be in the way of them.
    let is_known = lining.pins.len() > 1 || (lining.pins.is_empty() && lining.file.is_none());
    if is_known || !lining.has_hexes {
        paint_grid(painter, glass, lining, grid);
    }
    for (number, pin) in (1..).zip(&lining.pins) {
        let centre = glass.point(pin.at);
        cross(painter, centre, PIN, GOLD);
        let badge = centre + vec2(1.3, -1.3) * PIN;
        painter.circle(badge, 8.0, GOLD, Stroke::new(1.5, VOID));
        painter.text(badge, Align2::CENTER_CENTER, number, FontId::proportional(12.0), VOID);
    }
}

fn cross(painter: &Painter, centre: Pos2, reach: f32, colour: Color32) {
    for stroke in [Stroke::new(3.5, VOID), Stroke::new(1.5, colour)] {
        for arm in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            painter.line_segment([centre + arm * 2.0, centre + arm * reach], stroke);
        }
    }
}

fn paint_grid(painter: &Painter, glass: Glass, lining: &Lining, grid: Grid) {
    let (layout, frame) = (lining.layout(), glass.frame);
    let point = |place: Vec2| glass.point(lining.pixel(place));
    let bounds = layout.bounds(grid);
    let map = Rect::from_min_max(point(bounds.min.to_vec2()), point(bounds.max.to_vec2()));
    // What is beyond the map will not be shown.
    let beyond = frame.union(map).size().max_elem();
    painter.rect_stroke(
        map,
        0.0,
        Stroke::new(beyond, VOID.gamma_multiply(0.6)),
        StrokeKind::Outside,
    );

    let [first, last] = [frame.min, frame.max].map(|at| grid.cell(lining.hex_at(glass.pixel(at))));
    let within = |from: i32, to: i32, count: u16| (from - 1).max(0)..(to + 2).min(count.into());
    let (cols, rows) =
        (within(first.col, last.col, grid.width), within(first.row, last.row, grid.height));
    if cols.len() * rows.len() > MOST_HEXES as usize {
        let advice = "Zoom in to see the hexes";
        crate::gui::overlay::tag(
            painter,
            frame.center(),
            Align2::CENTER_CENTER,
            advice,
            14.0,
            GOLD,
        );
        return;
    }
    let radius = (point(Vec2::X) - point(Vec2::ZERO)).x;
    let stroke = Stroke::new((radius / 16.0).clamp(0.7, 1.5), LINE.gamma_multiply(0.85));
    let cells = rows.flat_map(|row| cols.clone().map(move |col| Cell { col, row }));
    for (cell, hex) in cells.filter_map(|cell| Some((cell, grid.hex(cell)?))) {
        let centre = layout.centre(hex);
        painter.add(Shape::closed_line(
            layout.corners().map(|it| point(centre + it)).to_vec(),
            stroke,
        ));
        if radius > 24.0 {
            let (at, font) = (point(centre + vec2(0.0, 0.55)), FontId::proportional(12.0));
            painter.text(at, Align2::CENTER_CENTER, hex_number(grid, cell), font, LINE);
        }
    }
}
