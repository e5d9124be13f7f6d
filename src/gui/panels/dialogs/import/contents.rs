//! What a file holds, in the import dialog: a map with its scale and its unknown words, tables
//! with their entries, or a key.

use crate::format::import::key::Entry;
use crate::format::import::{
    D100Table, ImportSource, NO_TERRAIN, RawMap, Staging, lands, link_for, usual_terrain,
};
use crate::format::problem::counted;
use crate::gui::import::{ImportPreview, Unknowns};
use crate::gui::panels::prelude::*;
use crate::gui::panels::widgets::thumbnail::Thumbnail;
use crate::rules::map::Found;
use crate::rules::montage::EncounterEntry;
use crate::rules::prose;

const ROW: f32 = 24.0;

/// Shows the first map of the preview's file number `at`.
pub(super) fn show_map(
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
        ui.weak("The party starts at the flag. Click a hex to start it there.");
    }
    let strangers = sketch.map(|RawMap { strangers, .. }| strangers).into_iter().flatten();
    let marked = strangers.filter(|(word, _)| shown.inner.is_none_or(|pointed| pointed == *word));
    let cells = marked.flat_map(|(_, cells)| cells);
    let marked = cells.filter_map(|&[col, row]| map.grid.hex(Cell { col, row }));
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
    filling_scroll().show_rows(ui, ROW, rows.len(), |ui, range| {
        for &((word, count), is_way) in &rows[range] {
            let line = ui.horizontal(|ui| {
                ui.set_height(ROW);
                let is_tile = word.parse::<u32>().is_ok();
                let name = if is_tile { format!("Tile {word}") } else { word.clone() };
                at_right(ui, |ui| {
                    ui.add_space(10.0);
                    let meanings: &[&str] = if is_way { &["road", "river"] } else { &lands };
                    let is_open = meaning(ui, word, &name, meanings, source);
                    let tally = match is_way {
                        true => counted(*count, "path", "paths"),
                        false => format!("×{count}"),
                    };
                    ui.label(footnote(tally));
                    at_left(ui, |ui| truncated(ui, name));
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
fn meaning(
    ui: &mut Ui,
    word: &str,
    name: &str,
    meanings: &[&str],
    source: &mut ImportSource,
) -> bool {
    let current = source.meaning(word).map(str::to_owned);
    let current = current.as_deref();
    let text = current.map_or_else(|| RichText::new("Choose…").weak(), |it| sentence(it).into());
    let list = ComboBox::from_id_salt((word, meanings.len())).selected_text(text);
    let shown = list.width(104.0).height(400.0).show_ui(ui, |ui| {
        for meaning in meanings.iter().copied().map(Some).chain([None]) {
            let label = sentence(meaning.unwrap_or("nothing"));
            if ui.selectable_label(meaning == current, label).clicked() {
                source.define(word, meaning);
            }
        }
    });
    named(shown.response, &format!("What {name} stands for"));
    shown.inner.is_some()
}

enum TableLine<'a> {
    Head(&'a D100Table),
    Entry(&'a EncounterEntry),
    Rumour(&'a str),
}

pub(super) fn show_tables(
    ui: &mut Ui,
    rules: &Ruleset,
    tables: &[D100Table],
    unknowns: &Unknowns,
    source: &mut ImportSource,
) {
    if !unknowns.words.is_empty() {
        let side = Frame::NONE.inner_margin(Margin { left: 10, bottom: 6, ..Margin::ZERO });
        let panel = Panel::right("import names").frame(side).resizable(false).exact_size(290.0);
        panel.show_inside(ui, |ui| strangers(ui, rules, unknowns, source));
    }
    let rows = Vec::from_iter(tables.iter().flat_map(|table| {
        let entries = table.table.entries.iter().map(TableLine::Entry);
        let rumours = table.rumours.iter().map(|text| TableLine::Rumour(text));
        [TableLine::Head(table)].into_iter().chain(entries).chain(rumours)
    }));
    ui.spacing_mut().item_spacing.y = 2.0;
    filling_scroll().show_rows(ui, ROW, rows.len(), |ui, range| {
        for row in &rows[range] {
            ui.horizontal(|ui| {
                ui.set_height(ROW);
                match row {
                    TableLine::Head(table) => head(ui, rules, table, source),
                    TableLine::Entry(row) => entry(ui, rules, row),
                    TableLine::Rumour(text) => _ = truncated(ui, format!("{} {text}", icon::CHATS)),
                }
            });
        }
    });
}

fn head(ui: &mut Ui, rules: &Ruleset, table: &D100Table, source: &mut ImportSource) {
    let band = ui.available_rect_before_wrap().with_max_y(ui.cursor().top() + ROW);
    ui.painter().rect_filled(band, 5, theme::CARD);
    at_right(ui, |ui| {
        ui.add_space(12.0);
        if !table.rumours.is_empty() {
            ui.weak("heard in any settlement");
            return at_left(ui, |ui| title(ui, table));
        }
        let land = table.land.as_ref().map(|land| land.id.as_str());
        let text =
            table.purpose().map_or_else(|| gold("Choose a terrain"), |it| sentence(&it).into());
        let list = ComboBox::from_id_salt(&table.name).selected_text(text);
        let shown = list.width(140.0).height(400.0).show_ui(ui, |ui| {
            let travelled = lands(rules)
                .filter(|it| rules.travel.land(it).is_ok_and(|it| !it.speeds.is_empty()));
            for choice in travelled.map(Some).chain([None]) {
                let label = sentence(choice.unwrap_or("no terrain yet"));
                if ui.selectable_label(choice == land, label).clicked() {
                    source.define(&table.name, Some(choice.unwrap_or(NO_TERRAIN)));
                }
            }
        });
        named(shown.response, &format!("The terrain of {}", table.name));
        ui.weak("rolled in");
        at_left(ui, |ui| title(ui, table));
    });
}

fn title(ui: &mut Ui, table: &D100Table) {
    ui.add_space(6.0);
    truncated(ui, gold(&table.name));
}

fn entry(ui: &mut Ui, rules: &Ruleset, entry: &EncounterEntry) {
    ui.add_sized(vec2(52.0, ROW), Label::new(footnote(entry.range.to_string())));
    if let Some(brings) = &entry.brings {
        let lead = if entry.next_table().is_some() { "Roll on " } else { "" };
        truncated(ui, format!("{lead}{}", brings.text()));
        return;
    }
    ui.add_sized(vec2(52.0, ROW), Label::new(entry.number.to_string()));
    match names::position(&rules.creatures, &entry.kind().into()) {
        Some(at) => {
            let glyph = icons::inline(rules.creatures[at].img.as_deref());
            ui.colored_label(theme::GOOD, format!("{glyph} {}", entry.creature))
        }
        None => ui.label(format!("{} {}", icon::QUESTION, entry.creature)),
    };
    truncated(ui, RichText::new(&entry.doing).weak());
}

fn strangers(ui: &mut Ui, rules: &Ruleset, unknowns: &Unknowns, source: &mut ImportSource) {
    ui.label(caption("Not in the bestiary"));
    let help = format!(
        "Link them, or import their creatures now or later. Until then they have the figures of {}.",
        rules.conflict.stand_in
    );
    ui.label(RichText::new(help).size(13.0).weak());
    let names: Vec<_> = unknowns.words.keys().collect();
    filling_scroll().id_salt("names").show_rows(ui, ROW, names.len(), |ui, range| {
        for name in &names[range] {
            ui.push_id(name, |ui| right_row(ui, |ui| link(ui, rules, name, source)));
        }
    });
}

fn link(ui: &mut Ui, rules: &Ruleset, name: &str, source: &mut ImportSource) {
    ui.add_space(10.0);
    let linked = source.meaning(name).map(str::to_owned);
    let text = linked.as_deref().map_or_else(|| RichText::new("Link to…").weak(), RichText::new);
    let button =
        ui.add_sized([116.0, ROW], Button::new(text).right_text(icon::CARET_DOWN).truncate());
    let button = named(button, &format!("Link {name}"));
    if let Some(creature) = creature_menu(&button, rules) {
        let is_known = names::position(&rules.creatures, &creature.as_str().into()).is_some();
        source.define(name, is_known.then_some(&creature));
    }
    if linked.is_some() {
        if named(ui.small_button(icon::LINK_BREAK), &format!("Unlink {name}")).clicked() {
            source.define(name, None);
        }
    } else if let Some(likely) = link_for(name, rules)
        && named(ui.small_button(icon::LINK), &format!("Take it for {likely}")).clicked()
    {
        source.define(name, Some(likely));
    }
    at_left(ui, |ui| truncated(ui, name));
}

pub(super) fn show_key(ui: &mut Ui, entries: &[Entry]) {
    let row = |ui: &mut Ui, cells: [RichText; 4]| {
        let prose = (ui.available_width() - 290.0) / 2.0;
        ui.horizontal(|ui| {
            for (text, width) in cells.into_iter().zip([56.0, 190.0, prose, prose]) {
                ui.allocate_ui(vec2(width, ROW), |ui| {
                    ui.set_min_size(vec2(width, ROW));
                    truncated(ui, text);
                });
            }
        });
    };
    row(ui, ["Hex", "Title", "The players are told", "Only for you"].map(caption));
    filling_scroll().show_rows(ui, ROW, entries.len(), |ui, range| {
        for entry in &entries[range] {
            let [text, secret] =
                [&entry.text, &entry.secret].map(|it| RichText::new(prose::plain(it)));
            let title = match entry.found {
                Some(Found::Hidden) => format!("{} (hidden)", entry.title),
                Some(Found::Secret) => format!("{} (secret)", entry.title),
                Some(Found::Landmark) | None => entry.title.clone(),
            };
            row(ui, [footnote(entry.number()), gold(title), text, secret.color(theme::SECRET)]);
        }
    });
}
