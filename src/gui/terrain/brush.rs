//! Builds a patch's mesh out of flat shapes, one hex at a time.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    color::{ColorToComponents, LinearRgba, Srgba},
    mesh::{Indices, Mesh, PrimitiveTopology},
};
use bevy_egui::egui::Vec2;

use crate::{
    gui::lens::Layout,
    rules::{
        hex::{Hex, Orientation},
        terrain::Colour,
    },
};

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

/// Positions are in map units from the centre of the current hex. Shapes stay inside that hex, so
/// that patches can be drawn in any order.
pub(super) struct Brush {
    pub(super) layout: Layout,
    /// The hex at the corner of the patch's texture.
    texture_origin: Hex,
    centre: Vec2,
    luck: u64,
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Brush {
    pub(super) fn new(orientation: Orientation, texture_origin: Hex) -> Self {
        let (positions, uvs, colours, indices) = Default::default();
        Self {
            layout: Layout(orientation),
            texture_origin,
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

    /// A number in a range. A hex always gets the same ones, so it always looks the same.
    pub(super) fn vary(&mut self, low: f32, high: f32) -> f32 {
        self.luck = xxhash_rust::xxh3::xxh3_64(&self.luck.to_le_bytes());
        low + (high - low) * (self.luck >> 40) as f32 / (1 << 24) as f32
    }

    /// Points spread around the centre, about `distance` from it.
    pub(super) fn scatter(&mut self, count: u8, distance: f32) -> Vec<Vec2> {
        let (start, step) = (self.vary(0.0, TAU), TAU / f32::from(count));
        (0..count)
            .map(|at| {
                Vec2::angled(start + step * (f32::from(at) + self.vary(-0.2, 0.2)))
                    * distance
                    * self.vary(0.7, 1.1)
            })
            .collect()
    }

    /// A convex shape with a colour at each corner.
    pub(super) fn blend(&mut self, corners: impl IntoIterator<Item = (Vec2, Paint)>) {
        let first = self.positions.len() as u32;
        for (corner, paint) in corners {
            let point = self.centre + corner;
            let axial = self.layout.axial(point - self.layout.centre(self.texture_origin));
            self.positions.push([point.x, -point.y, 0.0]);
            self.uvs.push(axial.into());
            self.colours.push(LinearRgba::from(paint.0).to_f32_array());
        }
        self.indices.extend(
            (first + 2..self.positions.len() as u32).flat_map(|corner| [first, corner - 1, corner]),
        );
    }

    pub(super) fn fill(&mut self, corners: impl IntoIterator<Item = Vec2>, paint: Paint) {
        self.blend(corners.into_iter().map(|corner| (corner, paint)));
    }

    pub(super) fn hexagon(&mut self, size: f32, paint: Paint) {
        self.fill(self.layout.corners().map(|corner| corner * size), paint);
    }

    pub(super) fn oval(&mut self, centre: Vec2, radii: Vec2, paint: Paint) {
        self.fill(
            (0..14_u8).map(|at| centre + Vec2::angled(f32::from(at) * TAU / 14.0) * radii),
            paint,
        );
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
