//! The form for a site, in the editor and in the key.

use crate::game::Blueprint;
use crate::gui::new_map::make_map;
use crate::gui::panels::prelude::*;
use crate::rules::map::{Found, Site};
use crate::sim::editing::maps::{MapField, SetMap};
use crate::sim::editing::sites::{RemoveSite, SetSite, SiteField};

/// Any other icon's name can be typed.
const ICONS: [&str; 16] = [
    "map-pin",
    "house-line",
    "castle-turret",
    "church",
    "bank",
    "tent",
    "anchor",
    "bridge",
    "mountains",
    "tree",
    "skull",
    "shovel",
    "circles-three",
    "treasure-chest",
    "campfire",
    "lighthouse",
];

/// Gives the field of its name. The editor has a note box of its own, for the whole hex.
pub(crate) fn show(ui: &mut Ui, cx: &mut UiContext, site: &Site, with_note: bool) -> Response {
    let map = cx.on_map();
    let set = &|field| SetSite { name: site.name.clone(), map: map.clone(), field };
    let title = ui.label(caption("Site"));
    let name = cx
        .paragraph(ui, site.name.as_str(), "Its name", 1, |name| set(SiteField::Name(name.into())));
    let label = ui.label(footnote("What the players are told"));
    cx.prose(ui, &site.text, "They get it when they find the site", 2, |text| {
        set(SiteField::Text(text))
    })
    .labelled_by(label.id);
    if with_note {
        let label = ui.label(footnote("Your note").color(theme::SECRET));
        cx.prose(ui, &site.note, "Players never see it", 4, |text| set(SiteField::Note(text)))
            .labelled_by(label.id);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for name in ICONS {
            let glyph = RichText::new(icons::inline(Some(name))).size(16.0);
            let button = Button::selectable(site.icon == name, glyph);
            let button = cx.custom_button(ui, button, set(SiteField::Icon(name.into())));
            named(button, &sentence(&name.replace('-', " ")));
        }
    });
    cx.switch(ui, "On the players' map from the start", site.known, |it| set(SiteField::Known(it)));
    egui::Grid::new("site").num_columns(2).show(ui, |ui| {
        let set_icon = |name: String| set(SiteField::Icon(name.into()));
        field_row(ui, "Icon", |ui| cx.text(ui, &site.icon, "An icon's name", set_icon));
        ui.label("Found");
        found(ui, cx, site, set);
        ui.end_row();
        field_row(ui, "State", |ui| {
            cx.text(ui, &site.state, "Such as cleared", |it| set(SiteField::State(it)))
        });
        if cx.grid().scale.is_overland() {
            table(ui, cx, site, set);
            links(ui, cx, site, set);
            inside(ui, cx, site, set);
        }
        loot(ui, cx, site, set);
    });

    if cx.grid().scale.is_overland() {
        settlement(ui, cx, site, set);
    }
    let remove = RemoveSite { name: site.name.clone(), map: cx.on_map() };
    cx.button(ui, format!("{} Remove the site", icon::TRASH), remove);
    name.labelled_by(title.id)
}

fn found(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    let wording = |found, hexes: Option<u32>| match (found, hexes.unwrap_or(0)) {
        (Found::Secret, _) => "When you say".into(),
        (Found::Hidden, _) => "By searching".into(),
        (_, 0) => "In its own hex".into(),
        (_, 1) => "From the next hex".into(),
        (_, hexes) => format!("From {hexes} hexes"),
    };
    let chosen: String = wording(site.how_found(), site.range());
    ComboBox::from_id_salt("found").selected_text(&chosen).show_ui(ui, |ui| {
        let landmarks = (0..=5)
            .map(|it| (wording(Found::Landmark, Some(it)), SiteField::SeenFrom(Some(it.into()))));
        let others =
            [Found::Hidden, Found::Secret].map(|it| (wording(it, None), SiteField::Found(it)));
        for (label, field) in landmarks.chain(others) {
            cx.custom_button(ui, Button::selectable(label == chosen, label), set(field));
        }
    });
}

fn table(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    const USUAL: &str = "The terrain's";
    let (chosen, reach) =
        site.table.as_ref().map_or((USUAL.into(), 0), |(id, reach)| (sentence(id), *reach));
    field_row(ui, "Encounters", |ui| {
        let list =
            ComboBox::from_id_salt("table").selected_text(chosen).truncate().show_ui(ui, |ui| {
                cx.button(ui, USUAL, set(SiteField::Table(None)));
                for table in &cx.rules().travel.tables {
                    cx.button(
                        ui,
                        sentence(&table.id),
                        set(SiteField::Table(Some((table.id.clone(), reach)))),
                    );
                }
            });
        list.response
    });
    if let Some((id, _)) = &site.table {
        field_row(ui, "Hexes around", |ui| {
            cx.number(ui, reach, 0..=50, |reach| set(SiteField::Table(Some((id.clone(), reach)))))
        });
    }
}

/// The hex of a number that has been typed.
pub(super) fn numbered(map: &HexMap, number: &str) -> Result<Cell, String> {
    map.numbers().cell(number).ok_or(format!("\"{number}\" is not a hex number, such as 0302"))
}

fn settlement(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    cx.switch(ui, "It is a settlement", site.settlement.is_some(), |it| {
        set(SiteField::Settlement(it))
    })
    .on_hover_text("The party rests safely here, trades and hears rumours");
    let Some((trade, town)) = cx.rules().journey.trade.as_ref().zip(site.settlement.as_ref())
    else {
        return;
    };
    let (prices, price) =
        (trade.prices_of(town), |item: &Ident, price| set(SiteField::Price((item.clone(), price))));
    for (item, each) in prices {
        name_row(ui, sentence(item.as_str()).into(), |ui| {
            named(
                cx.custom_button(ui, Button::new(icon::X).small(), price(item, None)),
                &format!("Take {item} off the list"),
            );
            ui.weak(trade.money.as_str());
            named(
                cx.number(ui, *each, 0..=1_000_000, |each| price(item, Some(each))),
                &format!("Price of {item}"),
            );
        });
    }
    ComboBox::from_id_salt("wares").selected_text("Add to the price list").show_ui(ui, |ui| {
        let items = cx.rules().items.iter().map(|item| &item.id);
        for item in
            items.filter(|item| **item != trade.money && prices.iter().all(|(own, _)| own != *item))
        {
            cx.button(ui, sentence(item.as_str()), price(item, Some(1)));
        }
    });
}

fn links(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    let map = cx.true_map();
    let numbers = Vec::from_iter(site.links.iter().map(|cell| map.numbers().of(*cell)));
    let relink = |text: String| {
        let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
        let cells = words.map(|word| numbered(map, word));
        cells.collect::<Result<_, _>>().map(|cells| set(SiteField::Links(cells)))
    };
    field_row(ui, "Links", |ui| cx.text(ui, &numbers.join(" "), "Hex numbers", relink));
}

/// The first open hex from the middle of the west edge eastwards.
fn way_in(map: &HexMap, cx: &UiContext) -> Cell {
    let is_open = |hex| cx.rules().terrain_of(map.tiles.get(hex)).is_some_and(|it| !it.solid);
    let row = i32::from(map.grid.height) / 2;
    let mut cells = (0..i32::from(map.grid.width)).map(|col| Cell { col, row });
    cells.find(|cell| map.grid.hex(*cell).is_some_and(is_open)).unwrap_or(Cell { col: 0, row })
}

fn inside(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    let maps = cx.world.resource::<Maps>();
    let link = |map: &Ident, way_in| set(SiteField::Inside(Some((map.clone(), way_in))));
    ui.label("Its map");
    let chosen = site.inside.as_ref().map_or("None".into(), |(map, _)| map.to_string());
    let list =
        ComboBox::from_id_salt("inside").selected_text(chosen).truncate().show_ui(ui, |ui| {
            cx.button(ui, "None", set(SiteField::Inside(None)));
            for map in maps.0.iter().filter(|map| !map.grid.scale.is_overland()) {
                cx.button(ui, map.id.as_str(), link(&map.id, way_in(map, cx)));
            }
            if maps.0.iter().all(|map| map.id != site.name) && ui.button("A new map").clicked() {
                let plan = Blueprint { name: site.name.to_string(), ..Blueprint::local() };
                let link = link(&site.name, Cell { col: 0, row: i32::from(plan.grid.height) / 2 });
                let timed = SetMap { map: site.name.clone(), field: MapField::Timed(true) };
                let commands = [plan.commands(), vec![timed.into(), link.into()]].concat();
                make_map(cx, site.name.clone(), plan.grid, commands);
            }
        });
    named(list.response, "The local map that the party enters here");
    ui.end_row();
    let Some((map, cell)) = &site.inside else { return };
    let label = ui.label("Way in");
    ui.horizontal(|ui| {
        if named(ui.button(icon::ARROW_SQUARE_IN), "Go to its map").clicked() {
            cx.display.awaited_map = Some(map.clone());
        }
        ui.set_max_width(100.0);
        let relink = |text: String| text.parse().map(|cell| link(map, cell));
        cx.text(ui, &cell.to_string(), "Column,row", relink).labelled_by(label.id);
    });
    ui.end_row();
}

fn loot(ui: &mut Ui, cx: &mut UiContext, site: &Site, set: impl Fn(SiteField) -> SetSite) {
    for stack in &site.loot {
        let (name, count) = (sentence(stack.item.as_str()), stack.count.into());
        let restock = |count| set(SiteField::Loot((stack.item.clone(), count)));
        field_row(ui, &name, |ui| cx.number(ui, count, 0..=1_000_000, restock));
    }
    ui.label("Loot");
    ComboBox::from_id_salt("loot").selected_text("Add an item").show_ui(ui, |ui| {
        let items = cx.rules().items.iter();
        for item in items.filter(|item| site.loot.iter().all(|it| it.item != item.id)) {
            cx.button(ui, sentence(item.id.as_str()), set(SiteField::Loot((item.id.clone(), 1))));
        }
    });
    ui.end_row();
}
