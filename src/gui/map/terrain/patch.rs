//! One patch of terrain: its meshes, and the texture of its light and fog.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{
    Stores, PatchSource,
    brush::{Brush, Paint},
    chart, ground, hexes,
    material::{TerrainMaterial, texture},
    over_picture, shade,
    tiling::Tiling,
};
use crate::rules::{hex::Hex, map::Tile};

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
        subject: PatchSource,
        corner: Hex,
        layer: &RenderLayers,
    ) -> Self {
        let shown = shade::texels(subject, corner);
        let image = stores.images.add(texture(shown.clone()));
        let material = stores.materials.add(TerrainMaterial::new(image.clone(), subject.rendering));
        let look = (MeshMaterial2d(material.clone()), layer.clone());
        let paper = paper(subject, corner).map(|mesh| {
            let (mesh, below) =
                (Mesh2d(stores.meshes.add(mesh)), Transform::from_xyz(0.0, 0.0, -0.1));
            stores.commands.spawn((Name::new("Paper patch"), look.clone(), mesh, below)).id()
        });
        let drawings = stores.commands.spawn((Name::new("Terrain patch"), look)).id();
        let (tiles, fades) = (Vec::new(), !subject.rendering.tiling.is_flat());
        let mut patch =
            Self { corner, drawings, paper, material, image, tiles, shown, wanted: None, fades };
        patch.redraw(stores, subject);
        patch
    }

    pub(super) fn despawn(self, stores: &mut Stores) {
        for entity in self.paper.into_iter().chain([self.drawings]) {
            stores.commands.entity(entity).despawn();
        }
    }

    /// Catches up with a new view.
    pub(super) fn refresh(&mut self, stores: &mut Stores, subject: PatchSource) {
        self.wanted = Some(shade::texels(subject, self.corner)).filter(|it| *it != self.shown);
        self.redraw(stores, subject);
    }

    fn redraw(&mut self, stores: &mut Stores, subject: PatchSource) {
        let (view, tiling) = (subject.view, subject.rendering.tiling);
        if tiling.is_flat() {
            return;
        }
        let hexes = tiling.padded(self.corner);
        let tiles: Vec<_> =
            hexes.map(|hex| (view.tiles.get(hex), view.murk.contains(hex))).collect();
        if tiles != self.tiles {
            self.tiles = tiles;
            let mut entity = stores.commands.entity(self.drawings);
            match drawings(subject, self.corner) {
                Some(mesh) => entity.insert(Mesh2d(stores.meshes.add(mesh))),
                None => entity.remove::<Mesh2d>(),
            };
        }
    }

    /// Moves the texture on towards what is wanted, and says whether it had to.
    pub(super) fn fade(&mut self, stores: &mut Stores, seconds: f32) -> bool {
        let Some(wanted) = self.wanted.take() else { return false };
        if self.fades {
            shade::fade(&mut self.shown, &wanted, seconds);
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
    Brush::new(
        rendering.grid.orientation,
        rendering.tiling.reach(corner).0,
        rendering.tiling.stride(),
    )
}

fn paper(subject: PatchSource, corner: Hex) -> Option<Mesh> {
    let (rendering, mut brush) = (subject.rendering, brush(subject, corner));
    if rendering.grid.scale.is_overland()
        || rendering.backing.is_some()
        || rendering.tiling.is_flat()
    {
        brush.fill(rendering.tiling.outline(brush.layout, corner), Paint::shadow(1.0));
    }
    brush.finish()
}

fn drawings(subject: PatchSource, corner: Hex) -> Option<Mesh> {
    let (PatchSource { view, rules, rendering }, mut brush) = (subject, brush(subject, corner));
    if rendering.backing.is_some() {
        over_picture::paint(&mut brush, subject, corner);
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
        chart::ways::paint(&mut brush, view, rules, corner);
    }
    brush.finish()
}
