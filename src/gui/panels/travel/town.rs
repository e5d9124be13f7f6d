//! The settlement that the party has stopped in, and the rumours that it has heard.

use crate::game::JourneyView;
use crate::gui::panels::key;
use crate::gui::panels::prelude::*;
use crate::sim::travel::rumours::Gossip;
use crate::sim::travel::trade::{Buy, Sell};

/// How many Shift buys or sells at once.
const MANY: usize = 10;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, journey: &JourneyView) {
    let own =
        journey.party.standing().filter_map(|it| OwnToken::open(cx.world, cx.viewer(), it.id));
    let own = Vec::from_iter(own);
    if let Some(town) = journey.town.as_ref().filter(|_| !own.is_empty()) {
        section(
            ui,
            &if town.is_settlement { format!("In {}", town.name) } else { town.name.clone() },
            |ui| {
                let trader = remembered(ui, "trader", |ui, chosen: &mut usize| {
                    *chosen = (*chosen).min(own.len() - 1);
                    // Above the wares, which would push it out of a small window.
                    if town.is_settlement {
                        let gossip = Gossip { token: own[*chosen].name.clone() };
                        cx.button(ui, format!("{} Listen for rumours", icon::EAR), gossip);
                    }
                    let list = ComboBox::from_id_salt("trader").width(120.0).truncate();
                    ui.horizontal(|ui| {
                        named(
                            list.show_index(ui, chosen, own.len(), |at| own[at].name.as_str()),
                            "Who trades",
                        );
                        if let Some(money) = &town.money {
                            truncated(
                                ui,
                                gold(format!(
                                    "{} {}",
                                    icon::COINS,
                                    cx.rules().amount(money, own[*chosen].carries(money))
                                )),
                            );
                        }
                    });
                    own[*chosen]
                });
                let (token, count) =
                    (trader.name, ui.input(|input| input.modifiers.shift).then_some(MANY));
                for ware in &town.wares {
                    let (item, has) = (&ware.item, trader.carries(&ware.item));
                    let name = sentence(item.as_str());
                    name_row(
                        ui,
                        RichText::new(if has > 0 { format!("{name} ({has})") } else { name }),
                        |ui| {
                            let button =
                                |label| Button::new(label).small().min_size(vec2(72.0, 0.0));
                            let sell = Sell { token: token.clone(), item: item.clone(), count };
                            named(
                                cx.custom_button(
                                    ui,
                                    button(format!("Sell {}{}", icon::COINS, ware.offer)),
                                    sell,
                                ),
                                &format!("Sell {item}; with Shift, {MANY}"),
                            );
                            let buy = Buy { token: token.clone(), item: item.clone(), count };
                            named(
                                cx.custom_button(
                                    ui,
                                    button(format!("Buy {}{}", icon::COINS, ware.price)),
                                    buy,
                                ),
                                &format!("Buy {item}; with Shift, {MANY}"),
                            );
                        },
                    );
                }
            },
        );
    }
    if !journey.rumours.is_empty() {
        section(ui, "Rumours", |ui| {
            journey
                .rumours
                .iter()
                .rev()
                .for_each(|text| card(ui, |ui| key::prose(ui, text, theme::TEXT)));
        });
    }
}
