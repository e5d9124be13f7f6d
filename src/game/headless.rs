//! A game with no window.

use bevy::prelude::*;

use super::{GamePlugin, View, campaign};
use crate::format::Scene;
use crate::rules::sight::Explanation;
use crate::sim::command::{Command, Reply};
use crate::sim::ecs::require;
use crate::sim::prelude::*;
use crate::sim::sight::explain;
use crate::sim::snapshot::State;

/// A game in an app of its own, driven by the GM's commands.
///
/// ```
/// use hexwatch::{Scene, prelude::*};
///
/// let mut game = Game::new(&Scene::parse("yard", r#"(
///     maps: [(id: "yard", light: Dark, rows: ["......"])],
///     tokens: [(name: "Scout", at: (0, 0)), (name: "Wolf", at: (4, 0))],
/// )"#)?, 1);
/// assert_eq!(game.explain("Scout", "Wolf")?.verdict.sight, Sight::Unseen);
///
/// game.run("grant Scout Torch")?;
/// assert_eq!(game.explain("Scout", "Wolf")?.verdict.sight, Sight::Seen);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    app: App,
}

/// The whole state of a game at one moment, without its log.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot(State);

impl Game {
    /// Starts a scene, or goes on with a save. The same scene, seed and commands always give the same game.
    pub fn new(scene: &Scene, seed: u64) -> Self {
        Self::in_app(App::new(), scene, seed)
    }

    /// Starts a scene in an app that has plugins of your own.
    pub fn in_app(mut app: App, scene: &Scene, seed: u64) -> Self {
        require::<GamePlugin>(&mut app);
        campaign::open(app.world_mut(), scene.clone(), seed);
        Self { app }
    }

    /// Carries out a command. If it is refused, nothing has changed.
    pub fn apply(&mut self, command: &Command) -> Result<Reply, Refusal> {
        super::apply(self.app.world_mut(), command, &Viewer::Gm)
    }

    /// Parses a line and carries it out. A line with no command has an empty reply.
    pub fn run(&mut self, line: &str) -> Result<Reply, Refusal> {
        Command::parse(line)?.map_or_else(|| Ok(Reply::default()), |command| self.apply(&command))
    }

    /// Why one token does or does not perceive another.
    pub fn explain(&self, observer: &str, target: &str) -> Result<Explanation, Refusal> {
        let world = self.world();
        Ok(explain(TokenRef::named(world, observer)?, TokenRef::named(world, target)?))
    }

    /// What a viewer may know of a map.
    pub fn view(&self, viewer: &Viewer, map: MapId) -> View {
        View::new(self.world(), viewer, map)
    }

    /// The game as it is now.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(State::of(self.world()))
    }

    /// Puts the game back as it was. Sight is worked out afresh, and undo starts over from here.
    pub fn restore(&mut self, snapshot: Snapshot) {
        snapshot.0.restore(self.app.world_mut());
    }

    /// A hash of the whole state, dice included.
    pub fn digest(&self) -> String {
        State::of(self.world()).digest().to_string()
    }

    /// The entities and resources, for reading.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The app, for registering things or running a frame.
    pub fn app_mut(&mut self) -> &mut App {
        &mut self.app
    }
}
