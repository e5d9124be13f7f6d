//! Choosing the rules and the dice of a world that no scene sets up.

use std::sync::Arc;

use bevy::prelude::*;

use crate::format::{Problems, extend_ruleset, read_ruleset};
use crate::sim::dice::Dice;
use crate::sim::ecs::HasWorld;
use crate::sim::prelude::*;
use crate::sim::ruleset::add_registered;

/// Sets the rules and the dice of an [`App`] or a [`World`], before or after the plugins are added.
/// What [`CatalogExt`](crate::sim::ruleset::CatalogExt) and
/// [`ActivityExt`](crate::sim::activity::ActivityExt) have registered stays. Warnings are logged.
pub trait RulesExt: HasWorld {
    /// Plays by `"dnd5e"`, `"pf2e"` or the ruleset file at this path, in place of the rules so far.
    ///
    /// Once there is a map, it is refused unless it has the same terrain and zones first.
    fn use_ruleset(&mut self, name: &str) -> Result<&mut Self, Problems> {
        install(self.the_world(), name, read_ruleset(name)?)?;
        Ok(self)
    }

    /// Adds terrain, effects, items or anything else that a ruleset file can hold to the rules so
    /// far: `app.extend_rules(include_str!("house.ron"))?`.
    fn extend_rules(&mut self, ron: &str) -> Result<&mut Self, Problems> {
        const NAME: &str = "extend_rules";
        let world = self.the_world();
        ensure_some(world);
        let below = Ruleset::clone(world.resource::<Rules>());
        install(world, NAME, extend_ruleset(below, NAME, ron)?)?;
        Ok(self)
    }

    /// Starts the dice afresh. The seed is 0 until this is called.
    fn seed_dice(&mut self, seed: u64) -> &mut Self {
        self.the_world().insert_resource(Dice::new(seed));
        self
    }
}

impl<T: HasWorld> RulesExt for T {}

/// Puts the usual rules in a world that has none, or only what Rust code has registered.
pub(super) fn ensure_some(world: &mut World) {
    if world.get_resource::<Rules>().is_none_or(|rules| rules.sight.innate.is_empty()) {
        world.use_ruleset("dnd5e").expect("the built-in rules are tested");
    }
}

fn install(
    world: &mut World,
    name: &str,
    (rules, warnings): (Ruleset, Problems),
) -> Result<(), Problems> {
    let has_maps = world.get_resource::<Maps>().is_some_and(|maps| !maps.0.is_empty());
    if has_maps && !keeps_ground(world.resource::<Rules>(), &rules) {
        let cause = "the maps are made of other terrain; choose the rules before adding a map";
        return Err(Problems::of_file(name, cause));
    }
    warnings.iter().for_each(|warning| warn!("{warning}"));
    let mut rules = Arc::new(rules);
    add_registered(world, &mut rules);
    world.insert_resource(Rules(rules));
    Ok(())
}

/// A map holds its terrain and zones by their places in the rules.
fn keeps_ground(old: &Ruleset, new: &Ruleset) -> bool {
    let terrain = new.terrain.iter().map(|it| &it.id).take(old.terrain.len());
    let zones = new.zones.iter().map(|it| &it.id).take(old.zones.len());
    terrain.eq(old.terrain.iter().map(|it| &it.id)) && zones.eq(old.zones.iter().map(|it| &it.id))
}
