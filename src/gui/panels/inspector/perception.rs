//! A token's senses and conditions, and its sight flags.

use bevy_egui::egui::{Button, Label, RichText, Sides, Ui};
use egui_phosphor::regular as icon;

use crate::game::own_token::OwnToken;
use crate::gui::context::UiContext;
use crate::gui::icons;
use crate::gui::panels::widgets::cached;
use crate::gui::panels::widgets::named;
use crate::gui::theme;
use crate::rules::sight::Conditions;
use crate::rules::sight::Level;
use crate::rules::sight::Senses;
use crate::rules::sight::Sight;
use crate::sim::sight::SightFlags;
use crate::sim::tokens::TokenRef;

pub(super) fn faculties(ui: &mut Ui, token: OwnToken) {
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
pub(super) fn flags(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    const MAX_LISTED: usize = 40;
    let (flags, is_gm) = (token.get::<SightFlags>(), cx.is_gm());
    let (world, map) = (cx.world, token.position().map);
    let in_sight = |sight| {
        let ids = flags.iter().filter(move |(_, it)| it.sight == sight).map(|(id, _)| id);
        ids.filter_map(|id| TokenRef::of(world, id)).filter(|other| other.position().map == map)
    };
    let missed = TokenRef::all(world).filter(|other| {
        other.id != token.id
            && other.position().map == map
            && flags.sight(other.id) == Sight::Unseen
    });
    // How many there are of each kind, and the first of them.
    let groups = cached(ui.ctx(), "perceived", (cx.display.view_count, token.id), || {
        let group = |sight| Vec::from_iter(in_sight(sight).map(|other| other.id));
        let [seen, sensed] = [Sight::Seen, Sight::Sensed].map(group);
        let is_whole = cx.viewer().is_gm() && cx.display.view.map == map;
        let others = cx.display.view.tokens.len().saturating_sub(1 + seen.len() + sensed.len());
        let count = if !is_gm {
            0
        } else if is_whole {
            others
        } else {
            missed.clone().count()
        };
        let missed = missed.take(count.min(MAX_LISTED)).map(|other| other.id).collect();
        [
            (Sight::Seen, seen.len(), seen),
            (Sight::Sensed, sensed.len(), sensed),
            (Sight::Unseen, count, missed),
        ]
    });
    for &(sight, count, ref ids) in groups.iter().filter(|(_, count, _)| *count > 0) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [4.0, 2.0].into();
            let (colour, glyph) = theme::sight(sight);
            ui.label(RichText::new(format!("{glyph} {sight}")).color(colour));
            if !is_gm && sight == Sight::Sensed {
                ui.label(if count == 1 { "something".into() } else { format!("{count} things") });
                return;
            }
            let listed = ids.iter().take(MAX_LISTED).filter_map(|id| TokenRef::of(world, *id));
            if is_gm {
                for other in listed {
                    let button =
                        ui.add(Button::new(RichText::new(other.name.as_str()).size(13.0)).small());
                    if named(button, &format!("Why is {} {sight}?", other.name)).clicked() {
                        cx.tools.ask_why(token.id, other.id);
                    }
                }
            } else {
                let view = &cx.display.view;
                let names = listed.filter_map(|other| Some(view.token(other.id)?.1.name.as_str()));
                ui.label(names.collect::<Vec<_>>().join(", "));
            }
            if count > MAX_LISTED {
                ui.weak(format!("and {} more", count - MAX_LISTED));
            }
        });
    }
    if flags.iter().next().is_none() && !is_gm {
        ui.weak("Nobody.");
    }
}
