//! The player's seat: commands as the player `party`, and what that player is shown.

use hexwatch::{Command, game::apply, prelude::*};
use serde_json::Value;

/// Commands that only ask, and so are left out of a script.
const QUESTIONS: [&str; 2] = ["journey", "show"];

pub struct Seat {
    game: Game,
    player: Viewer,
    /// The commands that changed the game.
    pub script: Vec<String>,
}

impl Seat {
    pub fn new(game: Game) -> Self {
        Self { game, player: Viewer::Player("party".into()), script: Vec::new() }
    }

    /// The reply, or None if the command is refused.
    pub fn attempt(&mut self, line: &str) -> Option<Value> {
        let command = Command::parse(line).unwrap().unwrap();
        let reply = apply(self.game.app_mut().world_mut(), &command, &self.player).ok()?;
        if !QUESTIONS.iter().any(|question| line.starts_with(question)) {
            self.script.push(line.to_owned());
        }
        Some(serde_json::to_value(reply).unwrap())
    }

    pub fn can(&mut self, line: &str) -> bool {
        self.attempt(line).is_some()
    }

    /// The view of the map that the player's tokens are on.
    pub fn view(&self) -> View {
        let world = self.game.world();
        let tokens = world.resource::<Roster>().iter().map(|(_, token)| world.entity(token));
        let mut own = tokens.filter(|token| token.get::<Side>().unwrap().owner.is_some());
        self.game.view(&self.player, own.next().unwrap().get::<Position>().unwrap().map)
    }

    /// The name of the terrain that the player takes a hex for.
    pub fn terrain(&self, view: &View, hex: Hex) -> Option<&str> {
        view.terrain(hex, self.game.world().resource::<Rules>()).map(|name| name.as_str())
    }
}
