//! The journey's panel: who leads, how fast, for how long, and what that is likely to cost.

pub(super) mod cards;
mod duties;
mod forecast;
pub(super) mod montage;

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{
    Desk,
    widgets::{remembered, section, sentence},
};
use crate::{
    game::{self, JourneyView},
    gui::{Table, input::Action, theme},
    rules::{
        activity::{ActivityDef, Step},
        journey::{Country, Mode},
        montage::Speed,
        stats::{StatPath, Stats},
    },
    sim::{command::Command, travel::PartyRef},
};

fn order(field: &str) -> Command {
    Command::new("party").with(field)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (Some(journey), Some(party)) =
        (desk.table.view.journey.clone(), PartyRef::find(desk.world))
    else {
        return;
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        whereabouts(ui, party, &journey);
        supplies(ui, party);
        ui.separator();
        choices(ui, desk, party);
        ui.add_space(2.0);
        go(ui, desk, &journey);
        quicker_way(ui, desk, party, &journey);
        here(ui, desk, party, &journey);
        super::locale::quest::goals(ui, desk);
        section(ui, "Forecast", true, |ui| forecast::show(ui, desk, party));
        section(ui, "Camp", false, |ui| duties::show(ui, desk, party));
        if desk.table.is_gm() {
            section(ui, "Rules of the road", false, |ui| {
                let it = party.switches;
                desk.switch(ui, "Food and water", it.supplies, order("supplies"));
                desk.switch(
                    ui,
                    "Play encounters on a map",
                    it.play_encounters,
                    order("play_encounters"),
                );
                desk.switch(ui, "Exhaustion", it.exhaustion, order("exhaustion"));
                desk.switch(
                    ui,
                    "Tell the players when they are lost",
                    it.tell_lost,
                    order("tell_lost"),
                );
            });
        }
    });
}

fn whereabouts(ui: &mut Ui, party: PartyRef, journey: &JourneyView) {
    let cell = |hex| party.overland().grid.cell(hex);
    let doing = match journey.mode {
        Mode::Halted => "Halted",
        Mode::Travelling if party.is_marching => "On the way",
        Mode::Travelling | Mode::Camping => "In camp",
    };
    let place = match journey.truth {
        None if journey.is_lost => format!("lost; last known at {}", cell(journey.believed)),
        None => format!("at {}", cell(journey.believed)),
        Some(truth) if journey.is_lost => {
            format!("lost at {}; they think {}", cell(truth), cell(journey.believed))
        }
        Some(truth) => format!("at {}", cell(truth)),
    };
    ui.colored_label(
        if journey.is_lost { theme::BAD } else { theme::TEXT },
        format!("{doing}, {place}"),
    );
}

fn supplies(ui: &mut Ui, party: PartyRef) {
    let (journey, mouths) = (&party.rules.journey, party.standing().count().max(1) as u64);
    ui.horizontal_wrapped(|ui| {
        let stores = [(icon::BREAD, "Food", &journey.food), (icon::DROP, "Water", &journey.water)];
        for (glyph, name, item) in stores.into_iter().filter(|_| party.switches.supplies) {
            let days = party.stock(item) / mouths;
            let colour = if days < 3 { theme::BAD } else { theme::TEXT };
            ui.colored_label(colour, format!("{glyph} {name}: {days} d"))
                .on_hover_text(format!("{} {item}, for {mouths}", party.stock(item)));
        }
        for member in party.standing().filter(|member| party.exhaustion(*member) > 0) {
            let text = format!("{}: exhaustion {}", member.name, party.exhaustion(member));
            ui.colored_label(theme::GOLD, text);
        }
        for member in party.members() {
            let health = member.get::<Stats>().get(&StatPath::hp()).zip(member.most_hp());
            if let Some((hp, most)) = health.filter(|(hp, most)| hp < most) {
                let text = format!("{}: {hp}/{most} hp", member.name);
                ui.colored_label(theme::health(hp as f32 / most as f32), text);
            }
        }
    });
}

fn choices(ui: &mut Ui, desk: &mut Desk, party: PartyRef) {
    let rules = desk.rules();
    let guide = |it: crate::sim::tokens::TokenRef| {
        format!("{}  {:+}", it.name, it.stat(&rules.journey.navigation))
    };
    Grid::new("journey").min_col_width(0.0).show(ui, |ui| {
        let label = ui.label("Navigator");
        let list = ComboBox::from_id_salt("navigator")
            .width(150.0)
            .selected_text(party.guide().map_or(String::new(), guide));
        let list = list.show_ui(ui, |ui| {
            for member in party.standing() {
                desk.button(ui, guide(member), order("navigator").with(member.name));
            }
        });
        list.response.labelled_by(label.id);
        ui.end_row();
        ui.label("Pace");
        paces(ui, desk, party);
        ui.end_row();
        ui.label("Speed");
        let speeds =
            rules.travel.speeds.iter().map(|it| (&it.id, format!("Hexes a day: {}.", it.hexes)));
        options(ui, desk, "speed", &party.state.speed, speeds);
        ui.end_row();
        let label = ui.label("Days");
        let days = desk.table.travel_days.get_or_insert(Table::USUAL_TRAVEL_DAYS);
        ui.add(DragValue::new(days).range(1..=365).prefix("up to ")).labelled_by(label.id);
        ui.end_row();
    });
}

fn options<'a>(
    ui: &mut Ui,
    desk: &mut Desk,
    field: &str,
    chosen: &str,
    all: impl Iterator<Item = (&'a String, String)>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (id, about) in all {
            let button = Button::new(sentence(id)).selected(id == chosen);
            desk.custom_button(ui, button, order(field).with(id)).on_hover_text(about);
        }
    });
}

pub(super) fn paces(ui: &mut Ui, desk: &mut Desk, party: PartyRef) {
    let paces = party.rules.travel.paces.iter().map(|pace| {
        let mut about = format!("Navigation DC {:+}.", pace.dc_change);
        about
            .extend(pace.hex_roll.map(|it| {
                format!(" {:+} hex on {} of a d{}.", it.hexes, it.range, it.die.sides())
            }));
        about.extend(
            (pace.passive_perception != 0)
                .then(|| format!(" Passive Perception {:+}.", pace.passive_perception)),
        );
        about.extend(pace.passive_stealth.then_some(" The party moves stealthily."));
        (&pace.id, about)
    });
    options(ui, desk, "pace", &party.state.pace, paces);
}

/// Offers another speed if the party's own map shows that it would make better time.
fn quicker_way(ui: &mut Ui, desk: &mut Desk, party: PartyRef, journey: &JourneyView) {
    let view_count = desk.table.view_count;
    let quicker = remembered(ui, "quicker way", |_, known: &mut (u64, Option<String>)| {
        if known.0 != view_count {
            let chart = party.chart();
            let days = |speed: &Speed| {
                let country = Country::new(party.overland().grid, &chart, party.rules, speed);
                let route = country.route(journey.believed, &journey.waypoints).ok()?;
                let is_charted = route.iter().all(|hex| chart.get(*hex).is_known());
                is_charted.then(|| route.len().div_ceil(speed.hexes.max(1) as usize))
            };
            let now = party
                .speed()
                .ok()
                .map(|speed| journey.route.len().div_ceil(speed.hexes.max(1) as usize));
            let mut others =
                party.rules.travel.speeds.iter().filter(|it| it.id != party.state.speed);
            let better =
                others.find(|speed| days(speed).zip(now).is_some_and(|(days, now)| days < now));
            *known = (view_count, better.map(|speed| speed.id.clone()));
        }
        known.1.clone()
    });
    let allowed =
        |id: &String| game::check(desk.world, &order("speed").with(id), &desk.table.seat).is_ok();
    if let Some(speed) = quicker.filter(allowed).and_then(|id| party.rules.travel.speed(&id).ok()) {
        let label =
            RichText::new(format!("It would be quicker {}", speed.phrase)).color(theme::GOLD);
        desk.button(ui, label, order("speed").with(&speed.id));
    }
}

/// What there is to do in the party's hex.
fn here(ui: &mut Ui, desk: &mut Desk, party: PartyRef, journey: &JourneyView) {
    let wide = |ui: &Ui, label| Button::new(label).min_size(vec2(ui.available_width(), 26.0));
    for site in &journey.doorways {
        let button =
            wide(ui, RichText::new(format!("{} Enter {site}", icon::DOOR_OPEN)).color(theme::GOLD));
        desk.custom_button(ui, button, Command::new("enter").with(site));
    }
    let searches = |def: &&ActivityDef| def.steps().contains(&&Step::Explore);
    if let Some((guide, def)) = party.guide().zip(party.rules.activities.iter().find(searches)) {
        let button = wide(ui, RichText::new(format!("{} {}", icon::MAGNIFYING_GLASS, def.label())));
        let start = Command::new("start").with(guide.name).with(&def.id);
        if game::check(desk.world, &start, &desk.table.seat).is_ok()
            && journey.mode == Mode::Halted
            && ui.add(button).clicked()
        {
            desk.table.start_and_play(start);
        }
    }
}

fn go(ui: &mut Ui, desk: &mut Desk, journey: &JourneyView) {
    ui.horizontal(|ui| {
        let is_playing = desk.table.playback.is_some();
        let verdict = game::check(desk.world, &Command::new("travel"), &desk.table.seat);
        let label = if is_playing {
            format!("{} Pause", icon::PAUSE)
        } else {
            format!("{} Go", icon::PATH)
        };
        let button =
            Button::new(RichText::new(label).size(16.0).color(theme::VOID)).fill(theme::GOLD);
        let button = ui.add_enabled(verdict.is_ok(), button.min_size(vec2(104.0, 30.0)));
        let why = verdict.err().map_or(String::new(), |refusal| sentence(&refusal.to_string()));
        if button
            .on_hover_text(desk.tip(Action::Play, "Travel until there is something to decide"))
            .on_disabled_hover_text(why)
            .clicked()
        {
            desk.table.play_or_pause();
        }
        let tall = |label| Button::new(label).min_size(vec2(0.0, 30.0));
        desk.custom_button(ui, tall(format!("{} Camp", icon::TENT)), Command::new("camp"))
            .on_hover_text("Stay here until dawn");
        desk.custom_button(ui, tall("Halt".into()), Command::new("halt"))
            .on_hover_text("Set the journey aside, to do other work");
    });
    if journey.route.is_empty() {
        ui.weak("Click a hex to plot a route.");
    }
}
