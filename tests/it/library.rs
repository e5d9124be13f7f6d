//! The plugins in someone else's app, through the public API alone.

mod activities;
mod apps;
mod maps;
mod sight;
mod travel;

use bevy::app::Plugins;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use hexwatch::prelude::*;

const LEGEND: [(char, &str); 2] = [('.', "floor"), ('#', "wall")];

struct Host(App);

impl Host {
    fn bare<M>(plugins: impl Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins(plugins);
        Self(app)
    }

    /// With one row of hexes, so that column N is N hexes from column 0.
    fn corridor<M>(plugins: impl Plugins<M>, row: &'static str) -> Self {
        let mut host = Self::bare(plugins);
        host.run(move |mut maps: HexMapsMut| {
            let def = MapDef::from_rows("hall", LEGEND, [row]);
            maps.add(def.with_orientation(Orientation::Pointy)).unwrap();
        });
        host
    }

    fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    fn run<T: 'static, M>(&mut self, system: impl IntoSystem<(), T, M>) -> T {
        self.world().run_system_once(system).unwrap()
    }

    fn spawn(&mut self, name: &str, column: i32, more: impl Bundle) -> Entity {
        self.world().spawn((Token::new(name), column_at(column), more)).id()
    }

    fn queue(&mut self, give: impl FnOnce(&mut Commands)) {
        give(&mut self.world().commands());
        self.world().flush();
    }

    fn order(&mut self, token: Entity, give: impl FnOnce(&mut EntityCommands)) {
        self.queue(|commands| give(&mut commands.entity(token)));
    }

    /// Runs a frame, and takes the messages of one kind that nobody has taken yet.
    fn frame<M: Message>(&mut self) -> Vec<M> {
        self.0.update();
        self.world().resource_mut::<Messages<M>>().drain().collect()
    }

    fn refusals(&mut self) -> Vec<String> {
        let outcomes = self.frame::<CommandOutcome>().into_iter();
        outcomes.filter_map(|outcome| Some(outcome.result.err()?.to_string())).collect()
    }

    fn sight(&mut self, observer: Entity, target: Entity) -> Sight {
        self.0.update();
        self.run(move |perception: Perception| perception.sight(observer, target))
    }

    fn now(&self) -> i64 {
        self.0.world().resource::<Clock>().now().0
    }
}

fn column_at(column: i32) -> Position {
    Position::new(MapId(0), Hex::new(column, 0))
}
