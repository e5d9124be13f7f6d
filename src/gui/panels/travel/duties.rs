//! Who does what in each shift of the night.

use bevy_egui::egui::{Grid, RichText, Ui};

use crate::{
    gui::{
        icons,
        panels::{Desk, widgets::named},
    },
    rules::{
        activity::{ActivityDef, Need},
        journey::SHIFTS,
    },
    sim::{command::Command, travel::PartyRef},
};

fn suits_camp(def: &&ActivityDef) -> bool {
    let is_elsewhere = |need: &Need| matches!(need, Need::Local | Need::Route | Need::Light);
    !def.is_placed() && !def.needs_name() && !def.needs.iter().any(is_elsewhere)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, party: PartyRef) {
    let rules = desk.rules();
    desk.switch(ui, "Light a fire", party.switches.fire, Command::new("party").with("fire"))
        .on_hover_text("The watch sees what comes near, and whatever is out there sees the camp");
    Grid::new("duties").min_col_width(44.0).show(ui, |ui| {
        ui.label("");
        for shift in 0..SHIFTS {
            ui.weak(
                party.clock().at(party.timetable().shift_start(shift)).time_of_day().to_string(),
            );
        }
        ui.end_row();
        for member in party.standing() {
            ui.label(member.name.as_str());
            for shift in 0..SHIFTS {
                let def = party
                    .duty(member.id, shift)
                    .and_then(|duty| rules.activity(&duty.activity).ok());
                let glyph =
                    RichText::new(icons::inline(def.and_then(|def| def.img.as_deref()))).size(17.0);
                let assign = |def: &ActivityDef| {
                    Command::new("duty").with(member.name).with(shift + 1).with(&def.id)
                };
                let menu = ui.menu_button(glyph, |ui| {
                    for def in rules.activities.iter().filter(suits_camp) {
                        let label =
                            format!("{}  {}", icons::inline(def.img.as_deref()), def.label());
                        if !def.crafts() {
                            desk.button(ui, &label, assign(def));
                        }
                        for recipe in rules.recipes.iter().filter(|_| def.crafts()) {
                            desk.button(
                                ui,
                                format!("{label} {}", recipe.id),
                                assign(def).with("recipe").with(&recipe.id),
                            );
                        }
                    }
                });
                named(
                    menu.response,
                    &format!(
                        "{}, shift {}: {}",
                        member.name,
                        shift + 1,
                        def.map_or("nothing", ActivityDef::label)
                    ),
                );
            }
            ui.end_row();
        }
    });
}
