//! Builds a patch's mesh out of flat shapes, one hex at a time.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::color::{ColorToComponents, LinearRgba, Mix, Srgba};
use bevy::mesh::{Indices, Mesh, PrimitiveTopology};
use bevy_egui::egui::Vec2;

use crate::gui::map::Layout;
use crate::rules::hex::{Hex, Orientation};
use crate::rules::map::Colour;

/// A colour as it is painted.
#[derive(Clone, Copy)]
pub(super) struct Paint(Srgba);

impl Paint {
    pub(super) const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(Srgba::rgb(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0))
    }

    pub(super) const fn shadow(strength: f32) -> Self {
        Self(Srgba::new(0.0, 0.0, 0.02, strength))
    }

    pub(super) const fn faded(self, alpha: f32) -> Self {
        Self(Srgba { alpha, ..self.0 })
    }

    pub(super) fn towards(self, other: Self, part: f32) -> Self {
        Self(self.0.mix(&other.0, part))
    }

    fn linear(self) -> [f32; 4] {
        LinearRgba::from(self.0).to_f32_array()
    }

    /// Darker below 1, lighter above.
    pub(super) fn times(self, factor: f32) -> Self {
        let Srgba { red, green, blue, alpha } = self.0;
        Self(Srgba::new(red * factor, green * factor, blue * factor, alpha))
    }
}

impl From<Colour> for Paint {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self::rgb(red, green, blue)
    }
}

/// How the shaders treat a shape.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Ground,
    /// It does not fade at the fog's edge.
    Standing,
    /// It ends at the shore.
    River,
}

/// Positions are in map units from the centre of the current hex. On a local map shapes stay inside
/// that hex, so that patches can be drawn in any order.
pub(super) struct Brush {
    pub(super) layout: Layout,
    pub(super) layer: Layer,
    /// The centre of the hex at the corner of the patch's texture.
    texture_origin: Vec2,
    /// The hexes from one of its texels to the next.
    stride: f32,
    centre: Vec2,
    luck: u64,
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Brush {
    pub(super) fn new(orientation: Orientation, texture_origin: Hex, stride: i32) -> Self {
        let (positions, uvs, colours, indices) = Default::default();
        Self {
            layout: Layout(orientation),
            layer: Layer::Ground,
            texture_origin: Layout(orientation).centre(texture_origin),
            stride: stride as f32,
            centre: Vec2::ZERO,
            luck: 0,
            positions,
            uvs,
            colours,
            indices,
        }
    }

    pub(super) fn move_to(&mut self, hex: Hex) {
        (self.centre, self.luck) = (self.layout.centre(hex), hex.as_u64());
    }

    /// Gives one of a hex's drawings luck of its own, whichever of the others are drawn.
    pub(super) fn reseed(&mut self, at: Vec2) {
        self.luck ^= u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits());
    }

    pub(super) fn chance(&mut self, odds: f32) -> bool {
        self.vary(0.0, 1.0) < odds
    }

    /// A number in a range. A hex always gets the same ones, so it always looks the same.
    pub(super) fn vary(&mut self, low: f32, high: f32) -> f32 {
        self.luck = xxhash_rust::xxh3::xxh3_64(&self.luck.to_le_bytes());
        low + (high - low) * (self.luck >> 40) as f32 / (1 << 24) as f32
    }

    /// Points spread around the centre, about `distance` from it.
    pub(super) fn scatter(&mut self, count: u8, distance: f32) -> Vec<Vec2> {
        let (start, step) = (self.vary(0.0, TAU), TAU / f32::from(count));
        let point = |at| {
            let angle = start + step * (f32::from(at) + self.vary(-0.2, 0.2));
            Vec2::angled(angle) * distance * self.vary(0.7, 1.1)
        };
        (0..count).map(point).collect()
    }

    fn vertex(&mut self, corner: Vec2, colour: [f32; 4]) {
        let point = self.centre + corner;
        self.positions.push([point.x, -point.y, f32::from(self.layer as u8)]);
        self.uvs.push(self.layout.axial((point - self.texture_origin) / self.stride).into());
        self.colours.push(colour);
    }

    fn fan(&mut self, corners: impl Iterator<Item = (Vec2, [f32; 4])>) {
        let first = self.positions.len() as u32;
        corners.for_each(|(corner, colour)| self.vertex(corner, colour));
        for corner in first + 2..self.positions.len() as u32 {
            self.indices.extend_from_slice(&[first, corner - 1, corner]);
        }
    }

    /// A shape with a colour at each corner. All of it must be in sight of its first corner.
    pub(super) fn blend(&mut self, corners: impl IntoIterator<Item = (Vec2, Paint)>) {
        self.fan(corners.into_iter().map(|(corner, paint)| (corner, paint.linear())));
    }

    pub(super) fn fill(&mut self, corners: impl IntoIterator<Item = Vec2>, paint: Paint) {
        let colour = paint.linear();
        self.fan(corners.into_iter().map(|corner| (corner, colour)));
    }

    /// A band along a curve that runs from 0 to 1, with a width at each point.
    pub(super) fn ribbon(
        &mut self,
        steps: u8,
        curve: impl Fn(f32) -> Vec2,
        width: impl Fn(f32) -> f32,
        paint: Paint,
    ) {
        let (first, colour) = (self.positions.len() as u32, paint.linear());
        for along in (0..=steps).map(|step| f32::from(step) / f32::from(steps)) {
            let point = curve(along);
            let side = (curve(along + 0.02) - point).normalized().rot90() * width(along) / 2.0;
            self.vertex(point - side, colour);
            self.vertex(point + side, colour);
        }
        for corner in first + 2..self.positions.len() as u32 {
            self.indices.extend_from_slice(&[corner - 2, corner - 1, corner]);
        }
    }

    /// A stroke of a pen, thickest in its middle, that bends towards `bend`.
    pub(super) fn stroke(&mut self, [from, bend, to]: [Vec2; 3], width: f32, paint: Paint) {
        let pressure = |along: f32| width * (0.3 + 2.8 * along * (1.0 - along));
        self.ribbon(4, bezier([from, bend, to]), pressure, paint);
    }

    /// A quick straight stroke that thins to nothing.
    pub(super) fn flick(&mut self, from: Vec2, to: Vec2, width: f32, paint: Paint) {
        let side = (to - from).normalized().rot90() * width / 2.0;
        self.fill([from - side, from + side, to], paint);
    }

    pub(super) fn hexagon(&mut self, size: f32, paint: Paint) {
        self.fill(self.layout.corners().map(|corner| corner * size), paint);
    }

    pub(super) fn oval(&mut self, centre: Vec2, radii: Vec2, paint: Paint) {
        let rim = (0..14_u8).map(|at| centre + Vec2::angled(f32::from(at) * TAU / 14.0) * radii);
        self.fill(rim, paint);
    }

    pub(super) fn disc(&mut self, centre: Vec2, radius: f32, paint: Paint) {
        self.oval(centre, Vec2::splat(radius), paint);
    }

    pub(super) fn line(&mut self, points: &[Vec2], width: f32, paint: Paint) {
        for ends in points.windows(2) {
            let side = (ends[1] - ends[0]).normalized().rot90() * width / 2.0;
            self.fill([ends[0] - side, ends[0] + side, ends[1] + side, ends[1] - side], paint);
        }
    }

    /// An uneven stone, lit from the top left.
    pub(super) fn stone(&mut self, centre: Vec2, radius: f32, paint: Paint) {
        let outline: Vec<Vec2> = self.scatter(7, radius);
        let at = |offset: f32, size: f32| {
            outline.iter().map(move |point| centre + *point * size + Vec2::splat(offset * radius))
        };
        self.fill(at(0.2, 1.05), Paint::shadow(0.55));
        self.fill(at(0.0, 1.0), paint.times(0.85));
        self.fill(at(-0.14, 0.68), paint.times(1.12));
    }

    pub(super) fn finish(self) -> Option<Mesh> {
        (!self.indices.is_empty()).then(|| {
            Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
                .with_inserted_indices(Indices::U32(self.indices))
        })
    }
}

/// The curve from the first point to the last that bends towards the second.
pub(super) fn bezier([from, bend, to]: [Vec2; 3]) -> impl Fn(f32) -> Vec2 + Copy {
    move |along| {
        let (rest, both) = ((1.0 - along) * (1.0 - along), 2.0 * along * (1.0 - along));
        Vec2 {
            x: from.x * rest + bend.x * both + to.x * along * along,
            y: from.y * rest + bend.y * both + to.y * along * along,
        }
    }
}
