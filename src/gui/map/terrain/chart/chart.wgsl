// Paints an overland map in watercolour on parchment, and fades the ink that is drawn over it. It
// follows `common.wgsl`, and `patch.rs` describes its texels. Colours are sRGB until the end.

const PAPER = vec3(0.925, 0.870, 0.735);
const STAIN = vec3(0.770, 0.640, 0.440);
const INK = vec3(0.235, 0.180, 0.135);
const SHALLOWS = vec3(0.760, 0.875, 0.830);
const NIGHT = vec3(0.590, 0.680, 0.940);
// How far the paper reaches beyond the frame. `MapCamera::MARGIN` leaves room for it.
const MARGIN = 0.9;

// The hexes around a point, blended.
struct Survey {
    land: vec3<f32>,
    water: vec3<f32>,
    // Roughly the distance from the shore in map units; less than 0 on land.
    offshore: f32,
    // Greatest where two washes meet.
    seam: f32,
    // In view, darkness, mist, known.
    air: vec4<f32>,
}

fn survey(point: vec2<f32>) -> Survey {
    var steps = array(
        vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 1.0),
        vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, -1.0),
    );
    let middle = nearest_hex(point);
    var land = vec4(0.0);
    var water = vec4(0.0);
    var air = vec4(0.0);
    var shares = vec2(0.0);
    var squares = 0.0;
    var total = 0.0;
    for (var i = 0; i < 7; i++) {
        let hex = middle + steps[i];
        let apart = flattened(point - hex);
        // It reaches 0 just where an eighth hex would begin to count.
        let near = max(1.0 - dot(apart, apart) / 4.0, 0.0);
        let weight = near * near * near;
        let wash = texel(vec2<i32>(hex), 0);
        let its_air = texel(vec2<i32>(hex), 1);
        let known = max(its_air.a, 0.0001);
        let share = weight * vec2(max(its_air.a - wash.a, 0.0), wash.a);
        let colour = vec4(wash.rgb / known, 1.0);
        land += share.x * weight * colour;
        water += share.y * colour;
        squares += share.x * weight * dot(colour.rgb, colour.rgb);
        shares += share;
        air += weight * its_air;
        total += weight;
    }
    let mean = land.rgb / max(land.a, 1e-9);
    let seam = sqrt(max(squares / max(land.a, 1e-9) - dot(mean, mean), 0.0));
    let offshore = log((shares.y + 0.0005) / (shares.x + 0.0005)) / 3.9;
    return Survey(mean, water.rgb / max(water.a, 1e-9), offshore, seam, air / total);
}

fn painted(here: Survey, place: vec2<f32>, blot: f32, pixel: f32) -> vec3<f32> {
    let slope = max(length(vec2(dpdx(here.offshore), dpdy(here.offshore))), 0.0001);
    let shore = here.offshore / slope * pixel;
    var land = here.land * (1.0 - 0.3 * here.seam);
    land = mix(land, land * vec3(0.90, 0.84, 0.72), smoothstep(-0.3, 0.0, here.offshore));
    var water = mix(SHALLOWS, here.water, 0.25 + 0.75 * smoothstep(0.0, 1.5, here.offshore));
    // Ripples follow the shore, further apart and more broken as they leave it.
    let ring = 1.0 + step(0.31, here.offshore) + step(0.62, here.offshore);
    let apart = (here.offshore - ring * (0.13 + 0.045 * ring)) / slope * pixel;
    let hand = noise(place * 2.1 + ring * 17.0);
    let unbroken = smoothstep(-0.1, 0.1, hand + 0.15 - 0.21 * ring);
    water = mix(water, here.water * 0.55, stroke(apart, 0.03, pixel) * unbroken * (0.8 - 0.12 * ring));
    let wash = mix(land, water, clamp(here.offshore / slope + 0.5, 0.0, 1.0));
    let thinned = mix(wash, PAPER, 0.26 * blot - 0.06);
    return mix(thinned, INK, 0.92 * stroke(shore, 0.04 + 0.045 * hand, pixel));
}

// Two rules with a chequered band between them.
fn frame(beyond: vec2<f32>, place: vec2<f32>, pixel: f32) -> f32 {
    let outside = max(beyond.x, beyond.y);
    let along = select(place.x, place.y, beyond.x > beyond.y);
    let chequer = clamp((abs(fract(along / 3.0) - 0.5) - 0.25) * 3.0 / pixel + 0.5, 0.0, 1.0);
    let rules = max(stroke(outside, 0.04, pixel), stroke(outside - 0.14, 0.04, pixel));
    return max(rules, stroke(outside - 0.07, 0.14, pixel) * chequer) * 0.85;
}

// Fades what is only remembered, and lays the mist over it.
fn weathered(colour: vec3<f32>, air: vec4<f32>) -> vec3<f32> {
    let faded = mix(colour, PAPER * (0.2 + 0.88 * dot(colour, vec3(0.30, 0.59, 0.11))), 0.42);
    return mix(mix(faded, colour, in_view(air)), vec3(0.93), air.b * 0.55);
}

fn in_view(air: vec4<f32>) -> f32 {
    return smoothstep(0.3, 0.7, air.r / max(air.a, 0.001));
}

fn tinted(colour: vec3<f32>, air: vec4<f32>) -> vec3<f32> {
    let tint = mix(vec3(1.0), NIGHT, air.g * (1.0 - 0.25 * in_view(air) * air.a));
    return pow(max(colour * tint, vec3(0.0)), vec3(2.2));
}

// The background, as the viewer has it on their map. Where it is clear, the paper shows.
fn backing(point: vec2<f32>, place: vec2<f32>, pixel: f32) -> vec3<f32> {
    let hex = vec2<i32>(nearest_hex(point));
    let bytes = round(texel(hex, 2).xy * 255.0);
    let away = bytes - 256.0 * step(vec2(128.0), bytes);
    let picture = pictured(place + away.x * paper.axes.xy + away.y * paper.axes.zw, pixel);
    var colour = mix(PAPER, pow(picture.rgb, vec3(1.0 / 2.2)), picture.a);
#ifdef WASHED
    colour = mix(colour, texel(hex, 0).rgb, 0.55);
#endif
    return colour;
}

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let place = mesh.world_position.xy * vec2(1.0, -1.0);
    let pixel = abs(dpdx(place.x));
    let layer = round(mesh.world_position.z);
    let beyond = max(paper.edges.xy - place, place - paper.edges.zw);
    let outside = max(beyond.x, beyond.y);
    let framed = clamp(0.5 - outside / pixel, 0.0, 1.0);
    let ink = pow(mesh.color.rgb, vec3(1.0 / 2.2));

    var result: vec4<f32>;
    if layer == STANDING {
        // There are many small triangles, so they are spared the survey.
        let air = blended(mesh.uv, 1);
        let alpha = mesh.color.a * framed * smoothstep(0.1, 0.4, air.a);
        result = vec4(tinted(weathered(ink, air), air), alpha);
    } else {
        // No border between hexes is straight, for the hand that drew it shook.
        let grain = place / paper.stride;
        let broad = vec2(noise(grain * 1.1), noise(grain * 1.1 + 40.0)) - 0.5;
#ifdef FLAT
        let fine = vec2(0.0);
#else
        let fine = vec2(noise(place * 3.7 + 9.0), noise(place * 3.7 + 70.0)) - 0.5;
#endif
        let here = survey(mesh.uv + 0.34 * broad + 0.09 * fine);
#ifdef PICTURED
        let known = explored(mesh.uv, 0.3 + 0.3 * broad.x + 0.14 * fine.x) * framed;
#else
        let known = smoothstep(0.36, 0.62, here.air.a + 0.2 * fine.x) * framed;
#endif
        if layer == RIVER {
            let alpha = known * (1.0 - smoothstep(0.02, 0.16, here.offshore));
            result = vec4(tinted(weathered(ink, here.air), here.air), alpha);
        } else {
            let blot = 0.6 * noise(grain * 0.45 + 5.0) + 0.4 * (broad.y + 0.5) + 0.3 * fine.y;
            let aged = smoothstep(-1.6, MARGIN, outside + broad.x);
            var colour = mix(PAPER, STAIN, 0.30 * blot * blot + 0.42 * aged * aged);
#ifdef PICTURED
            let land = backing(mesh.uv, place, pixel);
#else
            let land = painted(here, grain, blot, pixel / paper.stride);
#endif
            colour = mix(colour, weathered(land, here.air), known);
            colour = mix(colour, INK, 0.19 * grid_line(mesh.uv, pixel) * framed);
            colour = mix(colour, INK, frame(beyond, place, pixel));
            colour *= 0.98 + 0.04 * hash(floor(place / pixel));
            let torn = MARGIN - outside + 0.10 * broad.y + 0.07 * fine.x;
            result = vec4(tinted(colour, here.air), clamp(torn / pixel, 0.0, 1.0));
        }
    }
    return result;
}
