//! Where hexes are on a plane.

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use crate::rules::{
    hex::{Cell, Grid, Hex, Orientation},
    map::background::Background,
};

const ROOT_3: f32 = 1.732_050_8;

/// Hexes in map units: y runs down, and a hex's corners are 1 from its centre.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout(pub(crate) Orientation);

impl Layout {
    /// A pointy layout is a flat one with x and y exchanged.
    fn turned(self, point: Vec2) -> Vec2 {
        if self.0 == Orientation::Flat { point } else { point.yx() }
    }

    pub(crate) fn centre(self, hex: Hex) -> Vec2 {
        let axial = self.turned(vec2(hex.x as f32, hex.y as f32));
        self.turned(vec2(1.5 * axial.x, ROOT_3 * (axial.y + axial.x / 2.0)))
    }

    /// A point in hex coordinates, with fractions.
    pub(crate) fn axial(self, point: Vec2) -> Vec2 {
        let point = self.turned(point);
        self.turned(vec2(point.x / 1.5, point.y / ROOT_3 - point.x / 3.0))
    }

    /// From one column to the next, and from one row to the next.
    pub(crate) fn steps(self) -> Vec2 {
        self.turned(vec2(1.5, ROOT_3))
    }

    /// The pixels of a background that lie under a map unit, across and down.
    pub(crate) fn pixels_a_unit(self, background: &Background) -> Vec2 {
        Vec2::from(background.step) / self.steps()
    }

    /// For each neighbour of the hex at the origin, the two corners of the edge that they share.
    pub(crate) fn edges(self) -> [(Hex, [Vec2; 2]); 6] {
        Hex::NEIGHBORS_COORDS.map(|step| {
            let middle = self.centre(step) / 2.0;
            let half = middle.normalized().rot90() / 2.0;
            (step, [middle - half, middle + half])
        })
    }

    /// The smallest box that holds every hex of a map.
    pub(crate) fn bounds(self, grid: Grid) -> Rect {
        let (last_col, last_row) = (i32::from(grid.width) - 1, i32::from(grid.height) - 1);
        let far_cells = [(last_col, last_row), (1, last_row), (last_col, 1)].map(Cell::from);
        let far = far_cells
            .into_iter()
            .filter_map(|cell| grid.hex(cell))
            .fold(Vec2::ZERO, |far, hex| far.max(self.centre(hex)));
        Rect::from_min_max(Pos2::ZERO, far.to_pos2()).expand2(self.turned(vec2(1.0, ROOT_3 / 2.0)))
    }

    pub(crate) fn corners(self) -> [Vec2; 6] {
        std::array::from_fn(|corner| {
            self.turned(Vec2::angled(corner as f32 * std::f32::consts::FRAC_PI_3))
        })
    }
}

/// The cells of a map from one corner to the other and one further each way, row by row.
pub(crate) fn cells_around(
    grid: Grid,
    first: Cell,
    last: Cell,
) -> impl Iterator<Item = Cell> + Clone {
    let within = |from: i32, to: i32, count: u16| (from - 1).max(0)..(to + 2).min(count.into());
    let cols = within(first.col, last.col, grid.width);
    within(first.row, last.row, grid.height)
        .flat_map(move |row| cols.clone().map(move |col| Cell { col, row }))
}
