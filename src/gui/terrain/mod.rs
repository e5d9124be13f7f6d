//! The terrain, drawn by Bevy in patches of 16 by 16 hexes. Only patches on screen exist. Each has
//! a mesh, rebuilt when its tiles change, and a small texture of light and fog that a shader
//! blends between hexes.

mod brush;
mod ground;
mod masonry;
mod shade;

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::{Table, lens::Lens};
use crate::{
    game::View,
    rules::{Ruleset, hex::Hex, map::Tile},
    sim::ruleset::Rules,
};

const SIDE: i32 = 16;
/// A patch reads this many hexes beyond its own, for shadows and for blending.
const MARGIN: i32 = 2;
const PADDED: i32 = SIDE + 2 * MARGIN;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "terrain.wgsl");
    app.add_plugins(Material2dPlugin::<TerrainMaterial>::default());
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub(super) struct TerrainMaterial {
    #[texture(0)]
    shade: Handle<Image>,
}

impl Material2d for TerrainMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://hexwatch/gui/terrain/terrain.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

pub(super) struct Patch {
    entity: Entity,
    material: Handle<TerrainMaterial>,
    image: Handle<Image>,
    view_count: u64,
    cut_count: u64,
    tiles: Vec<Tile>,
    /// The texture as it is, on its way to `wanted`.
    shown: Vec<u8>,
    wanted: Vec<u8>,
}

/// The hexes of a patch and its margin, row by row.
fn padded(corner: Hex) -> impl Iterator<Item = Hex> {
    (0..PADDED * PADDED)
        .map(move |at| corner + Hex::new(at % PADDED - MARGIN, at / PADDED - MARGIN))
}

/// The first hex of each patch that may be on screen.
fn corners_on_screen(lens: &Lens) -> Vec<Hex> {
    let frame = lens.frame.expand(2.0 * lens.radius);
    let hexes = [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()]
        .map(|point| lens.hex_at(point));
    let (low, high) =
        hexes.iter().fold((hexes[0], hexes[0]), |(low, high), hex| (low.min(*hex), high.max(*hex)));
    let span = |low: i32, high: i32| {
        (low.div_euclid(SIDE)..=high.div_euclid(SIDE)).map(|patch| patch * SIDE)
    };
    span(low.x, high.x).flat_map(|x| span(low.y, high.y).map(move |y| Hex::new(x, y))).collect()
}

type Stores<'w> =
    (ResMut<'w, Assets<Mesh>>, ResMut<'w, Assets<Image>>, ResMut<'w, Assets<TerrainMaterial>>);

pub(super) fn update(
    mut commands: Commands,
    mut table: ResMut<Table>,
    (rules, time): (Res<Rules>, Res<Time<Real>>),
    (mut meshes, mut images, mut materials): Stores,
    mut patches: Local<HashMap<Hex, Patch>>,
) {
    let on_screen = corners_on_screen(&table.lens);
    // Another viewer's picture must not linger even for the length of a fade.
    for (_, patch) in patches.extract_if(|corner, patch| {
        !on_screen.contains(corner) || patch.cut_count != table.cut_count
    }) {
        commands.entity(patch.entity).despawn();
    }
    for corner in on_screen {
        let patch = patches.entry(corner).or_insert_with(|| {
            let shown = shade::texels(&table.view, &rules, padded(corner));
            let image = images.add(texture(shown.clone()));
            let material = materials.add(TerrainMaterial { shade: image.clone() });
            let entity =
                commands.spawn((Name::new("Terrain patch"), MeshMaterial2d(material.clone()))).id();
            Patch {
                entity,
                material,
                image,
                view_count: 0,
                cut_count: table.cut_count,
                tiles: Vec::new(),
                wanted: Vec::new(),
                shown,
            }
        });
        if std::mem::replace(&mut patch.view_count, table.view_count) != table.view_count {
            patch.wanted = shade::texels(&table.view, &rules, padded(corner));
            let tiles: Vec<Tile> = padded(corner).map(|hex| table.view.tiles.get(hex)).collect();
            if tiles != patch.tiles {
                patch.tiles = tiles;
                match mesh(&table.view, &rules, corner) {
                    Some(mesh) => commands.entity(patch.entity).insert(Mesh2d(meshes.add(mesh))),
                    None => commands.entity(patch.entity).remove::<Mesh2d>(),
                };
            }
        }
        if patch.shown != patch.wanted {
            shade::fade(&mut patch.shown, &patch.wanted, time.delta_secs());
            images.insert(&patch.image, texture(patch.shown.clone())).ok();
            // A material binds a changed texture anew only if it is touched too.
            materials.insert(&patch.material, TerrainMaterial { shade: patch.image.clone() }).ok();
            table.is_stirred = true;
        }
    }
}

fn texture(texels: Vec<u8>) -> Image {
    let size =
        Extent3d { width: 2 * PADDED as u32, height: PADDED as u32, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        texels,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    )
}

fn mesh(view: &View, rules: &Ruleset, corner: Hex) -> Option<Mesh> {
    let mut brush = brush::Brush::new(view.grid.orientation, corner - Hex::splat(MARGIN));
    for hex in (0..SIDE * SIDE).map(|at| corner + Hex::new(at % SIDE, at / SIDE)) {
        if let Some(terrain) = rules.terrain_of(view.tiles.get(hex)) {
            let around = Hex::NEIGHBORS_COORDS.map(|step| {
                rules.terrain_of(view.tiles.get(hex + step)).map(|terrain| terrain.pattern)
            });
            brush.move_to(hex);
            ground::paint(&mut brush, terrain, around);
        }
    }
    brush.finish()
}
