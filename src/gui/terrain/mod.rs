//! The terrain, drawn by Bevy in patches of 16 by 16 hexes. Only patches on screen exist. Each has
//! a mesh, rebuilt when its tiles change, and a small texture of light and fog that a shader
//! blends between hexes.

mod brush;
mod chart;
mod ground;
mod masonry;
mod material;
mod shade;

use bevy::{camera::visibility::RenderLayers, platform::collections::HashMap, prelude::*};
pub(super) use material::plugin;

use super::{Table, lens::Lens};
use crate::{
    game::View,
    rules::{Ruleset, hex::Hex, map::Tile},
    sim::ruleset::Rules,
};
use brush::Brush;
use material::{TerrainMaterial, texture};

const SIDE: i32 = 16;
/// A patch reads this many hexes beyond its own, for shadows and for blending.
const MARGIN: i32 = 2;
const PADDED: i32 = SIDE + 2 * MARGIN;

/// The terrain that only the camera of the players' screen draws.
pub(super) const PLAYERS_LAYER: RenderLayers = RenderLayers::layer(1);

/// The patches of one picture, by their first hex.
type Patches = HashMap<Hex, Patch>;

pub(super) struct Patch {
    entity: Entity,
    /// The paper under an overland patch. It is apart so that no patch's covers another's ink.
    paper: Option<Entity>,
    material: Handle<TerrainMaterial>,
    image: Handle<Image>,
    view_count: u64,
    cut_count: u64,
    is_far: bool,
    /// What the mesh was built from: each tile, and whether it is in the view's murk.
    tiles: Vec<(Tile, bool)>,
    /// The texture as it is, on its way to `wanted`.
    shown: Vec<u8>,
    wanted: Vec<u8>,
}

/// The hexes of a patch, row by row.
fn hexes(corner: Hex) -> impl Iterator<Item = Hex> {
    (0..SIDE * SIDE).map(move |at| corner + Hex::new(at % SIDE, at / SIDE))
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
    let is_on_screen = |corner: &Hex| {
        let ends = [*corner, *corner + Hex::splat(SIDE - 1)].map(|hex| lens.centre(hex));
        frame.intersects(bevy_egui::egui::Rect::from_points(&ends))
    };
    let corners =
        span(low.x, high.x).flat_map(|x| span(low.y, high.y).map(move |y| Hex::new(x, y)));
    corners.filter(is_on_screen).collect()
}

type Stores<'w> =
    (ResMut<'w, Assets<Mesh>>, ResMut<'w, Assets<Image>>, ResMut<'w, Assets<TerrainMaterial>>);

pub(super) fn update(
    mut commands: Commands,
    mut table: ResMut<Table>,
    (rules, time): (Res<Rules>, Res<Time<Real>>),
    mut stores: Stores,
    mut pictures: Local<[Patches; 3]>,
) {
    let backdrop = table.title.as_ref().map(|title| &title.backdrop);
    let shown = [
        (backdrop.is_none().then_some((&*table, &*rules)), RenderLayers::default()),
        (backdrop.map(|it| (&it.table, it.world.resource())), RenderLayers::default()),
        (table.screen.as_ref().map(|it| (&it.table, &*rules)), PLAYERS_LAYER),
    ];
    let mut is_fading = false;
    for (patches, (subject, layer)) in pictures.iter_mut().zip(shown) {
        match subject {
            Some(subject) => {
                is_fading |= draw(&mut commands, &mut stores, patches, subject, &layer, &time)
            }
            None => patches.drain().for_each(|(_, patch)| patch.despawn(&mut commands)),
        }
    }
    table.is_stirred |= is_fading;
}

impl Patch {
    fn despawn(self, commands: &mut Commands) {
        for entity in self.paper.into_iter().chain([self.entity]) {
            commands.entity(entity).despawn();
        }
    }
}

/// Says whether any patch is still fading.
fn draw(
    commands: &mut Commands,
    (meshes, images, materials): &mut Stores,
    patches: &mut Patches,
    (table, rules): (&Table, &Rules),
    layer: &RenderLayers,
    time: &Time<Real>,
) -> bool {
    let mut is_fading = false;
    let (view, on_screen) = (&table.view, corners_on_screen(&table.lens));
    let is_far = view.grid.scale.is_overland() && table.lens.radius < chart::LEAST_DETAILED;
    // Another viewer's picture must not linger even for the length of a fade.
    for (_, patch) in patches.extract_if(|corner, patch| {
        !on_screen.contains(corner) || (patch.cut_count, patch.is_far) != (table.cut_count, is_far)
    }) {
        patch.despawn(commands);
    }
    for corner in on_screen {
        let brush = || Brush::new(view.grid.orientation, corner - Hex::splat(MARGIN));
        let patch = patches.entry(corner).or_insert_with(|| {
            let shown = shade::texels(view, rules, padded(corner));
            let image = images.add(texture(shown.clone()));
            let material = materials.add(TerrainMaterial::new(image.clone(), view.grid));
            let look = (MeshMaterial2d(material.clone()), layer.clone());
            let paper = chart::paper(brush(), view.grid, corner).map(|mesh| {
                let below = Transform::from_xyz(0.0, 0.0, -0.1);
                let mesh = Mesh2d(meshes.add(mesh));
                commands.spawn((Name::new("Paper patch"), look.clone(), mesh, below)).id()
            });
            Patch {
                entity: commands.spawn((Name::new("Terrain patch"), look)).id(),
                paper,
                material,
                image,
                view_count: 0,
                cut_count: table.cut_count,
                is_far,
                tiles: Vec::new(),
                wanted: Vec::new(),
                shown,
            }
        });
        if std::mem::replace(&mut patch.view_count, table.view_count) != table.view_count {
            patch.wanted = shade::texels(view, rules, padded(corner));
            let tiles: Vec<_> =
                padded(corner).map(|hex| (view.tiles.get(hex), view.murk.contains(hex))).collect();
            if tiles != patch.tiles {
                patch.tiles = tiles;
                match mesh(brush(), view, rules, corner, is_far) {
                    Some(mesh) => commands.entity(patch.entity).insert(Mesh2d(meshes.add(mesh))),
                    None => commands.entity(patch.entity).remove::<Mesh2d>(),
                };
            }
        }
        if patch.shown != patch.wanted {
            shade::fade(&mut patch.shown, &patch.wanted, time.delta_secs());
            images.insert(&patch.image, texture(patch.shown.clone())).ok();
            // A material binds a changed texture anew only if it is touched too.
            let material = TerrainMaterial::new(patch.image.clone(), view.grid);
            materials.insert(&patch.material, material).ok();
            is_fading = true;
        }
    }
    is_fading
}

fn mesh(mut brush: Brush, view: &View, rules: &Ruleset, corner: Hex, is_far: bool) -> Option<Mesh> {
    if view.grid.scale.is_overland() {
        chart::paint(&mut brush, view, rules, corner, is_far);
        return brush.finish();
    }
    for hex in hexes(corner) {
        brush.move_to(hex);
        if let Some(terrain) = rules.terrain_of(view.tiles.get(hex)) {
            ground::paint(&mut brush, terrain, ground::around(view, rules, hex));
        } else if view.murk.contains(hex) {
            ground::murk(&mut brush);
        }
    }
    chart::ways::paint(&mut brush, view, rules, corner);
    brush.finish()
}
