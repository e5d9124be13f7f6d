//! The rules in force, and the senses and conditions that Rust code and commands add to them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    HasWorld,
    command::{Access, Args, Planned, Refusal, Verb, change},
};
use crate::rules::{
    Ruleset,
    effect::{Amount, Change, Meaning},
    limits::Limit,
    names::Ident,
    sight::{CatalogEntry, CatalogError, Grant, Kind, Settings},
};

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
struct Registered(Vec<(Kind, CatalogEntry)>);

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
    world.get_resource_or_init::<Registered>().0.push((kind, entry));
    Ok(())
}

fn unregister(world: &mut World, kind: Kind, name: &Ident) -> Result<CatalogEntry, CatalogError> {
    let entry = world.get_resource_or_init::<Rules>().edit().catalog.unregister(kind, name)?;
    world
        .get_resource_or_init::<Registered>()
        .0
        .retain(|(_, registered)| registered.id != entry.id);
    Ok(entry)
}

/// Adds what Rust code has registered to the rules of a scene that is about to open.
pub(crate) fn add_registered(world: &World, rules: &mut Arc<Ruleset>) {
    super::activity::add_custom(world, rules);
    for (kind, entry) in
        world.get_resource::<Registered>().into_iter().flat_map(|registered| &registered.0)
    {
        // A clash means that the scene has its own entry of that name, which wins.
        Arc::make_mut(rules).catalog.register(*kind, entry.clone()).ok();
    }
}

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "register sense|condition ID NAME [CHANGE…]",
        summary: "Adds a catalog entry; ATCV.condition* changes give its defaults.",
        access: Access::Gm,
        plan: register_entry,
    },
    Verb {
        usage: "unregister NAME",
        summary: "Takes an entry out of the catalog.",
        access: Access::Gm,
        plan: unregister_entry,
    },
    Verb {
        usage: "setting NAME true|false",
        summary: "Switches one of the scene's settings.",
        access: Access::Gm,
        plan: setting,
    },
];

fn register_entry(world: &World, args: &mut Args) -> Planned {
    let kind = args.parse("sense or condition")?;
    let entry = CatalogEntry::new(args.word("the id")?, args.word("the name")?);
    let mut grant = Grant { kind, entry, amount: Amount::Number(1) };
    while !args.is_empty() {
        let default: Change = args.parse("a change")?;
        if matches!(
            default.meaning(),
            Meaning::Grant(..) | Meaning::Kind(_) | Meaning::Bonus(..) | Meaning::Inert
        ) {
            return Err(
                format!("\"{default}\" is not a default that a catalog entry can have").into()
            );
        }
        grant.apply(default.meaning());
    }
    let mut catalog = world.resource::<Rules>().catalog.clone();
    Limit::ENTRIES.check(catalog.iter().filter(|(other, _)| *other == kind).count() + 1)?;
    catalog.register(kind, grant.entry).map_err(|error| error.to_string())?;
    change(|world| world.resource_mut::<Rules>().edit().catalog = catalog)
}

fn unregister_entry(world: &World, args: &mut Args) -> Planned {
    let (name, rules) = (args.name("the name")?, world.resource::<Rules>());
    let (kind, entry) =
        rules.catalog.find(&name).ok_or_else(|| format!("the catalog has no \"{name}\""))?;
    if entry.id == rules.sight.innate {
        return Err(Refusal::NotNow(format!("every token has {}, so it stays", entry.label())));
    }
    let mut catalog = rules.catalog.clone();
    catalog.unregister(kind, &name).map_err(|error| error.to_string())?;
    change(|world| world.resource_mut::<Rules>().edit().catalog = catalog)
}

fn setting(world: &World, args: &mut Args) -> Planned {
    let mut settings = *world.resource::<Settings>();
    let setting = args.choice("the setting", settings.by_name())?;
    *setting = args.switch()?;
    change(move |world| world.insert_resource(settings))
}
