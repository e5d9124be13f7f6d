//! Whose view is shown, the clock, and the buttons that open the tools.

mod game_menu;

use super::editor;
use super::prelude::*;
use crate::game::commands::SetTv;
use crate::game::view::TvView;
use crate::gui::editor::Editor;
use crate::gui::players_screen::{PlayersScreen, toggle_players_screen};
use crate::rules::montage::Weather;
use crate::session::next_event;
use crate::session::table::Table;
use crate::sim::clock::is_halted;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, editor: &mut Editor) {
    ui.horizontal(|ui| {
        game_menu::show(ui, cx, editor.is_on);
        if cx.is_gm() {
            editor::mode(ui, cx, editor);
        }
        view_as(ui, cx);
        if *cx.viewer() == Viewer::Gm {
            choose_map(ui, cx);
            let outline = ui.toggle_value(&mut cx.tools.outlines_sight, icon::POLYGON);
            named(outline, &cx.tip(Action::Outline, "Outline what the selected token sees"));
        }
        ui.separator();
        if editor.is_on {
            editor::bar(ui, cx, editor)
        } else {
            clock(ui, cx)
        }
        at_right(ui, |ui| {
            if cx.is_gm() {
                players_screen(ui, cx);
                super::invite::button(ui, cx);
            }
            tools(ui, cx);
        });
    });
}

/// In a row that runs from the right. Those that it has no room for are in a menu.
fn tools(ui: &mut Ui, cx: &mut UiContext) {
    const ICON: f32 = 36.0;
    const NAME: f32 = 56.0;
    let mut tools: Vec<_> = Tool::allowed(cx.session.seat()).collect();
    let spare = ui.available_width() - ICON * tools.len() as f32;
    let (names_all, names_some) = (spare > NAME * tools.len() as f32, spare > NAME * 3.0);
    if spare < 0.0 {
        let shown = ((ui.available_width() / ICON) as usize).saturating_sub(1);
        let rest = tools.split_off(shown.min(tools.len()));
        let menu = ui.menu_button(icon::DOTS_THREE, |ui| {
            rest.into_iter().for_each(|tool| tool_button(ui, cx, tool, true));
        });
        named(menu.response, "More tools");
    }
    for tool in tools.into_iter().rev() {
        let is_named =
            names_all || names_some && matches!(tool, Tool::Matrix | Tool::Why | Tool::Help);
        tool_button(ui, cx, tool, is_named);
    }
}

fn tool_button(ui: &mut Ui, cx: &mut UiContext, tool: Tool, is_named: bool) {
    let about = tool.about();
    let label =
        if is_named { format!("{} {}", about.icon, about.title) } else { about.icon.into() };
    let button = ui.add(Button::new(label).selected(cx.tools.open.contains(&tool)));
    if named(button, &cx.tip(Action::Open(tool), about.title)).clicked() {
        cx.tools.toggle(tool, cx.session.seat());
    }
}

/// In a row that runs from the right.
fn players_screen(ui: &mut Ui, cx: &mut UiContext) {
    let screen = cx.world.get_resource::<PlayersScreen>();
    if (screen.is_some() || cx.world.contains_resource::<Table>()) && cx.session.players().len() > 1
    {
        let names = cx.session.players().iter().filter_map(|it| it.player(cx.world));
        let own = Vec::from_iter(names.map(|name| (TvView::Player(name.clone()), name.clone())));
        let menu = ui.menu_button(icon::CARET_DOWN, |ui| {
            ui.label(caption("The TV shows"));
            for (view, whose) in
                [(TvView::Everyone, "everyone".into()), (TvView::Common, "common".into())]
                    .into_iter()
                    .chain(own)
            {
                let button = Button::selectable(
                    view == *cx.world.resource::<TvView>(),
                    view.label(cx.world),
                );
                cx.custom_button(ui, button, SetTv { whose });
            }
        });
        named(menu.response, "Whose view the players' screen shows");
    }
    let button = ui.add(Button::new(icon::MONITOR).selected(screen.is_some()));
    let tip = cx.tip(Action::PlayersScreen, "The players' screen, for a TV");
    if named(button, &tip).clicked() {
        toggle_players_screen(cx);
    }
}

fn view_as(ui: &mut Ui, cx: &mut UiContext) {
    let label = ui.label("View as");
    let current = format!("{}  {}", icon::EYE, cx.viewer().label(cx.world));
    let list = ComboBox::from_id_salt("view as").selected_text(current);
    let list = list.width(130.0).height(420.0).truncate().show_ui(ui, |ui| {
        let choices = || cx.session.seat().choices(cx.world);
        let choices = cached(ui.ctx(), "views", cx.display.view_count, choices);
        visible_rows(ui, &choices, |ui, choice| {
            if ui.selectable_label(choice == cx.viewer(), choice.label(cx.world)).clicked() {
                cx.view_as(choice.clone());
            }
        });
    });
    let tip = cx.tip(Action::NextView, "Whose eyes the map is seen through");
    list.response.labelled_by(label.id).on_hover_text(tip);
}

fn choose_map(ui: &mut Ui, cx: &mut UiContext) {
    let maps = cx.world.resource::<Maps>();
    if maps.0.len() > 1 {
        let current = format!("{}  {}", icon::MAP_TRIFOLD, maps.get(cx.display.map).id);
        ComboBox::from_id_salt("map").selected_text(current).show_ui(ui, |ui| {
            for (id, map) in maps.iter() {
                ui.selectable_value(&mut cx.display.map, id, map.id.as_str());
            }
        });
    }
}

/// Such as `Day 3, 06:00`, after the sun or the moon.
pub(crate) fn time(view: &View, rules: &Ruleset) -> String {
    let clock = view.clock;
    let sky = match clock.light(rules, Ambient::Daylight, false) {
        Light::Bright => icon::SUN,
        Light::Dim => icon::SUN_HORIZON,
        Light::Dark | Light::MagicalDark => icon::MOON_STARS,
    };
    format!("{sky} Day {}, {}", clock.day_in(&rules.daylight), clock.time_of_day())
}

pub(crate) fn weather<'r>(view: &View, rules: &'r Ruleset) -> Option<&'r Weather> {
    let name = view.journey.as_ref()?.weather.as_ref()?;
    rules.travel.weather.iter().find(|weather| weather.name == *name)
}

fn clock(ui: &mut Ui, cx: &mut UiContext) {
    let (view, rules) = (&cx.display.view, cx.rules());
    ui.label(gold(time(view, rules))).on_hover_text(
        format!(
            "{}\nTurn {}",
            rules.calendar.name_of(view.clock.day_in(&rules.daylight)),
            view.clock.now().0
        )
        .trim_start(),
    );
    if let Some(weather) = weather(view, rules) {
        let about = format!("{}. {}", weather.label(), weather.effects);
        ui.label(icons::inline(Some(&weather.icon))).on_hover_text(about.trim_end());
    }
    let is_free = !is_halted(cx.world);
    let mut press = |glyph: &str, is_on: bool, tip: String| {
        let button = ui.add_enabled(is_free, Button::new(glyph).selected(is_on));
        named(button, &tip).on_disabled_hover_text("A question is waiting for its answer").clicked()
    };
    let is_playing = cx.session.is_playing();
    let (glyph, verb) = if is_playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
    let (event, wait) = next_event(view, rules);
    if press(icon::CARET_LINE_RIGHT, false, cx.tip(Action::StepTurn, "Step one turn")) {
        cx.session.step(Turns::ONE);
    }
    if press(glyph, is_playing, cx.tip(Action::Play, verb)) {
        cx.session.play_or_pause(&cx.display.view);
    }
    if press(icon::FAST_FORWARD, false, cx.tip(Action::Skip, &format!("Skip {wait}, to {event}"))) {
        cx.skip();
    }
}
