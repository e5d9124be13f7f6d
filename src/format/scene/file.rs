//! The top fields of a scene, read into a game and written from one.

use std::sync::Arc;

use super::map::{LampFile, ZoneFile};
use super::without::Without;
use super::{MapFile, PartyFile, TokenFile, map, party, token};
use crate::format::document::{Document, Tree};
use crate::format::prelude::*;
use crate::format::ruleset::{Clash, Layer, USUAL, with_rules};
use crate::format::{ruleset, version};
use crate::rules::quest::{Quest, QuestCondition};
use crate::rules::sight::Settings;
use crate::rules::time::TimeOfDay;
use crate::sim::prelude::*;

with_rules! {
    pub(super) struct SceneFile {
        pub(super) version: Option<u32>,
        pub(super) name: String,
        pub(super) ruleset: Option<String>,
        pub(super) settings: Settings,
        pub(super) starts_at: Option<TimeOfDay>,
        pub(super) without: Without,
        ..Layer,
        pub(super) quest: Quest,
        pub(super) maps: Vec<MapFile>,
        pub(super) tokens: Vec<TokenFile>,
        pub(super) party: Option<PartyFile>,
        pub(super) parties: Vec<PartyFile>,
        pub(super) hints: Vec<Hint>,
    }
}

impl SceneFile {
    /// The faults of the ruleset that it names go into `problems`, and its own into `findings`.
    pub(super) fn build(
        mut self,
        folder: Folder,
        problems: &mut Problems,
        findings: &mut Findings,
    ) -> Option<Scene> {
        version::check(self.version, findings);
        let rules = self.rules(&folder, problems, findings)?;
        let mut state = State {
            clock: Clock::opening_at(self.starts_at.unwrap_or(rules.daylight.dawn)),
            rules: Arc::new(rules),
            settings: self.settings,
            quest: self.quest,
            ..State::default()
        };
        if self.maps.is_empty() {
            let why = format!("a scene has from 1 to {} maps, not 0", Limit::MAPS.max);
            findings.error(FieldPath::top("maps"), why);
        }
        map::add_all(&self.maps, &mut state, &folder, findings)?;
        token::add_all(self.tokens, &mut state, &folder, findings)?;
        findings.accept(FieldPath::top("parties"), Limit::PARTIES.check(self.parties.len() + 1))?;
        // The others come first, as the first party is whoever is left if it names nobody.
        for (at, written) in self.parties.into_iter().enumerate() {
            let party =
                party::build(Some(written), FieldPath::top("parties").at(at), &mut state, findings);
            if party.name.is_empty() {
                findings.error(
                    FieldPath::top("parties").at(at),
                    "every party but the first needs a name",
                );
            }
            state.parties.push(party);
        }
        state.party = party::build(self.party, FieldPath::top("party"), &mut state, findings);
        token::imply_memories(&mut state);
        check_quest(&state, findings);
        check_hints(&self.hints, &state.tokens, findings);
        Some(Scene { hints: self.hints, ..Scene::of(self.name, state, folder) })
    }

    fn rules(
        &mut self,
        folder: &Folder,
        problems: &mut Problems,
        findings: &mut Findings,
    ) -> Option<Ruleset> {
        let named = ruleset::named(self.ruleset.as_deref().unwrap_or(USUAL), folder, problems, 0);
        let mut rules = match findings.accept(FieldPath::top("ruleset"), named) {
            Some(rules) => rules?,
            // The rest of the scene is still worth checking.
            None => ruleset::named(USUAL, folder, problems, 0).ok()??,
        };
        self.without.take_from(&mut rules);
        self.take_layer().lay_over(&mut rules, Clash::Refuse, findings);
        self.without.check(&rules, findings);
        Some(rules)
    }

    /// `earlier` has what a game does not keep: the ruleset's name, the legends and what is charted.
    pub(super) fn of(scene: &Scene, earlier: &Self, folder: &Folder) -> Result<Self, String> {
        let (state, rules) = (&scene.state, &*scene.state.rules);
        let base = base(earlier.ruleset.as_deref(), rules, folder);
        let (name, base) = base.ok_or("the built-in rules cannot be read")?;
        let parties = state.all_parties().filter(|party| !party.members.is_empty());
        let mut parties = parties.map(|party| PartyFile::of(party, state, earlier.party.as_ref()));
        let maps = state.maps.iter().filter(|(id, _)| !is_for_encounter(*id, state));
        Ok(Self {
            version: Some(version::VERSION),
            name: scene.name.clone(),
            ruleset: Some(name),
            settings: state.settings,
            starts_at: Some(state.clock.time_of_day()).filter(|time| *time != rules.daylight.dawn),
            without: Without::between(&base, rules),
            quest: Quest { goals_met: 0, ending: None, ..state.quest.clone() },
            maps: maps.map(|(_, map)| MapFile::of(map, state, &earlier.maps)).collect(),
            tokens: state.tokens.iter().filter_map(|token| TokenFile::of(token, state)).collect(),
            party: parties.next(),
            parties: parties.collect(),
            hints: scene.hints.clone(),
            ..Self::of_layer(Layer::between(&base, rules))
        })
    }

    /// Without the fields that can be left out.
    pub(super) fn tree(&self) -> Tree {
        let mut tree = Tree::of(self);
        // The outer come first, as they are compared with defaults that have all their fields.
        tree.omit_defaults::<Self>(&[""]);
        tree.omit_defaults::<Without>(&["without"]);
        tree.omit_defaults::<Settings>(&["settings"]);
        tree.omit_defaults::<Quest>(&["quest"]);
        tree.omit_defaults::<MapFile>(&["maps"]);
        tree.omit_defaults::<ZoneFile>(&["maps.zones"]);
        tree.omit_defaults::<LampFile>(&["maps.lights"]);
        tree.omit_defaults::<SiteDef>(&["maps.sites"]);
        tree.omit_defaults::<TokenFile>(&["tokens"]);
        tree.omit_defaults::<EffectDef>(&["tokens.effects"]);
        tree.omit_defaults::<PartyFile>(&["party", "parties"]);
        tree.omit_defaults::<Hint>(&["hints"]);
        Layer::omit_defaults(&mut tree);
        tree
    }
}

/// A few lines that lead a newcomer to something worth seeing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

impl Hint {
    /// A list of them, as a scene writes it.
    pub(crate) fn read_list(text: &str) -> Result<Vec<Self>, String> {
        let mut problems = Problems::default();
        let hints = Document::new("hints", text).read(&mut problems);
        problems.into_result(hints).map(|(hints, _)| hints).map_err(|problems| problems.to_string())
    }

    #[cfg(feature = "gui")]
    pub(crate) fn write_list(hints: &[Self]) -> String {
        crate::format::document::to_line(&hints)
    }
}

fn check_hints(hints: &[Hint], tokens: &[TokenState], findings: &mut Findings) {
    for (at, hint) in hints.iter().enumerate() {
        let asked_about = hint.why.iter().flat_map(|(observer, target)| [observer, target]);
        for name in hint.view_as.iter().chain(asked_about) {
            if let Err(why) = token::find(tokens, name) {
                findings.warn(FieldPath::top("hints").at(at), why);
            }
        }
    }
}

pub(super) fn check_quest(game: &State, findings: &mut Findings) {
    let (State { quest, rules, maps, .. }, party) =
        (game, game.first_party().unwrap_or(&game.party));
    // Editing can leave a game with no party, or with it elsewhere, and that must still be written.
    if !quest.goals.is_empty() && party.members.is_empty() {
        findings.warn(FieldPath::top("quest"), "the quest waits until there is a party");
    }
    let sites = |map: &HexMap| Vec::from_iter(map.sites.iter().map(|site| site.name.clone()));
    let (near, all) =
        (sites(maps.get(party.map)), Vec::from_iter(maps.iter().flat_map(|it| sites(it.1))));
    for (field, clauses) in [("goals", &quest.goals), ("perils", &quest.perils)] {
        for (at, clause) in clauses.iter().enumerate() {
            let spot = FieldPath::top("quest").at(field).at(at).at("when");
            match &clause.when {
                QuestCondition::Finds(name) | QuestCondition::At(name) if !near.contains(name) => {
                    let why = format!("the party's map has no site \"{name}\"");
                    if all.contains(name) {
                        findings.warn(spot, why);
                    } else {
                        findings.error(
                            spot,
                            why + &did_you_mean(name.as_str(), near.iter().map(Ident::as_str)),
                        );
                    }
                }
                QuestCondition::Carries(item) | QuestCondition::Loses(item) => {
                    findings.accept(spot, rules.item(item));
                }
                _ => {}
            }
        }
    }
}

/// Whether a map was made for the encounter that is open, and so is no part of the scene.
pub(super) fn is_for_encounter(map: MapId, state: &State) -> bool {
    state.maps.get(map).is_spent
        || state.all_parties().any(|party| party.is_in_encounter() && party.is_on(map))
}

/// The ruleset that the scene named, if that can be had from `folder`, or else a built-in one.
fn base(named: Option<&str>, rules: &Ruleset, folder: &Folder) -> Option<(String, Ruleset)> {
    let read = |name: &str| {
        let mut problems = Problems::default();
        let base = ruleset::named(name, folder, &mut problems, 0).ok()??;
        (!problems.has_errors()).then(|| (name.to_owned(), base))
    };
    let namesake = || ruleset::built_in_names().filter_map(read).find(|it| it.1.name == rules.name);
    named.and_then(read).or_else(namesake).or_else(|| read(USUAL))
}
