// What both shaders start with. `mesh.uv` is the position in hexes within the patch, and the
// height of a vertex is its `Layer`.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var shade: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> sheet: vec4<f32>;

const GROUND = 0.0;
const STANDING = 1.0;
const RIVER = 2.0;

fn nearest_hex(point: vec2<f32>) -> vec2<f32> {
    let whole = round(point);
    let rest = point - whole;
    if abs(rest.x) >= abs(rest.y) {
        return whole + vec2(round(rest.x + rest.y / 2.0), 0.0);
    }
    return whole + vec2(0.0, round(rest.y + rest.x / 2.0));
}

// One of a hex's two texels.
fn texel(hex: vec2<i32>, which: i32) -> vec4<f32> {
    let last = i32(textureDimensions(shade).y) - 1;
    return textureLoad(shade, clamp(hex, vec2(0), vec2(last)) * vec2(2, 1) + vec2(which, 0), 0);
}

// The texels of the three hexes whose centres surround a point, each by its nearness.
fn blended(point: vec2<f32>, which: i32) -> vec4<f32> {
    let corner = vec2<i32>(floor(point));
    let part = fract(point);
    let is_far = part.x + part.y > 1.0;
    let weights = select(vec3(1.0 - part.x - part.y, part), vec3(part.x + part.y - 1.0, 1.0 - part.yx), is_far);
    return weights.x * texel(corner + i32(is_far), which)
        + weights.y * texel(corner + vec2(1, 0), which)
        + weights.z * texel(corner + vec2(0, 1), which);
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
