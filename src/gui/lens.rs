//! Where the map is on the screen.

use bevy::prelude::{Camera, Mut, Res, Single, Transform, Vec3, With};
use bevy_egui::{
    EguiContext, PrimaryEguiContext,
    egui::{Pos2, Rect, Vec2, vec2},
};

use super::Table;
use crate::rules::{
    hex::{Cell, Grid, Hex, Orientation},
    map::background::Background,
};

const ROOT_3: f32 = 1.732_050_8;

/// Hexes in map units: y runs down, and a hex's corners are 1 from its centre.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout(pub(super) Orientation);

impl Layout {
    /// A pointy layout is a flat one with x and y exchanged.
    fn turned(self, point: Vec2) -> Vec2 {
        if self.0 == Orientation::Flat { point } else { point.yx() }
    }

    pub(super) fn centre(self, hex: Hex) -> Vec2 {
        let axial = self.turned(vec2(hex.x as f32, hex.y as f32));
        self.turned(vec2(1.5 * axial.x, ROOT_3 * (axial.y + axial.x / 2.0)))
    }

    /// A point in hex coordinates, with fractions.
    pub(super) fn axial(self, point: Vec2) -> Vec2 {
        let point = self.turned(point);
        self.turned(vec2(point.x / 1.5, point.y / ROOT_3 - point.x / 3.0))
    }

    /// From one column to the next, and from one row to the next.
    pub(super) fn steps(self) -> Vec2 {
        self.turned(vec2(1.5, ROOT_3))
    }

    /// The pixels of a background that lie under a map unit, across and down.
    pub(super) fn pixels_a_unit(self, background: &Background) -> Vec2 {
        Vec2::from(background.step) / self.steps()
    }

    /// For each neighbour of the hex at the origin, the two corners of the edge that they share.
    pub(super) fn edges(self) -> [(Hex, [Vec2; 2]); 6] {
        Hex::NEIGHBORS_COORDS.map(|step| {
            let middle = self.centre(step) / 2.0;
            let half = middle.normalized().rot90() / 2.0;
            (step, [middle - half, middle + half])
        })
    }

    /// The smallest box that holds every hex of a map.
    pub(super) fn bounds(self, grid: Grid) -> Rect {
        let (last_col, last_row) = (i32::from(grid.width) - 1, i32::from(grid.height) - 1);
        let far_cells = [(last_col, last_row), (1, last_row), (last_col, 1)].map(Cell::from);
        let far = far_cells
            .into_iter()
            .filter_map(|cell| grid.hex(cell))
            .fold(Vec2::ZERO, |far, hex| far.max(self.centre(hex)));
        Rect::from_min_max(Pos2::ZERO, far.to_pos2()).expand2(self.turned(vec2(1.0, ROOT_3 / 2.0)))
    }

    pub(super) fn corners(self) -> [Vec2; 6] {
        std::array::from_fn(|corner| {
            self.turned(Vec2::angled(corner as f32 * std::f32::consts::FRAC_PI_3))
        })
    }
}

pub(super) struct Lens {
    pub(super) layout: Layout,
    /// The part of the screen that the panels leave.
    pub(super) frame: Rect,
    /// Where the centre of hex 0,0 is on the screen.
    origin: Pos2,
    /// Points from a hex's centre to its corners.
    pub(super) radius: f32,
    /// The map is kept fitted to the frame until someone pans or zooms.
    is_fitted: bool,
    /// The radius at which the whole map shows.
    widest: f32,
}

impl Default for Lens {
    fn default() -> Self {
        let frame = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
        Self {
            layout: Layout::default(),
            frame,
            origin: Pos2::ZERO,
            radius: 24.0,
            is_fitted: true,
            widest: Self::RADII.0,
        }
    }
}

impl Lens {
    /// Below this radius a hex is only a colour.
    pub(super) const LEAST_DRAWN: f32 = 6.0;
    const RADII: (f32, f32) = (Self::LEAST_DRAWN, 140.0);
    /// So many points of the map cannot be panned away.
    const LEAST_IN_FRAME: f32 = 60.0;
    /// The bare paper around an overland map, in map units.
    pub(super) const MARGIN: f32 = 1.0;

    pub(super) fn to_screen(&self, point: Vec2) -> Pos2 {
        self.origin + point * self.radius
    }

    pub(super) fn centre(&self, hex: Hex) -> Pos2 {
        self.to_screen(self.layout.centre(hex))
    }

    pub(super) fn outline(&self, hex: Hex, size: f32) -> Vec<Pos2> {
        self.layout.corners().map(|corner| self.centre(hex) + corner * self.radius * size).to_vec()
    }

    pub(super) fn hex_at(&self, point: Pos2) -> Hex {
        Hex::round(self.layout.axial((point - self.origin) / self.radius).into())
    }

    pub(super) fn pan(&mut self, by: Vec2) {
        self.origin += by;
        self.is_fitted = false;
    }

    pub(super) fn zoom(&mut self, factor: f32, about: Pos2) {
        let radius = (self.radius * factor).clamp(self.widest, Self::RADII.1);
        self.origin = about + (self.origin - about) * (radius / self.radius);
        (self.radius, self.is_fitted) = (radius, false);
    }

    /// Pans only if the hex is out of sight or nearly so.
    pub(super) fn reveal(&mut self, hex: Hex) {
        if !self.frame.shrink(self.radius / 2.0).contains(self.centre(hex)) {
            self.pan(self.frame.center() - self.centre(hex));
        }
    }

    pub(super) fn refit(&mut self) {
        self.is_fitted = true;
    }

    pub(super) fn is_fitted(&self) -> bool {
        self.is_fitted
    }

    /// Shows the map at this size, with the centre of hex 0,0 at `origin`.
    pub(super) fn place(&mut self, origin: Pos2, radius: f32) {
        (self.origin, self.radius, self.is_fitted) = (origin, radius, false);
    }

    /// A block that holds every hex within so many radii of the frame.
    pub(super) fn block(&self, margin: f32) -> (Hex, Hex) {
        let frame = self.frame.expand(margin * self.radius);
        let corners =
            [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()];
        let [first, rest @ ..] = corners.map(|point| self.hex_at(point));
        let (low, high) =
            rest.iter().fold((first, first), |(low, high), it| (low.min(*it), high.max(*it)));
        (low - Hex::ONE, high + Hex::ONE)
    }

    /// Whether hexes are too small for anything to be drawn on them.
    pub(super) fn is_far(&self) -> bool {
        self.radius < Self::LEAST_DRAWN
    }

    /// The hexes of a map that are in the frame or beside it, row by row.
    pub(super) fn hexes(&self, grid: Grid) -> impl Iterator<Item = Hex> + use<> {
        let [first, last] = [self.frame.min, self.frame.max].map(|at| grid.cell(self.hex_at(at)));
        let within = |from: i32, to: i32, count: u16| (from - 1).max(0)..(to + 2).min(count.into());
        let cols = within(first.col, last.col, grid.width);
        within(first.row, last.row, grid.height)
            .flat_map(move |row| cols.clone().filter_map(move |col| grid.hex(Cell { col, row })))
    }

    /// Fills the frame with the middle of the map.
    pub(super) fn cover(&mut self, grid: Grid) {
        let bounds = self.layout.bounds(grid).shrink(0.8);
        self.radius = (self.frame.size() / bounds.size()).max_elem().max(Self::RADII.0);
        self.origin = self.frame.center() - bounds.center().to_vec2() * self.radius;
    }

    /// Fits the map to the frame, or at least keeps some of it there.
    pub(super) fn settle(&mut self, grid: Grid) {
        self.layout = Layout(grid.orientation);
        let bounds = self.layout.bounds(grid);
        let margin = if grid.scale.is_overland() { Self::MARGIN + 0.1 } else { 0.1 };
        let whole = (self.frame.size() / bounds.expand(margin).size()).min_elem().max(0.01);
        self.widest = whole.min(Self::RADII.0);
        if self.is_fitted {
            self.radius = whole.min(56.0);
            self.origin = self.frame.center() - bounds.center().to_vec2() * self.radius;
        }
        let far = (bounds.max.to_vec2() - Vec2::splat(1.0)) * self.radius;
        let kept = Vec2::splat(Self::LEAST_IN_FRAME).min(far.max(Vec2::ZERO) / 2.0);
        self.origin = self.origin.max(self.frame.min - far + kept).min(self.frame.max - kept);
    }
}

pub(super) fn aim_camera(
    table: Res<Table>,
    camera: Single<(&Camera, &mut Transform, &mut EguiContext), With<PrimaryEguiContext>>,
) {
    let shown = table.title.as_ref().map_or(&*table, |title| &title.backdrop.table);
    aim(&shown.lens, camera.into_inner());
}

/// Points Bevy's camera so that terrain lies exactly under what egui draws.
pub(super) fn aim(
    lens: &Lens,
    (camera, mut transform, mut egui): (&Camera, Mut<Transform>, Mut<EguiContext>),
) {
    let Some(size) = camera.logical_viewport_size() else { return };
    let zoom = egui.get_mut().zoom_factor();
    let middle = (Pos2::new(size.x, size.y) / (2.0 * zoom) - lens.origin) / lens.radius;
    let scale = 1.0 / (lens.radius * zoom);
    *transform =
        Transform::from_xyz(middle.x, -middle.y, 0.0).with_scale(Vec3::new(scale, scale, 1.0));
}
