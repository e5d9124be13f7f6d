//! Why one token sees or misses another, step by step.

use bevy_egui::egui::{ComboBox, Label, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use crate::{
    gui::{
        context::UiContext,
        panels::widgets::{cached, caption, card, named, visible_rows},
        theme,
    },
    rules::token::TokenId,
    sim::{sight::explain, tokens::TokenRef},
};

const STEPS: [&str; 7] =
    ["Place", "The GM's word", "Shortcuts", "Blindness", "Reach", "Conditions", "Beating them"];

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let (world, asked) = (cx.world, cx.tools.why);
    let find = |id: Option<TokenId>| TokenRef::of(world, id?);
    let observer = find(asked.map(|(observer, _)| observer))
        .or(find(cx.selection.token))
        .or(TokenRef::all(world).next());
    let target = find(asked.map(|(_, target)| target)).or_else(|| TokenRef::all(world).last());
    let (Some(mut observer), Some(mut target)) = (observer, target) else {
        ui.weak("There are no tokens.");
        return;
    };
    ui.horizontal(|ui| {
        choose(ui, cx, "observer", &mut observer);
        ui.label("looks for");
        choose(ui, cx, "target", &mut target);
        if named(ui.button(icon::ARROWS_LEFT_RIGHT), "The other way round").clicked() {
            std::mem::swap(&mut observer, &mut target);
        }
    });
    cx.tools.why = Some((observer.id, target.id));

    let explanation = explain(observer, target);
    let (colour, glyph) = theme::sight(explanation.verdict.sight);
    card(ui, |ui| {
        ui.label(
            RichText::new(format!("{glyph}  {}", explanation.conclusion)).size(16.0).color(colour),
        )
    });
    ScrollArea::vertical().show(ui, |ui| {
        for steps in explanation.steps.chunk_by(|a, b| a.number == b.number) {
            ui.label(caption(&format!(
                "{}. {}",
                steps[0].number,
                STEPS[usize::from(steps[0].number) - 1]
            )));
            for step in steps {
                ui.horizontal_top(|ui| {
                    match step.helps {
                        Some(true) => ui.colored_label(theme::GOOD, icon::CHECK),
                        Some(false) => ui.colored_label(theme::BAD, icon::X),
                        None => ui.weak(icon::DOT_OUTLINE),
                    };
                    ui.add(Label::new(&step.text).wrap());
                });
            }
        }
    });
}

fn choose<'w>(ui: &mut Ui, cx: &UiContext, role: &str, chosen: &mut TokenRef<'w>) {
    ComboBox::from_id_salt(role)
        .selected_text(chosen.name.as_str())
        .width(120.0)
        .height(360.0)
        .truncate()
        .show_ui(ui, |ui| {
            let all = || Vec::from_iter(TokenRef::all(cx.world).map(|token| token.id));
            let ids = cached(ui.ctx(), "all tokens", cx.display.view_count, all);
            visible_rows(ui, &ids, |ui, id| {
                if let Some(token) = TokenRef::of(chosen.world, *id)
                    && ui.selectable_label(token.id == chosen.id, token.name.as_str()).clicked()
                {
                    *chosen = token;
                }
            });
        });
}
