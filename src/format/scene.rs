//! Scenes: the state in which a game starts.

mod without;
mod writing;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use without::Without;

use super::{
    Folder, Origin, Problems, cast,
    document::Document,
    map::MapFile,
    party::{self, PartyFile},
    ruleset::{self, Clash, Layer, USUAL},
    save::{self, Past},
    token::{Context, TokenFile},
};
use crate::{
    rules::{
        Ruleset,
        activity::{ActivityDef, WorkRules},
        creature::{Behaviour, ConflictRules, Creature},
        effect::EffectDef,
        findings::{Findings, Spot},
        inventory::{Item, Recipe},
        journey::JourneyRules,
        light::Daylight,
        limits::Limit,
        map::{Terrain, Zone, scenery::Scenery},
        montage::TravelRules,
        names::{self, Ident},
        quest::Quest,
        sight::{CatalogEntry, Settings, SightRules},
        time::TimeOfDay,
        token::TokenId,
    },
    sim::{
        clock::Clock,
        maps::Maps,
        snapshot::{State, TokenState},
    },
};

/// The scenes that come with the program; the first is the demo.
pub(crate) const BUILT_IN_SCENES: [(&str, &str); 3] = [
    ("expedition", include_str!("../../scenes/expedition.ron")),
    ("ruin", include_str!("../../scenes/ruin.ron")),
    ("overland", include_str!("../../scenes/overland.ron")),
];

const MOST_MAPS: usize = Limit::MAPS.most;

/// A scene or a saved game that has been read and found sound.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) name: String,
    pub(crate) hints: Vec<Hint>,
    pub(crate) folder: Folder,
    pub(crate) state: State,
    /// What a save has and a scene has not.
    pub(crate) past: Option<Past>,
    /// What a scene has and a save has not.
    pub(crate) origin: Option<Origin>,
    pub(crate) warnings: Problems,
}

/// A few lines that lead a newcomer to something worth seeing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hint {
    pub(crate) text: String,
    /// The token whose view the hint's button switches to.
    pub(crate) view_as: Option<Ident>,
    /// The observer and the target that the hint's button asks Why? about.
    pub(crate) why: Option<(Ident, Ident)>,
    /// It gives nothing away, so a player's seat is shown it too.
    pub(crate) for_players: bool,
    /// The guide skips ahead to it when the party comes onto this map.
    pub(crate) on_map: Option<Ident>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SceneFile {
    version: Option<u32>,
    name: String,
    ruleset: Option<String>,
    settings: Settings,
    starts_at: Option<TimeOfDay>,
    without: Without,
    sight: Option<SightRules>,
    daylight: Option<Daylight>,
    senses: Vec<CatalogEntry>,
    conditions: Vec<CatalogEntry>,
    terrain: Vec<Terrain>,
    zones: Vec<Zone>,
    effects: Vec<EffectDef>,
    work: Option<WorkRules>,
    items: Vec<Item>,
    recipes: Vec<Recipe>,
    activities: Vec<ActivityDef>,
    travel: Option<TravelRules>,
    journey: Option<JourneyRules>,
    conflict: Option<ConflictRules>,
    behaviours: Vec<Behaviour>,
    creatures: Vec<Creature>,
    scenery: Vec<Scenery>,
    quest: Quest,
    maps: Vec<MapFile>,
    tokens: Vec<TokenFile>,
    party: Option<PartyFile>,
    hints: Vec<Hint>,
}

impl Scene {
    /// Reads a scene or a save. Where there is no such file, the name of a built-in scene will do.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let (path, file) = (path.as_ref(), path.as_ref().display().to_string());
        let built_in = BUILT_IN_SCENES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&file));
        match (save::read_file(path), built_in) {
            (Ok(text), _) => Self::read(&file, &text, Folder::of(path))
                .map(|scene| scene.found_in(path))
                .map_err(|problems| save::offer_backup(problems, path)),
            (Err(_), Some((name, text))) => Self::parse(name, text),
            (Err(error), None) => {
                let hint =
                    if path.extension().is_none() { hint_for_bare(path) } else { String::new() };
                Err(Problems::of_file(&file, format!("cannot be read: {error}{hint}")))
            }
        }
    }

    fn found_in(mut self, file: &Path) -> Self {
        self.origin.iter_mut().for_each(|origin| origin.file = Some(file.to_owned()));
        self
    }

    /// Reads a scene or a save from text, which problems will call `name`. It can name no other file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problems> {
        Self::read(name, text, Folder::default())
    }

    /// The scene that `hexwatch play` opens when it is given none.
    pub fn demo() -> Self {
        Self::parse(BUILT_IN_SCENES[0].0, BUILT_IN_SCENES[0].1)
            .expect("the built-in scenes are tested")
    }

    /// Each built-in scene, the demo first, with the comment that its file opens on.
    pub(crate) fn built_in() -> impl Iterator<Item = (Self, String)> {
        BUILT_IN_SCENES.into_iter().filter_map(|(name, text)| {
            let comment = text.lines().map_while(|line| line.strip_prefix("// "));
            Some((Self::parse(name, text).ok()?, comment.collect::<Vec<_>>().join(" ")))
        })
    }

    /// The scene's title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether this is a game under way, which has its own dice and needs no seed.
    pub fn is_save(&self) -> bool {
        self.past.is_some()
    }

    /// What works, but probably not as the scene's author meant.
    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    pub(super) fn read(file: &str, text: &str, folder: Folder) -> Result<Self, Problems> {
        if save::is_save(text) {
            return save::read(file, text, folder);
        }
        let (mut problems, mut findings) = (Problems::default(), Findings::default());
        let mut document = Document::new(file, text);
        let scene = document
            .read::<SceneFile>(&mut problems)
            .and_then(|written| written.build(folder, &mut problems, &mut findings));
        document.report(findings, &mut problems);
        let origin = Some(Origin { file: None, text: text.into() });
        problems.around(scene).map(|(scene, warnings)| Self { warnings, origin, ..scene })
    }
}

/// What someone may have meant by a name with no extension.
fn hint_for_bare(name: &Path) -> String {
    match name.with_extension("ron") {
        file if file.is_file() => format!("; did you mean {}?", file.display()),
        _ => format!(
            "; the built-in scenes are {}",
            BUILT_IN_SCENES.map(|(name, _)| name).join(", ")
        ),
    }
}

impl SceneFile {
    fn build(
        mut self,
        folder: Folder,
        problems: &mut Problems,
        findings: &mut Findings,
    ) -> Option<Scene> {
        findings.accept(Spot::top("tokens"), Limit::TOKENS.check(self.tokens.len()))?;
        let rules = self.rules(&folder, problems, findings)?;
        let maps = self.maps(&rules, findings);
        let mut tokens =
            tokens(self.tokens, &Context { rules: &rules, maps: &maps, folder: &folder }, findings);
        let party = party::build(self.party, (&rules, &maps), &mut tokens, findings);
        check_backgrounds(&maps, &folder, findings);
        cast::check_sites(&maps, &rules, findings);
        cast::check_quest(&self.quest, (&rules, &maps, &party), findings);
        check_hints(&self.hints, &tokens, findings);
        let state = State {
            clock: Clock::opening_at(self.starts_at.unwrap_or(rules.daylight.dawn)),
            rules: Arc::new(rules),
            settings: self.settings,
            maps,
            party,
            quest: self.quest,
            tokens,
            ..State::default()
        };
        Some(Scene {
            name: self.name,
            hints: self.hints,
            folder,
            state,
            past: None,
            origin: None,
            warnings: Problems::default(),
        })
    }

    fn rules(
        &mut self,
        folder: &Folder,
        problems: &mut Problems,
        findings: &mut Findings,
    ) -> Option<Ruleset> {
        use std::mem::take;

        let named = ruleset::named(self.ruleset.as_deref().unwrap_or(USUAL), folder, problems, 0);
        let mut rules = match findings.accept(Spot::top("ruleset"), named) {
            Some(rules) => rules?,
            // The rest of the scene is still worth checking.
            None => ruleset::named(USUAL, folder, problems, 0).ok()??,
        };
        let layer = Layer {
            version: self.version,
            sight: self.sight.take(),
            daylight: self.daylight,
            work: self.work.take(),
            conflict: self.conflict.take(),
            senses: take(&mut self.senses),
            conditions: take(&mut self.conditions),
            terrain: take(&mut self.terrain),
            zones: take(&mut self.zones),
            effects: take(&mut self.effects),
            items: take(&mut self.items),
            recipes: take(&mut self.recipes),
            activities: take(&mut self.activities),
            travel: self.travel.take(),
            journey: self.journey.take(),
            behaviours: take(&mut self.behaviours),
            creatures: take(&mut self.creatures),
            scenery: take(&mut self.scenery),
            ..Layer::default()
        };
        self.without.take_from(&mut rules);
        layer.lay_over(&mut rules, Clash::Refuse, findings);
        self.without.check(&rules, findings);
        Some(rules)
    }

    fn maps(&self, rules: &Ruleset, findings: &mut Findings) -> Maps {
        if !(1..=MOST_MAPS).contains(&self.maps.len()) {
            findings.error(
                Spot::top("maps"),
                format!("a scene has from 1 to {MOST_MAPS} maps, not {}", self.maps.len()),
            );
        }
        let mut maps = Maps::default();
        for (at, written) in self.maps.iter().take(MOST_MAPS).enumerate() {
            let spot = Spot::top("maps").at(at);
            let map = written.build(rules, &spot, findings);
            if names::position(&maps.0, &map.id).is_some() {
                findings.error(spot.at("id"), format!("duplicate name \"{}\"", map.id));
            }
            maps.0.push(map);
        }
        maps
    }
}

fn tokens(written: Vec<TokenFile>, context: &Context, findings: &mut Findings) -> Vec<TokenState> {
    let mut names = BTreeMap::new();
    let numbered = (0..).map(TokenId).zip(written);
    numbered
        .map(|(id, token)| {
            let spot = Spot::top("tokens").at(id.0);
            if token.name.is_empty() {
                findings.error(
                    spot.at("name"),
                    format!("the name \"{}\" needs a letter or a digit", token.name),
                );
            } else if let Some(other) = names.insert(token.name.key(), token.name.clone()) {
                findings.error(
                    spot.at("name"),
                    format!("duplicate name \"{}\": an earlier token is \"{other}\"", token.name),
                );
            }
            token.build(id, context, &spot, findings)
        })
        .collect()
}

/// A picture that cannot be shown is only a warning: the map's terrain is drawn in its place.
fn check_backgrounds(maps: &Maps, folder: &Folder, findings: &mut Findings) {
    let mut verdicts = BTreeMap::new();
    for (at, map) in maps.0.iter().enumerate() {
        let Some(name) = map.background.as_ref().map(|it| &it.picture) else { continue };
        if let Some(why) = verdicts.entry(name).or_insert_with(|| folder.checked(name).err()) {
            findings.warn(Spot::top("maps").at(at).at("background").at("picture"), why.clone());
        }
    }
}

fn check_hints(hints: &[Hint], tokens: &[TokenState], findings: &mut Findings) {
    for (at, hint) in hints.iter().enumerate() {
        for name in hint
            .view_as
            .iter()
            .chain(hint.why.iter().flat_map(|(observer, target)| [observer, target]))
        {
            if tokens.iter().all(|state| state.token.name != *name) {
                let hint = names::did_you_mean(
                    name.as_str(),
                    tokens.iter().map(|state| state.token.name.as_str()),
                );
                findings
                    .warn(Spot::top("hints").at(at), format!("there is no token \"{name}\"{hint}"));
            }
        }
    }
}
