//! Where the map is on the screen.

use bevy::prelude::{Camera, Mut, Transform, Vec3};
use bevy_egui::{
    EguiContext,
    egui::{Pos2, Rect, Vec2, vec2},
};

use super::{Layout, cells_around};
use crate::rules::hex::{Grid, Hex};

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
            widest: Self::MIN_DRAWN,
        }
    }
}

impl MapCamera {
    /// Below this radius a hex is only a colour.
    pub(crate) const MIN_DRAWN: f32 = 6.0;
    const LARGEST_RADIUS: f32 = 140.0;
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
        self.is_fitted = true;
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
        if self.is_fitted {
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
