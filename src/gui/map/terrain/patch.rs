//! One patch of terrain: its meshes, and its light and fog as three texels a hex for the shaders.

use bevy::camera::visibility::RenderLayers;
use bevy::math::Vec3;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::brush::{Brush, Paint};
use super::material::{TerrainMaterial, texture};
use super::tiling::Tiling;
use super::{PatchSource, Rendering, Stores, chart, ground, hexes, masonry};
use crate::game::view::ground::KnownHex;
use crate::rules::map::Pattern;
use crate::rules::prelude::*;
use crate::sim::sight::FogState;

pub(super) struct Patch {
    corner: Hex,
    drawings: Entity,
    /// What the shader paints by itself. It is apart so that no patch's covers another's ink.
    paper: Option<Entity>,
    material: Handle<TerrainMaterial>,
    image: Handle<Image>,
    /// What the drawings were made from: each tile, and whether it is in the view's murk.
    tiles: Vec<(Tile, bool)>,
    /// The texture as it is.
    shown: Vec<u8>,
    /// The texture that it is on its way to, if any.
    wanted: Option<Vec<u8>>,
    fades: bool,
}

impl Patch {
    pub(super) fn new(
        stores: &mut Stores,
        source: PatchSource,
        corner: Hex,
        layer: &RenderLayers,
    ) -> Self {
        let shown = texels(source, corner);
        let image = stores.images.add(texture(shown.clone()));
        let material = stores.materials.add(TerrainMaterial::new(image.clone(), source.rendering));
        let look = (MeshMaterial2d(material.clone()), layer.clone());
        let paper = paper(source, corner).map(|mesh| {
            let (mesh, below) =
                (Mesh2d(stores.meshes.add(mesh)), Transform::from_xyz(0.0, 0.0, -0.1));
            stores.commands.spawn((Name::new("Paper patch"), look.clone(), mesh, below)).id()
        });
        let drawings = stores.commands.spawn((Name::new("Terrain patch"), look)).id();
        let (tiles, fades) = (Vec::new(), !source.rendering.tiling.is_flat());
        let mut patch =
            Self { corner, drawings, paper, material, image, tiles, shown, wanted: None, fades };
        patch.redraw(stores, source);
        patch
    }

    pub(super) fn despawn(self, stores: &mut Stores) {
        for entity in self.paper.into_iter().chain([self.drawings]) {
            stores.commands.entity(entity).despawn();
        }
    }

    /// Catches up with a new view.
    pub(super) fn refresh(&mut self, stores: &mut Stores, source: PatchSource) {
        self.wanted = Some(texels(source, self.corner)).filter(|it| *it != self.shown);
        self.redraw(stores, source);
    }

    fn redraw(&mut self, stores: &mut Stores, source: PatchSource) {
        let (view, tiling) = (source.view, source.rendering.tiling);
        if tiling.is_flat() {
            return;
        }
        let hexes = tiling.padded(self.corner);
        let tiles: Vec<_> =
            hexes.map(|hex| (view.tiles.get(hex), view.murk.contains(hex))).collect();
        if tiles != self.tiles {
            self.tiles = tiles;
            let mut entity = stores.commands.entity(self.drawings);
            match drawings(source, self.corner) {
                Some(mesh) => entity.insert(Mesh2d(stores.meshes.add(mesh))),
                None => entity.remove::<Mesh2d>(),
            };
        }
    }

    /// Moves the texture on towards what is wanted, and says whether it had to.
    pub(super) fn fade(&mut self, stores: &mut Stores, seconds: f32) -> bool {
        let Some(wanted) = self.wanted.take() else { return false };
        if self.fades {
            fade(&mut self.shown, &wanted, seconds);
            self.wanted = Some(wanted).filter(|wanted| *wanted != self.shown);
        } else {
            self.shown = wanted;
        }
        stores.images.insert(&self.image, texture(self.shown.clone())).ok();
        // A material binds a changed texture anew only if it is touched too.
        if let Some(material) = stores.materials.get(&self.material).cloned() {
            stores.materials.insert(&self.material, material).ok();
        }
        true
    }
}

fn brush(PatchSource { rendering, .. }: PatchSource, corner: Hex) -> Brush {
    let Rendering { grid, tiling, .. } = rendering;
    Brush::new(grid.orientation, tiling.reach(corner).0, tiling.stride())
}

fn paper(source: PatchSource, corner: Hex) -> Option<Mesh> {
    let (Rendering { grid, backing, tiling, .. }, mut brush) =
        (source.rendering, brush(source, corner));
    if grid.scale.is_overland() || backing.is_some() || tiling.is_flat() {
        brush.fill(tiling.outline(brush.layout, corner), Paint::shadow(1.0));
    }
    brush.finish()
}

fn drawings(source: PatchSource, corner: Hex) -> Option<Mesh> {
    let (PatchSource { view, rules, rendering }, mut brush) = (source, brush(source, corner));
    if rendering.backing.is_some() {
        masonry::paint_over_picture(&mut brush, source, corner);
    } else if view.grid.scale.is_overland() {
        chart::paint(&mut brush, view, rules, corner, rendering.tiling == Tiling::Sketched);
    } else {
        for hex in hexes(corner) {
            brush.move_to(hex);
            if let Some(terrain) = rules.terrain_of(view.tiles.get(hex)) {
                ground::paint(&mut brush, terrain, ground::around(view, rules, hex));
            } else if view.murk.contains(hex) {
                ground::murk(&mut brush);
            }
        }
        chart::paint_ways(&mut brush, view, rules, corner);
    }
    brush.finish()
}

pub(super) const BYTES_A_HEX: usize = 12;
/// The bytes of a hex that can fade: its first two texels.
const FADING: usize = 8;

type Texels = [[f32; 4]; 3];

/// The colour and saturation of a hex that no source shines on. Darkness is shown as night
/// vision shows it: grey, but readable.
fn unlit(light: Light) -> (Vec3, f32) {
    match light {
        Light::Bright => (Vec3::new(0.81, 0.80, 0.77), 1.0),
        Light::Dim => (Vec3::new(0.50, 0.50, 0.63), 0.85),
        Light::Dark | Light::MagicalDark => (Vec3::new(0.31, 0.37, 0.50), 0.2),
    }
}

const FLAME: Vec3 = Vec3::new(1.0, 0.83, 0.60);

pub(super) fn texels(source: PatchSource, corner: Hex) -> Vec<u8> {
    let PatchSource { view, rendering, .. } = source;
    let is_overland = view.grid.scale.is_overland();
    let mut bytes =
        Vec::with_capacity(rendering.tiling.padded_side().pow(2) as usize * BYTES_A_HEX);
    // A map has few different looks, and the next hex mostly has that of the last.
    let (mut shaded, mut last) = (HashMap::new(), None);
    for hex in rendering.tiling.padded(corner) {
        let hex = if is_overland { nearest_on_map(source, hex) } else { hex };
        let look = view.look(hex);
        let look = KnownHex {
            tile: Tile { terrain: look.tile.terrain, zones: look.tile.zones, ..Tile::default() },
            ..look
        };
        let key = (look, look.fog == FogState::Unexplored && view.murk.contains(hex));
        let mut texels: [u8; BYTES_A_HEX] = match last {
            Some((same, texels)) if same == key => texels,
            _ => *shaded.entry(key).or_insert_with(|| {
                let texels = if is_overland { overland(source, look) } else { local(source, key) };
                std::array::from_fn(|at| (texels[at / 4][at % 4] * 255.0).round() as u8)
            }),
        };
        last = Some((key, texels));
        if is_overland && rendering.backing.is_some() {
            displace(&mut texels, view.pictured_on(hex).map(|source| source - hex));
        }
        bytes.extend_from_slice(&texels);
    }
    bytes
}

/// The land runs on to the frame, which the hexes only touch.
fn nearest_on_map(PatchSource { view, .. }: PatchSource, hex: Hex) -> Hex {
    let (grid, cell) = (view.grid, view.grid.cell(hex));
    let inside = |at: i32, count: u16| at.min(i32::from(count) - 1).max(0);
    let nearest = Cell { col: inside(cell.col, grid.width), row: inside(cell.row, grid.height) };
    if nearest == cell { hex } else { grid.hex(nearest).unwrap_or(hex) }
}

/// Has a hex show the background from another's place, or else leaves it unknown.
fn displace(texels: &mut [u8; BYTES_A_HEX], by: Option<Hex>) {
    match by.and_then(|by| i8::try_from(by.x).ok().zip(i8::try_from(by.y).ok())) {
        Some((x, y)) => {
            (texels[FADING], texels[FADING + 1]) = (x.cast_unsigned(), y.cast_unsigned())
        }
        None => texels[FADING - 1] = 0,
    }
}

/// The first is its colour and whether it is water; the second whether it is in view, the darkness,
/// its mist and whether it is known. The third is for [`displace`].
fn overland(PatchSource { view, rules, rendering }: PatchSource, look: KnownHex) -> Texels {
    let darkness = match rules.forced_light(look.tile).unwrap_or(view.sky) {
        _ if rendering.is_plain() => 0.0,
        Light::Bright => 0.0,
        Light::Dim => 0.5,
        Light::Dark | Light::MagicalDark => 1.0,
    };
    let terrain = rules.terrain_of(look.tile).filter(|it| it.pattern != Pattern::Blank);
    let Some(terrain) = terrain else {
        return [[0.0; 4], [0.0, darkness, 0.0, 0.0], [0.0; 4]];
    };
    let [red, green, blue] = terrain.colour.0.map(|channel| f32::from(channel) / 255.0);
    let mut zones = rules.zones_of(look.tile).of(&rules.zones);
    let is_misty = zones.any(|zone| zone.cuts_line && zone.light.is_none());
    let is_in_view = look.fog == FogState::InView || rendering.is_plain();
    let [water, in_view, mist] = [terrain.pattern.is_water(), is_in_view, is_misty].map(f32::from);
    [[red, green, blue, water], [in_view, darkness, mist, 1.0], [0.0; 4]]
}

/// The first is the light's colour and whether the hex is in view; the second its saturation, its
/// mist, its gloom and whether it is known; the third its colour, where it has no drawing. A hex
/// out of view has no light, so none can leak.
fn local(
    PatchSource { view, rules, rendering }: PatchSource,
    (look, is_murk): (KnownHex, bool),
) -> Texels {
    let Some(terrain) = rules.terrain_of(look.tile) else {
        let murk = f32::from(is_murk);
        return [[0.0; 4], [0.0, 0.0, murk, murk], [0.0; 4]];
    };
    let zones = rules.zones_of(look.tile).of(&rules.zones);
    let is_gloomy = zones.clone().any(|zone| zone.light > Some(Light::Dim));
    let is_misty = zones.clone().any(|zone| zone.cuts_line && zone.light.is_none());
    let [mist, gloom] = [is_misty, is_gloomy].map(f32::from);
    let [red, green, blue] = terrain.colour.0.map(|channel| f32::from(channel) / 255.0);
    let ground = [red, green, blue, 1.0];
    if look.fog != FogState::InView && !rendering.is_plain() {
        return [[0.0; 4], [0.0, mist, gloom, 1.0], ground];
    }
    let sky = match terrain.roofed {
        _ if rendering.is_plain() => Light::Bright,
        true => Light::Dark,
        false => view.sky,
    };
    let (base, saturation) = unlit(sky);
    let glow = if is_gloomy || rendering.is_plain() { 0.0 } else { f32::from(look.glow.0) / 255.0 };
    let light = base.lerp(FLAME, glow.powf(1.3) * if sky == Light::Bright { 0.3 } else { 1.0 });
    let saturation = (saturation + 1.6 * glow).min(1.0);
    [[light.x, light.y, light.z, 1.0], [saturation, mist, gloom, 1.0], ground]
}

/// Moves each channel towards what is wanted, so that fog lifts and light shifts softly.
pub(super) fn fade(shown: &mut [u8], wanted: &[u8], seconds: f32) {
    let part = (seconds * 9.0).clamp(0.08, 0.6);
    let hexes = shown.chunks_exact_mut(BYTES_A_HEX).zip(wanted.chunks_exact(BYTES_A_HEX));
    for (shown, wanted) in hexes.filter(|(shown, wanted)| shown != wanted) {
        // A hex that was displaced would show ground that nobody has seen as it faded.
        let is_displaced = shown[BYTES_A_HEX - 1] == 0 && shown[FADING..] != [0; 4];
        for (at, (shown, wanted)) in shown.iter_mut().zip(wanted).enumerate() {
            let gap = f32::from(*wanted) - f32::from(*shown);
            let is_there = is_displaced || at >= FADING || gap.abs() < 8.0;
            *shown =
                if is_there { *wanted } else { (f32::from(*shown) + gap * part).round() as u8 };
        }
    }
}
