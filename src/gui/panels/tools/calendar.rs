//! The forms of the calendar, and of its events.

use super::form::{edit, heading, lines, name, number, optional, paragraph, parsed, row, typed};
use crate::format::patch::ScenePatch;
use crate::game::define::Define;
use crate::gui::panels::prelude::*;
use crate::rules::calendar::{Calendar, Date, Event, Moon, Season};
use crate::rules::light::Daylight;
use crate::sim::encounter::stage::free_name;

fn form(
    ui: &mut Ui,
    cx: &mut UiContext,
    key: &str,
    fields: impl FnOnce(&mut Ui, &mut Calendar, i64),
) {
    let (calendar, today) =
        (&cx.rules().calendar, cx.display.view.clock.day_in(&cx.rules().daylight));
    let parts = [format!("Day {today}"), calendar.name_of(today), calendar.almanac(today)];
    wrapped(ui, gold(Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(" · ")));
    let command = |calendar| {
        Define::titled(
            "the calendar",
            &ScenePatch::with(|patch| patch.calendar = Some(calendar)).to_text(),
        )
        .into()
    };
    edit(ui, cx, key, calendar, command, |ui, calendar| fields(ui, calendar, today));
}

fn add(ui: &mut Ui, what: &str) -> bool {
    ui.button(format!("{} Add {what}", icon::PLUS)).clicked()
}

pub(super) fn events(ui: &mut Ui, cx: &mut UiContext) {
    let current = &cx.rules().calendar;
    form(ui, cx, "events", |ui, calendar, today| {
        ui.weak("An event stops the clock at the dawn of its day. A date with no year comes every year.");
        lines(ui, &mut calendar.events, |ui, event| {
            card(ui, |ui| {
                ui.horizontal(|ui| {
                    named(name(ui, &mut event.name, "Its name"), "The event's name");
                    named(parsed(ui, &mut event.on, "12 Thaw, or Day 40", 140.0), "Its date");
                    ui.weak(match current.next(&event.on, today).map(|day| day - today) {
                        None => "past".into(),
                        Some(0) => "today".into(),
                        Some(1) => "tomorrow".into(),
                        Some(days) => format!("in {days} days"),
                    });
                });
                row(ui, "Players are told", |ui| paragraph(ui, &mut event.text, "Nothing"));
                row(ui, "Your note", |ui| paragraph(ui, &mut event.note, "Players never see it"));
            });
        });
        if add(ui, "an event") {
            let name = free_name("Event", |name| calendar.events.iter().any(|it| it.name.is(name)));
            let on = calendar
                .date_of(today + 7)
                .unwrap_or(Date::OfGame((today + 7).try_into().unwrap_or(1)));
            calendar.events.push(Event { name, on, text: String::new(), note: String::new() });
        }
    });
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let usual = cx.rules().daylight;
    if cx.rules().calendar == Calendar::default() {
        let about = "Twelve months, four seasons, a moon, and weather that remembers. All of it can be changed";
        if ui.button("Start from a ready-made calendar").on_hover_text(about).clicked() {
            let gesture = cx.session.new_gesture("calendar");
            for command in Define::ready_made_calendar() {
                cx.check(command).into_iter().for_each(|it| cx.issue_in(gesture, it));
            }
        }
    }
    form(ui, cx, "calendar", |ui, calendar, _| {
        let first = calendar.months.first().map(|(month, _)| Date::OfYear {
            day: 1,
            month: month.clone(),
            year: None,
        });
        if let Some(first) = first.clone() {
            row(ui, "Day 1 is", |ui| {
                optional(ui, &mut calendar.starts, first, "", |ui, date| {
                    parsed(ui, date, "1 Thaw 412", 160.0)
                })
            });
        }
        let split = |text: &str| {
            Ok::<_, String>(
                text.split(',')
                    .map(|it| it.trim().to_owned())
                    .filter(|it| !it.is_empty())
                    .collect(),
            )
        };
        row(ui, "Weekdays", |ui| {
            typed(
                ui,
                calendar.weekdays.join(", "),
                "With commas between",
                f32::INFINITY,
                split,
                &mut calendar.weekdays,
            )
        });
        heading(ui, "Seasons");
        lines(ui, &mut calendar.seasons, |ui, it| season(ui, it, usual));
        if let Some(from) = first.filter(|_| add(ui, "a season")) {
            calendar.seasons.push(Season { name: "Season".into(), from, daylight: None });
        }
        heading(ui, "Moons");
        lines(ui, &mut calendar.moons, |ui, it| _ = ui.horizontal_wrapped(|ui| moon(ui, it)));
        calendar.moons.extend(add(ui, "a moon").then(|| Moon {
            name: "The moon".into(),
            period: 28,
            full_on: 14,
            bright: 5,
        }));
        heading(ui, "Months");
        months(ui, calendar);
    });
}

fn months(ui: &mut Ui, calendar: &mut Calendar) {
    let mut renamed = None;
    lines(ui, &mut calendar.months, |ui, (month, days)| {
        let before = month.clone();
        ui.horizontal(|ui| {
            named(name(ui, month, "Its name"), "The month's name")
                | number(ui, days, 1..=1_000, " days")
        });
        renamed =
            renamed.take().or((before.as_str() != month.as_str()).then(|| (before, month.clone())));
    });
    // Dates follow their month through a change of name.
    if let Some((old, new)) = renamed {
        let of_seasons = calendar.seasons.iter_mut().map(|it| &mut it.from);
        for date in of_seasons
            .chain(calendar.events.iter_mut().map(|it| &mut it.on))
            .chain(&mut calendar.starts)
        {
            if let Date::OfYear { month, .. } = date
                && *month == old
            {
                month.clone_from(&new);
            }
        }
    }
    if add(ui, "a month") {
        let mut names = ('A'..='Z').map(|letter| Ident::from(format!("Month {letter}")));
        let name = names.find(|name| calendar.months.iter().all(|(own, _)| own != name));
        calendar.months.extend(name.map(|name| (name, 30)));
    }
}

fn season(ui: &mut Ui, season: &mut Season, usual: Daylight) {
    ui.horizontal(|ui| {
        named(name(ui, &mut season.name, "Its name"), "The season's name");
        ui.weak("from");
        named(parsed(ui, &mut season.from, "1 Thaw", 120.0), "Its first day");
    });
    ui.horizontal(|ui| {
        optional(
            ui,
            &mut season.daylight,
            usual,
            "Its own hours",
            |ui, Daylight { first_light, dawn, dusk, nightfall }| {
                for (label, time) in [
                    ("First light", first_light),
                    ("Dawn", dawn),
                    ("Dusk", dusk),
                    ("Dark", nightfall),
                ] {
                    let label = ui.label(footnote(label));
                    parsed(ui, time, "06:00", 42.0).labelled_by(label.id);
                }
                ui.response()
            },
        )
    });
}

fn moon(ui: &mut Ui, moon: &mut Moon) {
    named(name(ui, &mut moon.name, "Its name"), "The moon's name");
    ui.weak("is full every");
    named(number(ui, &mut moon.period, 2..=1_000, " days"), "Its period");
    ui.weak("as on day");
    named(number(ui, &mut moon.full_on, 1..=1_000, ""), "A day on which it is full");
    ui.weak("and lights");
    named(number(ui, &mut moon.bright, 0..=1_000, " nights"), "How many nights it lights");
}
