//! The forecast, as a table and a plot. It is worked out on another thread.

use std::sync::{Arc, OnceLock};

use bevy::tasks::{AsyncComputeTaskPool, TaskPool};
use egui_plot::{AxisHints, Line, LineStyle, Plot};

use crate::game::journey::PartyView;
use crate::gui::panels::prelude::*;
use crate::rules::journey::{Forecast, Outlook};

#[derive(Clone, Default)]
struct ForecastJob {
    view_count: u64,
    outlook: Option<Arc<Outlook>>,
    result: Arc<OnceLock<Forecast>>,
}

/// The line's pattern tells the paces apart as well as its colour does.
const INKS: [(Color32, LineStyle, &str); 3] = [
    (theme::SKY, LineStyle::Dotted { spacing: 5.0 }, "···"),
    (theme::GOLD, LineStyle::Solid, "—"),
    (theme::BAD, LineStyle::Dashed { length: 7.0 }, "- -"),
];

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, party: &PartyView) {
    remembered(ui, "forecast", |ui, job: &mut ForecastJob| {
        if std::mem::replace(&mut job.view_count, cx.display.view_count) != cx.display.view_count {
            job.renew(
                cx.party()
                    .and_then(|it| Outlook::at(it.speed().ok()?, it, cx.viewer(), &[]).ok())
                    .map(Arc::new),
            );
        }
        match job.result.get() {
            _ if job.outlook.is_none() => drop(ui.weak("A route will show the odds at each pace.")),
            Some(forecast) => {
                table(ui, forecast, party);
                never_arriving(ui, forecast);
                plot(ui, forecast);
            }
            None => {
                redraw(cx.world);
                ui.allocate_ui([ui.available_width(), 200.0].into(), |ui| {
                    ui.centered_and_justified(Ui::spinner)
                });
            }
        }
    });
}

impl ForecastJob {
    fn renew(&mut self, outlook: Option<Arc<Outlook>>) {
        if outlook != self.outlook {
            (self.outlook, self.result) = (outlook.clone(), Arc::default());
            let result = Arc::downgrade(&self.result);
            // A forecast that has been overtaken before its turn came is not worked out at all.
            let work = async move {
                result.upgrade().zip(outlook).map(|(result, it)| result.set(it.forecast()))
            };
            AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work).detach();
        }
    }
}

fn table(ui: &mut Ui, forecast: &Forecast, party: &PartyView) {
    let small = |text: String| RichText::new(text).size(13.0);
    egui::Grid::new("odds").min_col_width(0.0).min_row_height(16.0).spacing([9.0, 2.0]).show(
        ui,
        |ui| {
            let heads = [
                ("", ""),
                ("Days", "The median, and the range of eight trips in ten"),
                ("Lost", "The chance of getting lost at least once"),
                ("Foes", "The encounters to expect"),
                (
                    "Food",
                    "The days of food that nine trips in ten get by on, with what they forage",
                ),
            ];
            for (head, about) in heads {
                ui.label(small(head.into()).weak()).on_hover_text(about);
            }
            ui.end_row();
            for (pace, (colour, _, sample)) in forecast.paces.iter().zip(INKS.into_iter().cycle()) {
                let food = party.days_on(pace.food.into());
                let is_short = party.switches.supplies && u64::from(pace.food) > party.food;
                ui.label(small(format!("{} {sample}", sentence(&pace.pace))).color(colour));
                let [median, least, most] = pace.days_in_words();
                ui.label(small(format!("{median} ({least}–{most})")));
                ui.label(small(format!("{:.0}%", pace.lost_chance * 100.0)));
                ui.label(small(format!("{:.1}", pace.encounters)));
                ui.label(if is_short {
                    small(format!("{food} d!")).color(theme::BAD)
                } else {
                    small(format!("{food} d"))
                });
                ui.end_row();
            }
        },
    );
}

fn never_arriving(ui: &mut Ui, forecast: &Forecast) {
    for pace in &forecast.paces {
        let percent = (pace.endless * 100.0).round();
        if percent > 0.0 {
            let text = format!("{}: {percent}% never arrive", sentence(&pace.pace));
            ui.label(RichText::new(text).size(13.0).color(theme::BAD)).on_hover_text(
                "On these trips all died of exhaustion, or never found the way. They count as the longest",
            );
        }
    }
}

fn plot(ui: &mut Ui, forecast: &Forecast) {
    let last_day =
        forecast.paces.iter().map(|pace| pace.days_range.1).max().unwrap_or(0) as usize + 2;
    ui.label(footnote("Chance to be there by each day"));
    let plot = Plot::new("arrivals").height(112.0).include_y(0.0).include_y(100.0);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let percents = AxisHints::new_y().min_thickness(40.0).label_spacing(14.0..=15.0);
    plot.show_background(false)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(18.0..=19.0)])
        .custom_y_axes(vec![percents.formatter(|mark, _| format!("{}%", mark.value))])
        .x_grid_spacer(egui_plot::uniform_grid_spacer(move |_| {
            [1.0, 2.0, 4.0].map(|it| it * (last_day / 8 + 1) as f64)
        }))
        .y_grid_spacer(egui_plot::uniform_grid_spacer(|_| [25.0, 50.0, 100.0]))
        .label_formatter(|_, point| format!("{:.0}% by day {:.0}", point.y, point.x))
        .show(ui, |plot| {
            for (pace, (colour, style, _)) in forecast.paces.iter().zip(INKS.into_iter().cycle()) {
                let by_day = (0..=last_day).scan(0, |arrived, day| {
                    *arrived += pace.trips_by_days.get(day).unwrap_or(&0);
                    // The trips that were given up are counted among the longest.
                    let share = f64::from(*arrived) / f64::from(forecast.trips);
                    Some([day as f64, share.min(1.0 - pace.endless) * 100.0])
                });
                let line = Line::new(&pace.pace, by_day.collect::<Vec<_>>());
                plot.line(line.color(colour).style(style).width(2.0_f32));
            }
        });
}
