//! The material of a patch, with one shader for local maps and one for overland maps.

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{
        AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError,
        TextureDimension, TextureFormat,
    },
    shader::{Shader, ShaderRef},
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

use super::PADDED;
use crate::{gui::lens::Layout, rules::hex::Grid};

const LOCAL: Handle<Shader> = uuid_handle!("5d0c1f0e-7b52-4c39-9d55-0b6a4f1e8a21");
const OVERLAND: Handle<Shader> = uuid_handle!("c3e49a67-20d8-4f7b-8e13-6f92d7b5c404");

pub(in crate::gui) fn plugin(app: &mut App) {
    // They are added here and not loaded, so that the first frame has them.
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (handle, name, source) in [
        (LOCAL, "terrain.wgsl", include_str!("terrain.wgsl")),
        (OVERLAND, "chart.wgsl", include_str!("chart/chart.wgsl")),
    ] {
        let source = [include_str!("common.wgsl"), source].concat();
        shaders.insert(&handle, Shader::from_wgsl(source, name)).ok();
    }
    app.add_plugins(Material2dPlugin::<TerrainMaterial>::default());
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Style)]
pub(in crate::gui) struct TerrainMaterial {
    #[texture(0)]
    shade: Handle<Image>,
    /// The left, top, right and bottom of the map.
    #[uniform(1)]
    sheet: Vec4,
    is_overland: bool,
}

impl TerrainMaterial {
    pub(super) fn new(shade: Handle<Image>, grid: Grid) -> Self {
        let sheet = Layout(grid.orientation).bounds(grid);
        let sheet = Vec4::new(sheet.left(), sheet.top(), sheet.right(), sheet.bottom());
        Self { shade, sheet, is_overland: grid.scale.is_overland() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::gui) struct Style {
    is_overland: bool,
}

impl From<&TerrainMaterial> for Style {
    fn from(material: &TerrainMaterial) -> Self {
        Self { is_overland: material.is_overland }
    }
}

impl Material2d for TerrainMaterial {
    fn fragment_shader() -> ShaderRef {
        LOCAL.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut descriptor.fragment
            && key.bind_group_data.is_overland
        {
            fragment.shader = OVERLAND;
        }
        Ok(())
    }
}

pub(super) fn texture(texels: Vec<u8>) -> Image {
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
