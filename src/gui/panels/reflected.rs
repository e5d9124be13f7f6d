//! Every entity, component and resource, through reflection. It is for reading: edits are commands.

use std::any::TypeId;

use bevy::{
    ecs::{component::ComponentInfo, resource::IsResource},
    prelude::{AppTypeRegistry, EntityRef, Name},
    reflect::{PartialReflect, ReflectKind},
};
use bevy_egui::egui::{CollapsingHeader, Id, Label, RichText, ScrollArea, TextEdit, Ui};
use bevy_inspector_egui::reflect_inspector::{Context, InspectorUi};

use super::{Desk, widgets::remembered};
use crate::{
    rules::names::{Ident, essence},
    sim::tokens::Token,
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Tokens,
    Resources,
    Others,
}

/// More rows than this call for a search.
const MOST_ROWS: usize = 600;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    remembered(ui, "world", |ui, (tab, search): &mut (Tab, String)| {
        ui.horizontal(|ui| {
            for (choice, label) in [
                (Tab::Tokens, "Tokens"),
                (Tab::Resources, "Resources"),
                (Tab::Others, "Other entities"),
            ] {
                ui.selectable_value(tab, choice, label);
            }
            ui.add(TextEdit::singleline(search).hint_text("Search"));
        });
        let search = essence(search);
        let described = desk.world.iter_entities().map(|entity| (describe(desk, entity), entity));
        let mut rows: Vec<_> = described
            .filter(|((its_tab, _, name), _)| its_tab == tab && essence(name).contains(&search))
            .collect();
        rows.sort_by(|((_, a_is_engine, a), _), ((_, b_is_engine, b), _)| {
            (a_is_engine, a).cmp(&(b_is_engine, b))
        });
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for ((_, _, name), entity) in rows.iter().take(MOST_ROWS) {
                CollapsingHeader::new(name).id_salt(entity.id()).show(ui, |ui| {
                    for component in components(desk, *entity) {
                        if *tab == Tab::Resources {
                            value(ui, desk, *entity, component);
                        } else {
                            CollapsingHeader::new(component.name().shortname().to_string())
                                .id_salt(component.id())
                                .show(ui, |ui| value(ui, desk, *entity, component));
                        }
                    }
                });
            }
            if rows.len() > MOST_ROWS {
                ui.weak(format!("{} more: search to narrow the list.", rows.len() - MOST_ROWS));
            }
        });
    });
}

/// An entity's tab, whether it is the engine's rather than the game's, and its name.
fn describe(desk: &Desk, entity: EntityRef) -> (Tab, bool, String) {
    let first = || components(desk, entity).next().map(ComponentInfo::name);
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
    desk: &Desk<'w>,
    entity: EntityRef,
) -> impl Iterator<Item = &'w ComponentInfo> + use<'w> {
    let all = desk.world.inspect_entity(entity.id()).into_iter().flatten();
    all.filter(|component| component.type_id() != Some(TypeId::of::<IsResource>()))
}

fn value(ui: &mut Ui, desk: &Desk, entity: EntityRef, component: &ComponentInfo) {
    match component.type_id().and_then(|kind| desk.world.get_reflect(entity.id(), kind).ok()) {
        Some(value) if value.reflect_kind() == ReflectKind::Opaque => {
            drop(ui.label(RichText::new(format!("{value:#?}")).monospace()))
        }
        Some(value) => {
            let types = desk.world.resource::<AppTypeRegistry>().read();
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
