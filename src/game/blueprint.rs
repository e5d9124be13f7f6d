//! A new map as the commands that make it, and a new scene made by those same commands.

use bevy::prelude::{World, default};

use super::campaign::as_scene;
use super::define::Define;
use super::{Game, parse, perform};
use crate::format::{FOR_NEW_MAPS, Folder, Scene, SceneText};
use crate::rules::map::background::Background;
use crate::rules::map::wilderness::Wilderness;
use crate::sim::command::Command;
use crate::sim::editing::maps::{AddMap, Generate, Generated, RemoveMap};
use crate::sim::maps::SetBackground;
use crate::sim::prelude::*;
use crate::sim::tokens::Portrait;
use crate::sim::tokens::commands::{AddToken, SetToken, TokenField};
use crate::sim::travel::members::{PartyField, SetParty};

/// What a new player's token is given.
const ADVENTURER: &str = include_str!("../../assets/adventurer.txt");

/// Each new hero takes the first that the fewest tokens have.
const PORTRAITS: [&str; 12] = [
    "compass",
    "sword",
    "magic-wand",
    "shield",
    "axe",
    "feather",
    "mask-happy",
    "flask",
    "guitar",
    "leaf",
    "crown",
    "flame",
];

/// A player's token that is yet to be made.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hero {
    pub(crate) name: String,
    /// With none, it is the player `party`'s.
    pub(crate) player: String,
}

/// A map that is yet to be made.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blueprint {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    pub(crate) terrain: String,
    /// With none, the map is all of that terrain.
    pub(crate) wilderness: Option<Wilderness>,
    /// The party of a new overland scene. With none that has a name, it is one traveller.
    pub(crate) heroes: Vec<Hero>,
    pub(crate) counts_supplies: bool,
    /// A built-in one or a file, if not the one that new maps begin with.
    pub(crate) ruleset: Option<String>,
}

impl Blueprint {
    pub(crate) fn wilderness(seed: u64) -> Self {
        let (orientation, scale) = (Orientation::Flat, Scale::Miles(6));
        let grid = Grid { width: 30, height: 20, orientation, scale };
        Self { wilderness: Some(Wilderness::of_seed(seed)), ..Self::bare("The wilds", grid) }
    }

    pub(crate) fn local() -> Self {
        let grid = Grid { width: 28, height: 18, ..Grid::default() };
        Self { terrain: "grass".into(), ..Self::bare("The ruin", grid) }
    }

    /// Open ground, to be painted over.
    pub(crate) fn bare(name: &str, grid: Grid) -> Self {
        let terrain = Self::open_ground(grid.scale).into();
        Self {
            name: name.into(),
            grid,
            terrain,
            wilderness: None,
            heroes: Vec::new(),
            counts_supplies: false,
            ruleset: None,
        }
    }

    pub(crate) fn open_ground(scale: Scale) -> &'static str {
        if scale.is_overland() { "grassland" } else { "floor" }
    }

    /// The command that lays a picture under a map.
    pub(crate) fn background(map: &str, background: &Background) -> AnyCommand {
        SetBackground { map: Some(map.into()), background: Some(background.rounded()) }.into()
    }

    /// Like [`Self::scene`], over a picture that `folder` has.
    pub(crate) fn scene_on(&self, picture: &Background, folder: Folder) -> Result<Scene, String> {
        let mut scene = Scene { folder, ..self.scene()? };
        scene.state.maps.0.iter_mut().for_each(|map| map.background = Some(picture.rounded()));
        Ok(scene)
    }

    pub(crate) fn commands(&self) -> Vec<AnyCommand> {
        let Grid { width, height, orientation, scale } = self.grid;
        let (name, terrain) = (Ident::from(&*self.name), Ident::from(&*self.terrain));
        let generate = self.wilderness.map(|wanted| Self::generate(&name, wanted));
        let size = (width.into(), height.into());
        let map =
            AddMap { name, size, terrain, scale: Some(scale), orientation: Some(orientation) };
        [map.into()].into_iter().chain(generate).collect()
    }

    pub(crate) fn generate(map: &Ident, wanted: Wilderness) -> AnyCommand {
        let (climate, sea) = (Some(wanted.climate), Some(wanted.sea.into()));
        Generate { map: Some(map.clone()), seed: wanted.seed, climate, sea }.into()
    }

    /// The commands that make a new token a player's. On an overland map it joins the party.
    pub(crate) fn outfit(
        world: &World,
        Hero { name, player }: &Hero,
        scale: Scale,
    ) -> Vec<AnyCommand> {
        let uses =
            |img: &&str| TokenRef::whose(world, |it: &Portrait| it.0.as_deref() == Some(img)).len();
        let img = PORTRAITS.into_iter().min_by_key(uses).unwrap_or_default();
        let player = if Ident::from(player.as_str()).is_empty() { "party" } else { player.trim() };
        let own = [TokenField::Owner(player.into()), TokenField::Img(img.into())];
        let own = own.map(|field| SetToken { token: name.as_str().into(), field }.into());
        let kit = ADVENTURER.lines().filter_map(|line| Command::parse(line).ok().flatten());
        let has_item =
            |name: &String| world.resource::<Rules>().item(&name.as_str().into()).is_ok();
        let kit = kit.filter(|it| it.verb != "item" || it.words.first().is_some_and(has_item));
        let kit = kit.map(|it| Command::new(&it.verb).with(name).with_all(it.words));
        let kit = kit.filter_map(|words| parse(world, &words, &Viewer::Gm).ok());
        let join = scale
            .is_overland()
            .then(|| SetParty { field: PartyField::Join(name.as_str().into()) }.into());
        own.into_iter().chain(kit).chain(join).collect()
    }

    /// Those that have a name, or else a traveller.
    pub(crate) fn party(&self) -> Vec<Hero> {
        let named = self.heroes.iter().filter(|it| !Ident::from(it.name.as_str()).is_empty());
        let heroes =
            Vec::from_iter(named.map(|it| Hero { name: it.name.trim().into(), ..it.clone() }));
        if heroes.is_empty() {
            vec![Hero { name: "Traveller".into(), ..default() }]
        } else {
            heroes
        }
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
        Scene::parse(&self.name, &self.text(&Folder::default())?)
            .map_err(|problems| problems.to_string())
    }

    /// A scene of this map alone. An overland one has a party, ready to set out.
    pub(crate) fn text(&self, folder: &Folder) -> Result<String, String> {
        // No game is without a map, so one with no name stands in until the new one is there.
        let ruleset = format!("ruleset: {:?},", self.ruleset.as_deref().unwrap_or(FOR_NEW_MAPS));
        let stage = Scene::read(
            "a new scene",
            &format!(r#"({ruleset} maps: [(rows: ["."])])"#),
            folder.clone(),
        );
        let mut game = Game::new(&stage.map_err(|problems| problems.to_string())?, 0);
        let world = game.app_mut().world_mut();
        let run = |world: &mut World, command: AnyCommand| {
            perform(world, &command, &Viewer::Gm, None).map_err(|refusal| refusal.to_string())
        };
        let Grid { width, height, scale, .. } = self.grid;
        let mut start = Cell { col: i32::from(width) / 2, row: i32::from(height) / 2 };
        for command in self.commands() {
            start = run(world, command)?.typed::<Generated>().map_or(start, |it| it.town);
        }
        run(world, RemoveMap { map: default() }.into())?;
        if scale.is_overland() {
            for hero in self.party() {
                run(
                    world,
                    AddToken { name: hero.name.as_str().into(), map: None, at: start }.into(),
                )?;
                for command in Self::outfit(world, &hero, scale) {
                    run(world, command)?;
                }
            }
            for field in [
                PartyField::PlayEncounters(true),
                PartyField::Supplies(self.counts_supplies),
                PartyField::Reactions(true),
            ] {
                run(world, SetParty { field }.into())?;
            }
        }
        if self.wilderness.is_some() && world.resource::<Rules>().calendar == default() {
            Define::ready_made_calendar().into_iter().for_each(|it| _ = run(world, it.into()));
        }
        let origin = Some(SceneText { file: None, text: format!("({ruleset})").into() });
        Scene { name: self.name.clone(), origin, ..as_scene(game.world()) }.to_text(folder)
    }
}
