//! The Campaign window: the calendar, the quest and the hints.

use std::mem::discriminant;

use super::calendar;
use super::form::{choice, edit, heading, lines, number, one_of, one_or_none, paragraph, row};
use crate::format::Hint;
use crate::format::patch::ScenePatch;
use crate::game::Campaign;
use crate::game::campaign::SetHints;
use crate::game::define::Define;
use crate::gui::panels::prelude::*;
use crate::rules::quest::{Clause, Quest, QuestCondition};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Events,
    Calendar,
    Quest,
    Hints,
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    ui.set_min_height(480.0_f32.min(ui.ctx().content_rect().height() - 140.0));
    remembered(ui, "campaign's page", |ui, page: &mut Page| {
        // The form is drawn once more first, to give up what was being typed in it.
        let shown = *page;
        tabs(
            ui,
            page,
            [
                (Page::Events, "Events"),
                (Page::Calendar, "Calendar"),
                (Page::Quest, "Quest"),
                (Page::Hints, "Hints"),
            ],
        );
        ui.separator();
        match shown {
            Page::Events => calendar::events(ui, cx),
            Page::Calendar => calendar::show(ui, cx),
            Page::Quest => quest(ui, cx),
            Page::Hints => hints(ui, cx),
        }
        redraw_if(cx.world, shown != *page);
    });
}

fn quest(ui: &mut Ui, cx: &mut UiContext) {
    let (rules, map) = (cx.rules(), cx.party().map_or(cx.true_map(), |party| party.overland()));
    let command = |quest| {
        Define::titled("the quest", &ScenePatch::with(|patch| patch.quest = Some(quest)).to_text())
            .into()
    };
    let later = cx.display.view.clock.day_in(&rules.daylight) + 30;
    edit(ui, cx, "quest", cx.world.resource::<Quest>(), command, |ui, quest| {
        // A new goal must not be met, and the game won, before it has been filled in.
        let mut clauses = |title, about, add, clauses: &mut Vec<Clause>, text: &str| {
            heading(ui, title);
            ui.weak(about);
            lines(ui, clauses, |ui, it| card(ui, |ui| clause(ui, rules, map, it, later)));
            if ui.button(format!("{} {add}", icon::PLUS)).clicked() {
                clauses.push(Clause { text: text.into(), when: QuestCondition::Day(later) });
            }
        };
        clauses(
            "Goals",
            "They are met in order, and the last wins the game.",
            "Add a goal",
            &mut quest.goals,
            "Hold out",
        );
        clauses(
            "Perils",
            "Any one of these loses it.",
            "Add a peril",
            &mut quest.perils,
            "Time has run out.",
        );
        heading(ui, "Victory");
        named(
            paragraph(ui, &mut quest.victory, "What the players read when they win"),
            "What the players read when they win",
        );
    });
}

fn clause(
    ui: &mut Ui,
    rules: &Ruleset,
    map: &HexMap,
    Clause { text, when }: &mut Clause,
    later: i64,
) {
    use QuestCondition::{AllFallen, At, Carries, Day, Finds, Loses, Starving};
    row(ui, "The players read", |ui| paragraph(ui, text, ""));
    row(ui, "When", |ui| {
        // The last is the one that the party is least likely to be at, or to have.
        let (site, item) = (
            map.sites.last().map(|it| it.name.clone()),
            rules.items.last().map(|it| it.id.clone()),
        );
        let of_sites = site
            .into_iter()
            .flat_map(|it| [(Finds(it.clone()), "a party finds"), (At(it), "a party is at")]);
        let of_items = item.into_iter().flat_map(|it| {
            [(Carries(it.clone()), "a party carries"), (Loses(it), "a party loses")]
        });
        let plain = [
            (Day(later), "it is day"),
            (AllFallen, "all have fallen"),
            (Starving, "someone starves"),
        ];
        let own = when.clone();
        let kinds = of_sites.chain(of_items).chain(plain);
        let response = choice(
            ui,
            when,
            kinds.map(|(it, words)| {
                (if discriminant(&it) == discriminant(&own) { own.clone() } else { it }, words)
            }),
        );
        match when {
            Finds(name) | At(name) => _ = one_of(ui, name, map.sites.iter().map(|it| &it.name)),
            Carries(name) | Loses(name) => {
                _ = one_of(ui, name, rules.items.iter().map(|it| &it.id))
            }
            Day(day) => _ = number(ui, day, 1..=100_000, ""),
            AllFallen | Starving => {}
        }
        response
    });
}

fn hints(ui: &mut Ui, cx: &mut UiContext) {
    let (maps, tokens) = (cx.world.resource::<Maps>(), TokenRef::owned(cx.world));
    let command = |hints: Vec<Hint>| SetHints { hints: Hint::write_list(&hints) }.into();
    edit(ui, cx, "hints", &cx.world.resource::<Campaign>().hints, command, |ui, hints| {
        ui.weak("They lead a newcomer through a scene, one at a time under the map. They are written with the scene, and not with a save.");
        lines(ui, hints, |ui, hint| {
            card(ui, |ui| {
                named(paragraph(ui, &mut hint.text, "A few lines"), "The hint");
                row(ui, "Its button views as", |ui| {
                    one_or_none(
                        ui,
                        &mut hint.view_as,
                        "It has none",
                        tokens.iter().map(|it| it.name),
                    )
                });
                row(ui, "Skip to it on", |ui| {
                    one_or_none(ui, &mut hint.on_map, "No map", maps.0.iter().map(|it| &it.id))
                });
                ui.checkbox(&mut hint.for_players, "Players may read it");
            });
        });
        hints.extend(ui.button(format!("{} Add a hint", icon::PLUS)).clicked().then(Hint::default));
    });
}
