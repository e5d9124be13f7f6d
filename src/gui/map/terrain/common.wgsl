// What both shaders start with. `mesh.uv` is the position in hexes within the patch, and the
// height of a vertex is its `Layer`. PICTURED maps have a background, FLAT ones no drawings, and
// WASHED ones have the terrain's colour laid over the background.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Paper {
    // The left, top, right and bottom of the map.
    edges: vec4<f32>,
    // A place on the map times `xy`, plus `zw`, is its place in the background.
    mapping: vec4<f32>,
    // A step along each axis of the hexes, in map units.
    axes: vec4<f32>,
    // The colour of the unexplored, on a local map.
    blank: vec3<f32>,
    // The hexes from one texel to the next.
    stride: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var shade: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> paper: Paper;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var background: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var background_sampler: sampler;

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

// One of a hex's three texels.
fn texel(hex: vec2<i32>, which: i32) -> vec4<f32> {
    let last = i32(textureDimensions(shade).y) - 1;
    return textureLoad(shade, clamp(hex, vec2(0), vec2(last)) * vec2(3, 1) + vec2(which, 0), 0);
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

// A step in hexes as a step in map units, turned in a way that lengths do not depend on.
fn flattened(step: vec2<f32>) -> vec2<f32> {
    return vec2(1.5 * step.x, 1.7320508 * (step.y + step.x / 2.0));
}

fn from_grid(point: vec2<f32>) -> f32 {
    let apart = abs(flattened(point - nearest_hex(point)));
    return 0.8660254 - max(apart.y, dot(apart, vec2(0.8660254, 0.5)));
}

// How much of a pixel a line covers, at some distance from its middle.
fn stroke(distance: f32, width: f32, pixel: f32) -> f32 {
    return clamp((width / 2.0 - abs(distance)) / pixel + 0.5, 0.0, min(1.0, width / pixel));
}

// The line between hexes, which fades out before they are too small for it.
fn grid_line(point: vec2<f32>, pixel: f32) -> f32 {
    return stroke(from_grid(point), max(pixel * 1.1, 0.028), pixel) * (1.0 - smoothstep(0.17, 0.4, pixel));
}

// The background at a place on the map, or nothing beyond its edges.
fn pictured(place: vec2<f32>, pixel: f32) -> vec4<f32> {
    let at = place * paper.mapping.xy + paper.mapping.zw;
    let step = paper.mapping.xy * pixel;
    let colour = textureSampleGrad(background, background_sampler, at, vec2(step.x, 0.0), vec2(0.0, step.y));
    return colour * vec4(1.0, 1.0, 1.0, f32(all(at == saturate(at))));
}

// How much of the background may show. It fades inside the known hexes, and is 0 on all others.
fn explored(point: vec2<f32>, fade: f32) -> f32 {
    var steps = array(
        vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, -1.0),
    );
    let middle = nearest_hex(point);
    let apart = flattened(point - middle);
    var shown = texel(vec2<i32>(middle), 1).a;
    for (var i = 0; i < 6; i++) {
        let inside = 0.8660254 - dot(apart, flattened(steps[i])) / 1.7320508;
        shown *= mix(smoothstep(0.0, fade, inside), 1.0, texel(vec2<i32>(middle + steps[i]), 1).a);
    }
    return shown;
}
