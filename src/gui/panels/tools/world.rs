//! Every entity, component and resource, through reflection. It is for reading: edits are commands.

use std::any::TypeId;

use bevy::ecs::component::ComponentInfo;
use bevy::ecs::resource::IsResource;
use bevy::prelude::{AppTypeRegistry, Entity, EntityRef, Name};
use bevy::reflect::{PartialReflect, ReflectKind};
use bevy_egui::egui::{CollapsingHeader, Id};
use bevy_inspector_egui::reflect_inspector::{Context, InspectorUi};

use crate::gui::panels::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, Hash)]
enum Tab {
    #[default]
    Tokens,
    Resources,
    Others,
}

/// More rows than this call for a search.
const MAX_ROWS: usize = 600;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    remembered(ui, "world", |ui, (tab, search): &mut (Tab, String)| {
        ui.horizontal(|ui| {
            ui.selectable_value(tab, Tab::Tokens, "Tokens");
            ui.selectable_value(tab, Tab::Resources, "Resources");
            ui.selectable_value(tab, Tab::Others, "Other entities");
            ui.add(TextEdit::singleline(search).hint_text("Search"));
        });
        let search = essence(search);
        let made_from = (cx.display.view_count, cx.world.entities().len(), *tab, &search);
        let rows = cached(ui.ctx(), "world rows", made_from, || rows(cx, *tab, &search));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let mut closed_height = None;
            for (name, id) in rows.iter().take(MAX_ROWS) {
                let Ok(entity) = &cx.world.get_entity(*id) else { continue };
                let (salt, top) = (Id::new(id), ui.cursor().top());
                let is_open = ui.data(|data| data.get_temp(salt)).unwrap_or(false);
                if let Some(height) = closed_height.filter(|_| !is_open)
                    && !ui.clip_rect().y_range().expand(height).contains(top)
                {
                    ui.add_space(height);
                    continue;
                }
                let shown = CollapsingHeader::new(name).id_salt(salt).show(ui, |ui| {
                    for component in components(cx, *entity) {
                        if *tab == Tab::Resources {
                            value(ui, cx, *entity, component);
                        } else {
                            CollapsingHeader::new(component.name().shortname().to_string())
                                .id_salt(component.id())
                                .show(ui, |ui| value(ui, cx, *entity, component));
                        }
                    }
                });
                ui.data_mut(|data| data.insert_temp(salt, !shown.fully_closed()));
                closed_height =
                    closed_height.or(shown.fully_closed().then(|| ui.cursor().top() - top));
            }
            if rows.len() > MAX_ROWS {
                ui.weak(format!("{} more: search to narrow the list.", rows.len() - MAX_ROWS));
            }
        });
    });
}

/// The entities of a tab whose names match, the game's before the engine's.
fn rows(cx: &UiContext, tab: Tab, search: &str) -> Vec<(String, Entity)> {
    let described = cx.world.iter_entities().map(|entity| (describe(cx, entity), entity.id()));
    let matching = described.filter(|((its_tab, _, name), _)| {
        *its_tab == tab && !name.is_empty() && essence(name).contains(search)
    });
    let mut rows: Vec<_> =
        matching.map(|((_, is_engine, name), id)| (is_engine, name, id)).collect();
    rows.sort();
    rows.into_iter().map(|(_, name, id)| (name, id)).collect()
}

/// An entity's tab, whether it is the engine's rather than the game's, and its name.
fn describe(cx: &UiContext, entity: EntityRef) -> (Tab, bool, String) {
    let first = || components(cx, entity).next().map(ComponentInfo::name);
    let short = || first().map(|name| name.shortname().to_string()).unwrap_or_default();
    if let Some(token) = entity.get::<Token>() {
        (Tab::Tokens, false, token.name.to_string())
    } else if entity.contains::<IsResource>() {
        (Tab::Resources, first().is_none_or(|name| !name.starts_with("hexwatch")), short())
    } else {
        let name = entity.get::<Name>().map_or_else(short, Name::to_string);
        (Tab::Others, !entity.contains::<Name>(), format!("{name} ({})", entity.id()))
    }
}

fn components<'w>(
    cx: &UiContext<'w>,
    entity: EntityRef,
) -> impl Iterator<Item = &'w ComponentInfo> + use<'w> {
    let all = cx.world.inspect_entity(entity.id()).into_iter().flatten();
    all.filter(|component| component.type_id() != Some(TypeId::of::<IsResource>()))
}

fn value(ui: &mut Ui, cx: &UiContext, entity: EntityRef, component: &ComponentInfo) {
    match component.type_id().and_then(|kind| cx.world.get_reflect(entity.id(), kind).ok()) {
        Some(value) if value.reflect_kind() == ReflectKind::Opaque => {
            drop(ui.label(RichText::new(format!("{value:#?}")).monospace()))
        }
        Some(value) => {
            let types = cx.world.resource::<AppTypeRegistry>().read();
            InspectorUi::new(&types, &mut Context::default(), None, Some(text), None)
                .ui_for_reflect_readonly(value.as_partial_reflect(), ui);
        }
        None => drop(ui.weak("It offers no reflection.")),
    }
}

/// Shows text as a label, where the inspector would cut it short in a narrow field.
fn text(
    _: &mut InspectorUi,
    value: &dyn PartialReflect,
    ui: &mut Ui,
    _: Id,
    _: &dyn std::any::Any,
) -> Option<()> {
    let name = value.try_downcast_ref::<Ident>().map(Ident::as_str);
    let text = name.or_else(|| value.try_downcast_ref::<String>().map(String::as_str))?;
    ui.add(Label::new(text).extend());
    Some(())
}
