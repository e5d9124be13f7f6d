//! The GM's part of the journey's panel: notes on the party's hex, the heroes, and the rules of the road.

use crate::game::journey::{MemberView, PartyView};
use crate::game::{Blueprint, Hero, JourneyView};
use crate::gui::editor::new_token;
use crate::gui::panels::prelude::*;
use crate::gui::panels::{key, note_box, ruling};
use crate::gui::preferences::{HearsFirst, Preferences};
use crate::sim::encounter::commands::Meet;
use crate::sim::travel::members::{PartyField, SetParty};
use crate::sim::travel::weather::SetWeather;

/// Where the party truly is, if there is a site or a note.
pub(super) fn notes_here(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let (map, hex) = (cx.true_map(), journey.truth.unwrap_or(journey.believed));
    let has_moved = remembered(ui, "hex of the notes", |_, last: &mut Option<Hex>| {
        last.replace(hex) != Some(hex)
    });
    if map.sites_at(hex).any(|site| site.is_entry()) {
        // The panel may have been left scrolled down at the last stop.
        if has_moved {
            ui.scroll_to_rect(ui.min_rect(), Some(egui::Align::Min));
        }
        let area = ScrollArea::vertical().id_salt(("key here", hex)).max_height(230.0);
        let entries = |ui: &mut Ui| {
            map.sites_at(hex).for_each(|site| key::entry(ui, cx, site));
            map.notes
                .iter()
                .filter(|it| it.hex == hex)
                .for_each(|it| key::prose(ui, &it.text, theme::SECRET));
        };
        return card(ui, |ui| _ = area.show(ui, entries));
    } else if map.notes_at(hex).next().is_none() && map.sites_at(hex).next().is_none() {
        return;
    }
    ui.visuals_mut().override_text_color = Some(theme::SECRET);
    named(note_box::show(ui, cx, hex, 2), "Your note on this hex");
    ui.visuals_mut().override_text_color = None;
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    ui.horizontal(|ui| {
        cx.button(ui, format!("{} Roll an encounter", icon::PAW_PRINT), Meet { creatures: None })
            .on_hover_text("Rolls on the table of the party's hex now. Only you see what comes up");
        if let Some(weather) = cx.display.view.journey.as_ref().and_then(|it| it.weather.clone()) {
            ruling::weather_picker(ui, cx, &weather, |weather| SetWeather { weather });
        }
    });
    section(ui, "Heroes", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        party.members.iter().for_each(|member| hero(ui, cx, member));
        if ui.small_button(format!("{} Add a hero", icon::PLUS)).clicked() {
            add_hero(cx);
        }
    });
}

fn hero(ui: &mut Ui, cx: &mut UiContext, member: &MemberView) {
    right_row(ui, |ui| {
        super::hit_points(ui, cx, member);
        if let Some(level) = member.exhaustion.filter(|level| *level > 0) {
            ui.label(gold(format!("exhaustion {level}")).small());
        }
        let name = Button::new(member.name.as_str()).frame_when_inactive(false).truncate();
        if at_left(ui, |ui| ui.add(name)).on_hover_text("Open the character sheet").clicked() {
            cx.select(Some(member.id));
        }
    });
}

fn add_hero(cx: &mut UiContext) {
    let Some(hex) = cx.display.view.journey_here().and_then(|it| it.truth) else { return };
    let (add, gesture) = (new_token(cx, "Hero", hex), cx.session.new_gesture("hero"));
    let hero = Hero { name: add.name.to_string(), player: String::new() };
    let kit = Blueprint::outfit(cx.world, &hero, cx.grid().scale);
    [add.into()].into_iter().chain(kit).for_each(|command| cx.issue_in(gesture, command));
    cx.select(Some(cx.world.resource::<Roster>().unused_id()));
}

pub(super) fn switches(
    ui: &mut Ui,
    cx: &mut UiContext,
    PartyView { switches, counts_load, .. }: &PartyView,
) {
    let rows = [
        ("Food and water", PartyField::Supplies as fn(_) -> _, switches.supplies),
        ("Play encounters on a map", PartyField::PlayEncounters, switches.play_encounters),
        ("Roll reactions: not all who are met attack", PartyField::Reactions, switches.reactions),
        ("Exhaustion", PartyField::Exhaustion, switches.exhaustion),
        ("Load slows them", PartyField::Load, *counts_load),
        ("Tell the players when they are lost", PartyField::TellLost, switches.tell_lost),
    ];
    for (label, field, is_on) in rows {
        cx.switch(ui, label, is_on, |is_on| SetParty { field: field(is_on) });
    }

    ui.label(footnote("A roll waits for you, before the players hear of it"));
    let mut choice = cx.preferences().hears_first;
    ui.horizontal_wrapped(|ui| {
        for (value, label) in [
            (HearsFirst::WithPlayers, "With a TV or phones"),
            (HearsFirst::Always, "Always"),
            (HearsFirst::Never, "Never"),
        ] {
            if ui.selectable_value(&mut choice, value, label).clicked() {
                cx.edit(move |preferences: &mut Preferences| preferences.hears_first = value);
            }
        }
    });
}
