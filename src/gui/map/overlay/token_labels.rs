//! What is written around a token: its badges, its mood and its name.

use bevy_egui::egui::{Align2, FontId, Painter, Stroke, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{tag, tokens::Placed};
use crate::{
    game::Identity,
    gui::{
        icons::{self, Emblem},
        map::MapDisplay,
        theme::{self, GOLD, TEXT, VOID},
    },
    rules::{creature::Mood, sight::Sight},
};

/// Below this radius of a hex, tokens have no labels.
const MIN_LABELLED: f32 = 13.0;
const MAX_BADGES: u8 = 4;

/// `sight` is how the outlined token perceives this one.
pub(crate) fn paint(
    painter: &Painter,
    display: &MapDisplay,
    placed: &Placed,
    sight: Sight,
    is_selected: bool,
) {
    let Some(identity) = &placed.token.identity else { return };
    if display.camera.radius >= MIN_LABELLED {
        badges(painter, display, placed, identity);
        mood(painter, placed, identity);
        if is_selected || has_room_for_name(display, placed) {
            name(painter, placed, identity, sight);
        }
    }
}

fn badges(painter: &Painter, display: &MapDisplay, placed: &Placed, identity: &Identity) {
    let Placed { centre, radius, .. } = *placed;
    let small = (radius * 0.36).max(7.0).min(radius * 0.55);
    for (number, badge) in (0..MAX_BADGES).zip(&identity.badges) {
        let angle = -0.9 + f32::from(number) * 2.1 * small / radius;
        let at = centre + Vec2::angled(angle) * radius * 1.08;
        painter.circle(at, small, VOID, Stroke::new(1.0, GOLD));
        let (img, name) = (badge.img.as_deref(), badge.name.as_str());
        Emblem { img, name, folder: &display.folder }.outline(painter, at, small * 1.1, GOLD);
    }
    if let Some((work, _)) = display.view.agenda.work_of(identity.id) {
        let at = centre + Vec2::angled(-2.3) * radius * 1.15;
        painter.circle(at, small, VOID, Stroke::new(1.0, theme::GOOD));
        let (glyph, font) = (
            icons::inline(work.img.as_deref()),
            FontId::proportional(theme::font_size(small * 1.4)),
        );
        painter.text(at, Align2::CENTER_CENTER, glyph, font, theme::GOOD);
    }
}

fn mood(painter: &Painter, placed: &Placed, identity: &Identity) {
    let (sign, colour) = match identity.mood {
        _ if identity.is_down => return,
        Mood::Calm | Mood::GivingUp => return,
        Mood::Chasing => ("!", theme::BAD),
        Mood::Investigating | Mood::Searching => ("?", GOLD),
        Mood::Fleeing => (icon::PERSON_SIMPLE_RUN, TEXT),
    };
    let corner = placed.centre - Vec2::splat(placed.radius);
    tag(painter, corner, Align2::CENTER_BOTTOM, sign, 15.0, colour);
}

/// Small hexes leave a name no room but that of the neighbours below, and a shared hex none at all.
fn has_room_for_name(MapDisplay { view, camera, .. }: &MapDisplay, placed: &Placed) -> bool {
    let below = |side: f32| camera.hex_at(placed.centre + vec2(side * 1.4, 1.2) * camera.radius);
    let is_free = |side| view.tokens_at(below(side)).next().is_none();
    placed.radius >= camera.radius * 0.5
        && (camera.radius >= 20.0 || [-1.0, 0.0, 1.0].into_iter().all(is_free))
}

fn name(painter: &Painter, placed: &Placed, identity: &Identity, sight: Sight) {
    let mark = match sight {
        Sight::Sensed => icon::QUESTION,
        _ if sight == Sight::Unseen || identity.is_gm_hidden => icon::EYE_SLASH,
        _ => "",
    };
    let height = match identity.elevation.0 {
        0 => String::new(),
        feet @ 1.. => format!(" {}{feet}", icon::ARROW_UP),
        feet => format!(" {}{}", icon::ARROW_DOWN, feet.unsigned_abs()),
    };
    let text = format!("{mark}{:.24}{height}", identity.name.as_str());
    let below = placed.centre + vec2(0.0, placed.radius * 0.92);
    tag(painter, below, Align2::CENTER_TOP, &text, (placed.radius * 0.62).clamp(11.0, 17.0), TEXT);
}
