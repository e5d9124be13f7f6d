//! All about the selected token. The GM can edit it; a player reads their own tokens, and of any
//! other only what is plain to see.

mod effects;
mod mind;
mod perception;
mod stats;

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};

use super::{
    widgets::{closed_section, disc, section},
    work,
};
use crate::game::Identity;
use crate::game::TokenView;
use crate::game::own_token::OwnToken;
use crate::gui::context::UiContext;
use crate::gui::icons;
use crate::gui::theme;
use crate::rules::hex::Feet;
use crate::rules::stats::StatPath;
use crate::rules::token::Side;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let selected = cx.selection.token.and_then(|id| cx.display.view.token(id));
    let Some((token, identity)) =
        selected.map(|(token, identity)| (token.clone(), identity.clone()))
    else {
        ui.add_space(24.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(egui_phosphor::regular::CURSOR_CLICK).size(34.0).weak());
            ui.weak("Click a token to see its senses, its effects and whom it perceives.");
        });
        return;
    };
    let own = OwnToken::open(cx.world, cx.session.seat(), identity.id);
    heading(ui, cx, &token, &identity, own);
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let Some(own) = own else {
            for badge in &identity.badges {
                ui.label(format!("{}  {}", icons::inline(badge.img.as_deref()), badge.name));
            }
            return;
        };
        if cx.is_gm() && own.get::<Side>().owner.is_none() {
            section(ui, "Behaviour", |ui| mind::show(ui, cx, own));
        }
        section(ui, "Work", |ui| work::inspector::work(ui, cx, own));
        section(ui, "Senses and conditions", |ui| perception::faculties(ui, own));
        section(ui, "Perceives", |ui| perception::flags(ui, cx, own));
        section(ui, "Effects", |ui| effects::show(ui, cx, own));
        closed_section(ui, "Inventory", |ui| work::inspector::inventory(ui, cx, own));
        closed_section(ui, "Stats", |ui| stats::numbers(ui, cx, own));
        if cx.is_gm() {
            closed_section(ui, "Token", |ui| stats::fields(ui, cx, own));
        }
    });
}

fn heading(
    ui: &mut Ui,
    cx: &UiContext,
    token: &TokenView,
    identity: &Identity,
    own: Option<OwnToken>,
) {
    let (colour, disposition) = theme::disposition(identity.disposition);
    let mut facts = vec![disposition.to_owned(), cx.grid().cell(token.hex).to_string()];
    facts.extend((identity.elevation != Feet(0)).then(|| format!("at {}", identity.elevation)));
    let stats = own.map(|own| own.live_stats()).unwrap_or_default();
    facts.extend(stats.get(&StatPath::hp()).map(|hp| match stats.get(&StatPath::max_hp()) {
        Some(most) => format!("{hp}/{most} hp"),
        None => format!("{hp} hp"),
    }));
    ui.horizontal(|ui| {
        disc(ui, cx, token, 46.0);
        ui.vertical(|ui| {
            ui.add(
                Label::new(RichText::new(identity.name.as_str()).heading().color(colour))
                    .truncate(),
            );
            ui.add(Label::new(RichText::new(facts.join("  ·  ")).weak()).truncate());
        });
    });
}
