//! A token's senses and conditions, and its sight flags.

use bevy_egui::egui::{Button, Label, RichText, Sides, Ui};
use egui_phosphor::regular as icon;

use crate::{
    game::Sheet,
    gui::{
        icons,
        panels::{Desk, widgets::named},
        theme,
    },
    rules::sight::{Conditions, Level, Senses, Sight},
    sim::{sight::SightFlags, tokens::TokenRef},
};

pub(super) fn faculties(ui: &mut Ui, token: Sheet) {
    let senses = token.get::<Senses>();
    ui.spacing_mut().interact_size.y = 16.0;
    if let Some(cause) = &senses.blinded_by {
        ui.colored_label(theme::BAD, format!("{}  Blinded ({cause})", icon::EYE_SLASH));
    }
    for sense in senses.iter() {
        let name =
            RichText::new(format!("{}  {}", icons::inline(sense.img.as_deref()), sense.name));
        let works = senses.working().any(|working| working == sense);
        let level = sense.level.filter(|level| *level != Level::Rank(1)).map(|level| match level {
            Level::Rank(rank) => format!("level {rank}"),
            Level::Unbeatable => "unbeatable".into(),
        });
        let figures: Vec<String> =
            level.into_iter().chain(sense.range.map(|range| range.to_string())).collect();
        row(ui, if works { name } else { name.weak().strikethrough() }, &figures.join(", "));
    }
    row(
        ui,
        format!("{}  Passive Perception", icon::BINOCULARS).into(),
        &senses.passive_perception.to_string(),
    );
    for condition in token.get::<Conditions>().iter() {
        let name = format!("{}  {}", icons::inline(condition.img.as_deref()), condition.name);
        row(ui, RichText::new(name).color(theme::GOLD), &condition.level.to_string());
    }
}

fn row(ui: &mut Ui, name: RichText, figure: &str) {
    Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.add(Label::new(name)),
        |ui| ui.weak(figure),
    );
}

/// The GM also reads who is missed, and who is behind a marker.
pub(super) fn flags(ui: &mut Ui, desk: &mut Desk, token: Sheet) {
    const MOST_LISTED: usize = 40;
    let (flags, is_gm) = (token.get::<SightFlags>(), desk.table.is_gm());
    let others = TokenRef::all(desk.world)
        .filter(|other| other.id != token.id && other.position().map == token.position().map);
    for sight in [Sight::Seen, Sight::Sensed, Sight::Unseen]
        .into_iter()
        .filter(|sight| is_gm || *sight != Sight::Unseen)
    {
        let group: Vec<TokenRef> =
            others.clone().filter(|other| flags.sight(other.id) == sight).collect();
        if group.is_empty() {
            continue;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0, 2.0].into();
            let (colour, glyph) = theme::sight(sight);
            ui.label(RichText::new(format!("{glyph} {sight}")).color(colour));
            if !is_gm && sight == Sight::Sensed {
                let count = group.len();
                ui.label(if count == 1 { "something".into() } else { format!("{count} things") });
                return;
            }
            let listed = group.iter().take(MOST_LISTED);
            if is_gm {
                for other in listed {
                    let button =
                        ui.add(Button::new(RichText::new(other.name.as_str()).size(13.0)).small());
                    if named(button, &format!("Why is {} {sight}?", other.name)).clicked() {
                        desk.table.ask_why(token.id, other.id);
                    }
                }
            } else {
                ui.label(listed.map(|other| other.name.as_str()).collect::<Vec<_>>().join(", "));
            }
            if group.len() > MOST_LISTED {
                ui.weak(format!("and {} more", group.len() - MOST_LISTED));
            }
        });
    }
    if flags.iter().next().is_none() && !is_gm {
        ui.weak("Nobody.");
    }
}
