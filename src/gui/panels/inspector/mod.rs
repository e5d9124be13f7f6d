//! All about the selected token. The GM can edit it; a player reads their own tokens, and of any
//! other only what is plain to see.

mod effects;
mod sheet;

use super::prelude::*;
use super::work;
use crate::game::{Identity, TokenView};
use crate::rules::acquaintance::without_number;
use crate::rules::creature::{Mind, Mood};
use crate::rules::sight::{Conditions, Level, Senses, Sight};
use crate::rules::token::SightSwitches;
use crate::sim::conflict::commands::{Behave, Control};
use crate::sim::sight::SightFlags;
use crate::sim::tokens::commands::{Hurt, Identify, RemoveToken, SetStat, SetToken, TokenField};
use crate::sim::tokens::{Portrait, Speed, UnknownAs};

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    inspect(ui, cx, cx.grid().scale.is_overland());
}

pub(super) fn show_for_editing(ui: &mut Ui, cx: &mut UiContext) {
    inspect(ui, cx, true);
}

/// In play on a local map, what a hero perceives matters more than its sheet.
fn inspect(ui: &mut Ui, cx: &mut UiContext, sheet_first: bool) {
    let selected = cx.selection.token.and_then(|id| cx.display.view.token(id));
    let Some((token, identity)) = selected.map(|(token, it)| (token.clone(), it.clone())) else {
        let advice = "Click a token to see its senses, its effects and whom it perceives.";
        return placeholder(ui, icon::CURSOR_CLICK, advice);
    };
    let own = OwnToken::open(cx.world, cx.session.seat(), identity.id);
    heading(ui, cx, &token, &identity, own);
    ui.separator();
    filling_scroll().show(ui, |ui| {
        let Some(own) = own else {
            for badge in &identity.badges {
                ui.label(format!("{}  {}", icons::inline(badge.img.as_deref()), badge.name));
            }
            return;
        };
        let has_sheet = cx.is_gm() && own.is_owned();
        let sheet_first = has_sheet && sheet_first;
        let part = |ui: &mut Ui, title, is_open: bool, show: &mut dyn FnMut(&mut Ui)| {
            ui.push_id(sheet_first, |ui| {
                if is_open { section(ui, title, show) } else { closed_section(ui, title, show) }
            });
        };
        if has_sheet {
            part(ui, "Character sheet", sheet_first, &mut |ui| sheet::show(ui, cx, own));
        } else if cx.is_gm() {
            section(ui, "Behaviour", |ui| {
                behaviour(ui, cx, own);
                taken_for(ui, cx, own);
            });
        }
        section(ui, "Work", |ui| work::work(ui, cx, own));
        part(ui, "Senses and conditions", !sheet_first, &mut |ui| faculties(ui, own));
        part(ui, "Perceives", !sheet_first, &mut |ui| perceived(ui, cx, own));
        part(ui, "Effects", !sheet_first, &mut |ui| effects::show(ui, cx, own));
        if !has_sheet {
            closed_section(ui, "Inventory", |ui| work::inventory(ui, cx, own));
        }
        closed_section(ui, "Stats", |ui| stats(ui, cx, own));
        if cx.is_gm() {
            closed_section(ui, "Token", |ui| fields(ui, cx, own));
        }
    });
}

fn heading(ui: &mut Ui, cx: &UiContext, token: &TokenView, it: &Identity, own: Option<OwnToken>) {
    let Identity { name, disposition, elevation, .. } = it;
    let (colour, disposition) = theme::disposition(*disposition);
    let mut facts = vec![disposition.to_owned(), cx.display.view.hex_name(token.hex)];
    facts.extend((*elevation != Feet(0)).then(|| format!("at {elevation}")));
    let stats = own.map(|own| own.live_stats()).unwrap_or_default();
    facts.extend(stats.get(&StatPath::hp()).map(|hp| match stats.get(&StatPath::max_hp()) {
        Some(most) => format!("{hp}/{most} hp"),
        None => format!("{hp} hp"),
    }));
    ui.horizontal(|ui| {
        disc(ui, cx, token, 46.0);
        ui.vertical(|ui| {
            truncated(ui, RichText::new(name.as_str()).heading().color(colour));
            truncated(ui, RichText::new(facts.join("  ·  ")).weak());
        });
    });
}

fn behaviour(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let mind = token.try_get::<Mind>();
    let behave = |id: Option<&Ident>| Behave {
        token: token.name.clone(),
        behaviour: id.map(|id| (id.clone(), Vec::new())),
    };
    let chosen = mind.map_or("None".into(), |mind| sentence(mind.behaviour.as_str()));
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("behaviour").selected_text(chosen).show_ui(ui, |ui| {
            cx.button(ui, "None", behave(None));
            for behaviour in &cx.rules().behaviours {
                cx.button(ui, sentence(behaviour.id.as_str()), behave(Some(&behaviour.id)));
            }
        });
        if let Some(mind) = mind {
            let control = |is_on| Control { token: token.name.clone(), is_on };
            cx.switch(ui, "Take over", mind.is_taken_over, control);
        }
    });
    let Some(mind) = mind else { return };
    let cell = |hex| token.map().hex_name(hex);
    ui.label(match (mind.mood, mind.patrol.first()) {
        _ if mind.is_taken_over => "It waits for your orders.".into(),
        (Mood::Calm, None) => "It is idle.".into(),
        (Mood::Calm, Some(next)) => format!("It is on its way to {}.", cell(*next)),
        (Mood::Investigating, _) => "It is going to look.".into(),
        (Mood::Chasing, _) => "It is giving chase.".into(),
        (Mood::Searching, _) => format!("It is searching, for {} more turns.", mind.turns_left),
        (Mood::GivingUp, _) => "It has given up, and is going back.".into(),
        (Mood::Fleeing, _) => "It is fleeing.".into(),
    });
    ui.weak(mind.belief.map_or("It knows of no foe.".into(), |belief| {
        let foe = TokenRef::of(cx.world, belief.foe).filter(|_| belief.is_seen);
        let what = foe.map_or("sensed something".into(), |foe| format!("saw {}", foe.name));
        let age = cx.display.view.clock.now().since(belief.turn);
        format!("It {what} at {}, {age} ago.", cell(belief.hex))
    }));
}

fn taken_for(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    ui.horizontal(|ui| {
        let (label, set) = (ui.weak("Taken for"), |text| SetToken {
            token: token.name.clone(),
            field: TokenField::UnknownAs(text),
        });
        cx.text(ui, &token.get::<UnknownAs>().0, "what it is", set)
            .labelled_by(label.id)
            .on_hover_text("Its name for players who do not know it, such as \"a hunched shape\"");
    });
    let players = cx.session.players().iter().filter_map(|it| it.player(cx.world));
    let unaware = Vec::from_iter(
        players.filter(|it| token.kind_for(Some(it)) != without_number(token.name)).cloned(),
    );
    if !unaware.is_empty() {
        ui.menu_button("Say what it is", |ui| {
            let identify = |player| Identify { creature: token.name.clone(), player };
            cx.button(ui, "To all the players", identify(None));
            unaware
                .into_iter()
                .for_each(|it| _ = cx.button(ui, format!("To {it}"), identify(Some(it))));
        });
    }
}

fn faculties(ui: &mut Ui, token: OwnToken) {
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
        let name = if works { name } else { name.weak().strikethrough() };
        name_row(ui, name, |ui| ui.weak(figures.join(", ")));
    }
    let name = format!("{}  Passive Perception", icon::BINOCULARS);
    name_row(ui, name.into(), |ui| ui.weak(senses.passive_perception.to_string()));
    for condition in token.get::<Conditions>().iter() {
        let name = format!("{}  {}", icons::inline(condition.img.as_deref()), condition.name);
        name_row(ui, gold(name), |ui| ui.weak(condition.level.to_string()));
    }
}

/// The GM also reads who is missed, and who is behind a marker.
fn perceived(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    const MAX_LISTED: usize = 40;
    let (flags, is_gm) = (token.get::<SightFlags>(), cx.is_gm());
    let (world, map) = (cx.world, token.position().map);
    let in_sight = |sight| {
        let ids = flags.iter().filter(move |(_, it)| it.sight == sight).map(|(id, _)| id);
        ids.filter_map(|id| TokenRef::of(world, id)).filter(|other| other.position().map == map)
    };
    let here = TokenRef::all(world).filter(|it| it.id != token.id && it.position().map == map);
    let missed = here.filter(|other| flags.sight(other.id) == Sight::Unseen);
    // How many there are of each kind, and the first of them.
    let groups = cached(ui.ctx(), "perceived", (cx.display.view_count, token.id), || {
        let group = |sight| Vec::from_iter(in_sight(sight).map(|other| other.id));
        let [seen, sensed] = [Sight::Seen, Sight::Sensed].map(group);
        let is_whole = cx.viewer().is_gm() && cx.display.view.map == map;
        let others = cx.display.view.tokens.len().saturating_sub(1 + seen.len() + sensed.len());
        let count = match (is_gm, is_whole) {
            (false, _) => 0,
            (true, true) => others,
            (true, false) => missed.clone().count(),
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

const ANY: std::ops::RangeInclusive<i64> = -1_000_000_000..=1_000_000_000;

fn stats(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let stat =
        |path: &StatPath, value| SetStat { token: token.name.clone(), path: path.clone(), value };
    for (path, live) in token.live_stats().iter() {
        let figures = |ui: &mut Ui| match token.get::<Stats>().get(path).filter(|_| cx.is_gm()) {
            None => drop(ui.label(live.to_string())),
            Some(own) => {
                let remove = Button::new(icon::TRASH).frame_when_inactive(false).small();
                named(cx.custom_button(ui, remove, stat(path, None)), &format!("Remove {path}"));
                cx.number(ui, own, ANY, |value| stat(path, Some(value)));
                if live != own {
                    ui.colored_label(theme::GOLD, format!("now {live}"));
                }
            }
        };
        name_row(ui, RichText::new(path.as_str()).size(13.0), figures);
    }
    if cx.is_gm() {
        ui.horizontal(|ui| {
            remembered(ui, "new stat", |ui, path: &mut String| {
                ui.add(TextEdit::singleline(path).hint_text("A new stat").desired_width(160.0));
                let add = |path| stat(&path, token.get::<Stats>().get(&path).or(Some(0)));
                if cx.button(ui, "Add", path.parse().map(add)).clicked() {
                    path.clear();
                }
            });
        });
    }
}

fn fields(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let set = |field| SetToken { token: token.name.clone(), field };
    let side = token.get::<Side>();
    egui::Grid::new("fields").show(ui, |ui| {
        let owner = side.owner.as_ref().map_or("", |owner| owner.as_str());
        let img = token.get::<Portrait>().0.as_deref().unwrap_or("");
        let rename: fn(String) -> TokenField = |name| TokenField::Name(name.into());
        let texts = [
            ("Name", rename, token.name.as_str(), ""),
            ("Owner", TokenField::Owner, owner, "Nobody"),
            ("Image", TokenField::Img, img, "An icon or a file"),
        ];
        for (title, field, value, hint) in texts {
            let label = ui.label(title);
            ui.horizontal(|ui| {
                cx.text(ui, value, hint, |text| set(field(text))).labelled_by(label.id);
                if title == "Image" && named(ui.button(icon::IMAGE), "Choose a picture").clicked() {
                    cx.pick_file(Purpose::Portrait(token.name.clone()));
                }
            });
            ui.end_row();
        }
        let (feet, raise) = (token.position().elevation.0, |it| set(TokenField::Elevation(it)));
        field_row(ui, "Elevation", |ui| cx.number(ui, feet, ANY, raise));
        let (speed, hasten) = (token.get::<Speed>().0, |it| set(TokenField::Speed(it)));
        field_row(ui, "Work speed", |ui| cx.number(ui, speed, 0..=1_000_000_000, hasten));
    });
    ui.horizontal(|ui| {
        for disposition in [Disposition::Friendly, Disposition::Neutral, Disposition::Hostile] {
            let (_, name) = theme::disposition(disposition);
            let button = Button::new(name).selected(side.disposition == disposition);
            cx.custom_button(ui, button, set(TokenField::Disposition(disposition)));
        }
    });
    let now = token.get::<SightSwitches>();
    let is_stealthy = now.use_stealth_passive;
    let switches = [
        ("Uses its senses", "vision", now.vision, TokenField::Vision as fn(_) -> _),
        ("Hidden by the GM", "gm_hidden", now.gm_hidden, TokenField::GmHidden),
        ("Forced visible", "force_visible", now.force_visible, TokenField::ForceVisible),
        ("Uses passive Stealth", "use_stealth_passive", is_stealthy, TokenField::UseStealthPassive),
    ];
    for (label, in_scenes, is_on, field) in switches {
        cx.switch(ui, label, is_on, |is_on| set(field(is_on))).on_hover_text(in_scenes);
    }
    ui.horizontal(|ui| {
        let hurt = Hurt { token: token.name.clone(), damage: 1 };
        cx.button(ui, format!("{} Hurt by 1", icon::DROP), hurt);
        cx.button(ui, format!("{} Remove", icon::TRASH), RemoveToken { token: token.name.clone() });
    });
}
