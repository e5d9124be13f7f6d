//! The scene's settings, and the senses and conditions that it knows.

use crate::gui::panels::prelude::*;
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
                for (kind, found) in found.into_iter().filter(|(_, entry)| !entry.inert) {
                    entry(ui, cx, kind, found);
                }
            });
        });
    });
}

fn settings(ui: &mut Ui, cx: &mut UiContext) {
    let now = cx.world.resource::<Settings>();
    let mut switch = |label, is_on, setting: fn(bool) -> Setting| {
        cx.switch(ui, label, is_on, |it| SetSetting { setting: setting(it) })
    };
    let label = "Every token uses passive Stealth";
    switch(label, now.auto_passive_perception, Setting::AutoPassivePerception)
        .on_hover_text("auto_passive_perception");
    let label = "Tokens that are not hostile always see each other";
    switch(label, now.disable_for_non_hostile, Setting::DisableForNonHostile)
        .on_hover_text("disable_for_non_hostile");
    let map = cx.true_map();
    ui.horizontal(|ui| {
        ui.label("The map's light");
        for ambient in [Ambient::Bright, Ambient::Dim, Ambient::Dark, Ambient::Daylight] {
            if ui.selectable_label(map.ambient == ambient, format!("{ambient:?}")).clicked() {
                cx.issue(SetAmbient { map: cx.on_map(), ambient });
            }
        }
    });
}

fn add(ui: &mut Ui, cx: &mut UiContext) {
    remembered(ui, "new entry", |ui, (name, changes): &mut (String, String)| {
        ui.add(TextEdit::singleline(name).hint_text("Name"));
        let field = TextEdit::multiline(changes).code_editor().desired_rows(2);
        ui.add(field.hint_text("ATCV.conditionTargets = obscured"));
        ui.horizontal(|ui| {
            for kind in [Kind::Sense, Kind::Condition] {
                let (id, called) = (essence(name).into(), name.as_str().into());
                let register = |defaults| Register { kind, id, name: called, defaults };
                let command = parse_lines(changes).map(register);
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
            ui.label(footnote(format!("{kind} · ATCV.{}", entry.id)));
            let remove = Unregister { name: entry.id.clone() };
            let tip = format!("Unregister {}", entry.label());
            at_right(ui, |ui| named(cx.button(ui, icon::TRASH, remove), &tip));
        });
        wrapped(ui, RichText::new(sentence(&traits(entry).join("; "))).size(13.0).weak());
    });
}

fn traits(entry: &CatalogEntry) -> Vec<String> {
    let list = |what: &str, names: &[Ident]| {
        let names = Vec::from_iter(names.iter().map(Ident::as_str));
        (!names.is_empty()).then(|| format!("{what} {}", names.join(", ")))
    };
    let switches = [
        (entry.passive_perception.is_some(), "contested by passive Perception"),
        (entry.blinded, "blinds its bearer"),
        (entry.overrides_blindness, "works while blinded"),
        (entry.through_walls, "goes through walls"),
        (entry.elevation, "needs equal elevation"),
        (entry.imprecise, "tells where, not what"),
        (entry.vague, "tells only that something is near"),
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
    let switches = switches.map(|(is_on, text)| is_on.then(|| text.into()));
    figures.into_iter().chain(switches).flatten().collect()
}
