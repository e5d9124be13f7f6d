//! The files of an import, each with the gist of what is in it.

use bevy_egui::egui::{Button, Frame, Label, RichText, Sense, Stroke, Ui, UiBuilder};
use egui_phosphor::regular as icon;

use super::{KINDS, Gist};
use crate::{
    format::{
        Problems,
        import::{Content, Import, ImportSource},
    },
    gui::{
        import::Importer,
        panels::widgets::{at_left, at_right, named},
        theme,
    },
};

fn read<'a>(importer: &'a Importer, source: &ImportSource) -> Option<&'a Result<Import, Problems>> {
    let preview = importer.preview.as_ref()?;
    preview.batch.files.get(preview.place_of(source)?)
}

pub(super) fn show(ui: &mut Ui, importer: &mut Importer) -> Option<Gist> {
    let (mut chosen, mut removed) = (importer.shown, None);
    for (at, source) in importer.request.sources.iter().enumerate() {
        let (glyph, colour, gist) = match read(importer, source) {
            None => (icon::HOURGLASS, theme::FAINT, "Reading…".into()),
            Some(Err(_)) => (icon::WARNING, theme::BAD, "Cannot be imported".into()),
            Some(Ok(import)) => {
                let kind = match import.content {
                    Content::Maps(_) => KINDS[0],
                    Content::Creatures(_) => KINDS[1],
                    Content::Tables(_) => KINDS[2],
                };
                (
                    kind.0,
                    theme::FAINT,
                    import.summary().lines().next().unwrap_or_default().to_owned(),
                )
            }
        };
        let name = source.path.file_name().unwrap_or_default().display().to_string();
        let edge = Stroke::new(1.0, if at == importer.shown { theme::GOLD } else { theme::CARD });
        let card = Frame::NONE.fill(theme::CARD).stroke(edge).corner_radius(6).inner_margin(7);
        let shown = ui.scope_builder(UiBuilder::new().id_salt(at).sense(Sense::click()), |ui| {
            card.show(ui, |ui| {
                ui.horizontal(|ui| {
                    at_right(ui, |ui| {
                        let remove = ui.add(Button::new(icon::X).frame_when_inactive(false));
                        if named(remove, &format!("Leave out {name}")).clicked() {
                            removed = Some(at);
                        }
                        at_left(ui, |ui| {
                            ui.add(Label::new(format!("{glyph}  {name}")).truncate());
                        });
                    });
                });
                ui.label(RichText::new(gist).size(13.0).color(colour));
            });
        });
        chosen = if shown.response.clicked() { at } else { chosen };
    }
    if let Some(at) = removed {
        importer.request.sources.remove(at);
        importer.request.staging.start = None;
    }
    importer.shown = chosen.min(importer.request.sources.len().saturating_sub(1));
    let add = ui.button(format!("{}  Add files…", icon::PLUS));
    ui.label(RichText::new("or drop them on the window").small().weak());
    add.clicked().then_some(Gist::Browse)
}
