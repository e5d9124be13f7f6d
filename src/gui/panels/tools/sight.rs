//! Who sees whom, from the stored flags, and why, step by step.

use bevy_egui::egui::epaint::TextShape;

use crate::gui::panels::prelude::*;
use crate::gui::theme::{CARD, LINE, TEXT};
use crate::sim::sight::{SightFlags, explain};

const SQUARE: f32 = 27.0;
/// The room for names, left of the rows and above the columns.
const HEADS: Vec2 = vec2(84.0, 60.0);

pub(super) fn matrix(ui: &mut Ui, cx: &mut UiContext) {
    let (world, map) = (cx.world, cx.display.view.map);
    let here = TokenRef::all(world).filter(|token| token.position().map == map);
    let tokens =
        cached(ui.ctx(), "matrix", cx.display.view_count, || Vec::from_iter(here.map(|it| it.id)));
    ui.weak("Each row is an observer. Click a square to ask why.");
    ScrollArea::both().show_viewport(ui, |ui, viewport| {
        let size = HEADS + Vec2::splat(SQUARE * tokens.len() as f32) + vec2(30.0, 0.0);
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let visible = |from: f32, to: f32| {
            let first = ((from / SQUARE - 4.0).max(0.0) as usize).min(tokens.len());
            let shown =
                (first as u32..).zip(&tokens[first..]).take(((to - from) / SQUARE) as usize + 6);
            shown.filter_map(|(at, id)| Some((at, TokenRef::of(world, *id)?)))
        };
        let place = |col: u32, row: u32| whole.min + HEADS + vec2(col as f32, row as f32) * SQUARE;
        let short = |token: TokenRef| token.name.as_str().chars().take(12).collect::<String>();
        for (col, target) in visible(viewport.left(), viewport.right()) {
            let name = ui.painter().layout_no_wrap(short(target), FontId::proportional(13.0), TEXT);
            ui.painter()
                .add(TextShape::new(place(col, 0) + vec2(6.0, -12.0), name, TEXT).with_angle(-0.8));
        }
        for (row, observer) in visible(viewport.top(), viewport.bottom()) {
            let (at, font) = (place(0, row) + vec2(-8.0, SQUARE / 2.0), FontId::proportional(14.0));
            ui.painter().text(at, Align2::RIGHT_CENTER, short(observer), font, TEXT);
            let targets = visible(viewport.left(), viewport.right());
            for (col, target) in targets.filter(|(col, _)| *col != row) {
                let rect = Rect::from_min_size(place(col, row), Vec2::splat(SQUARE - 2.0));
                square(ui, cx, rect, observer, target);
            }
        }
    });
}

fn square(ui: &mut Ui, cx: &mut UiContext, rect: Rect, observer: TokenRef, target: TokenRef) {
    let sight = observer.get::<SightFlags>().sight(target.id);
    let (colour, glyph) = theme::sight(sight);
    let response = ui.interact(rect, ui.id().with((observer.id, target.id)), Sense::click());
    let is_picked = response.hovered() || cx.tools.why == Some((observer.id, target.id));
    ui.painter().rect_filled(rect, 4, if is_picked { LINE } else { CARD });
    let font = FontId::proportional(18.0);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, glyph, font, colour);
    let label = format!("{} to {}: {sight}", observer.name, target.name);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
    if response.on_hover_text(&label).clicked() {
        cx.tools.ask_why(observer.id, target.id);
    }
}

const STEPS: [&str; 7] =
    ["Place", "The GM's word", "Shortcuts", "Blindness", "Reach", "Conditions", "Beating them"];

pub(super) fn why(ui: &mut Ui, cx: &mut UiContext) {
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
    let conclusion = RichText::new(format!("{glyph}  {}", explanation.conclusion));
    card(ui, |ui| ui.label(conclusion.size(16.0).color(colour)));
    ScrollArea::vertical().show(ui, |ui| {
        for steps in explanation.steps.chunk_by(|a, b| a.number == b.number) {
            let number = usize::from(steps[0].number);
            ui.label(caption(&format!("{number}. {}", STEPS[number - 1])));
            for step in steps {
                ui.horizontal_top(|ui| {
                    match step.helps {
                        Some(true) => ui.colored_label(theme::GOOD, icon::CHECK),
                        Some(false) => ui.colored_label(theme::BAD, icon::X),
                        None => ui.weak(icon::DOT_OUTLINE),
                    };
                    wrapped(ui, &step.text);
                });
            }
        }
    });
}

fn choose<'w>(ui: &mut Ui, cx: &UiContext, role: &str, chosen: &mut TokenRef<'w>) {
    let list = ComboBox::from_id_salt(role).selected_text(chosen.name.as_str());
    list.width(120.0).height(360.0).truncate().show_ui(ui, |ui| {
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
