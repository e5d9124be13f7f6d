//! Sight, activities and travel in an app of your own, on your own entities and maps.
//!
//! Each plugin adds what it needs, so they can be added alone, together, in any order and more
//! than once. None needs a window, or any of Bevy's own plugins. The rules are those of `dnd5e`
//! unless [`RulesExt`] says otherwise, and the clock moves only when it is told to.

mod commands;
mod frame;
mod journey;
mod maps;
mod perception;
mod rules;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
pub use commands::{CommandOutcome, GameCommandsExt, GameWorldExt, TokenCommandsExt};
pub use frame::{HexwatchSystems, Logged};
pub use journey::{BandReport, Journey, PartyReport};
pub use maps::{HexMaps, HexMapsMut, MapDef, MapError, MapMut};
pub use perception::{Perception, SightChanged};
pub use rules::RulesExt;

use crate::game::GamePlugin;
use crate::sim::activity::{ActivityChanged, announce_despawn};
use crate::sim::ecs::require;
use crate::sim::prelude::*;
use crate::sim::travel::JourneyChanged;
use crate::sim::{ActivitySubjects, SightSubjects, TravelSubjects};

/// Keeps every [`Token`]'s senses, fog and picture of the others up to
/// date. Read them with [`Perception`], or listen for [`SightChanged`].
///
/// ```
/// use bevy::prelude::*;
/// use hexwatch::prelude::*;
///
/// fn set_up(mut commands: Commands, mut maps: HexMapsMut) -> Result {
///     let yard = maps.add(MapDef::from_rows("yard", [('.', "floor"), ('#', "wall")], [
///         "..#..",
///         ".....",
///     ]))?;
///     commands.spawn((Token::new("Scout"), yard.at((0, 1))?));
///     commands.spawn((Token::new("Wolf"), yard.at((4, 1))?, Side::HOSTILE));
///     Ok(())
/// }
///
/// fn report(mut changes: MessageReader<SightChanged>) {
///     for SightChanged { observer, target, now, .. } in changes.read() {
///         println!("{observer} has {now} {target}");
///     }
/// }
///
/// let mut app = App::new();
/// app.add_plugins(SightPlugin).add_systems(Startup, set_up).add_systems(Update, report);
/// app.update();
/// assert_eq!(app.world().resource::<Messages<SightChanged>>().len(), 2);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SightPlugin;

impl Plugin for SightPlugin {
    fn build(&self, app: &mut App) {
        require::<Foundation>(app);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Long work on the clock, interrupted by what the worker perceives. It includes [`SightPlugin`].
///
/// Start work with [`TokenCommandsExt`], move the clock with [`GameCommandsExt`], and listen for
/// [`ActivityChanged`]. [`CustomActivity`](crate::sim::activity::CustomActivity) defines your own.
///
/// ```
/// use bevy::prelude::*;
/// use hexwatch::prelude::*;
///
/// fn set_up(mut commands: Commands, mut maps: HexMapsMut) -> Result {
///     let field = maps.add(MapDef::from_fn("field", (9, 9), |_| "grass"))?;
///     commands.spawn((Token::new("Ada"), field.at((4, 4))?)).start_activity("dig");
///     commands.advance_clock(Turns(10));
///     Ok(())
/// }
///
/// let dig = ActivityDef::new("dig", "digging", Moves(3_000), Basis::Speed);
/// let mut app = App::new();
/// app.add_plugins(ActivityPlugin).register_activity(CustomActivity::new(dig))?;
/// app.add_systems(Startup, set_up).update();
/// let world = app.world_mut();
/// assert_eq!(world.query::<&Activity>().single(world)?.moves_left, Moves(2_000));
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct ActivityPlugin;

impl Plugin for ActivityPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(SightPlugin);
        if !app.world().contains_resource::<Messages<ActivityChanged>>() {
            app.add_message::<ActivityChanged>().add_observer(announce_despawn);
        }
        require::<ActivitySubjects>(app);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// A party that crosses an overland map by days, with weather, encounter checks and getting lost.
/// It includes [`ActivityPlugin`].
///
/// Put tokens on a map whose scale is in miles, have them
/// [`join_party`](TokenCommandsExt::join_party), and [`travel`](GameCommandsExt::travel). Read the
/// party with [`Journey`], or listen for [`JourneyChanged`].
///
/// ```
/// use bevy::prelude::*;
/// use hexwatch::prelude::*;
///
/// fn set_up(mut commands: Commands, mut maps: HexMapsMut) -> Result {
///     let plain = MapDef::from_fn("plain", (9, 9), |_| "grassland").with_scale(Scale::Miles(6));
///     commands.spawn((Token::new("Ranger"), maps.add(plain)?.at((1, 1))?)).join_party();
///     commands.set_out([(1, 4)]);
///     Ok(())
/// }
///
/// let mut app = App::new();
/// app.add_plugins(TravelPlugin).add_systems(Startup, set_up);
/// app.add_systems(Update, |journey: Journey| assert_eq!(journey.route().len(), 3)).update();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct TravelPlugin;

impl Plugin for TravelPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(ActivityPlugin).add_message::<JourneyChanged>();
        require::<TravelSubjects>(app);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// [`SightPlugin`], [`ActivityPlugin`], [`TravelPlugin`], and the [`GamePlugin`] with its
/// creatures, scenes, undo and saves.
#[derive(Clone, Copy, Debug, Default)]
pub struct HexwatchPlugins;

impl PluginGroup for HexwatchPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>();
        group.add(SightPlugin).add(ActivityPlugin).add(TravelPlugin).add(GamePlugin)
    }
}

/// What all three plugins share.
#[derive(Default)]
struct Foundation;

impl Plugin for Foundation {
    fn build(&self, app: &mut App) {
        // The host may have put in a clock of its own, or the `GamePlugin` a blank one.
        let blank = app.is_plugin_added::<SightSubjects>().then(Clock::default);
        let world = app.world_mut();
        rules::ensure_some(world);
        if world.get_resource::<Clock>().is_none_or(|clock| Some(*clock) == blank) {
            world.insert_resource(Clock::opening_at(world.resource::<Rules>().daylight.dawn));
        }
        require::<SightSubjects>(app);
        app.add_plugins((frame::plugin, commands::plugin, perception::plugin));
    }
}
