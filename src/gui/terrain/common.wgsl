// What both shaders start with. `mesh.uv` is the position in hexes within the patch, and the
// height of a vertex is its `Layer`.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var shade: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> sheet: vec4<f32>;

const GROUND = 0.0;
const STANDING = 1.0;
const RIVER = 2.0;

// One of a hex's two texels.
fn texel(hex: vec2<i32>, which: i32) -> vec4<f32> {
    let last = i32(textureDimensions(shade).y) - 1;
    return textureLoad(shade, clamp(hex, vec2(0), vec2(last)) * vec2(2, 1) + vec2(which, 0), 0);
}

fn hash(cell: vec2<f32>) -> f32 {
    let mixed = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    let folded = mixed + dot(mixed, mixed.yzx + 33.33);
    return fract((folded.x + folded.y) * folded.z);
}

fn noise(point: vec2<f32>) -> f32 {
    let cell = floor(point);
    let along = smoothstep(vec2(0.0), vec2(1.0), point - cell);
    let top = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), along.x);
    let bottom = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), along.x);
    return mix(top, bottom, along.y);
}
