//! Invite players: a code and a link for each, who is connected, and who plays which token.

use bevy_egui::egui::{Align, Layout, Mesh};

use super::controls::selected_on_entry;
use super::prelude::*;
use crate::gui::invite::{InvitePanel, invite, serve};
use crate::rules::viewer::TvView;
use crate::serve::address::{Address, PublicUrl, Reach, qr_code};
use crate::serve::{Guest, Host};
use crate::session::table::Table;
use crate::session::table::commands::Pause;
use crate::sim::party::PartyRef;
use crate::sim::tokens::commands::{SetToken, TokenField};

const TITLE: &str = "Invite players";
const CARD_WIDTH: f32 = 160.0;
const CARDS_IN_A_ROW: usize = 5;
const COLUMN: f32 = 120.0;
/// More tokens than this are given their owners in the inspector.
const MAX_DEALT: usize = 12;

/// In the top bar. Once the game is served, it counts the players who are connected.
pub(super) fn button(ui: &mut Ui, cx: &mut UiContext) {
    let label = cx.world.get_resource::<Host>().map_or("Invite".into(), |host| {
        let players = Vec::from_iter(host.links().map(|it| it.0).filter(|it| **it != Guest::Tv));
        format!("{}/{}", players.iter().filter(|it| host.devices_of(it) > 0).count(), players.len())
    });
    let is_open =
        cx.world.contains_resource::<InvitePanel>() && cx.world.contains_resource::<Host>();
    let button = ui.add(Button::new(format!("{} {label}", icon::QR_CODE)).selected(is_open));
    if named(button, TITLE).clicked() {
        if is_open { cx.close::<InvitePanel>() } else { cx.defer(invite) }
    }
}

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, _: &mut InvitePanel) {
    let Some(host) = cx.world.get_resource::<Host>() else { return cx.close::<InvitePanel>() };
    let (links, mut is_open) = (Vec::from_iter(host.links()), true);
    let width = links.len().clamp(3, CARDS_IN_A_ROW) as f32 * (CARD_WIDTH + 22.0);
    let window = floating(icon::QR_CODE, TITLE, &mut is_open).resizable(false);
    // It grows with each new player, and must not move under the field that is being typed in.
    window.default_pos(cx.display.camera.frame.left_top() + vec2(10.0, 10.0)).show(ctx, |ui| {
        ui.set_width(width);
        reach(ui, cx, host.address());
        let room = ctx.content_rect().height() - 230.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            for row in links.chunks(CARDS_IN_A_ROW) {
                ui.horizontal_top(|ui| {
                    row.iter().for_each(|(guest, link)| guest_card(ui, cx, host, guest, link));
                });
            }
            section(ui, "Who plays whom", |ui| deal(ui, cx));
            closed_section(ui, "Over the internet", |ui| public_address(ui, cx, host.address()));
        });
        ui.separator();
        ui.horizontal(|ui| {
            let is_paused = cx.world.resource::<Table>().is_paused;
            cx.switch(ui, "Pause all seats", is_paused, |is_on| Pause { is_on: Some(is_on) });
            if at_right(ui, |ui| ui.button("Stop serving")).clicked() {
                cx.defer(Host::stop);
            }
        });
    });
    if !is_open {
        cx.close::<InvitePanel>();
    }
}

fn reach(ui: &mut Ui, cx: &mut UiContext, address: &Address) {
    let mut change = |reach: Reach| cx.defer(move |world| serve(world, reach));
    let with_lan =
        |is_lan| Reach { public_url: address.reach.public_url.clone(), ..Reach::new(is_lan) };
    ui.horizontal(|ui| {
        if !address.reach.is_lan() {
            let label = format!("{}  Let phones on this network join", icon::WIFI_HIGH);
            if ui.add(main_button(label).min_size(vec2(0.0, 30.0))).clicked() {
                change(with_lan(true));
            }
            let is_proxied = address.reach.public_url.is_some();
            ui.weak(if is_proxied {
                "The links lead to your proxy."
            } else {
                "So far, only this computer can."
            });
            return;
        }
        if address.own.is_empty() {
            ui.colored_label(
                theme::BAD,
                format!("{}  This computer is on no network.", icon::WIFI_SLASH),
            );
        } else {
            ui.colored_label(
                theme::GOOD,
                format!("{}  Phones on this network can join at", icon::WIFI_HIGH),
            );
            ComboBox::from_id_salt("address").selected_text(address.shown().to_string()).show_ui(
                ui,
                |ui| {
                    for own in &address.own {
                        if ui.selectable_label(*own == address.shown(), own.to_string()).clicked() {
                            change(Reach { shown: Some(*own), ..with_lan(true) });
                        }
                    }
                },
            );
        }
        if at_right(ui, |ui| ui.button("Close to phones")).clicked() {
            change(with_lan(false));
        }
    });
    ui.add_space(4.0);
}

fn guest_card(ui: &mut Ui, cx: &mut UiContext, host: &Host, guest: &Guest, link: &str) {
    let plays = match guest {
        Guest::Tv => cx.world.resource::<TvView>().label(cx.world),
        Guest::Player(name) => {
            let player = Viewer::Player(name.clone());
            let tokens = player.tokens(cx.world).take(MAX_DEALT);
            Vec::from_iter(tokens.map(|token| token.name.as_str())).join(", ")
        }
    };
    Frame::NONE.fill(theme::CARD).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(CARD_WIDTH);
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            truncated(ui, gold(guest.to_string()).size(17.0));
            truncated(ui, footnote(plays));
            code(ui, link).on_hover_text(link);
            match host.devices_of(guest) {
                0 => ui.weak(format!("{} Not connected", icon::CIRCLE_DASHED)),
                1 => ui.colored_label(theme::GOOD, format!("{} Connected", icon::CHECK_CIRCLE)),
                many => {
                    ui.colored_label(theme::GOOD, format!("{} {many} devices", icon::CHECK_CIRCLE))
                }
            };
            ui.horizontal(|ui| {
                if named(
                    ui.button(format!("{} Copy link", icon::LINK)),
                    &format!("Copy the link of {guest}"),
                )
                .clicked()
                {
                    ui.ctx().copy_text(link.into());
                    cx.inform(format!("The link of {guest} is copied"));
                }
                let menu = ui.menu_button(icon::ARROWS_CLOCKWISE, |ui| {
                    ui.weak("The old link will stop working.");
                    if ui.button("Make a new link").clicked() {
                        let guest = guest.clone();
                        cx.edit(move |host: &mut Host| _ = host.revoke(&guest));
                    }
                });
                named(menu.response, &format!("Revoke the link of {guest}"));
            });
        });
    });
}

/// Its squares are whole pixels, which a camera reads best.
fn code(ui: &mut Ui, link: &str) -> Response {
    let rows = cached(ui.ctx(), link, 0, || qr_code(link));
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(CARD_WIDTH), Sense::hover());
    let scale = ui.pixels_per_point();
    let square = (CARD_WIDTH * scale / rows.len() as f32).floor() / scale;
    let corner =
        ((rect.center() - Vec2::splat(square * rows.len() as f32 / 2.0)) * scale).round() / scale;
    let mut mesh = Mesh::default();
    for (y, row) in rows.iter().enumerate() {
        for x in (0..row.len()).filter(|x| row[*x]) {
            let at = corner + vec2(x as f32, y as f32) * square;
            mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(square)), Color32::BLACK);
        }
    }
    ui.painter().rect_filled(rect, 4, Color32::WHITE);
    ui.painter().add(mesh);
    response
}

fn deal(ui: &mut Ui, cx: &mut UiContext) {
    let members = PartyRef::all(cx.world).flat_map(PartyRef::members);
    let mut tokens = Vec::from_iter(members.chain(TokenRef::owned(cx.world)));
    tokens.sort_by_key(|token| token.id);
    tokens.dedup_by_key(|token| token.id);
    tokens.truncate(MAX_DEALT);
    if tokens.is_empty() {
        ui.weak("No token has a player yet. Select one, and type an owner under Token.");
    }
    let give = |token: TokenRef, owner| SetToken {
        token: token.name.clone(),
        field: TokenField::Owner(owner),
    };
    egui::Grid::new("players").min_col_width(COLUMN).show(ui, |ui| {
        for pair in tokens.chunks(2) {
            for &token in pair {
                // On the left of its cell, a name would seem to belong to the field before it.
                let (cell, to_the_field) = (
                    vec2(COLUMN, ui.spacing().interact_size.y),
                    Layout::right_to_left(Align::Center),
                );
                let label = ui.allocate_ui_with_layout(cell, to_the_field, |ui| {
                    truncated(ui, token.name.as_str())
                });
                let owner = token.owner().map_or("", Ident::as_str);
                selected_on_entry(cx.text(ui, owner, "A player's name", |name| give(token, name)))
                    .labelled_by(label.inner.id);
            }
            ui.end_row();
        }
    });
    if tokens.len() > cx.session.players().len() && ui.button("One player for each").clicked() {
        let gesture = cx.session.new_gesture("deal");
        tokens.iter().for_each(|&token| cx.issue_in(gesture, give(token, token.name.to_string())));
    }
}

fn public_address(ui: &mut Ui, cx: &mut UiContext, address: &Address) {
    wrapped(
        ui,
        footnote(format!(
            "Point your own HTTPS proxy or tunnel at port {}, and give its address.",
            address.port()
        )),
    );
    remembered(ui, "public address", |ui, typed: &mut Option<String>| {
        let current = address.reach.public_url.as_ref().map_or("", PublicUrl::as_str);
        let typed = typed.get_or_insert_with(|| current.into());
        ui.horizontal(|ui| {
            named(
                ui.add(TextEdit::singleline(typed).hint_text("https://example.org/game/")),
                "Public address",
            );
            if ui.button("Use it").clicked() {
                match Some(typed.trim())
                    .filter(|it| !it.is_empty())
                    .map(str::parse::<PublicUrl>)
                    .transpose()
                {
                    Ok(public_url) => {
                        let reach = Reach { public_url, ..address.reach.clone() };
                        cx.defer(move |world| serve(world, reach));
                    }
                    Err(why) => cx.warn(why),
                }
            }
        });
    });
}
