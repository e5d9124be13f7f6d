//! The picture with the grid over it, on which pins are set and dragged.

use bevy_egui::egui::{CursorIcon, StrokeKind};

use crate::gui::map::backgrounds::Backgrounds;
use crate::gui::map::cells_around;
use crate::gui::map::overlay::tag;
use crate::gui::map::scroll::Scroll;
use crate::gui::panels::pictures::progress_bar;
use crate::gui::panels::prelude::*;
use crate::gui::pictures::alignment::Alignment;
use crate::gui::theme::{GOLD, VOID};
use crate::rules::map::key::HexNumbers;

/// No map is drawn in this colour.
const LINE: Color32 = Color32::from_rgb(255, 40, 150);
const MAX_HEXES: usize = 8_000;
const LOUPE: f32 = 132.0;
const PIN: f32 = 9.0;

/// Where the picture is on the screen.
#[derive(Clone, Copy)]
struct Viewport {
    frame: Rect,
    /// The pixel in the middle of the frame.
    middle: Vec2,
    /// Points to a pixel.
    zoom: f32,
}

impl Viewport {
    fn point(self, pixel: Vec2) -> Pos2 {
        self.frame.center() + (pixel - self.middle) * self.zoom
    }

    fn pixel(self, point: Pos2) -> Vec2 {
        self.middle + (point - self.frame.center()) / self.zoom
    }
}

pub(super) fn show(ui: &mut Ui, size: Vec2, alignment: &mut Alignment, grid: Grid, world: &World) {
    let backgrounds = world.get_resource::<Backgrounds>();
    let (frame, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The picture and its grid"));
    let (viewport, painter) =
        (steer(*world.resource(), &response, alignment), ui.painter_at(frame));
    let aimed = move_pins(ui, &response, viewport, alignment);
    let grid = Grid { orientation: alignment.grid.orientation, ..grid };
    paint(&painter, viewport, alignment, grid, backgrounds);
    if let Some(pointer) = aimed {
        // In the corner that is away from the pointer.
        let is_in_the_way =
            pointer.x > frame.right() - 2.0 * LOUPE && pointer.y < frame.top() + 2.0 * LOUPE;
        let side = if is_in_the_way { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
        let frame = side.align_size_within_rect(Vec2::splat(LOUPE), frame.shrink(8.0));
        let zoom = (3.0 * viewport.zoom)
            .max(0.6 * LOUPE / alignment.background.step.0.max(alignment.size().x / 40.0));
        let loupe = Viewport { frame, middle: viewport.pixel(pointer), zoom };
        paint(&painter.with_clip_rect(frame), loupe, alignment, grid, backgrounds);
        cross(&painter, frame.center(), 14.0, Color32::WHITE);
        painter.rect_stroke(frame, 0.0, Stroke::new(2.0, GOLD), StrokeKind::Outside);
    }
    let fault =
        backgrounds.and_then(|it| it.fault(&alignment.folder, &alignment.background.picture));
    let loading = backgrounds.and_then(Backgrounds::loading);
    if fault.is_some() || loading.is_some() {
        let card = Rect::from_center_size(frame.center(), vec2(244.0, 60.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card));
        Frame::popup(ui.style()).inner_margin(10).show(&mut ui, |ui| match (fault, loading) {
            (Some(why), _) => drop(ui.colored_label(theme::BAD, why)),
            (None, loading) => loading.into_iter().for_each(|it| progress_bar(ui, it)),
        });
    }
}

fn steer(scroll: Scroll, response: &Response, alignment: &mut Alignment) -> Viewport {
    let (frame, size) = (response.rect, alignment.size());
    let fitting = (frame.size() / size).min_elem() * 0.98;
    let (middle, zoom) = alignment.focus.unwrap_or((size / 2.0, fitting));
    let mut viewport = Viewport { frame, middle, zoom };
    if let Some(pointer) = response.hover_pos().filter(|_| scroll.is_moving()) {
        let under = viewport.pixel(pointer);
        viewport.zoom = (zoom * scroll.factor()).min(16.0).max(fitting);
        viewport.middle += under - viewport.pixel(pointer + scroll.pan);
    }
    viewport.middle =
        (viewport.middle - response.drag_delta() / viewport.zoom).clamp(Vec2::ZERO, size);
    alignment.focus = (viewport.zoom > fitting).then_some((viewport.middle, viewport.zoom));
    if alignment.focus.is_some() { viewport } else { Viewport { middle: size / 2.0, ..viewport } }
}

/// Returns the point at which a pin is being aimed.
fn move_pins(
    ui: &Ui,
    response: &Response,
    viewport: Viewport,
    alignment: &mut Alignment,
) -> Option<Pos2> {
    if !alignment.has_hexes {
        return None;
    }
    let mut aimed = response.clone().on_hover_cursor(CursorIcon::Crosshair).hover_pos();
    if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        alignment.pin(viewport.pixel(point).clamp(Vec2::ZERO, alignment.size()));
    }
    for number in 0..alignment.pins.len() {
        let at = viewport.point(alignment.pins[number].at);
        let grip = Rect::from_center_size(at, Vec2::splat(PIN)).intersect(viewport.frame);
        let grip = ui.interact(grip, response.id.with(number), Sense::drag());
        if grip.drag_delta() != Vec2::ZERO {
            let moved = alignment.pins[number].at + grip.drag_delta() / viewport.zoom;
            alignment.pins[number].at = moved.clamp(Vec2::ZERO, alignment.size());
            alignment.fit_to_pins();
        }
        if grip.dragged() | grip.on_hover_cursor(CursorIcon::Grab).hovered() {
            aimed = Some(viewport.point(alignment.pins[number].at));
        }
    }
    aimed
}

fn paint(
    painter: &Painter,
    viewport: Viewport,
    alignment: &Alignment,
    grid: Grid,
    backgrounds: Option<&Backgrounds>,
) {
    let whole = Rect::from_min_max(viewport.point(Vec2::ZERO), viewport.point(alignment.size()));
    painter.rect_filled(viewport.frame, 0.0, VOID);
    painter.rect_filled(whole, 0.0, theme::CARD);
    let picture = &alignment.background.picture;
    if let Some(loaded) = backgrounds.and_then(|it| it.loaded(&alignment.folder, picture)) {
        let uv = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(loaded.texture, whole, uv, Color32::WHITE);
    }
    // Until there are two pins, a grid would only be in the way of them.
    let is_known =
        alignment.pins.len() > 1 || (alignment.pins.is_empty() && alignment.file.is_none());
    if is_known || !alignment.has_hexes {
        paint_grid(painter, viewport, alignment, grid);
    }
    for (number, pin) in (1..).zip(&alignment.pins) {
        let centre = viewport.point(pin.at);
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

fn paint_grid(painter: &Painter, viewport: Viewport, alignment: &Alignment, grid: Grid) {
    let (layout, frame) = (alignment.layout(), viewport.frame);
    let point = |place: Vec2| viewport.point(alignment.pixel(place));
    let bounds = layout.bounds(grid);
    let map = Rect::from_min_max(point(bounds.min.to_vec2()), point(bounds.max.to_vec2()));
    // What is beyond the map will not be shown.
    let shade = Stroke::new(frame.union(map).size().max_elem(), VOID.gamma_multiply(0.6));
    painter.rect_stroke(map, 0.0, shade, StrokeKind::Outside);

    let [first, last] =
        [frame.min, frame.max].map(|at| grid.cell(alignment.hex_at(viewport.pixel(at))));
    let cells = cells_around(grid, first, last);
    if cells.clone().nth(MAX_HEXES).is_some() {
        let advice = "Zoom in to see the hexes";
        return tag(painter, frame.center(), Align2::CENTER_CENTER, advice, 14.0, GOLD);
    }
    let radius = (point(Vec2::X) - point(Vec2::ZERO)).x;
    let stroke = Stroke::new((radius / 16.0).clamp(0.7, 1.5), LINE.gamma_multiply(0.85));
    for (cell, hex) in cells.filter_map(|cell| Some((cell, grid.hex(cell)?))) {
        let centre = layout.centre(hex);
        let corners = layout.corners().map(|it| point(centre + it));
        painter.add(Shape::closed_line(corners.to_vec(), stroke));
        if radius > 24.0 {
            let (at, font) = (point(centre + vec2(0.0, 0.55)), FontId::proportional(12.0));
            painter.text(
                at,
                Align2::CENTER_CENTER,
                HexNumbers::new(grid, None).of(cell),
                font,
                LINE,
            );
        }
    }
}
