//! What a creature believes, and the GM's say over it.

use bevy_egui::egui::{ComboBox, Ui};

use crate::game::own_token::OwnToken;
use crate::gui::context::UiContext;
use crate::gui::panels::widgets::sentence;
use crate::rules::creature::Mind;
use crate::rules::creature::Mood;
use crate::rules::names::Ident;
use crate::sim::conflict::commands::Behave;
use crate::sim::conflict::commands::Control;
use crate::sim::tokens::TokenRef;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, token: OwnToken) {
    let mind = token.try_get::<Mind>();
    let behave = |id: Option<&Ident>| Behave {
        token: token.name.clone(),
        behaviour: id.map(|id| (id.clone(), Vec::new())),
    };
    let chosen = mind.map_or("None".into(), |mind| sentence(mind.behaviour.as_str()));
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("behaviour").selected_text(chosen).show_ui(ui, |ui| {
            cx.button(ui, "None", behave(None));
            for behaviour in &cx.rules().behaviours {
                cx.button(ui, sentence(behaviour.id.as_str()), behave(Some(&behaviour.id)));
            }
        });
        if let Some(mind) = mind {
            cx.switch(ui, "Take over", mind.is_taken_over, |is_on| Control {
                token: token.name.clone(),
                is_on,
            });
        }
    });
    let Some(mind) = mind else { return };
    let cell = |hex| token.map().grid.cell(hex);
    ui.label(match (mind.mood, mind.patrol.first()) {
        _ if mind.is_taken_over => "It waits for your orders.".into(),
        (Mood::Calm, None) => "It is idle.".into(),
        (Mood::Calm, Some(next)) => format!("It is on its way to {}.", cell(*next)),
        (Mood::Investigating, _) => "It is going to look.".into(),
        (Mood::Chasing, _) => "It is giving chase.".into(),
        (Mood::Searching, _) => format!("It is searching, for {} more turns.", mind.turns_left),
        (Mood::GivingUp, _) => "It has given up, and is going back.".into(),
        (Mood::Fleeing, _) => "It is fleeing.".into(),
    });
    ui.weak(mind.belief.map_or("It knows of no foe.".into(), |belief| {
        let foe = TokenRef::of(cx.world, belief.foe).filter(|_| belief.is_seen);
        let what = foe.map_or("sensed something".into(), |foe| format!("saw {}", foe.name));
        format!(
            "It {what} at {}, {} ago.",
            cell(belief.hex),
            cx.display.view.clock.now().since(belief.turn)
        )
    }));
}
