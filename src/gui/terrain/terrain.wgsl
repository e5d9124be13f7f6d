// Lights and fogs the terrain. `mesh.uv` is the position in hexes within the patch, and `shade`
// has two texels for each hex: see `shade.rs`.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var shade: texture_2d<f32>;

const VOID = vec3(0.0033, 0.0040, 0.0070);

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

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    // Blend the three hexes whose centres surround the point.
    let corner = vec2<i32>(floor(mesh.uv));
    let part = fract(mesh.uv);
    let is_far = part.x + part.y > 1.0;
    var hexes = array(corner + i32(is_far), corner + vec2(1, 0), corner + vec2(0, 1));
    let weights = select(vec3(1.0 - part.x - part.y, part), vec3(part.x + part.y - 1.0, 1.0 - part.yx), is_far);
    var light = vec4(0.0);
    var air = vec4(0.0);
    for (var i = 0; i < 3; i++) {
        light += weights[i] * textureLoad(shade, hexes[i] * vec2(2, 1), 0);
        air += weights[i] * textureLoad(shade, hexes[i] * vec2(2, 1) + vec2(1, 0), 0);
    }
    let in_view = max(light.a, 0.001);
    let known = max(air.a, 0.001);
    let cloud = 0.65 * noise(mesh.world_position.xy * 0.9) + 0.35 * noise(mesh.world_position.xy * 2.7);

    let ground = mesh.color.rgb * (0.88 + 0.24 * cloud);
    let grey = vec3(dot(ground, vec3(0.30, 0.59, 0.11)));
    let brightness = pow(light.rgb / in_view, vec3(2.0)) * 1.6;
    var lit = mix(grey, ground, air.r / in_view) * brightness;
    var remembered = mix(grey, ground, 0.12) * vec3(0.085, 0.085, 0.10) + VOID;

    let mist = smoothstep(0.15, 0.95, air.g / known) * (0.38 + 0.55 * cloud);
    lit = mix(lit, vec3(0.62, 0.66, 0.72) * brightness, mist);
    remembered = mix(remembered, vec3(0.05), mist);
    let gloom = smoothstep(0.2, 0.75, air.b / known + 0.3 * (cloud - 0.5)) * 0.9;
    let ink = vec3(0.030, 0.004, 0.062) * (0.15 + 1.5 * cloud * cloud);

    let ragged = 0.22 * (cloud - 0.5);
    let seen = mix(remembered, lit, smoothstep(0.25, 0.7, light.a / known + ragged));
    let colour = mix(VOID, mix(seen, ink, gloom), smoothstep(0.5, 0.88, air.a + ragged * (1.0 - air.a)));
    return vec4(colour, mesh.color.a);
}
