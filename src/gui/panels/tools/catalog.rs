//! The scene's settings, and the senses and conditions that it knows.

use crate::gui::icons;
use crate::gui::panels::prelude::*;
use crate::gui::panels::widgets::parse_lines;
use crate::rules::names::essence;
use crate::rules::sight::{CatalogEntry, Kind, Settings};
use crate::sim::maps::SetAmbient;
use crate::sim::ruleset::{Register, SetSetting, Setting, Unregister};

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        section(ui, "Settings", |ui| settings(ui, cx));
        closed_section(ui, "Add an entry", |ui| add(ui, cx));
        section(ui, "Senses and conditions", |ui| {
            remembered(ui, "catalog search", |ui, search: &mut String| {
                ui.add(TextEdit::singleline(search).hint_text("Search"));
                let catalog = cx.rules().catalog();
                let found: Vec<_> = if search.trim().is_empty() {
                    catalog.iter().collect()
                } else {
                    catalog.search(search).collect()
                };
                found
                    .into_iter()
                    .filter(|(_, entry)| !entry.inert)
                    .for_each(|(kind, found)| entry(ui, cx, kind, found));
            });
        });
    });
}

fn settings(ui: &mut Ui, cx: &mut UiContext) {
    let now = cx.world.resource::<Settings>();
    let switches: [(_, _, _, fn(bool) -> Setting); 2] = [
        (
            "Every token uses passive Stealth",
            "auto_passive_perception",
            now.auto_passive_perception,
            Setting::AutoPassivePerception,
        ),
        (
            "Tokens that are not hostile always see each other",
            "disable_for_non_hostile",
            now.disable_for_non_hostile,
            Setting::DisableForNonHostile,
        ),
    ];
    for (label, in_scenes, is_on, setting) in switches {
        cx.switch(ui, label, is_on, |it| SetSetting { setting: setting(it) })
            .on_hover_text(in_scenes);
    }
    let map = cx.true_map();
    ui.horizontal(|ui| {
        ui.label("The map's light");
        for ambient in [Ambient::Bright, Ambient::Dim, Ambient::Dark, Ambient::Daylight] {
            let name = format!("{ambient:?}");
            if ui.selectable_label(map.ambient == ambient, &name).clicked() {
                cx.issue(SetAmbient { map: cx.on_map(), ambient });
            }
        }
    });
}

fn add(ui: &mut Ui, cx: &mut UiContext) {
    remembered(ui, "new entry", |ui, (name, changes): &mut (String, String)| {
        ui.add(TextEdit::singleline(name).hint_text("Name"));
        ui.add(
            TextEdit::multiline(changes)
                .code_editor()
                .desired_rows(2)
                .hint_text("ATCV.conditionTargets = obscured"),
        );
        ui.horizontal(|ui| {
            for kind in [Kind::Sense, Kind::Condition] {
                let (id, called) = (essence(name).into(), name.as_str().into());
                let command = parse_lines(changes).map(|defaults| Register {
                    kind,
                    id,
                    name: called,
                    defaults,
                });
                if cx.button(ui, format!("Add as a {kind}"), command).clicked() {
                    (*name, *changes) = Default::default();
                }
            }
        });
    });
}

fn entry(ui: &mut Ui, cx: &mut UiContext, kind: Kind, entry: &CatalogEntry) {
    card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(format!("{}  {}", icons::inline(entry.img.as_deref()), entry.label()));
            ui.label(RichText::new(format!("{kind} · ATCV.{}", entry.id)).small().weak());
            at_right(ui, |ui| {
                named(
                    cx.button(ui, icon::TRASH, Unregister { name: entry.id.clone() }),
                    &format!("Unregister {}", entry.label()),
                )
            });
        });
        ui.add(
            Label::new(RichText::new(sentence(&traits(entry).join("; "))).size(13.0).weak()).wrap(),
        );
    });
}

fn traits(entry: &CatalogEntry) -> Vec<String> {
    let list = |what: &str, names: &[Ident]| {
        (!names.is_empty()).then(|| {
            format!("{what} {}", names.iter().map(Ident::as_str).collect::<Vec<_>>().join(", "))
        })
    };
    let switches = [
        (entry.passive_perception.is_some(), "contested by passive Perception"),
        (entry.blinded, "blinds its bearer"),
        (entry.overrides_blindness, "works while blinded"),
        (entry.through_walls, "goes through walls"),
        (entry.elevation, "needs equal elevation"),
        (entry.imprecise, "tells where, not what"),
    ];
    let figures = [
        entry.works_in.map(|light| format!("works down to {light}")),
        entry.clear_in.map(|light| format!("clear down to {light}")),
        list("beats", &entry.targets),
        list("beaten by", &entry.sources),
        list("also called", &entry.aliases),
        entry.distance.as_limit().map(|feet| format!("within {feet}")),
        entry.index.map(|(min, max)| format!("index {min} to {max}")),
        entry.path.as_ref().map(|path| format!("level from the stat {path}")),
        entry.range_path.as_ref().map(|path| format!("range from the stat {path}")),
    ];
    figures
        .into_iter()
        .flatten()
        .chain(switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, text)| text.into()))
        .collect()
}
