//! The key's page of bands.

use super::form::numbered;
use crate::gui::panels::prelude::*;
use crate::rules::creature::Response as OnSight;
use crate::rules::journey::Stance;
use crate::rules::map::band::Band;
use crate::rules::montage::Travel;
use crate::sim::editing::bands::{BandField, RemoveBand, SetBand};
use crate::sim::encounter::stage::free_name;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    super::side_list().show_inside(ui, |ui| list(ui, cx));
    super::page().show(ui, |ui| match cx.true_map().bands.get(cx.tools.band) {
        Some(band) => _ = filling_scroll().show(ui, |ui| form(ui, cx, band)),
        None => placeholder(ui, icon::FLAG_BANNER, "A band moves about the map by itself, leaves tracks and can be met. To add one, right-click a hex."),
    });
}

pub(crate) fn new_band(cx: &UiContext, at: Cell) -> SetBand {
    let name = free_name("Band", |name| cx.true_map().band(&name.into()).is_some());
    SetBand { name, map: cx.on_map(), field: BandField::At(at) }
}

fn list(ui: &mut Ui, cx: &mut UiContext) {
    let map = cx.true_map();
    let middle = Cell { col: i32::from(map.grid.width) / 2, row: i32::from(map.grid.height) / 2 };
    if cx.button(ui, format!("{} Add a band", icon::PLUS), new_band(cx, middle)).clicked() {
        cx.tools.band = map.bands.len();
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    filling_scroll().show_rows(ui, super::ROW, map.bands.len(), |ui, rows| {
        for (at, band) in rows.map(|at| (at, &map.bands[at])) {
            let lead =
                if band.number == 0 { icon::SKULL.into() } else { map.numbers().of(band.at) };
            if super::row(ui, at == cx.tools.band, &lead, band.name.as_str()) {
                cx.tools.band = at;
                cx.display.camera.reveal(band.hex(map.grid));
            }
        }
    });
}

fn form(ui: &mut Ui, cx: &mut UiContext, band: &Band) {
    let on = cx.on_map();
    let set = &|field| SetBand { name: band.name.clone(), map: on.clone(), field };
    let label = ui.label(footnote("Its name, which only you read"));
    cx.paragraph(ui, band.name.as_str(), "", 1, |name| set(BandField::Name(name.into())))
        .labelled_by(label.id);
    ui.horizontal(|ui| {
        named(
            cx.number(ui, band.number, 0..=Band::MAX_NUMBER, |it| set(BandField::Number(it))),
            "How many",
        );
        if let Some(name) = creature_picker(ui, cx.rules(), band.creature.as_str()) {
            cx.issue(set(BandField::Creature(name.into())));
        }
        cx.switch(ui, "They speak", band.speaks, |it| set(BandField::Speaks(it)));
    });
    egui::Grid::new("band").num_columns(2).show(ui, |ui| {
        movement(ui, cx, band, set);
        let responses = [
            ("Carries on", OnSight::Ignore),
            ("Comes to look", OnSight::Investigate),
            ("Hunts them", OnSight::Chase),
            ("Keeps away", OnSight::Flee),
        ];
        pick(ui, cx, "Sighting a party", &band.on_sight, responses, |it| {
            set(BandField::OnSight(it))
        });
        let stances =
            [("Rolled", None)].into_iter().chain(Stance::WORDS.map(|(word, it)| (word, Some(it))));
        pick(ui, cx, "Its reaction", &band.stance, stances, |it| set(BandField::Stance(it)));
    });
    ui.horizontal(|ui| {
        cx.switch(ui, "It moves by night", band.by_night, |it| set(BandField::ByNight(it)));
        cx.switch(ui, "Its camp has a fire", band.fire, |it| set(BandField::Fire(it)));
    });
    let label = ui.label(footnote("What a party sees it do"));
    cx.paragraph(ui, &band.seen, "leading a string of mules", 1, |it| set(BandField::Seen(it)))
        .labelled_by(label.id);
    let label = ui.label(footnote("Your note").color(theme::SECRET));
    cx.prose(ui, &band.note, "Players never see it", 2, |it| set(BandField::Note(it)))
        .labelled_by(label.id);
    cx.button(
        ui,
        format!("{} Remove", icon::TRASH),
        RemoveBand { name: band.name.clone(), map: on.clone() },
    );
}

fn movement(ui: &mut Ui, cx: &mut UiContext, band: &Band, set: &impl Fn(BandField) -> SetBand) {
    let (map, numbers) = (cx.true_map(), cx.true_map().numbers());
    let hex = |ui: &mut Ui, cx: &mut UiContext, cell, field: fn(Cell) -> BandField| {
        cx.text(ui, &numbers.of(cell), "A hex number", |text| {
            numbered(map, &text).map(|cell| set(field(cell)))
        })
    };
    field_row(ui, "It is in hex", |ui| hex(ui, cx, band.at, BandField::At));
    let stops = Vec::from_iter(band.route.iter().map(|cell| numbers.of(*cell))).join(" ");
    let reroute = |text: String| {
        let cells = text
            .split([' ', ',', ';'])
            .filter(|word| !word.is_empty())
            .map(|word| numbered(map, word));
        cells.collect::<Result<_, _>>().map(|cells| set(BandField::Route(cells)))
    };
    field_row(ui, "It goes round", |ui| cx.text(ui, &stops, "Hex numbers", reroute));
    if band.route.is_empty() {
        field_row(ui, "Or wanders, in hexes", |ui| {
            cx.number(ui, band.range, 0..=100, |it| set(BandField::Range(it)))
        });
        field_row(ui, "From its home in", |ui| {
            hex(ui, cx, band.home.unwrap_or(band.at), BandField::Home)
        });
    }
    field_row(ui, "Days at each stop", |ui| {
        cx.number(ui, band.rests, 0..=365, |it| set(BandField::Rests(it)))
    });
    let speeds = cx.rules().travel.speeds.iter().map(|it| (it.id.as_str(), it.id.as_str()));
    pick(ui, cx, "Speed", &band.speed.as_deref().unwrap_or(Travel::DEFAULT_SPEED), speeds, |it| {
        set(BandField::Speed(it.into()))
    });
}

fn pick<'a, T: PartialEq>(
    ui: &mut Ui,
    cx: &mut UiContext,
    label: &str,
    chosen: &T,
    choices: impl IntoIterator<Item = (&'a str, T)>,
    set: impl Fn(T) -> SetBand,
) {
    let choices = Vec::from_iter(choices);
    let current = choices.iter().find(|(_, it)| it == chosen).map(|(words, _)| sentence(words));
    field_row(ui, label, |ui| {
        let list = ComboBox::from_id_salt(label).selected_text(current.unwrap_or_default());
        list.show_ui(ui, |ui| {
            choices.into_iter().for_each(|(words, it)| _ = cx.button(ui, sentence(words), set(it)))
        })
        .response
    });
}
