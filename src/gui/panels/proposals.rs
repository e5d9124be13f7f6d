//! What the players propose and point at from their phones.

use super::decisions::framed;
use super::prelude::*;
use crate::gui::invite::{PING_SECONDS, Pings};
use crate::gui::map::overlay::tag;
use crate::session::table::commands::{Accept, Decline, Pause};
use crate::session::table::{Proposal, Table};

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let Some(table) = cx.world.get_resource::<Table>() else { return };
    if table.is_paused {
        framed(ui, theme::SKY, |ui| {
            name_row(ui, gold(format!("{}  All seats are paused", icon::PAUSE)), |ui| {
                cx.button(ui, "Go on", Pause { is_on: Some(false) })
            });
        });
    }
    for proposal in table.proposals() {
        framed(ui, theme::SKY, |ui| proposal_card(ui, cx, table, proposal));
    }
}

fn proposal_card(ui: &mut Ui, cx: &mut UiContext, table: &Table, proposal: &Proposal) {
    wrapped(ui, format!("{} proposes to {}.", proposal.by, proposal.text));
    let awaited = table.awaited(cx.world, proposal);
    let names = Vec::from_iter(awaited.iter().map(Ident::as_str));
    let waits =
        if names.is_empty() { "you".into() } else { format!("{}, or you", names::listed(&names)) };
    wrapped(ui, footnote(format!("It waits for {waits}.")));
    let number = Some(proposal.number);
    ui.columns_const(|[yes, no]| {
        let size = vec2(yes.available_width(), 28.0);
        cx.custom_button(yes, main_button("Accept").min_size(size), Accept { number });
        cx.custom_button(no, Button::new("Decline").min_size(size), Decline { number });
    });
}

pub(super) fn paint_routes(painter: &Painter, cx: &UiContext) {
    let (view, camera) = (&cx.display.view, &cx.display.camera);
    let proposals = cx.world.get_resource::<Table>().into_iter().flat_map(Table::proposals);
    for (journey, proposal) in view.journey_here().into_iter().cycle().zip(proposals) {
        let hexes = [journey.believed].into_iter().chain(proposal.route.iter().copied());
        let points = Vec::from_iter(hexes.map(|hex| camera.centre(hex)));
        painter
            .add(Shape::line(points.clone(), Stroke::new(7.0, theme::PAPER.gamma_multiply(0.85))));
        painter.extend(Shape::dashed_line(
            &points,
            Stroke::new(3.0, Color32::from_rgb(24, 84, 160)),
            9.0,
            6.0,
        ));
    }
}

pub(super) fn paint_pings(painter: &Painter, cx: &UiContext) {
    let (view, camera) = (&cx.display.view, &cx.display.camera);
    let pings = cx.world.get_resource::<Pings>().into_iter().flat_map(|pings| &pings.0);
    for (ping, age) in pings.filter(|(ping, _)| ping.map == view.map) {
        let (centre, left) = (camera.centre(ping.hex), (PING_SECONDS - age).min(1.0));
        let radius = camera.radius.max(14.0) * (0.5 + age.fract());
        painter.circle_stroke(
            centre,
            radius,
            Stroke::new(7.0, theme::VOID.gamma_multiply(0.6 * left)),
        );
        painter.circle_stroke(centre, radius, Stroke::new(3.5, theme::GOLD.gamma_multiply(left)));
        let above = centre - vec2(0.0, camera.radius);
        tag(
            painter,
            above,
            Align2::CENTER_BOTTOM,
            &ping.by,
            14.0,
            theme::GOLD.gamma_multiply(left),
        );
    }
}
