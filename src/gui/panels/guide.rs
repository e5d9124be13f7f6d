//! The scene's hints, one at a time, under the map.

use super::prelude::*;
use crate::format::Hint;
use crate::gui::preferences::Preferences;
use crate::gui::view::Guide;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, guide: &mut Guide) {
    let (read, count) = (guide.read, guide.hints.len());
    let Some(hint) = guide.current().cloned() else { return };
    if cx.preferences().guides_done.contains(&key(cx)) {
        return;
    }
    let frame = Frame::NONE.fill(theme::CARD).inner_margin(Margin::symmetric(12, 4));
    Panel::bottom("hints").frame(frame).exact_size(66.0).show_inside(ui, |ui| {
        at_right(ui, |ui| {
            if named(ui.button(icon::X), "Skip the guide").clicked() {
                finish(cx, guide);
            }
            if ui.button(if read + 1 == count { "Done" } else { "Next" }).clicked() {
                guide.read += 1;
                // Once the reader follows along, each hint shows what it speaks of.
                if let Some(next) = guide.current().cloned() {
                    demonstrate(cx, &next);
                } else {
                    finish(cx, guide);
                }
            }
            if (hint.view_as.is_some() || hint.why.is_some() && cx.is_gm())
                && ui.button(gold("Show me")).clicked()
            {
                demonstrate(cx, &hint);
            }
            ui.weak(format!("{}/{count}", read + 1));
            at_left(ui, |ui| {
                ui.label(gold(icon::LIGHTBULB).size(22.0));
                wrapped(ui, &hint.text);
            });
        });
    });
}

/// What the guide is remembered as. The GM's has more in it than a player's.
fn key(cx: &UiContext) -> String {
    format!("{}, as {}", cx.title(), if cx.is_gm() { "GM" } else { "a player" })
}

fn finish(cx: &mut UiContext, guide: &mut Guide) {
    if cx.title().is_empty() {
        guide.read = guide.hints.len();
    } else {
        let done = key(cx);
        cx.edit(|preferences: &mut Preferences| _ = preferences.guides_done.insert(done));
        guide.read = 0;
    }
}

fn demonstrate(cx: &mut UiContext, hint: &Hint) {
    let roster = cx.world.resource::<Roster>();
    if let Some(id) = hint.view_as.as_ref().and_then(|name| roster.id(name.as_str()))
        && cx.session.seat().choices(cx.world).contains(&Viewer::Token(id))
    {
        cx.tools.open.clear();
        cx.view_as(Viewer::Token(id));
    }
    let ids = |(a, b): &(Ident, Ident)| roster.id(a.as_str()).zip(roster.id(b.as_str()));
    if let Some((observer, target)) = hint.why.as_ref().and_then(ids).filter(|_| cx.is_gm()) {
        cx.view_as(Viewer::Gm);
        cx.tools.ask_why(observer, target);
    }
}
