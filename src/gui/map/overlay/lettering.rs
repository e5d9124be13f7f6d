//! The lettering of a map: its sites and labels and, overland, a compass rose and the scale.

use std::cell::RefCell;
use std::f32::consts::TAU;

use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, TextFormat, Vec2, vec2,
};

use crate::gui::icons::Emblem;
use crate::gui::map::MapDisplay;
use crate::gui::theme::{self, INK, PAPER, RED_INK};
use crate::rules::map::Mark;
use crate::rules::prelude::*;

const SEA_INK: Color32 = Color32::from_rgb(24, 58, 80);
const PAPER_BY_NIGHT: Color32 = Color32::from_rgb(178, 184, 200);

/// Below this radius of a hex, names would hide the map.
const MIN_LETTERED: f32 = 11.0;

struct Pen<'a> {
    painter: &'a Painter,
    display: &'a MapDisplay,
    rules: &'a Ruleset,
    paper: Color32,
    radius: f32,
    /// The hexes that have a site or a label.
    marked: HexSet,
    /// Where there are names already, or will be markers.
    taken: RefCell<Vec<Rect>>,
}

pub(crate) fn paint(painter: &Painter, display: &MapDisplay, rules: &Ruleset) {
    let (view, camera) = (&display.view, &display.camera);
    let paper = if view.sky > Light::Dim { PAPER_BY_NIGHT } else { PAPER };
    let near = camera.frame.expand(camera.radius * 6.0);
    let marks = view.marks.iter().filter(|mark| near.contains(camera.centre(mark.hex)));
    let mut marked = HexSet::default();
    marks.clone().for_each(|mark| marked.insert(mark.hex));
    let (radius, taken) = (camera.radius, RefCell::new(super::journey::covered(display)));
    let sites = marks.clone().filter(|mark| mark.icon.is_some() && radius >= MIN_LETTERED);
    taken.borrow_mut().extend(
        sites.map(|it| Rect::from_center_size(camera.centre(it.hex), Vec2::splat(radius * 0.8))),
    );
    let pen = Pen { painter, display, rules, paper, radius, marked, taken };
    if view.grid.scale.is_overland() {
        pen.compass();
        pen.scale();
    }
    // Where names would overlap, those of sites have the right of way.
    marks.clone().filter(|mark| mark.icon.is_some()).for_each(|mark| pen.site(mark));
    marks.filter(|mark| mark.icon.is_none()).for_each(|mark| pen.label(mark));
}

impl Pen<'_> {
    fn is_water(&self, hex: Hex) -> Option<bool> {
        let terrain = self.rules.terrain_of(self.display.view.tiles.get(hex));
        terrain.map(|terrain| terrain.pattern.is_water())
    }

    fn write(&self, at: Pos2, anchor: Align2, text: &str, format: TextFormat, is_backed: bool) {
        self.write_within(f32::INFINITY, &[(at, anchor)], text, format, is_backed);
    }

    /// Among other marks, a name is written small, in lines that keep to its own hex.
    fn name(&self, mark: &Mark, place: (Pos2, Align2), mut format: TextFormat, is_backed: bool) {
        const CROWD: usize = 3;
        let (centre, gap) = (self.display.camera.centre(mark.hex), self.radius.max(14.0) * 0.8);
        let around = [
            (-Vec2::Y, Align2::CENTER_BOTTOM),
            (Vec2::Y, Align2::CENTER_TOP),
            (Vec2::X, Align2::LEFT_CENTER),
            (-Vec2::X, Align2::RIGHT_CENTER),
        ];
        let places =
            [&[place][..], &around.map(|(way, anchor)| (centre + way * gap, anchor))].concat();
        if mark.hex.range(2).filter(|hex| self.marked.contains(*hex)).count() <= CROWD {
            return self.write_within(f32::INFINITY, &places, &mark.name, format, is_backed);
        }
        let size = (self.radius * 0.3).clamp(10.0, 17.0).round();
        (format.font_id.size, format.extra_letter_spacing, format.line_height) =
            (size, 0.0, Some(size));
        let longest_word = mark.name.split_whitespace().map(|word| word.chars().count()).max();
        let width = (self.radius * 1.55).max(longest_word.unwrap_or(0) as f32 * size * 0.62);
        // Anywhere else, it could be taken for a neighbour's.
        self.write_within(width, &places[..2], &mark.name, format, is_backed);
    }

    /// It goes in the first of the places that is free, or is left off.
    /// The font is a light one, so it is written
    /// over itself to give it weight.
    fn write_within(
        &self,
        width: f32,
        places: &[(Pos2, Align2)],
        text: &str,
        format: TextFormat,
        is_backed: bool,
    ) {
        if self.radius < MIN_LETTERED {
            return;
        }
        let (size, ink) = (format.font_id.size, format.color);
        let mut job = LayoutJob::single_section(text.chars().take(40).collect(), format);
        (job.wrap.max_width, job.halign) = (width, Align::Center);
        let galley = self.painter.layout_job(job);
        let mut taken = self.taken.borrow_mut();
        let mut places = places.iter().map(|(at, anchor)| anchor.anchor_size(*at, galley.size()));
        let Some(place) = places.find(|place| taken.iter().all(|other| !other.intersects(*place)))
        else {
            return;
        };
        taken.push(place.shrink(2.0));
        if is_backed {
            let glow = place.expand2(vec2(size * 0.35, 0.0));
            let glow = RectShape::filled(glow, size / 2.0, self.paper.gamma_multiply(0.86));
            self.painter.add(glow.with_blur_width(size * 0.55));
        }
        for _ in 0..3 {
            self.painter.galley(place.center_top(), galley.clone(), ink);
        }
    }

    fn lettering(&self, size: f32, ink: Color32) -> TextFormat {
        let size = (self.radius * size).clamp(size * 23.0, size * 44.0).round();
        TextFormat::simple(FontId::proportional(size), ink)
    }

    fn label(&self, mark: &Mark) {
        if self.radius < MIN_LETTERED {
            return;
        }
        let is_water = |hex| self.is_water(hex) == Some(true);
        let format = self.lettering(0.6, if is_water(mark.hex) { SEA_INK } else { INK });
        let is_at_sea =
            is_water(mark.hex) && mark.hex.ring(1).filter(|it| is_water(*it)).count() > 4;
        let extra_letter_spacing = format.font_id.size * if is_at_sea { 0.16 } else { 0.08 };
        let format = TextFormat { italics: true, extra_letter_spacing, ..format };
        let at = self.display.camera.centre(mark.hex);
        self.name(mark, (at, Align2::CENTER_CENTER), format, !is_at_sea);
    }

    /// A seal with the site's icon. Its name is above it, as those of tokens are below.
    fn site(&self, mark: &Mark) {
        let (display, radius) = (self.display, (self.radius * 0.52).max(6.0));
        let centre = display.camera.centre(mark.hex);
        if display.camera.is_far() {
            let rim = Stroke::new(1.0, self.paper);
            self.painter.circle(centre, (self.radius * 0.8).max(2.0), RED_INK, rim);
            return;
        }
        let shadow = Color32::from_black_alpha(70);
        self.painter.circle_filled(centre + vec2(0.1, 0.16) * radius, radius * 1.1, shadow);
        self.painter.circle(centre, radius, self.paper, Stroke::new(radius * 0.13, RED_INK));
        let (img, folder) = (mark.icon.as_deref(), &display.folder);
        Emblem { img, name: &mark.name, folder }.paint(self.painter, centre, radius, INK);
        let is_stood_on = display.view.tokens_at(mark.hex).next().is_some();
        let above = centre - vec2(0.0, self.radius * if is_stood_on { 1.0 } else { 0.66 });
        self.name(mark, (above, Align2::CENTER_BOTTOM), self.lettering(0.5, RED_INK), true);
    }

    fn scale(&self) {
        let (grid, camera) = (self.display.view.grid, &self.display.camera);
        let below = camera.layout.bounds(grid).center_bottom().to_vec2() + vec2(0.0, 0.5);
        let size = theme::font_size(self.radius * 0.5);
        let format = TextFormat::simple(FontId::proportional(size), INK);
        let format = TextFormat { italics: true, extra_letter_spacing: size * 0.1, ..format };
        let text = format!("{} to the hex", grid.scale.length(1));
        self.write(camera.to_screen(below), Align2::CENTER_CENTER, &text, format, false);
    }

    /// It goes in a corner where it hides nothing, if there is one.
    fn compass(&self) {
        let (view, camera) = (&self.display.view, &self.display.camera);
        let (right, bottom) = (i32::from(view.grid.width) - 2, i32::from(view.grid.height) - 2);
        let corners = [(1, bottom), (right, bottom), (right, 1), (1, 1)].map(Cell::from);
        let is_bare = |hex: Hex| {
            let is_blank =
                self.is_water(hex).is_none_or(|is_water| is_water && view.background.is_none());
            is_blank && view.marks.iter().all(|mark| mark.hex != hex)
        };
        let mut hexes = corners.into_iter().filter_map(|cell| view.grid.hex(cell));
        let Some(hex) = hexes.find(|hex| hex.range(1).all(is_bare)) else { return };
        let (centre, reach) = (camera.centre(hex), self.radius * 1.55);
        if self.radius < MIN_LETTERED / 2.0 {
            return;
        }
        let line = Stroke::new((self.radius * 0.03).max(0.8), INK);
        for ring in [0.58, 0.66] {
            self.painter.circle_stroke(centre, reach * ring, line);
        }
        for point in [1, 3, 5, 7, 0, 2, 4, 6_u8] {
            let out = Vec2::angled(TAU * (f32::from(point) / 8.0 - 0.25));
            let tip = centre + out * reach * if point % 2 == 0 { 1.0 } else { 0.62 };
            let dark = if point == 0 { RED_INK } else { INK };
            for (side, fill) in [(1.0, dark), (-1.0, self.paper)] {
                let shoulder = centre + (out + out.rot90() * side) * reach * 0.13;
                let half = vec![centre, shoulder, tip];
                self.painter.add(Shape::convex_polygon(half, fill, Stroke::NONE));
                self.painter.line_segment([shoulder, tip], line);
            }
        }
        let north = centre - vec2(0.0, reach);
        self.write(north, Align2::CENTER_BOTTOM, "N", self.lettering(0.56, INK), false);
    }
}
