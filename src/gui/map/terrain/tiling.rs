//! How a map is cut into patches, so that their number follows the screen at any zoom.

use bevy_egui::egui::{Rect, Vec2};

use crate::game::view::ground::HexBlock;
use crate::gui::map::{Layout, MapCamera};
use crate::rules::hex::{Grid, Hex};

/// A patch reads this many hexes beyond its own, for shadows and for blending.
const MARGIN: i32 = 2;
/// Below this radius there are thousands of hexes on screen, and each gets only one drawing.
const MIN_DETAILED: f32 = 13.0;
/// Smaller hexes than this cannot be told apart, so one stands for several.
const MIN_SAMPLED: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tiling {
    Drawn,
    Sketched,
    /// Only every `stride`th hex is read, which are a hex grid themselves.
    Flat {
        stride: i32,
    },
}

impl Tiling {
    pub(super) fn at(radius: f32, is_sketchable: bool) -> Self {
        if radius < MapCamera::MIN_DRAWN {
            let stride = ((MIN_SAMPLED / radius).ceil() as u32).clamp(1, 1 << 10);
            Self::Flat { stride: stride.next_power_of_two() as i32 }
        } else if radius < MIN_DETAILED && is_sketchable {
            Self::Sketched
        } else {
            Self::Drawn
        }
    }

    pub(super) fn is_flat(self) -> bool {
        matches!(self, Self::Flat { .. })
    }

    pub(super) fn stride(self) -> i32 {
        if let Self::Flat { stride } = self { stride } else { 1 }
    }

    /// The hexes along the side of a patch.
    fn span(self) -> i32 {
        self.stride() * if self.is_flat() { 64 } else { super::SIDE }
    }

    /// The hexes that are read along the side of a patch and its margin.
    pub(super) fn padded_side(self) -> i32 {
        self.span() / self.stride() + 2 * MARGIN
    }

    /// The first and the last hex that a patch reads.
    pub(super) fn reach(self, corner: Hex) -> HexBlock {
        let first = corner - Hex::splat(MARGIN * self.stride());
        (first, first + Hex::splat((self.padded_side() - 1) * self.stride()))
    }

    /// The hexes that a patch reads, row by row.
    pub(super) fn padded(self, corner: Hex) -> impl Iterator<Item = Hex> {
        let (Hex { x, y }, side, stride) =
            (self.reach(corner).0, self.padded_side(), self.stride());
        (0..side * side).map(move |at| Hex::new(x + at % side * stride, y + at / side * stride))
    }

    /// Whether a patch reads any hex of a block.
    pub(super) fn reads(self, corner: Hex, (low, high): HexBlock) -> bool {
        let (first, last) = self.reach(corner);
        low.x <= last.x && low.y <= last.y && high.x >= first.x && high.y >= first.y
    }

    /// The corners of a patch in map units. Those of its neighbours meet them.
    pub(super) fn outline(self, layout: Layout, corner: Hex) -> [Vec2; 4] {
        let (span, back) = (self.span(), layout.centre(Hex::splat(self.stride())) / 2.0);
        [(0, 0), (span, 0), (span, span), (0, span)]
            .map(|(x, y)| layout.centre(corner + Hex::new(x, y)) - back)
    }

    /// The first hex of each patch that may be on screen and on the map.
    pub(super) fn corners(self, camera: &MapCamera, grid: Grid) -> Vec<Hex> {
        let paper = camera.layout.bounds(grid).expand(MapCamera::MARGIN);
        let paper = [paper.min, paper.max].map(|corner| camera.to_screen(corner.to_vec2()));
        let frame = camera.frame.intersect(Rect::from_points(&paper));
        let frame = frame.expand(2.0 * camera.radius * self.stride() as f32);
        if !frame.is_positive() {
            return Vec::new();
        }
        let (low, high) = camera.span_of(frame);
        let span = self.span();
        let starts = |low: i32, high: i32| {
            (low.div_euclid(span)..=high.div_euclid(span)).map(move |it| it * span)
        };
        let is_on_screen = |corner: &Hex| {
            let ends = [*corner, *corner + Hex::splat(span - 1)].map(|hex| camera.centre(hex));
            frame.intersects(Rect::from_points(&ends))
        };
        let corners =
            starts(low.x, high.x).flat_map(|x| starts(low.y, high.y).map(move |y| Hex::new(x, y)));
        corners.filter(is_on_screen).collect()
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;
    use crate::rules::hex::Orientation;

    #[test]
    fn at_any_zoom_patches_cover_the_screen_and_read_a_bounded_number_of_hexes() {
        for orientation in [Orientation::Flat, Orientation::Pointy] {
            let grid = Grid { width: 4_000, height: 4_000, orientation, ..Grid::default() };
            let mut camera = MapCamera::default();
            camera.settle(grid);
            while camera.radius < 100.0 {
                let tiling = Tiling::at(camera.radius, true);
                let corners = tiling.corners(&camera, grid);
                let read = corners.len() as i32 * tiling.padded_side().pow(2);
                assert!(read < 500_000, "{read} hexes at a radius of {}", camera.radius);
                let points = (0..=32).flat_map(|x| (0..=18).map(move |y| (x * 40, y * 40)));
                let hexes = points.map(|(x, y)| camera.hex_at(pos2(x as f32, y as f32)));
                for hex in hexes.filter(|hex| grid.contains(*hex)) {
                    let span = tiling.span();
                    let corner = Hex::new(hex.x.div_euclid(span), hex.y.div_euclid(span)) * span;
                    assert!(corners.contains(&corner), "{hex:?} at a radius of {}", camera.radius);
                }
                camera.zoom(1.3, pos2(600.0, 300.0));
            }
        }
    }
}
