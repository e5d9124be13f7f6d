//! Every binding, and what the marks on the map mean.

use crate::gui::keys::Binding;
use crate::gui::panels::prelude::*;

const SCROLLING: [(&str, &str); 2] = [
    ("Wheel, or a pinch", "Zoom to the pointer"),
    ("Two fingers", "Pan; tap for the right button"),
];

const MARKS: [(&str, &str); 9] = [
    ("Whole ring", "A friendly token"),
    ("Broken ring", "A neutral token"),
    ("Thorned ring", "A hostile token"),
    ("Dotted ring", "Something sensed: where it is, but not what"),
    ("Small badge", "A condition, or an effect that will run out"),
    ("Blue-grey ground", "In view in the dark"),
    ("Faint ground", "Remembered, as it was last seen"),
    ("White, violet swirls", "Fog, magical darkness"),
    ("Blank parchment", "Unexplored, on an overland map"),
];

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let bindings = cx.preferences().keys.bindings();
    let (for_gm, for_all): (Vec<_>, Vec<_>) = bindings.iter().partition(|it| it.is_gm_only());
    let row = |binding: &Binding| {
        let labels = Vec::from_iter(binding.inputs.iter().map(|(_, input)| input.label()));
        (labels.join(" "), binding.does)
    };
    ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        let scrolling = SCROLLING.into_iter().map(|(input, does)| (input.into(), does));
        table(ui, "Mouse and keys", scrolling.chain(for_all.into_iter().map(row)));
        if cx.is_gm() {
            table(ui, "For the GM", for_gm.into_iter().map(row));
        }
        table(ui, "On the map", MARKS.into_iter().map(|(mark, meaning)| (mark.into(), meaning)));
    });
}

fn table(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (String, &'static str)>) {
    section(ui, title, |ui| {
        egui::Grid::new(title).striped(true).min_col_width(130.0).show(ui, |ui| {
            for (sign, meaning) in rows {
                ui.colored_label(theme::SKY, sign);
                ui.label(meaning);
                ui.end_row();
            }
        });
    });
}
