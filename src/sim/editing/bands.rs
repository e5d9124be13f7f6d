//! Commands that make, change, list and remove a map's bands.

use bevy::prelude::*;
use serde::Serialize;

use crate::rules::creature::Response;
use crate::rules::findings::Findings;
use crate::rules::journey::Stance;
use crate::rules::map::band::Band;
use crate::rules::names::{self, did_you_mean};
use crate::sim::maps::edit_map;
use crate::sim::prelude::*;
use crate::sim::travel::key::keyed_map;

commands! {
    /// Makes or moves a band with `at`, or sets its name, creature, number, route, range, home, rests,
    /// by_night, speed, fire, on_sight, stance, speaks, seen or note.
    SetBand: Gm, "band NAME [on MAP] FIELD VALUE" => set {
        name: Ident = name("the band"),
        map: Option<Ident> = on_map(),
        field: BandField = BandField::syntax(),
    }
    /// Removes a band, and its tracks.
    RemoveBand: Gm, "unband NAME [on MAP]" => remove { name: Ident = name("the band"), map: Option<Ident> = on_map() }
    /// Replies with a map's bands, where each is, and its tracks.
    AskBands: Gm, "bands [on MAP]" => list { map: Option<Ident> = on_map() }
}

pub(crate) const ON_SIGHT: [(&str, Response); 4] = [
    ("ignore", Response::Ignore),
    ("investigate", Response::Investigate),
    ("chase", Response::Chase),
    ("flee", Response::Flee),
];

choices! {
    /// Something about a band, with its new value.
    BandField: "the field" {
        "at" => At(Cell = cell()),
        "name" => Name(Ident = name("the name")),
        "creature" => Creature(Ident = name("the creature")),
        "number" => Number(u32 = count("the number")),
        "route" => Route(Vec<Cell> = cell().many()),
        "range" => Range(u32 = count("the range")),
        "home" => Home(Cell = cell()),
        "rests" => Rests(u16 = count("the number of days")),
        "by_night" => ByNight(bool = switch()),
        "speed" => Speed(String = word("the speed")),
        "fire" => Fire(bool = switch()),
        "on_sight" => OnSight(Response = choice("what it does", ON_SIGHT)),
        "stance" => Stance(Option<Stance> = choice("the stance", Stance::WORDS).or_none()),
        "speaks" => Speaks(bool = switch()),
        "seen" => Seen(String = text()),
        "note" => Note(String = prose()),
    }
}

fn find(map: &HexMap, name: &Ident) -> Result<usize, String> {
    map.bands.iter().position(|it| it.name == *name).ok_or_else(|| {
        format!(
            "there is no band \"{name}\"{}",
            did_you_mean(name.as_str(), map.bands.iter().map(|it| it.name.as_str()))
        )
    })
}

fn set(SetBand { name, map, field }: SetBand, world: &World, _: &Viewer) -> Planned {
    let ((id, map), rules) = (keyed_map(world, map)?, world.resource::<Rules>());
    let at = find(map, &name).or_else(|why| match field {
        BandField::At(_) => Limit::BANDS.check(map.bands.len() + 1).map(|()| map.bands.len()),
        _ => Err(why),
    })?;
    let new = || Band {
        name: name.clone(),
        creature: rules.conflict.stand_in.clone(),
        number: 1,
        ..default()
    };
    let mut band = map.bands.get(at).cloned().unwrap_or_else(new);
    if matches!(
        field,
        BandField::At(_) | BandField::Route(_) | BandField::Range(_) | BandField::Home(_)
    ) {
        band.rethink();
    }
    match field {
        BandField::At(cell) => band.at = cell,
        BandField::Name(new) if new != name && find(map, &new).is_ok() => {
            return invalid(format!("there is already a band \"{new}\""));
        }
        BandField::Name(new) => band.name = new,
        BandField::Creature(kind) => {
            band.creature = names::get(&rules.creatures, &kind).map_or(kind, |it| it.id.clone())
        }
        BandField::Number(number) => band.number = number,
        BandField::Route(route) => band.route = route,
        BandField::Range(range) => band.range = range,
        BandField::Home(home) => band.home = Some(home),
        BandField::Rests(days) => band.rests = days,
        BandField::ByNight(by_night) => band.by_night = by_night,
        BandField::Speed(speed) => {
            band.speed = Some(rules.travel.speed(&speed).map_err(|it| it.to_string())?.id.clone())
        }
        BandField::Fire(fire) => band.fire = fire,
        BandField::OnSight(response) => band.on_sight = response,
        BandField::Stance(stance) => band.stance = stance,
        BandField::Speaks(speaks) => band.speaks = speaks,
        BandField::Seen(seen) => band.seen = seen,
        BandField::Note(note) => band.note = note,
    }
    let mut findings = Findings::default();
    band.check(map.grid, &default(), &mut findings);
    findings.0.into_iter().try_for_each(|fault| invalid(fault.message))?;
    change(move |world| {
        for party in world.resource_mut::<Parties>().all.iter_mut().filter(|party| party.map == id)
        {
            let familiar = party.familiar.iter_mut().map(|(it, _)| it);
            let glimpsed = party.glimpses.iter_mut().chain(familiar).map(|it| &mut it.band);
            let names = glimpsed
                .chain(&mut party.following)
                .chain(party.facing.iter_mut().map(|(name, _)| name));
            names.filter(|own| **own == name).for_each(|own| *own = band.name.clone());
        }
        edit_map(world, id, |map| match map.bands.get_mut(at) {
            Some(old) => *old = band,
            None => map.bands.push(band),
        });
    })
}

fn remove(RemoveBand { name, map }: RemoveBand, world: &World, _: &Viewer) -> Planned {
    let (id, map) = keyed_map(world, map)?;
    let at = find(map, &name)?;
    change(move |world| edit_map(world, id, |map| drop(map.bands.remove(at))))
}

#[derive(Serialize)]
struct Listed {
    bands: Vec<BandReport>,
}

#[derive(Serialize)]
struct BandReport {
    name: Ident,
    at: Cell,
    creature: Ident,
    number: u32,
    /// Oldest first.
    tracks: Vec<Cell>,
}

fn list(AskBands { map }: AskBands, world: &World, _: &Viewer) -> Planned {
    let (_, map) = keyed_map(world, map)?;
    let report = |band: Band| {
        let tracks = band.underway.tracks.iter().map(|track| map.grid.cell(track.hex)).collect();
        BandReport {
            name: band.name,
            at: band.at,
            creature: band.creature,
            number: band.number,
            tracks,
        }
    };
    answer(Listed { bands: map.bands.iter().cloned().map(report).collect() })
}
