//! A map drawn small.

use bevy_egui::egui::Mesh;

use crate::gui::map::Layout;
use crate::gui::map::overlay::add_hexagon;
use crate::gui::panels::prelude::*;
use crate::gui::theme::INK;
use crate::rules::map::{Colour, Pattern};

const PAPER: Color32 = Color32::from_rgb(232, 220, 188);
const RED_INK: Color32 = Color32::from_rgb(170, 48, 30);
const RIVER: Color32 = Color32::from_rgb(52, 110, 150);
const ROAD: Color32 = Color32::from_rgb(120, 78, 40);
/// Of a larger map, only every so many hexes are drawn, and those larger.
const MAX_DRAWN: f32 = 6_000.0;

pub(crate) struct Thumbnail<'a> {
    pub(crate) map: &'a HexMap,
    pub(crate) rules: &'a Ruleset,
    pub(crate) party: Option<Hex>,
    /// The marked hexes are those of one word, and are to stand out.
    pub(crate) is_singled_out: bool,
}

struct Pen {
    painter: Painter,
    layout: Layout,
    origin: Pos2,
    radius: f32,
}

impl Pen {
    fn centre(&self, hex: Hex) -> Pos2 {
        self.origin + self.layout.centre(hex) * self.radius
    }

    fn corners(&self, hex: Hex, size: f32) -> [Pos2; 6] {
        self.layout.corners().map(|corner| self.centre(hex) + corner * self.radius * size)
    }

    fn glyph(&self, at: Pos2, glyph: &str, size: f32, colour: Color32) {
        let font = FontId::proportional(theme::font_size(size));
        self.painter.text(at, Align2::CENTER_CENTER, glyph, font, colour);
    }
}

impl Thumbnail<'_> {
    /// Fills the space that is left. Gives the hex that was clicked.
    pub(crate) fn show(&self, ui: &mut Ui, marked: impl Iterator<Item = Hex>) -> Option<Hex> {
        let size = (ui.available_size() - Vec2::new(0.0, 8.0)).max(Vec2::splat(40.0));
        let (frame, response) = ui.allocate_exact_size(size, Sense::click());
        let (grid, layout) = (self.map.grid, Layout(self.map.grid.orientation));
        let bounds = layout.bounds(grid);
        let radius = (frame.shrink(10.0).size() / bounds.size()).min_elem().min(44.0);
        let origin = frame.center() - bounds.center().to_vec2() * radius;
        let pen = Pen { painter: ui.painter_at(frame), layout, origin, radius };
        pen.painter.rect_filled(frame, 6, theme::VOID);
        let paper = Rect::from_center_size(frame.center(), bounds.size() * radius).expand(8.0);
        pen.painter.rect_filled(paper, 4, PAPER);
        self.terrain(&pen);
        self.mark(&pen, marked.take(MAX_DRAWN as usize));
        self.landmarks(&pen);

        let at = response.hover_pos()?;
        let hex = Some(Hex::round(layout.axial((at - origin) / radius).into()))
            .filter(|it| grid.contains(*it))?;
        pen.painter.add(Shape::closed_line(pen.corners(hex, 1.0).to_vec(), Stroke::new(1.5, INK)));
        response.on_hover_text_at_pointer(self.describe(hex)).clicked().then_some(hex)
    }

    fn terrain(&self, pen: &Pen) {
        let (width, height) = (i32::from(self.map.grid.width), i32::from(self.map.grid.height));
        // An odd stride keeps the stagger of the columns.
        let stride = ((width * height) as f32 / MAX_DRAWN).sqrt().ceil() as usize | 1;
        let cells = (0..height)
            .step_by(stride)
            .flat_map(|row| (0..width).step_by(stride).map(move |col| Cell { col, row }));
        let hexes: Vec<_> = cells.filter_map(|cell| self.map.grid.hex(cell)).collect();
        let size = if stride == 1 { 1.0 } else { 1.25 * stride as f32 };
        let (mut mesh, terrain_at) =
            (Mesh::default(), |hex| self.rules.terrain_of(self.map.tiles.get(hex)));
        for &hex in &hexes {
            let Some(Colour([red, green, blue])) = terrain_at(hex).map(|it| it.colour) else {
                continue;
            };
            add_hexagon(&mut mesh, pen.corners(hex, size), Color32::from_rgb(red, green, blue));
        }
        pen.painter.add(mesh);
        let edge = Stroke::new(0.6, INK.gamma_multiply(0.3));
        for hex in hexes {
            let Some(terrain) = terrain_at(hex).filter(|it| it.pattern != Pattern::Blank) else {
                continue;
            };
            if pen.radius > 9.0 {
                pen.painter.add(Shape::closed_line(pen.corners(hex, 1.0).to_vec(), edge));
                if let Some(glyph) = glyph(terrain.pattern) {
                    pen.glyph(pen.centre(hex), glyph, pen.radius * 0.9, INK.gamma_multiply(0.5));
                }
            }
            let tile = self.map.tiles.get(hex);
            for (links, colour) in [(tile.river, RIVER), (tile.road, ROAD)] {
                let stroke = Stroke::new((pen.radius * 0.13).max(1.0), colour);
                for step in links.steps() {
                    let ends = [pen.centre(hex), pen.centre(hex).lerp(pen.centre(hex + step), 0.5)];
                    pen.painter.line_segment(ends, stroke);
                }
            }
        }
    }

    fn mark(&self, pen: &Pen, hexes: impl Iterator<Item = Hex>) {
        for hex in hexes {
            if self.is_singled_out {
                let (corners, edge) = (pen.corners(hex, 0.94).to_vec(), Stroke::new(2.0, RED_INK));
                pen.painter.add(Shape::convex_polygon(corners, RED_INK.gamma_multiply(0.45), edge));
            } else if pen.radius > 9.0 {
                let corner = pen.centre(hex) + vec2(0.45, -0.45) * pen.radius;
                pen.glyph(corner, "?", pen.radius * 0.6, RED_INK);
            }
        }
    }

    fn landmarks(&self, pen: &Pen) {
        let sites = self.map.sites.iter().take(MAX_DRAWN as usize);
        for (site, radius) in sites.map(|site| (site, (pen.radius * 0.5).max(2.0))) {
            let centre = pen.centre(site.hex);
            pen.painter.circle(centre, radius, PAPER, Stroke::new(1.2, RED_INK));
            if radius > 5.0 {
                pen.glyph(centre, icons::inline(Some(&site.icon)), radius * 1.4, INK);
            }
        }
        if let Some(centre) = self.party.map(|hex| pen.centre(hex)) {
            let radius = (pen.radius * 0.7).max(9.0);
            pen.painter.circle(centre, radius, theme::PANEL, Stroke::new(2.0, theme::SKY));
            pen.glyph(centre, icon::FLAG, radius * 1.25, theme::TEXT);
        }
    }

    fn describe(&self, hex: Hex) -> String {
        let terrain = self.rules.terrain_of(self.map.tiles.get(hex)).map(|it| it.id.as_str());
        let sites = self.map.sites.iter().filter(|it| it.hex == hex).map(|it| it.name.as_str());
        let texts = self.map.labels.iter().chain(&self.map.notes).filter(|it| it.hex == hex);
        let parts = terrain.into_iter().chain(sites).chain(texts.map(|it| it.text.as_str()));
        sentence(&parts.collect::<Vec<_>>().join("  ·  "))
    }
}

fn glyph(pattern: Pattern) -> Option<&'static str> {
    Some(match pattern {
        Pattern::Forest => icon::TREE_EVERGREEN,
        Pattern::Jungle => icon::TREE_PALM,
        Pattern::Marsh => icon::PLANT,
        Pattern::Hills => icon::WAVE_SINE,
        Pattern::Mountains | Pattern::Peaks => icon::MOUNTAINS,
        Pattern::Dunes => icon::CACTUS,
        Pattern::Snow => icon::SNOWFLAKE,
        Pattern::Waves => icon::WAVES,
        _ => return None,
    })
}
