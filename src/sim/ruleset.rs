//! The rules in force, and the senses and conditions that Rust code and commands add to them.

use std::sync::Arc;

use bevy::prelude::*;

use super::command::{Planned, change, choices, commands, invalid, not_now};
use super::ecs::HasWorld;
use crate::rules::activity::ActivityDef;
use crate::rules::effect::{Amount, Change, Meaning};
use crate::rules::names;
use crate::rules::prelude::*;
use crate::rules::sight::{CatalogEntry, CatalogError, Grant, Kind, Settings};

/// The rules in force. Snapshots share them until they are changed.
#[derive(Resource, Clone, Debug, Default, Deref, Reflect)]
#[reflect(opaque, Resource, Debug)]
pub struct Rules(pub(crate) Arc<Ruleset>);

impl Rules {
    pub(crate) fn edit(&mut self) -> &mut Ruleset {
        Arc::make_mut(&mut self.0)
    }
}

/// What Rust code has registered, which must outlast the opening of a scene.
#[derive(Resource, Default)]
struct Registered {
    entries: Vec<(Kind, CatalogEntry)>,
    activities: Vec<ActivityDef>,
}

/// Adds senses and conditions from Rust. They stay when another scene is opened, unless that
/// scene has an entry of the same name.
pub trait CatalogExt: HasWorld {
    /// Adds a sense, unless its id, its name or an alias is taken.
    fn register_sense(&mut self, sense: CatalogEntry) -> Result<(), CatalogError> {
        register(self.the_world(), Kind::Sense, sense)
    }

    /// Adds a condition, unless its id, its name or an alias is taken.
    fn register_condition(&mut self, condition: CatalogEntry) -> Result<(), CatalogError> {
        register(self.the_world(), Kind::Condition, condition)
    }

    /// Takes out the sense with this id, name or alias.
    fn unregister_sense(&mut self, name: &str) -> Result<CatalogEntry, CatalogError> {
        unregister(self.the_world(), Kind::Sense, &name.into())
    }

    /// Takes out the condition with this id, name or alias.
    fn unregister_condition(&mut self, name: &str) -> Result<CatalogEntry, CatalogError> {
        unregister(self.the_world(), Kind::Condition, &name.into())
    }
}

impl<T: HasWorld> CatalogExt for T {}

fn register(world: &mut World, kind: Kind, entry: CatalogEntry) -> Result<(), CatalogError> {
    world.get_resource_or_init::<Rules>().edit().catalog.register(kind, entry.clone())?;
    world.get_resource_or_init::<Registered>().entries.push((kind, entry));
    Ok(())
}

fn unregister(world: &mut World, kind: Kind, name: &Ident) -> Result<CatalogEntry, CatalogError> {
    let entry = world.get_resource_or_init::<Rules>().edit().catalog.unregister(kind, name)?;
    world.get_resource_or_init::<Registered>().entries.retain(|(_, it)| it.id != entry.id);
    Ok(entry)
}

/// Adds what Rust code has registered to the rules of a scene that is about to open.
pub(crate) fn add_registered(world: &World, rules: &mut Arc<Ruleset>) {
    let Some(registered) = world.get_resource::<Registered>() else { return };
    registered.activities.iter().for_each(|def| add_if_lacking(rules, def));
    for (kind, entry) in &registered.entries {
        // A clash means that the scene has its own entry of that name, which wins.
        Arc::make_mut(rules).catalog.register(*kind, entry.clone()).ok();
    }
}

/// Adds an activity to this game and to every later one.
pub(crate) fn register_activity(world: &mut World, def: ActivityDef) {
    add_if_lacking(&mut world.get_resource_or_init::<Rules>().0, &def);
    world.get_resource_or_init::<Registered>().activities.push(def);
}

fn add_if_lacking(rules: &mut Arc<Ruleset>, def: &ActivityDef) {
    if names::get(&rules.activities, &def.id).is_none() {
        Arc::make_mut(rules).activities.push(def.clone());
    }
}

commands! {
    /// Adds a catalog entry; ATCV.condition* changes give its defaults.
    Register: Gm, "register sense|condition ID NAME [CHANGE…]" => register_entry {
        kind: Kind = parsed("sense or condition"),
        id: Ident = word("the id"),
        name: Ident = word("the name"),
        defaults: Vec<Change> = parsed("a change").many(),
    }
    /// Takes an entry out of the catalog.
    Unregister: Gm, "unregister NAME" => unregister_entry { name: Ident = name("the name") }
    /// Switches one of the scene's settings.
    SetSetting: Gm, "setting NAME true|false" => set { setting: Setting = Setting::syntax() }
}

choices! {
    /// One of the [`Settings`], with its new value.
    Setting: "the setting" {
        "auto_passive_perception" => AutoPassivePerception(bool = switch()),
        "disable_for_non_hostile" => DisableForNonHostile(bool = switch()),
    }
}

fn register_entry(command: Register, world: &World, _: &Viewer) -> Planned {
    let Register { kind, id, name, defaults } = command;
    let entry = CatalogEntry::new(id.as_str(), name.as_str());
    let mut grant = Grant { kind, entry, amount: Amount::Number(1) };
    for default in defaults {
        let meaning = default.meaning();
        if let Meaning::Grant(..) | Meaning::Kind(_) | Meaning::Bonus(..) | Meaning::Inert = meaning
        {
            return invalid(format!(
                "\"{default}\" is not a default that a catalog entry can have"
            ));
        }
        grant.apply(meaning);
    }
    let mut catalog = world.resource::<Rules>().catalog.clone();
    Limit::ENTRIES.check(catalog.iter().filter(|(other, _)| *other == kind).count() + 1)?;
    catalog.register(kind, grant.entry).map_err(|error| error.to_string())?;
    change(|world| world.resource_mut::<Rules>().edit().catalog = catalog)
}

fn unregister_entry(Unregister { name }: Unregister, world: &World, _: &Viewer) -> Planned {
    let rules = world.resource::<Rules>();
    let (kind, entry) =
        rules.catalog.find(&name).ok_or_else(|| format!("the catalog has no \"{name}\""))?;
    if entry.id == rules.sight.innate {
        return not_now(format!("every token has {}, so it stays", entry.label()));
    }
    let mut catalog = rules.catalog.clone();
    catalog.unregister(kind, &name).map_err(|error| error.to_string())?;
    change(|world| world.resource_mut::<Rules>().edit().catalog = catalog)
}

fn set(SetSetting { setting }: SetSetting, world: &World, _: &Viewer) -> Planned {
    let mut settings = *world.resource::<Settings>();
    match setting {
        Setting::AutoPassivePerception(is_on) => settings.auto_passive_perception = is_on,
        Setting::DisableForNonHostile(is_on) => settings.disable_for_non_hostile = is_on,
    }
    change(move |world| world.insert_resource(settings))
}
