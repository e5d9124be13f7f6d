//! Where each token is drawn, with its health and its work.

use std::{collections::HashMap, f32::consts::TAU};

use bevy_egui::egui::{Color32, Context, Id, Mesh, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::{Disc, disc::arc, token_labels};
use crate::game::Identity;
use crate::game::TokenView;
use crate::game::View;
use crate::game::own_token::OwnToken;
use crate::gui::map::MapDisplay;
use crate::gui::theme;
use crate::gui::theme::GOLD;
use crate::gui::theme::VOID;
use crate::rules::hex::Feet;
use crate::rules::hex::Hex;
use crate::rules::sight::Sight;
use crate::rules::token::TokenId;
use crate::sim::sight::SightFlags;

/// The tokens that the others are shown in relation to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Emphasis<'w> {
    pub(crate) selected: Option<TokenId>,
    /// The tokens that it misses are ghosted.
    pub(crate) outlined: Option<OwnToken<'w>>,
}

/// A token on screen.
pub(crate) struct Placed<'a> {
    pub(crate) token: &'a TokenView,
    pub(crate) centre: Pos2,
    pub(crate) radius: f32,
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
        painter.set_opacity(if sight == Sight::Unseen || identity.is_gm_hidden {
            0.4
        } else {
            1.0
        });
        let height = if identity.elevation > Feet(0) { 0.36 } else { 0.1 };
        let shadow = centre + vec2(0.6, 1.0) * radius * height;
        painter.circle_filled(shadow, radius * 1.06, Color32::from_black_alpha(130));
        let is_selected = emphasis.selected == Some(identity.id);
        if is_selected {
            painter.circle(centre, radius * 1.3, GOLD.gamma_multiply(0.3), Stroke::new(2.0, GOLD));
        }
        disc.paint(&painter, centre, radius);
        gauges(&painter, &display.view, &placed, identity);
        labels.push((painter, placed, sight, is_selected));
    }
    // After all discs, so that no neighbour covers a name.
    for (painter, placed, sight, is_selected) in labels {
        token_labels::paint(&painter, display, &placed, sight, is_selected);
    }
}

/// The bar of its health, and the ring of its work.
fn gauges(painter: &Painter, view: &View, placed: &Placed, identity: &Identity) {
    let Placed { centre, radius, .. } = *placed;
    if let Some(health) = identity.health.filter(|it| (1..100).contains(it) && view.is_timed) {
        let (share, left) = (f32::from(health) / 100.0, centre + vec2(-radius, -radius * 1.35));
        for (part, stroke) in
            [(1.0, Stroke::new(5.0, VOID)), (share, Stroke::new(3.0, theme::health(share)))]
        {
            painter.line_segment([left, left + vec2(2.0 * radius * part, 0.0)], stroke);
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
    for token in display.view.tokens_in(camera.block(1.0)) {
        let colour =
            token.identity.as_ref().map_or(GOLD, |it| theme::disposition(it.disposition).0);
        let centre = camera.centre(token.hex);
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
    let party = display.view.journey_here().map(|journey| &journey.party);
    let on_screen = display
        .view
        .tokens_in(camera.block(3.0))
        .filter(|token| {
            token.identity.as_ref().zip(party).is_none_or(|(it, party)| !party.has(it.id))
        })
        .filter(|token| {
            camera.frame.expand(camera.radius * 3.0).contains(camera.centre(token.hex))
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
