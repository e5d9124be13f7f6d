//! Where hexes are on a plane, and where that is on the screen.

use bevy::prelude::{Camera, Mut, Transform, Vec3};
use bevy_egui::EguiContext;
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use crate::rules::hex::{Cell, Grid, Hex, Orientation};
use crate::rules::map::background::Background;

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

    /// The step to the neighbour that is nearest a direction.
    pub(crate) fn step_towards(self, way: Vec2) -> Hex {
        let along = |step: &Hex| self.centre(*step).dot(way);
        let steps = Hex::NEIGHBORS_COORDS.into_iter();
        steps.max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or_default()
    }

    /// The smallest box that holds every hex of a map.
    pub(crate) fn bounds(self, grid: Grid) -> Rect {
        let (last_col, last_row) = (i32::from(grid.width) - 1, i32::from(grid.height) - 1);
        let far_cells = [(last_col, last_row), (1, last_row), (last_col, 1)].map(Cell::from);
        let far_hexes = far_cells.into_iter().filter_map(|cell| grid.hex(cell));
        let far = far_hexes.fold(Vec2::ZERO, |far, hex| far.max(self.centre(hex)));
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

#[derive(Clone)]
pub(crate) struct MapCamera {
    pub(crate) layout: Layout,
    /// The part of the screen that the panels leave.
    pub(crate) frame: Rect,
    /// Where the centre of hex 0,0 is on the screen.
    origin: Pos2,
    /// Points from a hex's centre to its corners.
    pub(crate) radius: f32,
    /// The map is kept fitted to the frame until someone pans or zooms.
    is_fitted: bool,
    /// What is kept fitted in place of the whole map, in map units.
    pub(crate) focus: Option<Rect>,
    /// The radius at which the whole map shows.
    widest: f32,
}

impl Default for MapCamera {
    fn default() -> Self {
        let frame = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
        Self {
            layout: Layout::default(),
            frame,
            origin: Pos2::ZERO,
            radius: 24.0,
            is_fitted: true,
            focus: None,
            widest: Self::MIN_DRAWN,
        }
    }
}

impl MapCamera {
    /// Below this radius a hex is only a colour.
    pub(crate) const MIN_DRAWN: f32 = 6.0;
    const LARGEST_RADIUS: f32 = 140.0;
    /// The room around a focus, in map units, and the radius beyond which it is not enlarged.
    const AROUND_FOCUS: f32 = 2.5;
    const CLOSEST_FOCUS: f32 = 34.0;
    /// So many points of the map cannot be panned away.
    const MIN_IN_FRAME: f32 = 60.0;
    /// The bare paper around an overland map, in map units.
    pub(crate) const MARGIN: f32 = 1.0;

    pub(crate) fn to_screen(&self, point: Vec2) -> Pos2 {
        self.origin + point * self.radius
    }

    pub(crate) fn centre(&self, hex: Hex) -> Pos2 {
        self.to_screen(self.layout.centre(hex))
    }

    pub(crate) fn outline(&self, hex: Hex, size: f32) -> Vec<Pos2> {
        self.layout.corners().map(|corner| self.centre(hex) + corner * self.radius * size).to_vec()
    }

    pub(crate) fn hex_at(&self, point: Pos2) -> Hex {
        Hex::round(self.layout.axial((point - self.origin) / self.radius).into())
    }

    pub(crate) fn pan(&mut self, by: Vec2) {
        self.origin += by;
        self.is_fitted = false;
    }

    pub(crate) fn zoom(&mut self, factor: f32, about: Pos2) {
        let radius = (self.radius * factor).clamp(self.widest, Self::LARGEST_RADIUS);
        self.origin = about + (self.origin - about) * (radius / self.radius);
        (self.radius, self.is_fitted) = (radius, false);
    }

    /// Pans only if the hex is out of sight or nearly so.
    pub(crate) fn reveal(&mut self, hex: Hex) {
        if !self.frame.shrink(self.radius / 2.0).contains(self.centre(hex)) {
            self.pan(self.frame.center() - self.centre(hex));
        }
    }

    /// Says whether the frame has changed.
    pub(crate) fn set_frame(&mut self, frame: Rect) -> bool {
        std::mem::replace(&mut self.frame, frame) != frame
    }

    pub(crate) fn refit(&mut self) {
        (self.is_fitted, self.focus) = (true, None);
    }

    pub(crate) fn is_fitted(&self) -> bool {
        self.is_fitted
    }

    /// Shows the map at this size, with the centre of hex 0,0 at `origin`.
    pub(crate) fn place(&mut self, origin: Pos2, radius: f32) {
        (self.origin, self.radius, self.is_fitted) = (origin, radius, false);
    }

    /// A block that holds every hex within so many radii of the frame.
    pub(crate) fn block(&self, margin: f32) -> (Hex, Hex) {
        let (low, high) = self.span_of(self.frame.expand(margin * self.radius));
        (low - Hex::ONE, high + Hex::ONE)
    }

    /// The least and the greatest coordinates of the hexes at the corners of a part of the screen.
    pub(crate) fn span_of(&self, frame: Rect) -> (Hex, Hex) {
        let corners =
            [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()];
        let [first, rest @ ..] = corners.map(|point| self.hex_at(point));
        rest.iter().fold((first, first), |(low, high), it| (low.min(*it), high.max(*it)))
    }

    /// Whether hexes are too small for anything to be drawn on them.
    pub(crate) fn is_far(&self) -> bool {
        self.radius < Self::MIN_DRAWN
    }

    /// The hexes of a map that are in the frame or beside it, row by row.
    pub(crate) fn hexes(&self, grid: Grid) -> impl Iterator<Item = Hex> + use<> {
        let [first, last] = [self.frame.min, self.frame.max].map(|at| grid.cell(self.hex_at(at)));
        cells_around(grid, first, last).filter_map(move |cell| grid.hex(cell))
    }

    /// Fills the frame with the middle of the map.
    pub(crate) fn cover(&mut self, grid: Grid) {
        let bounds = self.layout.bounds(grid).shrink(0.8);
        self.radius = (self.frame.size() / bounds.size()).max_elem().max(Self::MIN_DRAWN);
        self.origin = self.frame.center() - bounds.center().to_vec2() * self.radius;
    }

    /// Fits the map to the frame, or at least keeps some of it there.
    pub(crate) fn settle(&mut self, grid: Grid) {
        self.layout = Layout(grid.orientation);
        let bounds = self.layout.bounds(grid);
        let margin = if grid.scale.is_overland() { Self::MARGIN + 0.1 } else { 0.1 };
        let whole = (self.frame.size() / bounds.expand(margin).size()).min_elem().max(0.01);
        self.widest = whole.min(Self::MIN_DRAWN);
        if let Some(focus) = self.focus.filter(|_| self.is_fitted) {
            let close = (self.frame.size() / focus.expand(Self::AROUND_FOCUS).size()).min_elem();
            self.radius = close.min(Self::CLOSEST_FOCUS).max(whole.min(56.0));
            self.origin = self.frame.center() - focus.center().to_vec2() * self.radius;
        } else if self.is_fitted {
            self.radius = whole.min(56.0);
            self.origin = self.frame.center() - bounds.center().to_vec2() * self.radius;
        }
        let far = (bounds.max.to_vec2() - Vec2::splat(1.0)) * self.radius;
        let kept = Vec2::splat(Self::MIN_IN_FRAME).min(far.max(Vec2::ZERO) / 2.0);
        self.origin = self.origin.max(self.frame.min - far + kept).min(self.frame.max - kept);
    }

    /// Points Bevy's camera so that terrain lies exactly under what egui draws.
    pub(crate) fn aim(
        &self,
        (camera, mut transform, mut egui): (&Camera, Mut<Transform>, Mut<EguiContext>),
    ) {
        let Some(size) = camera.logical_viewport_size() else { return };
        let zoom = egui.get_mut().zoom_factor();
        let middle = (Pos2::new(size.x, size.y) / (2.0 * zoom) - self.origin) / self.radius;
        let scale = 1.0 / (self.radius * zoom);
        *transform =
            Transform::from_xyz(middle.x, -middle.y, 0.0).with_scale(Vec3::new(scale, scale, 1.0));
    }
}

/// What [`MapCamera::aim`] needs of one of Bevy's cameras.
pub(crate) type Parts = (&'static Camera, &'static mut Transform, &'static mut EguiContext);
