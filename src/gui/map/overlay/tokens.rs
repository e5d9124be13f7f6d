//! Draws each token: its disc, its health and its work, and the badges, mood and name around it.

use std::collections::HashMap;
use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align2, Color32, Context, FontId, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use super::{solid_icon, tag};
use crate::format::Folder;
use crate::game::own_token::OwnToken;
use crate::game::{Identity, TokenView, View};
use crate::gui::icons::Emblem;
use crate::gui::map::MapDisplay;
use crate::gui::theme::{CARD, FAINT, GOLD, TEXT, VOID};
use crate::gui::{icons, theme};
use crate::rules::creature::Mood;
use crate::rules::prelude::*;
use crate::rules::sight::Sight;
use crate::sim::sight::SightFlags;

/// The tokens that the others are shown in relation to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Emphasis<'w> {
    pub(crate) selected: Option<TokenId>,
    /// The tokens that it misses are ghosted.
    pub(crate) outlined: Option<OwnToken<'w>>,
}

/// A token on screen.
struct Placed<'a> {
    token: &'a TokenView,
    centre: Pos2,
    radius: f32,
}

pub(crate) fn paint(painter: &Painter, display: &MapDisplay, emphasis: Emphasis) {
    if display.camera.is_far() {
        return dots(painter, display, emphasis.selected);
    }
    let mut labels = Vec::new();
    for placed in arrange(painter.ctx(), display) {
        let Placed { token, centre, radius } = placed;
        let disc = Disc { token, folder: &display.folder };
        let Some(identity) = &token.identity else {
            disc.paint(painter, centre, radius * 0.9);
            continue;
        };
        let observer = emphasis.outlined.filter(|observer| observer.id != identity.id);
        let sight = observer.map_or(Sight::Seen, |it| it.get::<SightFlags>().sight(identity.id));
        let mut painter = painter.clone();
        let is_ghosted = sight == Sight::Unseen || identity.is_gm_hidden;
        painter.set_opacity(if is_ghosted { 0.4 } else { 1.0 });
        let height = if identity.elevation > Feet(0) { 0.36 } else { 0.1 };
        let shadow = centre + vec2(0.6, 1.0) * radius * height;
        painter.circle_filled(shadow, radius * 1.06, Color32::from_black_alpha(130));
        let is_selected = emphasis.selected == Some(identity.id);
        if is_selected {
            painter.circle(centre, radius * 1.3, GOLD.gamma_multiply(0.3), Stroke::new(2.0, GOLD));
        }
        disc.paint(&painter, centre, radius);
        gauges(&painter, &display.view, &placed, identity);
        if display.camera.radius >= MIN_LABELLED {
            labels.push((painter, placed, identity, sight, is_selected));
        }
    }
    // After all discs, so that no neighbour covers a name.
    let is_few = labels.len() <= MAX_ARRANGED;
    let discs = labels
        .iter()
        .filter(|_| is_few)
        .map(|it| Rect::from_center_size(it.1.centre, Vec2::splat(it.1.radius * 1.5)));
    let roused = labels.iter().filter(|it| is_few && mood_sign(it.2).is_some());
    let signs = roused.map(|it| {
        Align2::CENTER_BOTTOM.anchor_size(it.1.centre - Vec2::splat(it.1.radius), Vec2::splat(16.0))
    });
    let mut taken = Vec::from_iter(discs.chain(signs));
    for (painter, placed, identity, sight, is_selected) in labels {
        badges(&painter, display, &placed, identity);
        mood(&painter, &placed, identity);
        let (text, size) = (name(identity, sight), (placed.radius * 0.62).clamp(11.0, 17.0));
        let below = (placed.centre + vec2(0.0, placed.radius * 0.92), Align2::CENTER_TOP);
        let is_forced = is_selected || !is_few && has_room_for_name(display, &placed);
        let free = is_few.then(|| free_place(&painter, &placed, &text, size, &mut taken)).flatten();
        if let Some((at, anchor)) = free.or(is_forced.then_some(below)) {
            tag(&painter, at, anchor, &text, size, TEXT);
        }
    }
}

/// Among so many tokens, each name looks for a place that covers no token and no other name.
const MAX_ARRANGED: usize = 80;

/// The first side of a token that has room for its name, which then takes that room.
fn free_place(
    painter: &Painter,
    placed: &Placed,
    text: &str,
    size: f32,
    taken: &mut Vec<Rect>,
) -> Option<(Pos2, Align2)> {
    let galley =
        painter.layout_no_wrap(text.into(), FontId::proportional(theme::font_size(size)), TEXT);
    let plate = galley.size() + vec2(size * 0.7, 0.0);
    let sides = [
        (vec2(0.0, 0.92), Align2::CENTER_TOP),
        (vec2(1.05, 0.0), Align2::LEFT_CENTER),
        (vec2(-1.05, 0.0), Align2::RIGHT_CENTER),
        (vec2(0.0, -1.5), Align2::CENTER_BOTTOM),
        (vec2(0.4, 0.8), Align2::LEFT_TOP),
        (vec2(-0.4, 0.8), Align2::RIGHT_TOP),
        (vec2(0.4, -0.8), Align2::LEFT_BOTTOM),
        (vec2(-0.4, -0.8), Align2::RIGHT_BOTTOM),
    ];
    let mut places =
        sides.into_iter().map(|(way, anchor)| (placed.centre + way * placed.radius, anchor));
    let (at, anchor) = places.find(|(at, anchor)| {
        let place = anchor.anchor_size(*at, plate).shrink(1.0);
        painter.clip_rect().contains_rect(place)
            && taken.iter().all(|other| !other.intersects(place))
    })?;
    taken.push(anchor.anchor_size(at, plate));
    Some((at, anchor))
}

/// The bar of its health, and the ring of its work.
fn gauges(painter: &Painter, view: &View, placed: &Placed, identity: &Identity) {
    let Placed { centre, radius, .. } = *placed;
    if let Some(health) = identity.health.filter(|it| (1..100).contains(it) && view.is_timed) {
        let (share, left) = (f32::from(health) / 100.0, centre + vec2(-radius, -radius * 1.35));
        for (part, width, colour) in [(1.0, 5.0, VOID), (share, 3.0, theme::health(share))] {
            let ends = [left, left + vec2(2.0 * radius * part, 0.0)];
            painter.line_segment(ends, Stroke::new(width, colour));
        }
    }
    if let Some((_, progress)) = view.agenda.work_of(identity.id) {
        let (ring, width) = (radius * 1.16, (radius * 0.2).max(2.5));
        let colour = if progress.is_asking { theme::BAD } else { theme::GOOD };
        let done = f32::from(progress.percent.unwrap_or(100).max(3)) / 100.0;
        let track = Stroke::new(width * 1.5, VOID.gamma_multiply(0.8));
        painter.circle_stroke(centre, ring - width * 0.75, track);
        arc(painter, centre, ring, 0.0, done, Stroke::new(width, colour));
    }
}

/// From afar a token is a dot, and all the dots are one mesh.
fn dots(painter: &Painter, display: &MapDisplay, selected: Option<TokenId>) {
    let camera = &display.camera;
    let (mut mesh, size) = (Mesh::default(), (camera.radius * 1.5).max(1.4 + camera.radius));
    mesh.reserve_vertices(4 * display.view.tokens.len());
    mesh.reserve_triangles(2 * display.view.tokens.len());
    // With most of them on screen, reading all in their order is quicker than finding those.
    for token in &display.view.tokens {
        let centre = camera.centre(token.hex);
        if !camera.frame.expand(size).contains(centre) {
            continue;
        }
        let colour =
            token.identity.as_ref().map_or(GOLD, |it| theme::disposition(it.disposition).0);
        if size > 3.0 {
            painter.circle(centre, size / 2.0, colour, Stroke::new(1.0, VOID));
        } else {
            mesh.add_colored_rect(Rect::from_center_size(centre, Vec2::splat(size)), colour);
        }
    }
    painter.add(mesh);
    if let Some((token, _)) = selected.and_then(|id| display.view.token(id)) {
        for stroke in [Stroke::new(4.0, VOID), Stroke::new(2.0, GOLD)] {
            painter.circle_stroke(camera.centre(token.hex), 8.0, stroke);
        }
    }
}

/// The tokens on screen. Those that share a hex share its room.
fn arrange<'a>(ctx: &Context, display: &'a MapDisplay) -> Vec<Placed<'a>> {
    let camera = &display.camera;
    // The party has one marker for all its members.
    let is_in_party = |it: &Identity| {
        display.view.journey_here().is_some_and(|journey| journey.has_member(it.id))
    };
    let near = camera.frame.expand(camera.radius * 3.0);
    let on_screen = display.view.tokens_in(camera.block(3.0)).filter(|token| {
        !token.identity.as_ref().is_some_and(is_in_party) && near.contains(camera.centre(token.hex))
    });
    let mut crowds = HashMap::<Hex, (f32, f32)>::new();
    on_screen.clone().for_each(|token| crowds.entry(token.hex).or_default().0 += 1.0);
    let place = |token: &'a TokenView| {
        let (count, placed) = crowds.entry(token.hex).or_default();
        *placed += 1.0;
        let (offset, size) = if *count > 1.0 {
            (Vec2::angled(TAU * (*placed / *count + 0.375)) * 0.48, 0.46)
        } else {
            (Vec2::ZERO, 0.72)
        };
        let walk = display.walk.as_ref().filter(|walk| {
            token.identity.as_ref().is_some_and(|it| it.id == walk.walker && it.is_own)
        });
        let place =
            walk.map_or(camera.layout.centre(token.hex) + offset, |walk| walk.place(camera));
        // On a timed map everyone moves at once, and glides. A new map or viewer starts afresh.
        let glide = |id, axis: u8, to| {
            ctx.animate_value_with_time(Id::new((display.reset_count, id, axis)), to, 0.3)
        };
        let place = match token.identity.as_ref().filter(|_| display.view.is_timed) {
            Some(it) => vec2(glide(it.id, 0, place.x), glide(it.id, 1, place.y)),
            None => place,
        };
        Placed { token, centre: camera.to_screen(place), radius: size * camera.radius }
    };
    on_screen.map(place).collect()
}

/// A token's disc, on the map and in the lists. Its ring's shape tells the disposition as well as
/// its colour does: whole for friends, broken for the neutral, thorned for the hostile.
pub(crate) struct Disc<'a> {
    pub(crate) token: &'a TokenView,
    pub(crate) folder: &'a Folder,
}

impl Disc<'_> {
    pub(crate) fn paint(&self, painter: &Painter, centre: Pos2, radius: f32) {
        let emblem = |name| Emblem { img: self.token.image.as_deref(), name, folder: self.folder };
        let Some(identity) = &self.token.identity else {
            painter.circle_filled(centre, radius, VOID.gamma_multiply(0.75));
            for dot in 0..12_u8 {
                let at = centre + Vec2::angled(f32::from(dot) * TAU / 12.0) * radius;
                painter.circle_filled(at, radius * 0.1, GOLD);
            }
            return emblem("?").outline(painter, centre, radius * 0.95, GOLD);
        };
        let (colour, _) = theme::disposition(identity.disposition);
        let ring = Stroke::new((radius * 0.16).max(1.5), colour);
        if identity.disposition == Disposition::Hostile {
            for thorn in 0..8_u8 {
                let outward = Vec2::angled((f32::from(thorn) + 0.5) * TAU / 8.0) * radius;
                let (root, side) = (outward * 0.9, outward.rot90() * 0.26);
                let corners = [root + side, outward * 1.3, root - side].map(|it| centre + it);
                painter.add(Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE));
            }
        }
        painter.circle_filled(centre, radius, CARD.lerp_to_gamma(colour, 0.16));
        let ink = if identity.is_down { FAINT.gamma_multiply(0.5) } else { TEXT };
        emblem(identity.name.as_str()).paint(painter, centre, radius * 0.9, ink);
        if identity.disposition == Disposition::Neutral {
            (0..6_u8).for_each(|dash| {
                arc(painter, centre, radius * 0.94, f32::from(dash) / 6.0, 0.11, ring)
            });
        } else {
            painter.circle_stroke(centre, radius * 0.9, ring);
        }
        if identity.is_down {
            solid_icon(painter, centre, "×", radius * 2.4, theme::BAD);
        }
    }
}

/// Part of a circle; `from` and `length` are in whole turns, clockwise from the top.
fn arc(painter: &Painter, centre: Pos2, radius: f32, from: f32, length: f32, stroke: Stroke) {
    let steps = (length * 48.0).ceil().max(2.0);
    let point = |step: u8| {
        centre + Vec2::angled((from + length * f32::from(step) / steps - 0.25) * TAU) * radius
    };
    painter.add(Shape::line((0..=steps as u8).map(point).collect(), stroke));
}

/// Below this radius of a hex, tokens have no labels.
const MIN_LABELLED: f32 = 13.0;
const MAX_BADGES: u8 = 4;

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
        let glyph = icons::inline(work.img.as_deref());
        let font = FontId::proportional(theme::font_size(small * 1.4));
        painter.text(at, Align2::CENTER_CENTER, glyph, font, theme::GOOD);
    }
}

fn mood_sign(identity: &Identity) -> Option<(&'static str, Color32)> {
    match identity.mood {
        _ if identity.is_down => None,
        Mood::Calm | Mood::GivingUp => None,
        Mood::Chasing => Some(("!", theme::BAD)),
        Mood::Investigating | Mood::Searching => Some(("?", GOLD)),
        Mood::Fleeing => Some((icon::PERSON_SIMPLE_RUN, TEXT)),
    }
}

fn mood(painter: &Painter, placed: &Placed, identity: &Identity) {
    let Some((sign, colour)) = mood_sign(identity) else { return };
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

/// `sight` is how the outlined token perceives this one.
fn name(identity: &Identity, sight: Sight) -> String {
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
    format!("{mark}{:.24}{height}", identity.name.as_str())
}
