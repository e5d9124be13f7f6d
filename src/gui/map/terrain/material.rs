//! The material of a patch, with one shader for local maps and one for overland maps.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    TextureDimension, TextureFormat,
};
use bevy::shader::{Shader, ShaderRef};
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

use super::Rendering;
use super::patch::BYTES_A_HEX;
use crate::gui::map::backgrounds::Backgrounds;
use crate::gui::map::{Layout, MapDisplay};
use crate::gui::theme;
use crate::rules::hex::Hex;

const LOCAL: Handle<Shader> = uuid_handle!("5d0c1f0e-7b52-4c39-9d55-0b6a4f1e8a21");
const OVERLAND: Handle<Shader> = uuid_handle!("c3e49a67-20d8-4f7b-8e13-6f92d7b5c404");

pub(crate) fn plugin(app: &mut App) {
    // They are added here and not loaded, so that the first frame has them.
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (handle, name, source) in [
        (LOCAL, "local.wgsl", include_str!("local.wgsl")),
        (OVERLAND, "chart.wgsl", include_str!("chart/chart.wgsl")),
    ] {
        let source = [include_str!("common.wgsl"), source].concat();
        shaders.insert(&handle, Shader::from_wgsl(source, name)).ok();
    }
    app.add_plugins(Material2dPlugin::<TerrainMaterial>::default());
}

/// A background that is ready to be drawn.
#[derive(Clone, PartialEq)]
pub(super) struct Backing {
    image: Handle<Image>,
    /// A place on the map times the first two, plus the last two, is its place in the image.
    mapping: Vec4,
}

impl Backing {
    pub(super) fn of(display: &MapDisplay, backgrounds: &Backgrounds) -> Option<Self> {
        let background = display.view.background.as_ref()?;
        let loaded = backgrounds.loaded(&display.folder, &background.picture)?;
        let scale = Layout(display.view.grid.orientation).pixels_a_unit(background) / loaded.size;
        let origin = bevy_egui::egui::Vec2::from(background.origin) / loaded.size;
        let mapping = Vec4::new(scale.x, scale.y, origin.x, origin.y);
        Some(Self { image: loaded.image.clone(), mapping })
    }
}

/// The uniforms are the fields of `Paper` in `common.wgsl`.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Style)]
pub(crate) struct TerrainMaterial {
    #[texture(0)]
    shade: Handle<Image>,
    #[uniform(1)]
    edges: Vec4,
    #[uniform(1)]
    mapping: Vec4,
    #[uniform(1)]
    axes: Vec4,
    #[uniform(1)]
    blank: Vec3,
    #[uniform(1)]
    stride: f32,
    #[texture(2)]
    #[sampler(3)]
    background: Option<Handle<Image>>,
    style: Style,
}

impl TerrainMaterial {
    pub(super) fn new(shade: Handle<Image>, rendering: &Rendering) -> Self {
        let (layout, backing) = (Layout(rendering.grid.orientation), rendering.backing.as_ref());
        let edges = layout.bounds(rendering.grid);
        let [across, down] = [Hex::new(1, 0), Hex::new(0, 1)].map(|step| layout.centre(step));
        let blank = if rendering.is_print { Color::WHITE } else { theme::to_bevy(theme::VOID) };
        Self {
            shade,
            edges: Vec4::new(edges.left(), edges.top(), edges.right(), edges.bottom()),
            mapping: backing.map(|it| it.mapping).unwrap_or_default(),
            axes: Vec4::new(across.x, across.y, down.x, down.y),
            blank: blank.to_linear().to_vec3(),
            stride: rendering.tiling.stride() as f32,
            background: backing.map(|it| it.image.clone()),
            style: Style {
                is_overland: rendering.grid.scale.is_overland(),
                is_pictured: backing.is_some(),
                is_flat: rendering.tiling.is_flat(),
                is_tinted: rendering.is_tinted,
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    is_overland: bool,
    is_pictured: bool,
    is_flat: bool,
    is_tinted: bool,
}

impl From<&TerrainMaterial> for Style {
    fn from(material: &TerrainMaterial) -> Self {
        material.style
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
        let Style { is_overland, is_pictured, is_flat, is_tinted } = key.bind_group_data;
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader = if is_overland { OVERLAND } else { LOCAL };
            let flags =
                [("PICTURED", is_pictured), ("FLAT", is_flat), ("WASHED", is_flat && is_tinted)];
            let raised = flags.into_iter().filter(|(_, is_on)| *is_on);
            fragment.shader_defs.extend(raised.map(|(name, _)| name.into()));
        }
        Ok(())
    }
}

pub(super) fn texture(texels: Vec<u8>) -> Image {
    let side = (texels.len() / BYTES_A_HEX).isqrt() as u32;
    let size = Extent3d { width: 3 * side, height: side, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8Unorm;
    Image::new(size, TextureDimension::D2, texels, format, RenderAssetUsages::default())
}
