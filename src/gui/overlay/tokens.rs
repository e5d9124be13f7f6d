//! Tokens. A ring's shape tells the disposition as well as its colour does: whole for friends,
//! broken for the neutral, thorned for the hostile.

use std::{collections::HashMap, f32::consts::TAU};

use bevy_egui::egui::{
    Align2, Color32, Context, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use super::tag;
use crate::{
    format::Folder,
    game::{Identity, Sheet, TokenView},
    gui::{
        icons::Emblem,
        panels::Desk,
        theme::{self, CARD, FAINT, GOLD, TEXT, VOID},
    },
    rules::{
        creature::Mood,
        hex::{Feet, Hex},
        sight::Sight,
        token::Disposition,
    },
    sim::sight::SightFlags,
};

/// A token's disc, as the map and the lists both draw it.
pub(in crate::gui) struct Face<'a> {
    pub(in crate::gui) token: &'a TokenView,
    pub(in crate::gui) folder: &'a Folder,
}

impl Face<'_> {
    pub(in crate::gui) fn paint(&self, painter: &Painter, centre: Pos2, radius: f32) {
        let emblem = |name| Emblem { img: self.token.image.as_deref(), name, folder: self.folder };
        let Some(identity) = &self.token.identity else {
            painter.circle_filled(centre, radius, VOID.gamma_multiply(0.75));
            for dot in 0..12_u8 {
                painter.circle_filled(
                    centre + Vec2::angled(f32::from(dot) * TAU / 12.0) * radius,
                    radius * 0.1,
                    GOLD,
                );
            }
            return emblem("?").outline(painter, centre, radius * 0.95, GOLD);
        };
        let (colour, _) = theme::disposition(identity.disposition);
        let ring = Stroke::new((radius * 0.16).max(1.5), colour);
        if identity.disposition == Disposition::Hostile {
            for outward in
                (0..8_u8).map(|thorn| Vec2::angled((f32::from(thorn) + 0.5) * TAU / 8.0) * radius)
            {
                let corners = [
                    outward * 0.9 + outward.rot90() * 0.26,
                    outward * 1.3,
                    outward * 0.9 - outward.rot90() * 0.26,
                ];
                painter.add(Shape::convex_polygon(
                    corners.map(|corner| centre + corner).to_vec(),
                    colour,
                    Stroke::NONE,
                ));
            }
        }
        painter.circle_filled(centre, radius, CARD.lerp_to_gamma(colour, 0.16));
        emblem(identity.name.as_str()).paint(
            painter,
            centre,
            radius * 0.9,
            if identity.is_down { FAINT.gamma_multiply(0.5) } else { TEXT },
        );
        if identity.disposition == Disposition::Neutral {
            (0..6_u8).for_each(|dash| {
                arc(painter, centre, radius * 0.94, f32::from(dash) / 6.0, 0.11, ring)
            });
        } else {
            painter.circle_stroke(centre, radius * 0.9, ring);
        }
        if identity.is_down {
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                "×",
                theme::solid_icons((radius * 2.4).round()),
                theme::BAD,
            );
        }
    }
}

/// Part of a circle; `from` and `length` are in whole turns, clockwise from the top.
pub(super) fn arc(
    painter: &Painter,
    centre: Pos2,
    radius: f32,
    from: f32,
    length: f32,
    stroke: Stroke,
) {
    let steps = (length * 48.0).ceil().max(2.0);
    let point = |step: u8| {
        centre + Vec2::angled((from + length * f32::from(step) / steps - 0.25) * TAU) * radius
    };
    painter.add(Shape::line((0..=steps as u8).map(point).collect(), stroke));
}

/// With an `outlined` token, those that it misses are ghosted.
pub(super) fn paint(painter: &Painter, desk: &Desk, outlined: Option<Sheet>) {
    let (table, lens) = (&desk.table, &desk.table.lens);
    if lens.is_far() {
        return dots(painter, desk);
    }
    let mut labels = Vec::new();
    for (token, centre, radius) in arrange(painter.ctx(), desk) {
        let face = Face { token, folder: &table.source.folder };
        let Some(identity) = &token.identity else {
            face.paint(painter, centre, radius * 0.9);
            continue;
        };
        let observer = outlined.filter(|observer| observer.id != identity.id);
        let sight = observer
            .map_or(Sight::Seen, |observer| observer.get::<SightFlags>().sight(identity.id));
        let mut painter = painter.clone();
        painter.set_opacity(if sight == Sight::Unseen || identity.is_gm_hidden {
            0.4
        } else {
            1.0
        });
        let height = if identity.elevation > Feet(0) { 0.36 } else { 0.1 };
        painter.circle_filled(
            centre + vec2(0.6, 1.0) * radius * height,
            radius * 1.06,
            Color32::from_black_alpha(130),
        );
        if table.selected() == Some(identity.id) {
            painter.circle(centre, radius * 1.3, GOLD.gamma_multiply(0.3), Stroke::new(2.0, GOLD));
        }
        face.paint(&painter, centre, radius);
        if let Some(health) =
            identity.health.filter(|it| (1..100).contains(it) && table.view.is_timed)
        {
            let (share, left) = (f32::from(health) / 100.0, centre + vec2(-radius, -radius * 1.35));
            painter.line_segment([left, left + vec2(2.0 * radius, 0.0)], Stroke::new(5.0, VOID));
            painter.line_segment(
                [left, left + vec2(2.0 * radius * share, 0.0)],
                Stroke::new(3.0, theme::health(share)),
            );
        }
        if let Some((_, progress)) = table.view.agenda.work_of(identity.id) {
            let (ring, width) = (radius * 1.16, (radius * 0.2).max(2.5));
            let colour = if progress.is_asking { theme::BAD } else { theme::GOOD };
            let done = f32::from(progress.percent.unwrap_or(100).max(3)) / 100.0;
            painter.circle_stroke(
                centre,
                ring - width * 0.75,
                Stroke::new(width * 1.5, VOID.gamma_multiply(0.8)),
            );
            arc(&painter, centre, ring, 0.0, done, Stroke::new(width, colour));
        }
        labels.push((painter, identity, centre, radius, sight));
    }
    // After all discs, so that no neighbour covers a name.
    let is_taken = |hex: &Hex| table.view.tokens_at(*hex).next().is_some();
    for (painter, identity, centre, radius, sight) in
        labels.into_iter().filter(|_| lens.radius >= 13.0)
    {
        // Small hexes leave a name no room but that of the neighbours below.
        let below =
            [-1.0, 0.0, 1.0].map(|side| lens.hex_at(centre + vec2(side * 1.4, 1.2) * lens.radius));
        let would_cover = lens.radius < 20.0 && below.iter().any(is_taken);
        let is_crowded = would_cover || radius < lens.radius * 0.5;
        let is_named = !is_crowded || table.selected() == Some(identity.id);
        label(&painter, desk, identity, (centre, radius), (sight, is_named));
    }
}

/// From afar a token is a dot, and all the dots are one mesh.
fn dots(painter: &Painter, desk: &Desk) {
    let (table, lens) = (&desk.table, &desk.table.lens);
    let (mut mesh, size) = (Mesh::default(), (lens.radius * 1.5).max(1.4 + lens.radius));
    for token in table.view.tokens_in(lens.block(1.0)) {
        let colour =
            token.identity.as_ref().map_or(GOLD, |it| theme::disposition(it.disposition).0);
        let centre = lens.centre(token.hex);
        if size > 3.0 {
            painter.circle(centre, size / 2.0, colour, Stroke::new(1.0, VOID));
        } else {
            mesh.add_colored_rect(Rect::from_center_size(centre, Vec2::splat(size)), colour);
        }
    }
    painter.add(mesh);
    if let Some((token, _)) = table.selected().and_then(|id| table.view.token(id)) {
        for stroke in [Stroke::new(4.0, VOID), Stroke::new(2.0, GOLD)] {
            painter.circle_stroke(lens.centre(token.hex), 8.0, stroke);
        }
    }
}

/// The centre and radius of each token on screen. Those that share a hex share its room.
fn arrange<'a>(ctx: &Context, desk: &'a Desk) -> Vec<(&'a TokenView, Pos2, f32)> {
    let (table, lens) = (&desk.table, &desk.table.lens);
    // The party has one marker for all its members.
    let party = table.view.journey_here().map(|journey| &journey.party);
    let on_screen = table
        .view
        .tokens_in(lens.block(3.0))
        .filter(|token| {
            token.identity.as_ref().zip(party).is_none_or(|(it, party)| !party.has(it.id))
        })
        .filter(|token| lens.frame.expand(lens.radius * 3.0).contains(lens.centre(token.hex)));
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
        let stroll = table.stroll.as_ref().filter(|stroll| {
            token.identity.as_ref().is_some_and(|it| it.id == stroll.walker && it.is_own)
        });
        let place =
            stroll.map_or(lens.layout.centre(token.hex) + offset, |stroll| stroll.place(lens));
        // On a timed map everyone moves at once, and glides. A new map or viewer starts afresh.
        let glide = |id, axis: u8, to| {
            ctx.animate_value_with_time(Id::new((table.cut_count, id, axis)), to, 0.3)
        };
        let place = match token.identity.as_ref().filter(|_| table.view.is_timed) {
            Some(it) => vec2(glide(it.id, 0, place.x), glide(it.id, 1, place.y)),
            None => place,
        };
        (token, lens.to_screen(place), size * lens.radius)
    };
    on_screen.map(place).collect()
}

fn label(
    painter: &Painter,
    desk: &Desk,
    identity: &Identity,
    (centre, radius): (Pos2, f32),
    (sight, is_named): (Sight, bool),
) {
    let small = (radius * 0.36).max(7.0).min(radius * 0.55);
    for (number, badge) in (0..4_u8).zip(&identity.badges) {
        let at =
            centre + Vec2::angled(-0.9 + f32::from(number) * 2.1 * small / radius) * radius * 1.08;
        painter.circle(at, small, VOID, Stroke::new(1.0, GOLD));
        Emblem {
            img: badge.img.as_deref(),
            name: badge.name.as_str(),
            folder: &desk.table.source.folder,
        }
        .outline(painter, at, small * 1.1, GOLD);
    }
    if let Some((work, _)) = desk.table.view.agenda.work_of(identity.id) {
        let at = centre + Vec2::angled(-2.3) * radius * 1.15;
        painter.circle(at, small, VOID, Stroke::new(1.0, theme::GOOD));
        let glyph = crate::gui::icons::inline(work.img.as_deref());
        painter.text(
            at,
            Align2::CENTER_CENTER,
            glyph,
            bevy_egui::egui::FontId::proportional((small * 1.4).round()),
            theme::GOOD,
        );
    }
    let (sign, colour) = match identity.mood {
        _ if identity.is_down => ("", TEXT),
        Mood::Chasing => ("!", theme::BAD),
        Mood::Investigating | Mood::Searching => ("?", GOLD),
        Mood::Fleeing => (icon::PERSON_SIMPLE_RUN, TEXT),
        Mood::Calm | Mood::GivingUp => ("", TEXT),
    };
    if !sign.is_empty() {
        tag(painter, centre + vec2(-radius, -radius), Align2::CENTER_BOTTOM, sign, 15.0, colour);
    }
    let mark = match sight {
        Sight::Sensed => icon::QUESTION,
        _ if sight == Sight::Unseen || identity.is_gm_hidden => icon::EYE_SLASH,
        _ => "",
    };
    let height = match identity.elevation.0 {
        0 => String::new(),
        feet => format!(
            " {}{}",
            if feet > 0 { icon::ARROW_UP } else { icon::ARROW_DOWN },
            feet.unsigned_abs()
        ),
    };
    if is_named {
        let name: String = identity.name.as_str().chars().take(24).collect();
        tag(
            painter,
            centre + vec2(0.0, radius * 0.92),
            Align2::CENTER_TOP,
            &format!("{mark}{name}{height}"),
            (radius * 0.62).clamp(11.0, 17.0),
            TEXT,
        );
    }
}
