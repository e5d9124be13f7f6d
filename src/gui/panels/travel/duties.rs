//! Who does what in each shift of the night.

use bevy_egui::egui::{Grid, RichText, Ui};

use crate::{
    game::journey::party::{MemberView, PartyView},
    gui::{context::UiContext, icons, panels::widgets::named},
    rules::activity::{ActivityDef, Need},
    sim::{
        activity::commands::Parameter,
        travel::{
            night::AssignDuty,
            settings::{PartyField, SetParty},
        },
    },
};

fn suits_camp(def: &&ActivityDef) -> bool {
    let is_elsewhere = |need: &Need| matches!(need, Need::Local | Need::Route | Need::Light);
    !def.is_placed() && !def.needs_name() && !def.needs.iter().any(is_elsewhere)
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    cx.switch(ui, "Light a fire", party.switches.fire, |is_lit| SetParty {
        field: PartyField::Fire(is_lit),
    })
    .on_hover_text("The watch sees what comes near, and whatever is out there sees the camp");
    Grid::new("duties").min_col_width(44.0).show(ui, |ui| {
        ui.label("");
        for start in party.shifts {
            ui.weak(cx.display.view.clock.at(start).time_of_day().to_string());
        }
        ui.end_row();
        for member in party.standing() {
            ui.label(member.name.as_str());
            (0..party.shifts.len()).for_each(|shift| duty(ui, cx, member, shift));
            ui.end_row();
        }
    });
}

/// The icon of a member's duty, which opens on the others.
fn duty(ui: &mut Ui, cx: &mut UiContext, member: &MemberView, shift: usize) {
    let rules = cx.rules();
    let current = member.duties[shift].as_ref().and_then(|id| rules.activity(id).ok());
    let glyph = icons::inline(current.and_then(|def| def.img.as_deref()));
    let menu = ui.menu_button(RichText::new(glyph).size(17.0), |ui| {
        for def in rules.activities.iter().filter(suits_camp) {
            let label = format!("{}  {}", icons::inline(def.img.as_deref()), def.label());
            let assign = |parameters| AssignDuty {
                token: member.name.clone(),
                shift: shift + 1,
                activity: def.id.clone(),
                parameters,
            };
            if def.crafts() {
                for recipe in &rules.recipes {
                    let craft = assign(vec![Parameter::Recipe(recipe.id.clone())]);
                    cx.button(ui, format!("{label} {}", recipe.id), craft);
                }
            } else {
                cx.button(ui, label, assign(Vec::new()));
            }
        }
    });
    let doing = current.map_or("nothing", ActivityDef::label);
    named(menu.response, &format!("{}, shift {}: {doing}", member.name, shift + 1));
}
