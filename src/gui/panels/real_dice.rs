//! The card that asks for a roll of real dice, and the GM's choice of which rolls are asked for.

use super::decisions::framed;
use super::prelude::*;
use crate::game::real_dice::{AskForDice, DiceRequest, GiveFaces, purposes};
use crate::sim::clock::waits_for_dice;
use crate::sim::dice::Dice;

/// A die with more sides is typed, and not picked.
const MOST_BUTTONS: u32 = 20;

pub(super) fn card(ui: &mut Ui, cx: &mut UiContext) {
    if !waits_for_dice(cx.world) {
        return;
    }
    // A preview may be on the table's screen.
    framed(ui, theme::GOLD, |ui| match DiceRequest::of(cx.world, cx.viewer()) {
        Some(request) => remembered(ui, ("faces", cx.display.view_count), |ui, typed| {
            ask(ui, cx, &request, typed)
        }),
        None if cx.is_gm() => {
            if ui.button("Some dice are to be rolled. Look, as the GM").clicked() {
                cx.view_as(Viewer::Gm);
            }
        }
        None => _ = wrapped(ui, "Someone else is to roll."),
    });
}

fn faces_in(text: &str) -> Result<Vec<u32>, String> {
    let words = text.split([' ', ',', '+']).filter(|word| !word.is_empty());
    words
        .map(|word| word.parse().map_err(|_| format!("\"{word}\" is not a face of a die")))
        .collect()
}

fn ask(ui: &mut Ui, cx: &mut UiContext, request: &DiceRequest, typed: &mut String) {
    let give = |faces| GiveFaces { purpose: request.purpose.as_str().into(), faces };
    wrapped(ui, gold(format!("{}  Roll {}", icon::DICE_FIVE, request.dice_in_words())).size(16.0));
    wrapped(ui, sentence(&request.about));
    if let Some(player) = request.player.as_ref().filter(|_| cx.viewer().is_gm()) {
        wrapped(ui, footnote(format!("It is for {player} to roll. Either of you can give it.")));
    }
    let given = faces_in(typed).map_or(0, |faces| faces.len());
    let mut is_done = false;
    if let Some(sides) = request.dice.get(given).filter(|sides| **sides <= MOST_BUTTONS) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for face in 1..=*sides {
                let button = ui.add_sized([38.0, 26.0], Button::new(face.to_string()));
                if named(button, &format!("Face {face}")).clicked() {
                    *typed = format!("{typed} {face}").trim_start().into();
                    is_done = given + 1 == request.dice.len();
                }
            }
        });
    }
    ui.horizontal(|ui| {
        let field =
            ui.add(TextEdit::singleline(typed).hint_text("or type them").desired_width(104.0));
        is_done |= named(field, "The faces").lost_focus()
            && ui.input(|it| it.key_pressed(egui::Key::Enter));
        cx.button(ui, "Roll for me", give(Vec::new()));
    });
    match faces_in(typed).and_then(|faces| cx.check(give(faces)).map_err(|why| why.to_string())) {
        _ if typed.is_empty() => {}
        Ok(command) if is_done => {
            cx.issue(command);
            typed.clear();
        }
        Ok(_) => _ = ui.weak("Press Enter"),
        Err(why) => _ = wrapped(ui, footnote(sentence(&why))),
    }
}

pub(super) fn settings(ui: &mut Ui, cx: &mut UiContext) {
    let (all, typed) = (purposes(cx.rules()), &cx.world.resource::<Dice>().typed);
    let ask = |purpose: &str, is_on| AskForDice { purpose: purpose.into(), is_on };
    wrapped(
        ui,
        footnote(
            "The game stops and asks for the rolls that are ticked. A face in a box sets the next one.",
        ),
    );
    cx.switch(
        ui,
        "Ask for every roll",
        all.iter().all(|(id, _)| typed.asked.contains(id)),
        |is_on| ask("all", is_on),
    );
    egui::Grid::new("real dice").num_columns(2).show(ui, |ui| {
        for (id, _) in &all {
            cx.switch(ui, sentence(id), typed.asked.contains(id), |is_on| ask(id, is_on));
            let set = Vec::from_iter(typed.faces.get(id).into_iter().flatten().map(u32::to_string));
            let hint = if set.is_empty() {
                "Next roll".into()
            } else {
                format!("Next: {}", set.join(" "))
            };
            let give = |text: String| {
                faces_in(&text).map(|faces| GiveFaces { purpose: id.as_str().into(), faces })
            };
            named(
                ui.push_id(id, |ui| cx.text(ui, "", &hint, give)).inner,
                &format!("The next {id} roll"),
            );
            ui.end_row();
        }
    });
}
