//! Opens an encounter: a map, creatures at the rolled distance, and the question of who noticed whom.

use bevy::prelude::*;

use super::{arrive, depart, open_ground};
use crate::{
    rules::{
        MapId,
        activity::{Cause, Interruption},
        creature::{Aim, Creature, Mind, Mood},
        effect::ActiveEffects,
        hex::{Cell, Feet, Hex},
        journey::{Encounter, Locale, Notice},
        limits::Limit,
        map::Lamp,
        montage::Meeting,
        names::{self, Ident},
        scenery::{Scenery, Setting},
        sight::Sight,
        token::{Disposition, Position, Side},
    },
    sim::{
        clock::Perceive,
        conflict::act,
        dice::Dice,
        log::{Audience, record},
        maps::Maps,
        sight::{SightFlags, explain},
        tokens::{Portrait, Roster, Speed, Token, TokenHandle, TokenRef},
        travel::{PartyRef, crew, edit, note},
    },
};

/// Creatures that nobody has noticed get this many moves to come upon the party or go by.
const MOST_MOVES_UNNOTICED: usize = 40;

pub(super) fn scenery(party: PartyRef<'_>) -> Option<&Scenery> {
    let sceneries = &party.rules.scenery;
    names::position(sceneries, &party.land()?.id.as_str().into())
        .or(Some(0))
        .and_then(|at| sceneries.get(at))
}

/// Whether the party came to know of the creatures. If not, they have passed, and left no trace.
/// None if the rules cannot make a map of this place.
pub(crate) fn open(world: &mut World, meeting: &Meeting) -> Option<bool> {
    let creatures = set_stage(world, meeting)?;
    world.run_schedule(Perceive);
    let mut is_surprised = false;
    for _ in 0..MOST_MOVES_UNNOTICED {
        let (members, others) = sides(world, &creatures);
        if others.is_empty() || notice(&members, &others).has_noticed {
            break;
        }
        is_surprised = others.iter().any(|creature| creature.is_poised());
        creatures.iter().for_each(|creature| act(world, *creature, is_surprised));
        if is_surprised {
            break;
        }
    }
    let (members, others) = sides(world, &creatures);
    let (mut ours, mut theirs) = (notice(&members, &others), notice(&others, &members));
    if !(ours.has_noticed || is_surprised) {
        depart(world);
        record(world, Audience::Gm, format!("{meeting}: it passes, and the party never knows."));
        return Some(false);
    }
    let seen = others.iter().filter(|it| {
        members.iter().any(|member| member.get::<SightFlags>().sight(it.id) == Sight::Seen)
    });
    let nearest = others.iter().flat_map(|it| {
        members.iter().map(|member| member.position().hex.unsigned_distance_to(it.position().hex))
    });
    let away = members
        .first()
        .map_or(Feet(0), |it| it.map().grid.scale.length(nearest.min().unwrap_or(0)));
    let name = match seen.count() {
        0 => "Something".to_owned(),
        1 => meeting.creature.clone(),
        count => format!("{} ×{count}", meeting.creature),
    };
    for creature in others.iter().rev().filter(|_| name == "Something") {
        [&mut ours, &mut theirs]
            .into_iter()
            .for_each(|it| it.why = it.why.replace(creature.name.as_str(), "Something"));
    }
    let is_going_about_its_business =
        name != "Something" && !theirs.has_noticed && !meeting.doing.is_empty();
    let doing =
        if is_going_about_its_business { format!(", {}", meeting.doing) } else { String::new() };
    let text = if is_surprised {
        format!("{name} falls on the party.")
    } else {
        format!("{name} at {away}{doing}.")
    };
    ours.has_noticed &= !is_surprised;
    for creature in creatures {
        make_up_its_mind(world, creature);
    }
    if let Some(locale) = &mut edit(world).locale {
        (locale.name, locale.encounter) = (name, Some(Encounter { ours, theirs }));
    }
    let was_marching = PartyRef::of(world).is_marching;
    crew::rouse(world);
    if was_marching {
        crew::wear_pace(world);
    }
    note(world, &text);
    edit(world).asking.push(Interruption::new(Cause::Encounter, text));
    Some(true)
}

/// A creature that has noticed the party has its answer ready, so that there is no slipping away.
fn make_up_its_mind(world: &mut World, creature: TokenHandle) {
    let thought = TokenRef::of(world, creature.id).and_then(TokenRef::thought);
    if let Some((mind, _)) = thought.filter(|(mind, _)| mind.mood != Mood::Calm) {
        *creature.edit(world) = mind;
    }
}

impl TokenRef<'_> {
    /// Whether it could strike from where it stands, and means to.
    fn is_poised(self) -> bool {
        matches!(self.thought(), Some((_, Aim::Attack(_, at))) if self.can_reach(self.position().hex, at))
    }
}

fn sides<'w>(
    world: &'w World,
    creatures: &[TokenHandle],
) -> (Vec<TokenRef<'w>>, Vec<TokenRef<'w>>) {
    let others = creatures.iter().filter_map(|creature| TokenRef::of(world, creature.id));
    (PartyRef::of(world).standing().collect(), others.collect())
}

/// The best that any observer makes of any target, with the ladder's own words for why.
fn notice(observers: &[TokenRef], targets: &[TokenRef]) -> Notice {
    let pairs = observers
        .iter()
        .flat_map(|observer| targets.iter().map(move |target| (*observer, *target)));
    let sight =
        |(observer, target): &(TokenRef, TokenRef)| observer.get::<SightFlags>().sight(target.id);
    let keenness = |pair: &(TokenRef, TokenRef)| {
        let senses = pair.0.get::<crate::rules::sight::Senses>();
        (
            sight(pair),
            !senses.is_blinded(),
            senses.passive_perception,
            std::cmp::Reverse((pair.0.id, pair.1.id)),
        )
    };
    pairs.max_by_key(keenness).map_or_else(Notice::default, |pair| {
        let verb = match sight(&pair) {
            Sight::Seen => "sees",
            Sight::Sensed => "senses",
            Sight::Unseen => "misses",
        };
        let why =
            format!("{} {verb} {}. {}", pair.0.name, pair.1.name, explain(pair.0, pair.1).gist());
        Notice { has_noticed: sight(&pair) != Sight::Unseen, why }
    })
}

/// Makes the map, and puts both sides on it.
fn set_stage(world: &mut World, meeting: &Meeting) -> Option<Vec<TokenHandle>> {
    let party = PartyRef::of(world);
    let (rules, scenery) = (party.rules.clone(), scenery(party)?.clone());
    let kind = [&meeting.creature.as_str().into(), &rules.conflict.stand_in]
        .map(|id: &Ident| names::position(&rules.creatures, id));
    let kind = &rules.creatures[kind[0].or(kind[1])?];
    let count = meeting.number.clamp(1, rules.conflict.most_creatures.max(1)) as usize;
    let maps = world.resource::<Maps>().0.len();
    Limit::MAPS
        .check(maps + 1)
        .and(Limit::TOKENS.check(world.resource::<Roster>().iter().count() + count))
        .ok()?;
    let setting = Setting {
        scenery: &scenery,
        distance: Feet(meeting.feet.into()),
        is_raining: party.weather().is_some_and(|weather| weather.sight_feet.is_some()),
        has_river: !party.overland().tiles.get(party.hex).river.is_empty(),
    };
    let has_fire = party.switches.fire && party.timetable().shift_at(party.clock().now()).is_some();
    let mut field =
        setting.generate(&rules, world.resource_mut::<Dice>().stream("scenery", None)).ok()?;
    field.map.id = "encounter".into();
    let fire = Lamp {
        name: "Campfire".into(),
        hex: field.party + Hex::new(1, -2),
        radiance: rules.journey.fire,
        ends: None,
    };
    field.map.lamps.extend(has_fire.then_some(fire));

    let (map, grid) = (MapId(maps as u16), field.map.grid);
    // Their way leads past the party, near enough for a keen sense to matter.
    let past = [
        Cell { col: grid.cell(field.party).col, row: grid.cell(field.party).row - 5 },
        Cell { col: 0, row: 1 },
    ];
    let way: Vec<_> = past.into_iter().filter_map(|cell| grid.hex(cell)).collect();
    let mut hexes = open_ground(&field.map, &rules, field.creatures, count * 3);
    hexes.retain(|hex| hex.distance_to(field.party) >= field.creatures.distance_to(field.party));
    world.resource_mut::<Maps>().0.push(field.map);
    arrive(world, Locale { map, name: String::new(), encounter: Some(default()) }, field.party);
    let places = hexes.into_iter().cycle().take(count);
    let spawn = |hex| {
        let position = Position { map, hex, elevation: kind.elevation };
        let mind = Mind {
            is_passing: true,
            ..Mind::new(kind.behaviour.clone().unwrap_or_default(), hex, way.clone())
        };
        spawn(world, kind, (&meeting.creature, count), position, mind)
    };
    Some(places.map(spawn).collect())
}

fn spawn(
    world: &mut World,
    kind: &Creature,
    (name, count): (&str, usize),
    position: Position,
    mind: Mind,
) -> TokenHandle {
    let (roster, party) = (world.resource::<Roster>(), PartyRef::of(world));
    let numbered = (1..).map(|number| format!("{name} {number}"));
    let mut names = (count == 1).then(|| name.to_owned()).into_iter().chain(numbered);
    let name = names.find(|name| roster.id(name).is_none()).unwrap_or_default();
    let ready = kind.ready.iter().filter_map(|name| party.rules.ready_effect(name).ok());
    let effects = ready.chain(&kind.effects).map(|effect| effect.starting(party.clock().now()));
    let id = roster.unused_id();
    let bundle = (
        (Token { id, name: name.into() }, position, mind),
        Side { owner: None, disposition: Disposition::Hostile },
        (kind.speed.map_or_else(Speed::default, Speed), Portrait(kind.img.clone())),
        (kind.stats.clone(), ActiveEffects(effects.collect())),
    );
    TokenHandle { entity: world.spawn(bundle).id(), id }
}
