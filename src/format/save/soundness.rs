//! Finds what no game could have come to, in a state that parses.
//!
//! It must accept whatever commands can bring about. A name that the rules lack is therefore no
//! fault here: whatever looks it up has to cope with its absence anyway.

use std::collections::{BTreeMap, BTreeSet};

use crate::format::prelude::*;
use crate::format::ruleset;
use crate::rules::activity::{self, Activity, Span, Step};
use crate::rules::creature::Order;
use crate::rules::hex::Chunks;
use crate::rules::journey::Party;

/// Leaves room to count further than any game does.
const LARGEST_COUNT: u32 = u32::MAX / 2;
const LAST_ID: TokenId = TokenId(LARGEST_COUNT);

type Soundness = Result<(), String>;

pub(super) fn check(state: &State, spot: &FieldPath, findings: &mut Findings) {
    let known = findings.0.len();
    findings.accept(spot.at("rules"), check_rules(&state.rules));
    findings.accept(spot.at("tokens"), Limit::TOKENS.check(state.tokens.len()));
    findings.accept(spot.at("maps"), Limit::MAPS.check(state.maps.0.len()));
    let mut of_calendar = Findings::default();
    state.rules.calendar.check(&spot.at("rules").at("calendar"), &mut of_calendar);
    findings.0.extend(of_calendar.0.into_iter().filter(|it| it.severity == Severity::Error));
    if state.clock.now().0 < 0 {
        findings.error(spot.at("clock"), format!("turn {} is before 0", state.clock.now().0));
    }
    if let Some(purpose) = state.dice.stuck_stream() {
        findings.error(spot.at("dice"), format!("the dice for \"{purpose}\" are all zeros"));
    }
    if state.dice.typed.wanted.as_ref().is_some_and(|it| it.dice.is_empty() || it.redo.is_none()) {
        findings.error(spot.at("dice"), "the roll that is wanted has no dice, or is for nothing");
    }
    if state.next_token > LAST_ID {
        findings.error(spot.at("next_token"), format!("{} is too large", state.next_token.0));
    }
    if state.maps.0.is_empty() {
        findings.error(spot.at("maps"), "the game has no map");
    }
    for (at, map) in state.maps.0.iter().enumerate() {
        findings.accept(spot.at("maps").at(at), check_map(map, &state.rules));
        map.bands
            .iter()
            .for_each(|band| band.check(map.grid, &spot.at("maps").at(at).at("bands"), findings));
    }
    // Tokens are judged by the maps and the rules.
    if findings.0.len() > known {
        return;
    }
    findings.accept(spot.at("party"), check_party(&state.party, state));
    findings.accept(spot.at("parties"), Limit::PARTIES.check(state.parties.len() + 1));
    for (at, party) in state.parties.iter().enumerate() {
        findings.accept(spot.at("parties").at(at), check_party(party, state));
    }
    if !state.all_parties().flat_map(|party| &party.members).all_unique() {
        findings.error(spot.at("parties"), "a token is a member twice");
    }
    let (mut ids, mut names) = (BTreeSet::new(), BTreeMap::new());
    for (at, token) in state.tokens.iter().enumerate() {
        let (id, name) = (token.token.id, &token.token.name);
        let verdict = if name.is_empty() {
            Err("its name needs a letter or a digit".to_owned())
        } else if let Some(other) = names.insert(name.key(), name) {
            Err(format!("duplicate name: an earlier token is \"{other}\""))
        } else if !ids.insert(id) {
            Err(format!("duplicate id {}", id.0))
        } else if id > LAST_ID {
            Err(format!("its id {} is too large", id.0))
        } else {
            check_token(token, state)
        };
        if let Err(fault) = verdict {
            findings.error(spot.at("tokens").at(at), format!("token \"{name}\": {fault}"));
        }
    }
}

fn check_rules(rules: &Ruleset) -> Soundness {
    if let Some((_, flaw)) = ruleset::flaws(rules).into_iter().next() {
        return Err(flaw);
    }
    for effect in &rules.effects {
        Limit::CHANGES.check(effect.changes.len())?;
    }
    for def in &rules.activities {
        // Rust code may be what ends it, so only what no handler could mend is a flaw.
        let flaw = activity::problems::flaw(def, true).map(|(_, flaw)| flaw);
        let is_too_quick = |step: &&Step| matches!(step, Step::Every(period, _) if period.0 < 1);
        let period =
            def.steps().iter().any(is_too_quick).then(|| "a period is under 1 turn".into());
        if let Some(flaw) = flaw.or(period) {
            return Err(format!("activity \"{}\": {flaw}", def.id));
        }
    }
    if let Some(recipe) = rules.recipes.iter().find(|recipe| recipe.moves.0 < 0) {
        return Err(format!("recipe \"{}\": moves cannot be {}", recipe.id, recipe.moves.0));
    }
    let has_travel = rules.travel != TravelRules::default();
    let fault = has_travel.then(|| rules.travel.problems().into_iter().next()).flatten();
    fault.map_or(Ok(()), Err)
}

fn check_map(map: &HexMap, rules: &Ruleset) -> Soundness {
    let Grid { width, height, scale, .. } = map.grid;
    Limit::MAP_SIDE.check(width.max(height).into())?;
    Limit::LIGHTS.check(map.lamps.len())?;
    Limit::SITES.check(map.sites.len())?;
    Limit::RUMOURS.check(map.rumours.len())?;
    Limit::BANDS.check(map.bands.len())?;
    map.background.iter().try_for_each(|background| background.check())?;
    if scale.length(1) == Feet(0) {
        return Err("the scale cannot be 0".into());
    }
    let count = count_tiles(&map.tiles, map.grid, rules)?;
    if count == 0 || count != usize::from(width) * usize::from(height) {
        return Err(format!("the map is {width} by {height}, but its rows hold {count} hexes"));
    }
    let lamps = map.lamps.iter().map(|lamp| (lamp.name.as_str(), lamp.hex));
    let sites = map.sites.iter().map(|site| (site.name.as_str(), site.hex));
    let labels = map.labels.iter().chain(&map.notes).map(|label| (label.text.as_str(), label.hex));
    let pins = map.pins.iter().map(|pin| (pin.text.as_str(), pin.hex));
    lamps.chain(sites).chain(labels).chain(pins).try_for_each(|(name, hex)| {
        check_hex(hex, map.grid).map_err(|fault| format!("\"{name}\": {fault}"))
    })
}

fn count_tiles(tiles: &Chunks<Tile>, grid: Grid, rules: &Ruleset) -> Result<usize, String> {
    let zones = ZoneSet::select(&rules.zones, |_| true);
    tiles.iter().try_fold(0, |count, (hex, tile)| {
        check_hex(hex, grid)?;
        if rules.terrain_of(tile).is_none() {
            Err(format!("the hex at {} has a terrain that the rules lack", grid.cell(hex)))
        } else if tile.zones.without(zones) != ZoneSet::NONE {
            Err(format!("the hex at {} is in a zone that the rules lack", grid.cell(hex)))
        } else {
            Ok(count + 1)
        }
    })
}

fn check_hex(hex: Hex, grid: Grid) -> Soundness {
    // Working out the column and row of a wild hex would overflow.
    if hex.x.unsigned_abs().max(hex.y.unsigned_abs()) <= grid.span() && grid.contains(hex) {
        return Ok(());
    }
    Err(format!("the hex (x: {}, y: {}) is off the map", hex.x, hex.y))
}

fn grid_of(map: MapId, state: &State) -> Result<Grid, String> {
    let found = state.maps.0.get(usize::from(map.0));
    found.map(|map| map.grid).ok_or_else(|| format!("there is no map {}", map.0))
}

fn check_party(party: &Party, state: &State) -> Soundness {
    let grid = grid_of(party.map, state)?;
    let trail = party.trail.iter().flat_map(|print| [print.hex, print.believed]);
    let ahead = party.waypoints.iter().chain(&party.route).copied();
    let marks = party.astray.iter().flat_map(|astray| &astray.marks).map(|mark| mark.hex);
    let mut hexes =
        [party.hex, party.believed()].into_iter().chain(trail).chain(ahead).chain(marks);
    hexes.try_for_each(|hex| check_hex(hex, grid))?;
    if party.glimpses.iter().any(|it| {
        it.towards.x.unsigned_abs().max(it.towards.y.unsigned_abs())
            > 4 * Limit::MAP_SIDE.max as u32
    }) {
        return Err("it has glimpsed something off the map".into());
    }
    if party.astray.as_ref().is_some_and(|astray| astray.direction >= Hex::NEIGHBORS_COORDS.len()) {
        return Err("it strays in a direction that a hex does not have".into());
    }
    if let Some(day) = party.days().find(|day| day.index.max(day.hexes) > LARGEST_COUNT) {
        return Err(format!("the counts of day {} are too large", day.index));
    }
    Limit::WAYPOINTS.check(party.waypoints.len())?;
    let visited = party.visit.as_ref().map(|visit| visit.map);
    if visited.is_some_and(|map| map == party.map || grid_of(map, state).is_err()) {
        return Err("it is on a local map that the game does not have".into());
    }
    party.astray.iter().try_for_each(|it| count_tiles(&it.tiles, grid, &state.rules).map(drop))
}

fn check_work(work: &Activity, state: &State) -> Soundness {
    let span = if let Some(Span::For(turns)) = work.params.span { turns.0 } else { 0 };
    if work.moves.0.min(work.moves_left.0).min(work.worked.0).min(span) < 0 {
        return Err("a number of moves or turns is negative".into());
    }
    work.params.placement.map_or(Ok(()), |place| check_hex(place.hex, grid_of(place.map, state)?))
}

fn check_token(token: &TokenState, state: &State) -> Soundness {
    check_hex(token.position.hex, grid_of(token.position.map, state)?)?;
    Limit::EFFECTS.check(token.effects.0.iter().filter(|effect| !effect.held).count())?;
    for effect in &token.effects.0 {
        Limit::CHANGES.check(effect.changes.len())?;
    }
    for (map, mark) in &token.chart.0 {
        check_hex(mark.hex, grid_of(*map, state)?)?;
    }
    for work in token.activity.iter().chain(token.backlog.iter()) {
        check_work(work, state).map_err(|fault| format!("in its work \"{}\", {fault}", work.id))?;
    }
    // A token that a host has moved to another map keeps the hexes of the last, so only their size is checked.
    let beliefs = token.mind.iter().filter_map(|it| it.belief).map(|belief| belief.hex);
    let minded = token.mind.iter().flat_map(|it| it.patrol.iter().copied().chain([it.post]));
    let ordered = if let Some(Order::Go(hex)) = token.order { Some(hex) } else { None };
    let most = 2 * Limit::MAP_SIDE.max as u32;
    let mut aims = minded.chain(beliefs).chain(ordered);
    if aims.any(|hex| hex.x.unsigned_abs().max(hex.y.unsigned_abs()) > most) {
        return Err("it is making for a hex that no map has".into());
    }
    for (map, tiles) in token.memory.as_saved().iter() {
        grid_of(*map, state)
            .and_then(|grid| count_tiles(&tiles.to_chunks(), grid, &state.rules))
            .map_err(|fault| format!("in its memory, {fault}"))?;
    }
    Ok(())
}
