//! A new map as the commands that make it, and a new scene made by those same commands.

use super::{Game, campaign::as_scene};
use crate::{
    format::{Folder, Scene},
    rules::{
        hex::{Cell, Grid, Orientation, Scale},
        wilderness::Wilderness,
    },
    sim::command::Command,
};

/// What the first member of a new party is, and any that the editor adds.
const ADVENTURER: &str = include_str!("../../assets/adventurer.txt");

/// A map that is yet to be made.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blueprint {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    pub(crate) terrain: String,
    /// With none, the map is all of that terrain.
    pub(crate) wilderness: Option<Wilderness>,
}

impl Blueprint {
    /// About a month's walk across.
    pub(crate) fn wilderness(seed: u64) -> Self {
        Self {
            name: "The wilds".into(),
            grid: Grid {
                width: 30,
                height: 20,
                orientation: Orientation::Flat,
                scale: Scale::Miles(6),
            },
            terrain: "grassland".into(),
            wilderness: Some(Wilderness::of_seed(seed)),
        }
    }

    pub(crate) fn commands(&self) -> Vec<Command> {
        let Grid { width, height, orientation, scale } = self.grid;
        let (unit, size) = match scale {
            Scale::Feet(feet) => ("feet", feet),
            Scale::Miles(miles) => ("miles", miles),
        };
        let map =
            Command::new("newmap").with(&self.name).with(width).with(height).with(&self.terrain);
        let map = map.with(unit).with(size).with(format!("{orientation:?}").to_lowercase());
        [map].into_iter().chain(self.wilderness.map(|it| Self::generate(&self.name, it))).collect()
    }

    /// The command that makes a wilderness of a map.
    pub(crate) fn generate(map: &str, Wilderness { seed, climate, sea }: Wilderness) -> Command {
        let command = Command::new("generate").with("on").with(map).with(seed);
        command.with_all(Wilderness::climates().nth(climate)).with("sea").with(sea)
    }

    /// The commands that add a player's token, which on an overland map joins the party.
    pub(crate) fn adventurer(name: &str, map: &str, at: Cell, is_overland: bool) -> Vec<Command> {
        let add = Command::new("add").with(name).with("on").with(map).with(at);
        let kit = ADVENTURER.lines().filter_map(|line| Command::parse(line).ok().flatten());
        let kit = kit.map(|it| Command::new(&it.verb).with(name).with_all(it.words));
        let join = is_overland.then(|| Command::new("party").with("join").with(name));
        [add].into_iter().chain(kit).chain(join).collect()
    }

    /// A scene of this map alone. An overland one has a party, ready to set out.
    pub(crate) fn scene(&self) -> Result<Scene, String> {
        // No game is without a map, so one with no name stands in until the new one is there.
        let stage = Scene::parse("a new scene", r#"(maps: [(rows: ["."])])"#);
        let mut game = Game::new(&stage.map_err(|problems| problems.to_string())?, 0);
        let mut run =
            |command: &Command| game.apply(command).map_err(|refusal| refusal.to_string());
        let Grid { width, height, scale, .. } = self.grid;
        let mut start = Cell { col: i32::from(width) / 2, row: i32::from(height) / 2 };
        for command in self.commands() {
            let town = run(&command)?.get("town").cloned();
            start = town.and_then(|town| serde_json::from_value(town).ok()).unwrap_or(start);
        }
        if scale.is_overland() {
            let encounters = Command::new("party").with("play_encounters").with(true);
            let party = Self::adventurer("Traveller", &self.name, start, true);
            party.iter().chain([&encounters]).try_for_each(|command| run(command).map(drop))?;
        }
        let mut scene = Scene { name: self.name.clone(), origin: None, ..as_scene(game.world()) };
        scene.state.forget_map(Default::default());
        let text = scene.to_text(&Folder::default())?;
        Scene::parse(&self.name, &text).map_err(|problems| problems.to_string())
    }
}
