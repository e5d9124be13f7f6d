//! A token's disc. Its ring's shape tells the disposition as well as its colour does: whole for
//! friends, broken for the neutral, thorned for the hostile.

use std::f32::consts::TAU;

use bevy_egui::egui::{Painter, Pos2, Shape, Stroke, Vec2};

use super::solid_icon;
use crate::{
    format::Folder,
    game::TokenView,
    gui::{
        icons::Emblem,
        theme::{self, CARD, FAINT, GOLD, TEXT, VOID},
    },
    rules::token::Disposition,
};

/// The map and the lists both draw it.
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
            solid_icon(painter, centre, "×", radius * 2.4, theme::BAD);
        }
    }
}

/// Part of a circle; `from` and `length` are in whole turns, clockwise from the top.
pub(crate) fn arc(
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
