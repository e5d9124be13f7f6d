//! The light and fog of each hex, as two texels for `terrain.wgsl`.
//!
//! The first is the light's colour and whether the hex is in view; the second its saturation, its
//! mist, its gloom and whether it is known. A hex out of view has no light, so none can leak.

use bevy::math::Vec3;

use crate::{
    game::View,
    rules::{Ruleset, hex::Hex, light::Light},
    sim::sight::FogState,
};

/// The colour and saturation of a hex that no source shines on. Darkness is shown as night
/// vision shows it: grey, but readable.
fn unlit(light: Light) -> (Vec3, f32) {
    match light {
        Light::Bright => (Vec3::new(0.81, 0.80, 0.77), 1.0),
        Light::Dim => (Vec3::new(0.50, 0.50, 0.63), 0.85),
        Light::Dark | Light::MagicalDark => (Vec3::new(0.31, 0.37, 0.50), 0.2),
    }
}

const FLAME: Vec3 = Vec3::new(1.0, 0.83, 0.60);

pub(super) fn texels(view: &View, rules: &Ruleset, hexes: impl Iterator<Item = Hex>) -> Vec<u8> {
    let of_hex = if view.grid.scale.is_overland() { super::chart::of_hex } else { of_hex };
    hexes
        .flat_map(|hex| of_hex(view, rules, hex).map(|channel| (channel * 255.0).round() as u8))
        .collect()
}

fn of_hex(view: &View, rules: &Ruleset, hex: Hex) -> [f32; 8] {
    let look = view.look(hex);
    let Some(terrain) = rules.terrain_of(look.tile) else {
        let murk = f32::from(view.murk.contains(hex));
        return [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, murk, murk];
    };
    let zones = rules.zones_of(look.tile).of(&rules.zones);
    let is_gloomy = zones.clone().any(|zone| zone.light > Some(Light::Dim));
    let is_misty = zones.clone().any(|zone| zone.cuts_line && zone.light.is_none());
    let [mist, gloom] = [is_misty, is_gloomy].map(f32::from);
    if look.fog != FogState::InView {
        return [0.0, 0.0, 0.0, 0.0, 0.0, mist, gloom, 1.0];
    }
    let sky = if terrain.roofed { Light::Dark } else { view.sky };
    let (base, saturation) = unlit(sky);
    let glow = if is_gloomy || look.glow.0 == 0 { 0.0 } else { f32::from(look.glow.0) / 255.0 };
    let light = base.lerp(FLAME, glow.powf(1.3) * if sky == Light::Bright { 0.3 } else { 1.0 });
    [light.x, light.y, light.z, 1.0, (saturation + 1.6 * glow).min(1.0), mist, gloom, 1.0]
}

/// Moves each channel towards what is wanted, so that fog lifts and light shifts softly.
pub(super) fn fade(shown: &mut [u8], wanted: &[u8], seconds: f32) {
    let part = (seconds * 9.0).clamp(0.08, 0.6);
    for (shown, wanted) in shown.iter_mut().zip(wanted) {
        let gap = f32::from(*wanted) - f32::from(*shown);
        *shown =
            if gap.abs() < 8.0 { *wanted } else { (f32::from(*shown) + gap * part).round() as u8 };
    }
}
