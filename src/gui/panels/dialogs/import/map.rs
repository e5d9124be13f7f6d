//! An imported map: its picture, its scale, and what its unknown words and tiles stand for.

use bevy_egui::egui::{ComboBox, DragValue, Frame, Label, Margin, Panel, RichText, ScrollArea, Ui};

use crate::{
    format::{
        import::{RawMap, ImportSource, Staging, lands, usual_terrain},
        wording::counted,
    },
    gui::{
        import::ImportPreview,
        panels::widgets::{at_left, at_right, caption, named, sentence, thumbnail::Thumbnail},
    },
    rules::{MapId, hex::Cell},
};

const ROW: f32 = 24.0;

/// Shows the first map of the preview's file number `at`.
pub(super) fn show(
    ui: &mut Ui,
    preview: &ImportPreview,
    at: usize,
    source: &mut ImportSource,
    staging: &mut Staging,
) {
    let maps_of = |files: std::ops::Range<usize>| {
        preview.batch.files[files].iter().flatten().flat_map(|import| import.maps())
    };
    let id = MapId((preview.maps_before + maps_of(0..at).count()) as u16);
    let sketch = maps_of(at..at + 1).next();
    let side = Frame::NONE.inner_margin(Margin { left: 10, bottom: 6, ..Margin::ZERO });
    let panel = Panel::right("import words").frame(side).resizable(false).exact_size(270.0);
    let shown = panel.show_separator_line(false).show_inside(ui, |ui| {
        ui.horizontal(|ui| {
            let label = ui.label("A hex is");
            let miles = DragValue::new(&mut staging.miles).range(1..=1_000).speed(0.1);
            ui.add(miles.suffix(" miles").update_while_editing(false)).labelled_by(label.id);
        });
        words(ui, preview, at, source)
    });
    let Ok((scene, _)) = &preview.outcome else { return };
    let (map, party) = (scene.state.maps.get(id), &scene.state.party);
    let party = (party.map == id && !party.members.is_empty()).then_some(party.hex);
    if party.is_some() {
        ui.weak("A party of four starts at the flag. Click a hex to start it there.");
    }
    let strangers = sketch.map(|RawMap { strangers, .. }| strangers).into_iter().flatten();
    let marked = strangers.filter(|(word, _)| shown.inner.is_none_or(|pointed| pointed == *word));
    let marked = marked
        .flat_map(|(_, cells)| cells)
        .filter_map(|[col, row]| map.grid.hex(Cell { col: *col, row: *row }));
    let thumbnail =
        Thumbnail { map, rules: &scene.state.rules, party, is_singled_out: shown.inner.is_some() };
    let is_open =
        |hex: &_| scene.state.rules.terrain_of(map.tiles.get(*hex)).is_some_and(|it| !it.solid);
    if let Some(hex) = thumbnail.show(ui, marked).filter(|_| party.is_some()).filter(is_open) {
        staging.start = Some(map.grid.cell(hex));
    }
}

/// Gives the word that is pointed at.
fn words<'p>(
    ui: &mut Ui,
    preview: &'p ImportPreview,
    at: usize,
    source: &mut ImportSource,
) -> Option<&'p String> {
    let unknowns = &preview.unknowns[at];
    ui.add_space(4.0);
    if unknowns.words.is_empty() && unknowns.ways.is_empty() {
        ui.weak("Every word and tile of this map is known.");
        return None;
    }
    ui.label(caption("What do these stand for?"));
    let help =
        format!("Point at one to see its hexes. With no known word, a hex is {}.", usual_terrain());
    ui.label(RichText::new(help).size(13.0).weak());
    let mut rows: Vec<_> = unknowns.words.iter().map(|it| (it, false)).collect();
    rows.sort_by_key(|((_, count), _)| std::cmp::Reverse(**count));
    rows.splice(0..0, unknowns.ways.iter().map(|it| (it, true)));
    let (lands, mut pointed) = (Vec::from_iter(lands(&preview.batch.rules)), None);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, range| {
        for &((word, count), is_way) in &rows[range] {
            let line = ui.horizontal(|ui| {
                ui.set_height(ROW);
                let is_tile = word.parse::<u32>().is_ok();
                let name = if is_tile { format!("Tile {word}") } else { word.clone() };
                at_right(ui, |ui| {
                    ui.add_space(10.0);
                    let meanings: &[&str] = if is_way { &["road", "river"] } else { &lands };
                    let is_open = meaning(ui, word, &name, meanings, source);
                    let tally = if is_way {
                        counted(*count, "path", "paths")
                    } else {
                        format!("×{count}")
                    };
                    ui.label(RichText::new(tally).small().weak());
                    at_left(ui, |ui| ui.add(Label::new(name).truncate()));
                    is_open
                })
            });
            if !is_way && (line.inner || line.response.contains_pointer()) {
                pointed = Some(word);
            }
        }
    });
    pointed
}

/// Says whether its list is open.
fn meaning(ui: &mut Ui, word: &str, name: &str, meanings: &[&str], source: &mut ImportSource) -> bool {
    const NOTHING: &str = "nothing";
    let current = source.meaning(word).map(str::to_owned);
    let text = current
        .as_deref()
        .map_or_else(|| RichText::new("Choose…").weak(), |it| sentence(it).into());
    let list = ComboBox::from_id_salt((word, meanings.len()))
        .selected_text(text)
        .width(104.0)
        .height(400.0);
    let shown = list.show_ui(ui, |ui| {
        for meaning in meanings.iter().copied().map(Some).chain([None]) {
            if ui
                .selectable_label(
                    meaning == current.as_deref(),
                    sentence(meaning.unwrap_or(NOTHING)),
                )
                .clicked()
            {
                source.define(word, meaning);
            }
        }
    });
    named(shown.response, &format!("What {name} stands for"));
    shown.inner.is_some()
}
