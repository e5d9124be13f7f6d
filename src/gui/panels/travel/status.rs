//! Where the party is, what it has left, and who is unwell.

use bevy_egui::egui::{Label, RichText, Sides, Ui};
use egui_phosphor::regular as icon;

use crate::{
    game::{
        JourneyView,
        journey::party::{MemberView, PartyView},
    },
    gui::{context::UiContext, theme},
    rules::{hex::Grid, journey::Mode},
};

/// Supplies for fewer days than this are shown in red.
const FEW_DAYS: u64 = 3;

pub(super) fn show(ui: &mut Ui, cx: &UiContext, journey: &JourneyView) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.add_space(2.0);
        whereabouts(ui, cx.grid(), journey);
        if journey.party.switches.supplies {
            supplies(ui, &journey.party);
        }
        journey.party.members.iter().for_each(|member| ailments(ui, member));
    });
}

fn whereabouts(ui: &mut Ui, grid: Grid, journey: &JourneyView) {
    let doing = match journey.mode {
        Mode::Halted => "Halted",
        Mode::Travelling if journey.party.is_marching => "On the way",
        Mode::Travelling | Mode::Camping => "In camp",
    };
    let (believed, truth) = (grid.cell(journey.believed), journey.truth.map(|it| grid.cell(it)));
    let is_unknown = journey.is_lost && truth.is_none();
    let place =
        if is_unknown { String::new() } else { format!(" at {}", truth.unwrap_or(believed)) };
    ui.label(format!("{} {doing}{place}", icon::MAP_PIN));
    if journey.is_lost {
        let belief = if is_unknown { "Last known to be" } else { "They think they are" };
        ui.colored_label(theme::BAD, format!("{} Lost. {belief} at {believed}", icon::COMPASS));
    }
}

fn supplies(ui: &mut Ui, party: &PartyView) {
    let stores = [(icon::BREAD, "Food", party.food), (icon::DROP, "Water", party.water)];
    ui.columns_const::<2, _>(|columns| {
        for (ui, (glyph, name, stock)) in columns.iter_mut().zip(stores) {
            let days = party.days_on(stock);
            let colour = if days < FEW_DAYS { theme::BAD } else { theme::TEXT };
            let unit = if days == 1 { "day" } else { "days" };
            let text = RichText::new(format!("{glyph} {name}: {days} {unit}")).color(colour);
            let about = format!("{stock} rations, for a party of {}", party.standing().count());
            ui.add(Label::new(text).truncate()).on_hover_text(about);
        }
    });
}

/// A line for a member who is hurt or exhausted.
fn ailments(ui: &mut Ui, member: &MemberView) {
    let hurt = member.hit_points.filter(|it| it.left < it.max);
    let exhaustion = member.exhaustion.filter(|level| *level > 0);
    if hurt.is_none() && exhaustion.is_none() {
        return;
    }
    let figures = |ui: &mut Ui| {
        if let Some(it) = hurt {
            ui.colored_label(theme::health(it.share()), format!("{}/{} hp", it.left, it.max));
        }
        if let Some(level) = exhaustion {
            let comma = if hurt.is_some() { "," } else { "" };
            ui.colored_label(theme::GOLD, format!("exhaustion {level}{comma}"));
        }
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.weak(member.name.as_str()), figures);
}
