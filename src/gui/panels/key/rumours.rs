//! The key's page of rumours.

use crate::gui::panels::prelude::*;
use crate::rules::map::Site;
use crate::rules::map::settlement::Rumour;
use crate::sim::editing::rumours::{RemoveRumour, RumourField, SetRumour};
use crate::sim::encounter::stage::free_name;
use crate::sim::party::PartyRef;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let map = cx.true_map();
    let chosen = remembered(ui, "key's rumour", |ui, chosen: &mut usize| {
        super::side_list().show_inside(ui, |ui| list(ui, cx, chosen));
        map.rumours.get(*chosen)
    });
    super::page().show(ui, |ui| match chosen {
        Some(rumour) => _ = filling_scroll().show(ui, |ui| form(ui, cx, rumour)),
        None => placeholder(ui, icon::EAR, "Rumours are heard in settlements. One can put a mark on the players' map, rightly or not."),
    });
}

fn list(ui: &mut Ui, cx: &mut UiContext, chosen: &mut usize) {
    let map = cx.true_map();
    let name = free_name("Rumour", |name| map.rumour(&name.into()).is_some());
    let add = SetRumour { name, map: cx.on_map(), field: RumourField::Text(String::new()) };
    if cx.button(ui, format!("{} Add a rumour", icon::PLUS), add).clicked() {
        *chosen = map.rumours.len();
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    filling_scroll().show_rows(ui, super::ROW, map.rumours.len(), |ui, rows| {
        for at in rows {
            let name = &map.rumours[at].name;
            let is_heard =
                PartyRef::all(cx.world).any(|party| party.heard.iter().any(|it| it.name == *name));
            if super::row(
                ui,
                at == *chosen,
                if is_heard { icon::CHECK } else { icon::EAR },
                name.as_str(),
            ) {
                *chosen = at;
            }
        }
    });
}

fn form(ui: &mut Ui, cx: &mut UiContext, rumour: &Rumour) {
    let (map, on) = (cx.true_map(), cx.on_map());
    let set = |field| SetRumour { name: rumour.name.clone(), map: on.clone(), field };
    let label = ui.label(footnote("Its name, which the players read on its mark"));
    cx.paragraph(ui, rumour.name.as_str(), "", 1, |name| set(RumourField::Name(name.into())))
        .labelled_by(label.id);
    let label = ui.label(footnote("What is said"));
    cx.prose(ui, &rumour.text, "With no text, it is never heard", 3, |text| {
        set(RumourField::Text(text))
    })
    .labelled_by(label.id);
    let label = ui.label(footnote("Your note").color(theme::SECRET));
    cx.prose(ui, &rumour.note, "Players never see it", 2, |text| set(RumourField::Note(text)))
        .labelled_by(label.id);
    egui::Grid::new("rumour").num_columns(2).show(ui, |ui| {
        let number = rumour.mark.map(|cell| map.numbers().of(cell)).unwrap_or_default();
        let mark = |text: String| {
            let cell = (!text.is_empty()).then(|| super::form::numbered(map, &text)).transpose();
            cell.map(|cell| set(RumourField::Mark(cell)))
        };
        field_row(ui, "Marks the hex", |ui| cx.text(ui, &number, "A hex number", mark));
        let sites = Vec::from_iter(map.sites.iter());
        field_row(ui, "Behind it is", |ui| {
            site_list(ui, cx, &rumour.about, "Nothing", &sites, |it| set(RumourField::About(it)))
        });
        let towns = Vec::from_iter(map.sites.iter().filter(|site| site.settlement.is_some()));
        field_row(ui, "Heard in", |ui| {
            site_list(ui, cx, &rumour.heard_in, "Any settlement", &towns, |it| {
                set(RumourField::HeardIn(it))
            })
        });
    });
    wrapped(ui, RichText::new(rumour.truth(map)).color(theme::SECRET));
    ui.horizontal(|ui| {
        cx.button(ui, "Tell the players now", set(RumourField::Tell));
        cx.button(
            ui,
            format!("{} Remove", icon::TRASH),
            RemoveRumour { name: rumour.name.clone(), map: on.clone() },
        );
    });
}

fn site_list(
    ui: &mut Ui,
    cx: &mut UiContext,
    chosen: &Option<Ident>,
    none: &str,
    sites: &[&Site],
    set: impl Fn(Option<Ident>) -> SetRumour,
) -> Response {
    let (numbers, grid) = (cx.true_map().numbers(), cx.grid());
    let list = ComboBox::from_id_salt(none)
        .selected_text(chosen.as_ref().map_or(none, Ident::as_str))
        .width(150.0)
        .truncate();
    let list = list.show_ui(ui, |ui| {
        cx.button(ui, none, set(None));
        visible_rows(ui, sites, |ui, site| {
            cx.button(
                ui,
                format!("{} {}", numbers.of(grid.cell(site.hex)), site.name),
                set(Some(site.name.clone())),
            );
        });
    });
    list.response
}
