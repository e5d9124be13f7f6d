//! A new map as the commands that make it, and a new scene made by those same commands.

use super::{Game, campaign::as_scene};
use crate::{
    format::{Folder, Scene},
    rules::{
        Ruleset,
        hex::{Cell, Grid, Orientation, Scale},
        map::{HexMap, background::Background, wilderness::Wilderness},
    },
    sim::command::Command,
};

/// What a new player's token is given.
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

    pub(crate) fn local() -> Self {
        let grid = Grid { width: 28, height: 18, ..Grid::default() };
        Self { name: "The ruin".into(), grid, terrain: "grass".into(), wilderness: None }
    }

    /// Open ground, to be painted over.
    pub(crate) fn bare(name: &str, grid: Grid) -> Self {
        Self {
            name: name.into(),
            grid,
            terrain: Self::open_ground(grid.scale).into(),
            wilderness: None,
        }
    }

    pub(crate) fn open_ground(scale: Scale) -> &'static str {
        if scale.is_overland() { "grassland" } else { "floor" }
    }

    /// The command that lays a picture under a map.
    pub(crate) fn background(map: &str, background: &Background) -> Command {
        Command::new("background").with("on").with(map).with_all(background.words())
    }

    /// Like [`Self::scene`], over a picture that `folder` has.
    pub(crate) fn scene_on(
        &self,
        background: &Background,
        folder: Folder,
    ) -> Result<Scene, String> {
        let mut scene = Scene { folder, ..self.scene()? };
        scene.state.maps.0.iter_mut().for_each(|map| map.background = Some(background.rounded()));
        Ok(scene)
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
        let generate =
            |wanted| Self::generate(Command::new("generate").with("on").with(&self.name), wanted);
        [map].into_iter().chain(self.wilderness.map(generate)).collect()
    }

    /// Completes the command `generate on MAP`.
    pub(crate) fn generate(
        command: Command,
        Wilderness { seed, climate, sea }: Wilderness,
    ) -> Command {
        command.with(seed).with_all(Wilderness::climates().nth(climate)).with("sea").with(sea)
    }

    /// The commands that make a new token a player's. On an overland map it joins the party.
    pub(crate) fn outfit(name: &str, scale: Scale) -> Vec<Command> {
        let kit = ADVENTURER.lines().filter_map(|line| Command::parse(line).ok().flatten());
        let kit = kit.map(|it| Command::new(&it.verb).with(name).with_all(it.words));
        kit.chain(scale.is_overland().then(|| Command::new("party").with("join").with(name)))
            .collect()
    }

    /// The map that the commands would add.
    pub(crate) fn map(&self, rules: &Ruleset) -> Result<HexMap, String> {
        let terrain = rules.terrain_id(&self.terrain.as_str().into())?;
        let mut map = HexMap::filled(self.name.as_str().into(), self.grid, terrain);
        if let Some(wanted) = self.wilderness {
            wanted.generator(rules)?.lay_on(&mut map, rules);
        }
        Ok(map)
    }

    pub(crate) fn scene(&self) -> Result<Scene, String> {
        Scene::parse(&self.name, &self.text()?).map_err(|problems| problems.to_string())
    }

    /// A scene of this map alone. An overland one has a party, ready to set out.
    pub(crate) fn text(&self) -> Result<String, String> {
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
        run(&Command::new("unmap").with(""))?;
        if scale.is_overland() {
            const NAME: &str = "Traveller";
            run(&Command::new("add").with(NAME).with(start))?;
            Self::outfit(NAME, scale).iter().try_for_each(|command| run(command).map(drop))?;
            run(&Command::new("party").with("play_encounters").with(true))?;
        }
        Scene { name: self.name.clone(), origin: None, ..as_scene(game.world()) }
            .to_text(&Folder::default())
    }
}
