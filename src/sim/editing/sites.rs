//! Commands that make, change and remove sites.

use bevy::prelude::*;

use super::checks::check_dispensable;
use crate::{
    rules::{
        MapId,
        hex::Hex,
        inventory::Stack,
        journey::{Chart, Party},
        limits::Limit,
        map::{HexMap, Mark, Site},
        names::{Ident, did_you_mean},
        quest::Quest,
    },
    sim::{
        command::{Access::Gm, Args, Planned, Refusal, Verb, change},
        maps::edit_map,
        ruleset::Rules,
        travel::{PartyRef, replace_mark},
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "site NAME [on MAP] FIELD VALUE",
        summary: "Makes or moves a site with `at`, or sets its name, icon, seen_from, known, inside, loot or note.",
        access: Gm,
        plan: site,
    },
    Verb { usage: "unsite NAME [on MAP]", summary: "Removes a site.", access: Gm, plan: unsite },
];

#[derive(Clone, Copy, PartialEq)]
enum Field {
    At,
    Name,
    Icon,
    SeenFrom,
    Known,
    Inside,
    Loot,
    Note,
}

fn find(map: &HexMap, name: &Ident) -> Result<usize, String> {
    map.sites.iter().position(|site| site.name == *name).ok_or_else(|| {
        let hint = did_you_mean(name.as_str(), map.sites.iter().map(|site| site.name.as_str()));
        format!("there is no site \"{name}\"{hint}")
    })
}

fn site(world: &World, args: &mut Args) -> Planned {
    let (name, (id, map)) = (args.name("the site")?, args.on_map(world)?);
    let fields = [
        ("at", Field::At),
        ("name", Field::Name),
        ("icon", Field::Icon),
        ("seen_from", Field::SeenFrom),
        ("known", Field::Known),
        ("inside", Field::Inside),
        ("loot", Field::Loot),
        ("note", Field::Note),
    ];
    let field = args.choice("the field", fields)?;
    let at = find(map, &name).or_else(|why| match field {
        Field::At => Limit::SITES.check(map.sites.len() + 1).map(|()| map.sites.len()),
        _ => Err(why),
    })?;
    let old = map.sites.get(at).cloned();
    let mut site = old.clone().unwrap_or_else(|| Site::new(name.clone(), Hex::ZERO));
    set(&mut site, field, map, world, args)?;
    change(move |world| {
        if id == world.resource::<Party>().map && field == Field::Name {
            let mut quest = world.resource_mut::<Quest>();
            quest.sites_mut().filter(|own| **own == name).for_each(|own| *own = site.name.clone());
        }
        let replaced = at..at + usize::from(old.is_some());
        edit_map(world, id, |map| drop(map.sites.splice(replaced, [site.clone()])));
        let is_withdrawn = field == Field::Known && !site.known;
        correct_charts(
            world,
            id,
            old.as_ref().map(Site::mark),
            (!is_withdrawn).then(|| site.mark()),
        );
        if site.known {
            chart_for_party(world, id, &site);
        }
    })
}

fn set(
    site: &mut Site,
    field: Field,
    map: &HexMap,
    world: &World,
    args: &mut Args,
) -> Result<(), Refusal> {
    match field {
        Field::At => site.hex = args.hex(map.grid)?,
        Field::Name => {
            let name = args.name("the name")?;
            if name != site.name && find(map, &name).is_ok() {
                return Err(format!("there is already a site \"{name}\"").into());
            }
            site.name = name;
        }
        Field::Icon => site.icon = args.name("the icon")?.into(),
        Field::SeenFrom if args.keyword("none") => site.seen_from = None,
        Field::SeenFrom => {
            site.seen_from = Some(args.count("the distance")?.min(map.grid.span().into()) as u32);
        }
        Field::Known => site.known = args.switch()?,
        Field::Inside if args.keyword("none") => site.inside = None,
        Field::Inside => {
            let ((id, inside), locale) = (args.map(world)?, &world.resource::<Party>().locale);
            if locale.as_ref().is_some_and(|it| it.map == id && it.encounter.is_some()) {
                return Err(Refusal::NotNow("that map goes when the encounter ends".into()));
            }

            if inside.is_overland() {
                let id = &inside.id;
                return Err(
                    format!("the map \"{id}\" is overland, and a site's must be local").into()
                );
            }
            site.inside = Some((inside.id.clone(), inside.grid.cell(args.hex(inside.grid)?)));
        }
        Field::Loot => {
            let item = world.resource::<Rules>().item(&args.name("the item")?)?.id.clone();
            let count = args.count("the number")?.try_into().unwrap_or(u32::MAX);
            match site.loot.iter_mut().find(|stack| stack.item == item) {
                Some(stack) => stack.count = count,
                None => site.loot.push(Stack { item, count }),
            }
            site.loot.retain(|stack| stack.count > 0);
        }
        Field::Note => site.note = args.text(),
    }
    Ok(())
}

fn unsite(world: &World, args: &mut Args) -> Planned {
    let (name, (id, map)) = (args.name("the site")?, args.on_map(world)?);
    let at = find(map, &name)?;
    check_dispensable(world, id, map.sites[at..=at].iter())?;
    let mark = map.sites[at].mark();
    change(move |world| {
        edit_map(world, id, |map| drop(map.sites.remove(at)));
        correct_charts(world, id, Some(mark), None);
    })
}

/// Brings everyone's chart into line with a site or a label that has been changed.
pub(super) fn correct_charts(world: &mut World, map: MapId, old: Option<Mark>, new: Option<Mark>) {
    // A mark is no part of what sight watches for changes, so everyone looks afresh.
    world.resource_mut::<Rules>().set_changed();
    if let Some(old) = old.filter(|old| Some(old) != new.as_ref()) {
        replace_mark(world, map, &old, new.as_ref());
    }
}

fn chart_for_party(world: &mut World, map: MapId, site: &Site) {
    let Some(party) = PartyRef::find(world).filter(|party| party.map == map) else { return };
    let tile = party.overland().tiles.get(site.hex);
    for member in party.member_handles() {
        member.edit::<Chart>(world).add(map, &site.mark());
        member.remember(world, map, site.hex, tile);
    }
}
