//! The journey's panel: how the party stands, who leads, how fast and for how long, and who does
//! what at night.

pub(super) mod cards;
mod forecast;
mod gm;
pub(super) mod parties;
mod town;

use super::prelude::*;
use crate::game::journey::{HitPoints, MemberView, PartyView, Route};
use crate::game::{JourneyView, offers};
use crate::rules::activity::{ActivityDef, Step};
use crate::rules::journey::Mode;
use crate::rules::montage::procedure::NAVIGATION;
use crate::sim::activity::commands::Start;
use crate::sim::encounter::commands::Enter;
use crate::sim::tokens::commands::SetStat;
use crate::sim::travel::commands::{Camp, HaltParty, SetOut};
use crate::sim::travel::glimpses::Follow;
use crate::sim::travel::members::{PartyField, SetParty};

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let party = &journey.party;
    filling_scroll().show(ui, |ui| {
        status(ui, cx, journey);
        if cx.viewer().is_gm() {
            gm::notes_here(ui, cx, journey);
        }
        for found in cx.display.view.found.iter().filter(|it| it.hex == journey.believed) {
            card(ui, |ui| {
                truncated(ui, gold(&found.title));
                super::key::prose(ui, &found.text, theme::TEXT);
            });
        }
        ui.separator();
        standing_orders(ui, cx, party);
        ui.add_space(2.0);
        go(ui, cx, journey);
        parties::all_go(ui, cx, journey);
        offer_quicker_speed(ui, cx);
        things_to_do_here(ui, cx, journey);
        parties::company(ui, cx, journey);
        ignored(ui, cx, party);
        town::show(ui, cx, journey);
        if cx.viewer().is_gm() {
            gm::show(ui, cx, party);
        }
        super::encounter::quest::goals(ui, cx);
        parties::show(ui, cx, journey);
        section(ui, "Forecast", |ui| forecast::show(ui, cx, party));
        closed_section(ui, "Camp", |ui| duties(ui, cx, party));
        if cx.is_gm() {
            closed_section(ui, "Rules of the road", |ui| gm::switches(ui, cx, party));
            closed_section(ui, "Real dice", |ui| super::real_dice::settings(ui, cx));
        }
    });
}

fn offer_quicker_speed(ui: &mut Ui, cx: &mut UiContext) {
    let quicker = cached(ui.ctx(), "quicker speed", cx.display.view_count, || {
        Route::quicker_speed(cx.party()?, cx.session.seat()).cloned()
    });
    if let Some(speed) = &*quicker {
        let label = RichText::new(format!("It would be quicker {}", speed.phrase));
        cx.button(ui, label.color(theme::GOLD), Route::speed_command(&speed.id));
    }
}

fn things_to_do_here(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let wide = |ui: &Ui, label| Button::new(label).min_size(vec2(ui.available_width(), 26.0));
    for site in &journey.doorways {
        let button = wide(ui, gold(format!("{} Enter {site}", icon::DOOR_OPEN)));
        cx.custom_button(ui, button, Enter { site: Some(site.as_str().into()) });
    }
    if journey.has_tracks {
        follow_button(
            ui,
            cx,
            wide(ui, RichText::new(format!("{} Follow the tracks", icon::FOOTPRINTS))),
        );
    }
    let searches = |def: &&ActivityDef| def.steps().contains(&&Step::Explore);
    let search = cx.rules().activities.iter().find(searches);
    if let Some((guide, def)) = journey.party.navigator().zip(search) {
        let button = wide(ui, RichText::new(format!("{} {}", icon::MAGNIFYING_GLASS, def.label())));
        let start =
            Start { token: guide.name.clone(), activity: def.id.clone(), parameters: Vec::new() };
        let can_start = cx.check(start.clone()).is_ok() && journey.mode == Mode::Halted;
        if can_start && ui.add(button).clicked() {
            cx.session.start_and_play(start);
        }
    }
}

/// Plots the way along the tracks, and sets out.
pub(super) fn follow_button(ui: &mut Ui, cx: &mut UiContext, button: Button) {
    if let (_, Some(follow)) = cx.checked_button(ui, button, Follow {}) {
        cx.session.give_and_travel(follow, &cx.display.view);
    }
}

fn go(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    ui.horizontal(|ui| {
        let (glyph, label) =
            if cx.session.is_playing() { (icon::PAUSE, "Pause") } else { (icon::PATH, "Go") };
        let button = main_button(RichText::new(format!("{glyph} {label}")).size(16.0));
        let (button, _) =
            cx.checked_button(ui, button.min_size(vec2(104.0, 30.0)), SetOut::onward(None));
        let tip = cx.tip(Action::Play, "Travel until there is something to decide");
        if button.on_hover_text(tip).clicked() {
            cx.session.play_or_pause(&cx.display.view);
        }
        let tall = |label| Button::new(label).min_size(vec2(0.0, 30.0));
        cx.custom_button(ui, tall(format!("{} Camp", icon::TENT)), Camp {})
            .on_hover_text("Stay here until dawn");
        cx.custom_button(ui, tall("Halt".into()), HaltParty {})
            .on_hover_text("Stop here to do other work. The route is kept");
    });
    if journey.route.is_empty() {
        ui.weak("Click a hex to plot a route.");
    }
}

fn standing_orders(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    egui::Grid::new("journey").min_col_width(0.0).show(ui, |ui| {
        if cx.rules().travel.own_check(NAVIGATION).is_of_skill() {
            navigator(ui, cx, party);
            ui.end_row();
        }
        if cx.rules().travel.paces.len() > 1 {
            ui.label("Pace");
            paces(ui, cx, party);
            ui.end_row();
        }
        ui.label("Speed");
        let speeds = cx.rules().travel.speeds.iter().map(|it| (&it.id, sentence(&it.phrase)));
        options(ui, cx, PartyField::Speed, &party.speed, speeds);
        ui.end_row();
        let days = DragValue::new(&mut cx.session.travel_days).range(1..=365);
        field_row(ui, "Days", |ui| ui.add(days.prefix("up to ")));
    });
    if !party.daily.is_empty() {
        wrapped(ui, footnote(format!("{} in open country. {}", party.daily, party.load.join(" "))));
    }
}

fn navigator(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    let wording = |it: &MemberView| format!("{}  {:+}", it.name, it.navigation);
    let (label, chosen) = (ui.label("Navigator"), party.navigator().map(wording));
    let list = ComboBox::from_id_salt("navigator").width(150.0);
    let list = list.selected_text(chosen.unwrap_or_default()).show_ui(ui, |ui| {
        for member in party.standing() {
            let field = PartyField::Navigator(member.name.clone());
            cx.button(ui, wording(member), SetParty { field });
        }
    });
    list.response.labelled_by(label.id);
}

pub(crate) fn paces(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    let paces = cx.rules().travel.paces.iter().map(|pace| (&pace.id, pace.describe()));
    options(ui, cx, PartyField::Pace, &party.pace, paces);
}

/// A button for each value of a field, with what it means.
fn options<'a>(
    ui: &mut Ui,
    cx: &mut UiContext,
    field: fn(String) -> PartyField,
    chosen: &str,
    all: impl Iterator<Item = (&'a String, String)>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (id, about) in all {
            let button = Button::new(sentence(id)).selected(id == chosen);
            cx.custom_button(ui, button, SetParty { field: field(id.clone()) })
                .on_hover_text(about);
        }
    });
}

fn ignored(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    if !party.muted.is_empty() {
        wrapped(ui, footnote(format!("It does not stop for {}.", Cause::in_words(&party.muted))));
        cx.button(ui, "Stop for everything again", SetParty { field: PartyField::Heed });
    }
}

/// In a row that runs from the right. The GM can change them.
pub(super) fn hit_points(ui: &mut Ui, cx: &mut UiContext, member: &MemberView) {
    let Some(HitPoints { left, max }) = member.hit_points else { return };
    if !cx.is_gm() {
        ui.label(format!("{left}/{max}"));
        return;
    }
    ui.weak(format!("/ {max}"));
    let set = |hp| SetStat { token: member.name.clone(), path: StatPath::hp(), value: Some(hp) };
    named(cx.number(ui, left, 0..=max, set), &format!("Hit points of {}", member.name));
}

fn duties(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    let light = |is_lit| SetParty { field: PartyField::Fire(is_lit) };
    cx.switch(ui, "Light a fire", party.switches.fire, light)
        .on_hover_text("The watch sees what comes near, and whatever is out there sees the camp");
    egui::Grid::new("duties").min_col_width(44.0).show(ui, |ui| {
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
        for offer in offers::duties(rules) {
            let label = format!("{}  {}", icons::inline(offer.def.img.as_deref()), offer.label);
            cx.button(ui, label, offer.as_duty(&member.name, shift));
        }
    });
    let doing = current.map_or("nothing", ActivityDef::label);
    named(menu.response, &format!("{}, shift {}: {doing}", member.name, shift + 1));
}

/// Supplies for fewer days than this are shown in red.
const FEW_DAYS: u64 = 3;

fn status(ui: &mut Ui, cx: &UiContext, journey: &JourneyView) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.add_space(2.0);
        whereabouts(ui, &cx.display.view, journey);
        let (calendar, day) =
            (&cx.rules().calendar, cx.display.view.clock.day_in(&cx.rules().daylight));
        if let date = calendar.name_of(day)
            && !date.is_empty()
        {
            wrapped(ui, format!("{} {date}", icon::CALENDAR_BLANK));
        }
        if let almanac = calendar.almanac(day)
            && !almanac.is_empty()
        {
            wrapped(ui, footnote(almanac));
        }
        if journey.party.switches.supplies {
            supplies(ui, &journey.party);
        }
        // The GM has the whole party further down.
        if !cx.viewer().is_gm() {
            journey.party.members.iter().for_each(|member| ailments(ui, member));
        }
    });
}

fn whereabouts(ui: &mut Ui, view: &View, journey: &JourneyView) {
    let doing = match journey.mode {
        Mode::Halted => "Halted",
        Mode::Travelling if journey.party.is_marching => "On the way",
        Mode::Travelling | Mode::Camping => "In camp",
    };
    let is_unknown = journey.is_lost && journey.truth.is_none();
    let hex = journey.truth.unwrap_or(journey.believed);
    let (cell, believed) = (view.hex_name(hex), view.hex_name(journey.believed));
    let place = match view.marks.iter().find(|mark| mark.hex == hex && mark.icon.is_some()) {
        _ if is_unknown => String::new(),
        Some(site) => format!(" at {} ({cell})", site.name),
        None => format!(" at {cell}"),
    };
    wrapped(ui, format!("{} {doing}{place}", icon::MAP_PIN));
    if journey.is_lost {
        let belief = if is_unknown { "Last known to be" } else { "They think they are" };
        ui.colored_label(theme::BAD, format!("{} Lost. {belief} at {believed}", icon::COMPASS));
    }
}

/// How long the food and the water last, each with how much of it there is.
pub(super) fn stores(party: &PartyView) -> [(RichText, u64); 2] {
    [
        (icon::BREAD, "Food", party.food, party.days_on(party.food)),
        (icon::DROP, "Water", party.water, party.days_of_water()),
    ]
    .map(|(glyph, name, stock, days)| {
        let colour = if days < FEW_DAYS { theme::BAD } else { theme::TEXT };
        let unit = if days == 1 { "day" } else { "days" };
        (RichText::new(format!("{glyph} {name}: {days} {unit}")).color(colour), stock)
    })
}

fn supplies(ui: &mut Ui, party: &PartyView) {
    ui.columns_const::<2, _>(|columns| {
        for (ui, (text, stock)) in columns.iter_mut().zip(stores(party)) {
            truncated(ui, text).on_hover_text(format!(
                "{stock} rations, for a party of {}",
                party.standing().count()
            ));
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
    name_row(ui, RichText::new(member.name.as_str()).weak(), figures);
}
