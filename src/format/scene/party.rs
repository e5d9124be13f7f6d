//! The party as a scene writes it.

use super::token::find;
use crate::format::prelude::*;
use crate::rules::hex::{Atlas, Chunks};
use crate::rules::journey::{Party, Switches};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::format) struct PartyFile {
    /// The first party needs none.
    name: Ident,
    /// With none, every token that has an owner and stands where the first such one does.
    members: Vec<Ident>,
    navigator: Option<Ident>,
    pace: Option<String>,
    speed: Option<String>,
    supplies: bool,
    exhaustion: bool,
    tell_lost: bool,
    play_encounters: bool,
    fire: bool,
    reactions: bool,
    load: Option<bool>,
    /// The hexes that rivers run through are on it too.
    charted_rivers: bool,
    /// Kinds of terrain that are on the party's map from the start.
    charted: Vec<Ident>,
}

impl Default for PartyFile {
    fn default() -> Self {
        Self {
            name: Ident::default(),
            reactions: false,
            load: None,
            members: Vec::new(),
            navigator: None,
            pace: None,
            speed: None,
            supplies: true,
            exhaustion: true,
            tell_lost: false,
            play_encounters: false,
            fire: false,
            charted_rivers: false,
            charted: Vec::new(),
        }
    }
}

/// A scene that names no party gets one all the same if it has owned tokens on an overland map.
/// That one needs no supplies, and meets nothing until it first sets out.
pub(super) fn build(
    written: Option<PartyFile>,
    spot: FieldPath,
    game: &mut State,
    findings: &mut Findings,
) -> Party {
    let taken = Vec::from_iter(game.all_parties().flat_map(|it| it.members.clone()));
    let is_name_taken =
        |name: &Ident| game.all_parties().any(|it| it.name == *name && !it.members.is_empty());
    if let Some(name) = written.as_ref().map(|it| &it.name) {
        let clash = is_name_taken(name)
            .then(|| format!("the name \"{name}\" is blank, or is another party's"));
        findings.accept(spot.at("name"), clash.map_or(Party::check_name(name), Err));
    }
    let (State { rules, maps, tokens, .. }, is_written) = (game, written.is_some());
    let written = written.unwrap_or(PartyFile { supplies: false, ..PartyFile::default() });
    let is_overland = |at: &usize| maps.get(tokens[*at].position.map).grid.scale.is_overland();
    let mut members: Vec<usize> = Vec::new();
    for (at, name) in written.members.iter().enumerate() {
        let found = findings.accept(
            spot.at("members").at(at),
            find(tokens, name).and_then(|at| {
                if taken.contains(&tokens[at].token.id) {
                    Err(format!("{name} is in another party"))
                } else {
                    Ok(at)
                }
            }),
        );
        members.extend(found.filter(|found| !members.contains(found)));
    }
    if written.members.is_empty() {
        let owned = tokens
            .iter()
            .positions(|token| token.side.owner.is_some() && !taken.contains(&token.token.id));
        members = owned.filter(is_overland).collect();
        let first = members.first().map(|at| tokens[*at].position);
        members.retain(|at| Some(tokens[*at].position) == first);
    }
    let Some(first) = members.iter().copied().find(is_overland) else {
        if is_written {
            findings.error(spot, "a party needs a member on a map whose scale is in Miles");
        }
        return Party::default();
    };
    let mut party = Party::around(tokens[first].token.id, tokens[first].position);
    party.members = members.iter().map(|at| tokens[*at].token.id).collect();
    (party.name, party.is_in_the_wild) = (written.name.clone(), is_written);
    let PartyFile {
        supplies, exhaustion, tell_lost, play_encounters, fire, reactions, load, ..
    } = written;
    party.switches =
        Switches { supplies, exhaustion, tell_lost, play_encounters, fire, reactions, load };
    written.set_up(&mut party, &spot, rules, tokens, findings);

    let map = maps.get(party.map);
    let terrain_of =
        |(at, name)| findings.accept(spot.at("charted").at(at), rules.terrain_id(name));
    let charted: Vec<_> = written.charted.iter().enumerate().filter_map(terrain_of).collect();
    let mut tiles = Chunks::default();
    let known_sites = map.sites.iter().filter(|site| site.known).map(|site| site.hex);
    let known_land = map.tiles.iter().filter(|(_, tile)| {
        charted.contains(&tile.terrain) || written.charted_rivers && !tile.river.is_empty()
    });
    for hex in known_land.map(|(hex, _)| hex).chain(known_sites) {
        tiles.set(hex, map.tiles.get(hex));
    }
    for at in members {
        let member = &mut tokens[at];
        if member.position.map == party.map && member.position.hex != party.hex {
            let why = format!("the rest of the party is at {}", map.grid.cell(party.hex));
            findings.error(FieldPath::top("tokens").at(at).at("at"), why);
        }
        member.chart.add_known(party.map, map);
        member.discoveries.add_home(map, party.hex);
        member.memory.insert(party.map, Atlas::from(&tiles));
    }
    party
}

impl PartyFile {
    /// A party that needs no supplies, rolls reactions and plays its encounters out.
    pub(in crate::format) fn ready_to_go(members: Vec<Ident>) -> Self {
        Self { members, supplies: false, play_encounters: true, reactions: true, ..Self::default() }
    }

    /// What is charted from the start is not in a game, and comes from the `earlier` text.
    pub(super) fn of(party: &Party, state: &State, earlier: Option<&Self>) -> Self {
        let name = |id| {
            let token = state.tokens.iter().map(|it| &it.token).find(|token| token.id == id);
            token.map(|token| token.name.clone())
        };
        // The first member on an overland map says where the party is, so strays come last.
        let is_stray = |id: &TokenId| {
            let mut maps =
                state.tokens.iter().filter(|it| it.token.id == *id).map(|it| it.position.map);
            maps.any(|map| map != party.map && state.maps.get(map).grid.scale.is_overland())
        };
        let members = party.members.iter().copied().sorted_by_key(is_stray);
        let Switches { supplies, exhaustion, tell_lost, play_encounters, fire, reactions, load } =
            party.switches;
        Self {
            name: party.name.clone(),
            reactions,
            load,
            members: members.filter_map(name).collect(),
            navigator: party.navigator.and_then(name),
            pace: Some(party.pace.clone()).filter(|pace| pace != Travel::DEFAULT_PACE),
            speed: Some(party.speed.clone()).filter(|speed| speed != Travel::DEFAULT_SPEED),
            supplies,
            exhaustion,
            tell_lost,
            play_encounters,
            fire,
            charted_rivers: earlier.is_some_and(|earlier| earlier.charted_rivers),
            charted: earlier.map(|earlier| earlier.charted.clone()).unwrap_or_default(),
        }
    }

    fn set_up(
        &self,
        party: &mut Party,
        spot: &FieldPath,
        rules: &Ruleset,
        tokens: &[TokenState],
        findings: &mut Findings,
    ) {
        if let Some(name) = &self.navigator {
            let member = find(tokens, name).and_then(|at| {
                let id = Some(tokens[at].token.id).filter(|id| party.members.contains(id));
                id.ok_or(format!("{name} is not in the party"))
            });
            party.navigator = findings.accept(spot.at("navigator"), member);
        }
        let pace = self.pace.as_ref().map(|name| rules.travel.pace(name));
        if let Some(pace) = pace.and_then(|pace| findings.accept(spot.at("pace"), pace)) {
            party.pace.clone_from(&pace.id);
        }
        let speed = self.speed.as_ref().map(|name| rules.travel.speed(name));
        if let Some(speed) = speed.and_then(|speed| findings.accept(spot.at("speed"), speed)) {
            party.speed.clone_from(&speed.id);
        }
    }
}
