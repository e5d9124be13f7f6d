//! Who does what in each shift of the night.

use bevy_egui::egui::{Grid, RichText, Ui};

use crate::{
    game::{MemberView, PartyView},
    gui::{
        icons,
        panels::{Desk, widgets::named},
    },
    rules::activity::{ActivityDef, Need},
    sim::command::Command,
};

fn suits_camp(def: &&ActivityDef) -> bool {
    let is_elsewhere = |need: &Need| matches!(need, Need::Local | Need::Route | Need::Light);
    !def.is_placed() && !def.needs_name() && !def.needs.iter().any(is_elsewhere)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, party: &PartyView) {
    desk.switch(ui, "Light a fire", party.switches.fire, Command::new("party").with("fire"))
        .on_hover_text("The watch sees what comes near, and whatever is out there sees the camp");
    Grid::new("duties").min_col_width(44.0).show(ui, |ui| {
        ui.label("");
        for start in party.shifts {
            ui.weak(desk.state.display.view.clock.at(start).time_of_day().to_string());
        }
        ui.end_row();
        for member in party.standing() {
            ui.label(member.name.as_str());
            (0..party.shifts.len()).for_each(|shift| duty(ui, desk, member, shift));
            ui.end_row();
        }
    });
}

/// The icon of a member's duty, which opens on the others.
fn duty(ui: &mut Ui, desk: &mut Desk, member: &MemberView, shift: usize) {
    let rules = desk.rules();
    let current = member.duties[shift].as_ref().and_then(|id| rules.activity(id).ok());
    let glyph = icons::inline(current.and_then(|def| def.img.as_deref()));
    let menu = ui.menu_button(RichText::new(glyph).size(17.0), |ui| {
        for def in rules.activities.iter().filter(suits_camp) {
            let label = format!("{}  {}", icons::inline(def.img.as_deref()), def.label());
            let assign = Command::new("duty").with(&member.name).with(shift + 1).with(&def.id);
            if def.crafts() {
                for recipe in &rules.recipes {
                    let craft = assign.clone().with("recipe").with(&recipe.id);
                    desk.button(ui, format!("{label} {}", recipe.id), craft);
                }
            } else {
                desk.button(ui, label, assign);
            }
        }
    });
    let doing = current.map_or("nothing", ActivityDef::label);
    named(menu.response, &format!("{}, shift {}: {doing}", member.name, shift + 1));
}
