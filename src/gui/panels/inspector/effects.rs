//! A token's effects, temporary and passive apart, and the form that writes one.

use crate::game::Badge;
use crate::gui::panels::prelude::*;
use crate::sim::command::ListEntry;
use crate::sim::effects::{
    AddEffect, DisableEffect, EnableEffect, GrantEffect, RemoveEffect, RewriteEffect,
};

/// An effect being written.
#[derive(Clone, Default)]
struct EffectDraft {
    /// The position of the effect that it will replace.
    replacing: Option<usize>,
    name: String,
    changes: String,
    /// 0 if it does not run out.
    turns: i64,
    light: [i64; 2],
}

impl EffectDraft {
    fn of(effect: &ActiveEffect, at: usize, now: Turn) -> Self {
        Self {
            replacing: Some(at),
            name: effect.name.to_string(),
            changes: changes(effect),
            turns: effect.ends.map_or(0, |end| end.since(now).0),
            light: effect.light.map_or([0, 0], |light| [light.bright.0, light.dim.0]),
        }
    }

    fn command(&self, token: OwnToken) -> Result<AnyCommand, String> {
        let [bright, dim] = self.light.map(Feet);
        let token = token.name.clone();
        let effect = EffectDef {
            name: self.name.as_str().into(),
            changes: parse_lines(&self.changes)?,
            light: (self.light != [0, 0]).then_some(Radiance { bright, dim }),
            duration: (self.turns > 0).then_some(Turns(self.turns)),
            ..EffectDef::default()
        };
        Ok(match self.replacing.map(|at| ListEntry::Numbered(at + 1)) {
            Some(old) => RewriteEffect { token, old, new: effect }.into(),
            None => AddEffect { token, effect }.into(),
        })
    }
}

fn changes(effect: &ActiveEffect) -> String {
    effect.changes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let effects = &token.get::<ActiveEffects>().0;
    // A draft names its effect by position, so it must not outlive a change to the list.
    let key = ("effect draft", token.id, effects.len());
    remembered(ui, key, |ui, draft: &mut Option<EffectDraft>| {
        if cx.is_gm() {
            ui.horizontal(|ui| {
                ui.menu_button(format!("{} Ready effect", icon::PLUS), |ui| ready(ui, cx, token));
                if ui.button(format!("{} Write one", icon::PENCIL_SIMPLE)).clicked() {
                    *draft = Some(EffectDraft::default());
                }
            });
        }
        if draft.as_ref().is_some_and(|draft| draft.replacing.is_none()) {
            form(ui, cx, token, draft);
        }
        for (title, is_temporary) in [("Temporary", true), ("Passive", false)] {
            let rules = cx.rules();
            let belongs = |effect| Badge::of(effect, rules).is_some() == is_temporary;
            let group = effects.iter().enumerate().filter(|(_, effect)| belongs(*effect));
            for (number, (at, effect)) in group.enumerate() {
                if number == 0 {
                    ui.label(footnote(title));
                }
                if draft.as_ref().is_some_and(|draft| draft.replacing == Some(at)) {
                    form(ui, cx, token, draft);
                } else if card(ui, |ui| entry(ui, cx, token, at, effect)) {
                    *draft = Some(EffectDraft::of(effect, at, cx.display.view.clock.now()));
                }
            }
        }
    });
}

fn ready(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    for effect in &cx.rules().effects {
        let span = effect.duration.map(|span| span.to_string()).unwrap_or_default();
        let (token, name) = (token.name.clone(), &effect.name);
        let grant = GrantEffect { token, effect: name.clone(), lasts: None };
        cx.custom_button(ui, Button::new(name.as_str()).shortcut_text(span), grant);
    }
}

/// Returns whether the effect is to be edited.
fn entry(
    ui: &mut Ui,
    cx: &mut UiContext,
    token: OwnToken,
    at: usize,
    effect: &ActiveEffect,
) -> bool {
    let name = RichText::new(effect.name.as_str());
    let name = if effect.disabled { name.weak().strikethrough() } else { name };
    let buttons = |ui: &mut Ui| {
        if !cx.is_gm() || effect.held {
            return false;
        }
        let bare = |glyph| Button::new(glyph).frame_when_inactive(false).small();
        let (token, listed) = (token.name.clone(), ListEntry::Numbered(at + 1));
        let remove = RemoveEffect { token: token.clone(), effect: listed.clone() };
        let (verb, glyph, switch): (_, _, AnyCommand) = match effect.disabled {
            true => ("Enable", icon::TOGGLE_LEFT, EnableEffect { token, effect: listed }.into()),
            false => {
                ("Disable", icon::TOGGLE_RIGHT, DisableEffect { token, effect: listed }.into())
            }
        };
        ui.spacing_mut().item_spacing.x = 0.0;
        named(cx.custom_button(ui, bare(icon::TRASH), remove), &format!("Remove {}", effect.name));
        named(cx.custom_button(ui, bare(glyph), switch), &format!("{verb} {}", effect.name));
        named(ui.add(bare(icon::PENCIL_SIMPLE)), &format!("Edit {}", effect.name)).clicked()
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    let is_to_be_edited = name_row(ui, name, buttons);
    let left = effect.ends.map(|end| format!("{} left", end.since(cx.display.view.clock.now())));
    let light = effect.light.map(|light| format!("bright {}, dim {}", light.bright, light.dim));
    let held = effect.held.then(|| "while the work lasts".into());
    let facts: Vec<String> = [left, light, held].into_iter().flatten().collect();
    if !facts.is_empty() {
        ui.label(gold(facts.join("  ·  ")).small());
    }
    if !effect.changes.is_empty() {
        ui.label(footnote(changes(effect)));
    }
    is_to_be_edited
}

fn form(ui: &mut Ui, cx: &mut UiContext, token: OwnToken, open: &mut Option<EffectDraft>) {
    let Some(draft) = open else { return };
    let is_done = card(ui, |ui| {
        let label = ui.label(footnote("Effect name"));
        let field = TextEdit::singleline(&mut draft.name).hint_text("such as Crouching");
        ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
        let label = ui.label(footnote("Changes, one a line"));
        let field = TextEdit::multiline(&mut draft.changes).code_editor().lock_focus(false);
        let field = field.desired_rows(3).hint_text("such as ATCV.hidden = 15");
        ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
        ui.horizontal(|ui| {
            let turns = DragValue::new(&mut draft.turns).range(0..=i64::from(u32::MAX));
            ui.add(turns.suffix(" turns")).on_hover_text("0 never runs out");
            ui.label("light");
            for (feet, tip) in draft.light.iter_mut().zip(["Bright radius", "Dim radius"]) {
                ui.add(DragValue::new(feet).range(0..=10_000).suffix(" ft")).on_hover_text(tip);
            }
        });
        let command = draft.command(token);
        if let Some(refusal) = cx.check(command.clone()).err().filter(|_| !draft.name.is_empty()) {
            ui.label(RichText::new(sentence(&refusal.to_string())).small().color(theme::BAD));
        }
        ui.horizontal(|ui| {
            cx.button(ui, "Apply", command).clicked() | ui.button("Cancel").clicked()
        })
        .inner
    });
    if is_done {
        *open = None;
    }
}
