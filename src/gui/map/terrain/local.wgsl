// Lights and fogs a local map. It follows `common.wgsl`, and `patch.rs` describes its texels.

const VOID = vec3(0.0033, 0.0040, 0.0070);

// A hex's own colour, which runs into its neighbours' once it is only a pixel or two.
fn flat_colour(point: vec2<f32>, pixel: f32) -> vec3<f32> {
    let around = blended(point, 2);
    let own = texel(vec2<i32>(nearest_hex(point)), 2).rgb;
    let part = smoothstep(0.15, 0.4, pixel / paper.stride);
    return pow(mix(own, around.rgb / max(around.a, 0.001), part), vec3(2.2));
}

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let light = blended(mesh.uv, 0);
    let air = blended(mesh.uv, 1);
    let hex = vec2<i32>(nearest_hex(mesh.uv));
    let own = vec2(texel(hex, 0).a, texel(hex, 1).a);
    // What stops the eye is always at the fog's edge, and must not fade into it.
    let whole = own * f32(round(mesh.world_position.z) == STANDING);
    let in_view = max(light.a, 0.001);
    let known = max(air.a, 0.001);
    let place = mesh.world_position.xy;
    let pixel = abs(dpdx(place.x));
#ifdef FLAT
    let cloud = 0.5;
    let wisps = 0.5;
    var ground = flat_colour(mesh.uv, pixel);
#else
    let cloud = 0.65 * noise(place * 0.9) + 0.35 * noise(place * 2.7);
    let wisps = noise(place * vec2(0.9, 2.6) + 3.5 * cloud);
    var ground = mesh.color.rgb * (0.88 + 0.24 * cloud);
#endif
#ifdef PICTURED
    if round(mesh.world_position.z) == GROUND {
        let picture = pictured(place * vec2(1.0, -1.0), pixel);
        let plain = texel(hex, 2);
        // Magical darkness shows where the ground is not known, and then the picture must not.
        ground = mix(pow(plain.rgb, vec3(2.2)), picture.rgb, picture.a) * plain.a;
#ifdef WASHED
        ground = mix(ground, flat_colour(mesh.uv, pixel), 0.55);
#endif
        ground *= 1.0 - 0.25 * grid_line(mesh.uv, pixel);
    }
#endif
    let grey = vec3(dot(ground, vec3(0.30, 0.59, 0.11)));
    let brightness = pow(light.rgb / in_view, vec3(2.0)) * 1.6;
    var lit = mix(grey, ground, air.r / in_view) * brightness;
    var remembered = mix(grey, ground, 0.2) * vec3(0.17, 0.16, 0.155) + VOID;

    let mist = smoothstep(0.15, 0.7, air.g / known + 0.3 * (cloud - 0.5));
    let billows = mist * (0.5 + 0.45 * wisps);
    lit = mix(lit, vec3(0.62, 0.66, 0.72) * (0.22 + 0.8 * brightness) * (0.7 + 0.5 * wisps), billows);
    remembered = mix(remembered, vec3(0.10), billows);
    let gloom = smoothstep(0.2, 0.7, air.b / known + 0.3 * (cloud - 0.5));
    let veins = pow(1.0 - abs(2.0 * wisps - 1.0), 4.0);
    let murk = vec3(0.042, 0.013, 0.095) * (0.12 + 0.45 * cloud * cloud + 0.7 * veins);

    let ragged = 0.22 * (cloud - 0.5);
    let seen = mix(remembered, lit, max(whole.x, smoothstep(0.25, 0.7, light.a / known + ragged)));
#ifdef PICTURED
    let shown = max(whole.y, explored(mesh.uv, 0.2 + 0.3 * cloud));
#else
    let edge = mix(0.88, 0.68, max(mist, gloom));
    let shown = max(whole.y, smoothstep(0.5, edge, air.a + ragged * (1.0 - air.a)));
#endif
    return vec4(mix(paper.blank, mix(seen, murk, gloom * 0.93), shown), mesh.color.a);
}
