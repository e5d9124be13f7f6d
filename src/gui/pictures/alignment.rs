//! A grid that is being lined up on a picture, by pins in the centres of its hexes.

use std::path::{Path, PathBuf};

use bevy::prelude::{Resource, *};
use bevy_egui::egui::Vec2;

use crate::format::{Folder, Picture};
use crate::gui::map::Layout;
use crate::rules::map::background::{Background, STEPS};
use crate::rules::prelude::*;

/// The grid that a picture has until it is given another.
const USUAL_COLUMNS: u16 = 30;
/// Pins that are spread this far in map units, both across and down, also tell how the picture is
/// stretched.
const MIN_SPREAD: f32 = 4.0;
/// A first pin within this part of the picture is taken for its first hex.
const CORNER: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Destination {
    NewScene,
    NewMap,
    OpenMap,
}

#[derive(Clone, Copy)]
pub(crate) struct Pin {
    /// In the picture's pixels.
    pub(crate) at: Vec2,
    /// From the first pin's hex.
    hex: Hex,
}

#[derive(Resource)]
pub(crate) struct Alignment {
    /// Has the picture. The game's own folder takes it only when the dialog is confirmed.
    pub(crate) folder: Folder,
    pub(crate) picture: Picture,
    /// None for a picture that the game has already.
    pub(crate) file: Option<PathBuf>,
    pub(crate) background: Background,
    /// That of a new map.
    pub(crate) grid: Grid,
    pub(crate) name: String,
    pub(crate) destination: Destination,
    /// There are hexes on the picture to put pins in.
    pub(crate) has_hexes: bool,
    pub(crate) pins: Vec<Pin>,
    /// The hex that the first pin is in.
    pub(crate) first: Cell,
    /// The steps from the first pin to the second.
    pub(crate) apart: u16,
    /// The pixel in the middle of the preview, and the points to a pixel. None fits the picture.
    pub(crate) focus: Option<(Vec2, f32)>,
}

impl Alignment {
    pub(super) fn of_file(
        picture: Picture,
        path: &Path,
        destination: Destination,
        open: Grid,
    ) -> Self {
        let folder = Folder::default();
        let background = Background::regular(folder.adopt(&picture, path), open.orientation, 1.0);
        let usual = Grid { width: USUAL_COLUMNS, scale: Scale::Miles(6), ..Grid::default() };
        let mut alignment = Self {
            file: Some(path.to_owned()),
            name: path.file_stem().unwrap_or_default().display().to_string(),
            destination,
            grid: if destination == Destination::OpenMap { open } else { usual },
            ..Self::new(picture, folder, background, open)
        };
        alignment.spread(alignment.grid.width);
        alignment
    }

    /// For a picture that the game has already.
    pub(super) fn new(
        picture: Picture,
        folder: Folder,
        background: Background,
        grid: Grid,
    ) -> Self {
        Self {
            folder,
            picture,
            file: None,
            background,
            grid,
            name: String::new(),
            destination: Destination::OpenMap,
            has_hexes: true,
            pins: Vec::new(),
            first: Cell::default(),
            apart: 1,
            focus: None,
        }
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.picture.size.map(|side| side as f32).into()
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout(self.grid.orientation)
    }

    /// Where a point in map units is on the picture.
    pub(crate) fn pixel(&self, point: Vec2) -> Vec2 {
        Vec2::from(self.background.origin) + point * self.layout().pixels_a_unit(&self.background)
    }

    pub(crate) fn hex_at(&self, pixel: Vec2) -> Hex {
        let point = (pixel - Vec2::from(self.background.origin))
            / self.layout().pixels_a_unit(&self.background);
        Hex::round(self.layout().axial(point).into())
    }

    /// Lays so many columns of regular hexes across the whole picture.
    pub(crate) fn spread(&mut self, columns: u16) {
        let spacing = Background::spacing_for(columns, self.picture.size[0], self.grid.orientation);
        let picture = std::mem::take(&mut self.background.picture);
        let spacing = spacing.max(2.0 * STEPS.start());
        self.background = Background::regular(picture, self.grid.orientation, spacing);
        self.pins.clear();
        self.cover();
    }

    /// Gives the map as many columns and rows as reach the far edges of the picture.
    pub(crate) fn cover(&mut self) {
        let sides = self.background.covering(self.picture.size);
        [self.grid.width, self.grid.height] = sides.map(|it| it.min(Limit::MAP_SIDE.max) as u16);
    }

    /// The second pin says how large the hexes are and which way up. Each later one is taken for
    /// the centre of the hex that it is in, and makes the grid truer.
    pub(crate) fn pin(&mut self, at: Vec2) {
        let Some(first) = self.pins.first().map(|pin| pin.at) else {
            self.pins.push(Pin { at, hex: Hex::ZERO });
            return self.fit_afresh();
        };
        let hex = self.hex_at(at) - self.hex_at(first);
        match self.pins.iter().position(|pin| pin.hex == hex).filter(|_| self.pins.len() > 1) {
            Some(same) => self.pins[same].at = at,
            None if (at - first).length() < 2.0 * STEPS.start() => return,
            None => self.pins.push(Pin { at, hex }),
        }
        if self.pins.len() == 2 { self.fit_afresh() } else { self.fit_to_pins() }
    }

    /// Fits the grid to the pins, and guesses which hex the first is in.
    pub(crate) fn fit_afresh(&mut self) {
        let Some(anchor) = self.fit_size() else { return };
        let is_first = (anchor / self.size()).max_elem() < CORNER;
        let before =
            if is_first { Vec2::ZERO } else { (anchor / Vec2::from(self.background.step)).floor() };
        let within = |count: f32| count.clamp(0.0, Limit::MAP_SIDE.max as f32 - 1.0) as i32;
        self.first = Cell { col: within(before.x), row: within(before.y) };
        self.fit_to_pins();
    }

    pub(crate) fn fit_to_pins(&mut self) {
        let Some(anchor) = self.fit_size() else { return };
        let (layout, step) = (self.layout(), Vec2::from(self.background.step));
        let first = Grid { width: u16::MAX, height: u16::MAX, ..self.grid }.hex(self.first);
        let inset = layout.centre(first.unwrap_or_default()) * step / layout.steps();
        self.background.origin = (anchor - inset).into();
        self.cover();
    }

    /// Sets the size and the orientation of the hexes, and gives the pixel of the first pin's hex.
    fn fit_size(&mut self) -> Option<Vec2> {
        if let [first, second] = &mut self.pins[..] {
            let way = second.at - first.at;
            let is_flat = (15.0..45.0).contains(&way.angle().to_degrees().rem_euclid(60.0));
            self.grid.orientation = if is_flat { Orientation::Flat } else { Orientation::Pointy };
            second.hex = Layout(self.grid.orientation).step_towards(way) * i32::from(self.apart);
        }
        let layout = self.layout();
        let (anchor, scale) = fit(&self.pins, layout)?;
        if let Some(scale) = scale {
            let step = scale * layout.steps();
            self.background.step =
                step.clamp(Vec2::splat(*STEPS.start()), Vec2::splat(*STEPS.end())).into();
        }
        Some(anchor)
    }
}

/// By least squares: the pixel of the first pin's hex and, from two pins on, the pixels to a map
/// unit.
fn fit(pins: &[Pin], layout: Layout) -> Option<(Vec2, Option<Vec2>)> {
    let mean = |of: &dyn Fn(&Pin) -> Vec2| {
        pins.iter().map(of).reduce(|a, b| a + b).map(|sum| sum / pins.len() as f32)
    };
    let (middle, pixel) = (mean(&|pin| layout.centre(pin.hex))?, mean(&|pin| pin.at)?);
    if pins.len() == 1 {
        return Some((pixel, None));
    }
    let off = |pin: &Pin| layout.centre(pin.hex) - middle;
    let (spread, together) =
        (mean(&|pin| off(pin) * off(pin))?, mean(&|pin| off(pin) * (pin.at - pixel))?);
    let scale = if pins.len() > 2 && 2.0 * spread.min_elem().sqrt() >= MIN_SPREAD {
        together / spread
    } else {
        Vec2::splat((together.x + together.y) / (spread.x + spread.y))
    };
    Some((pixel - middle * scale, Some(scale)))
}
