//! Commands that make, change and remove a map's labels, notes and sites.

use bevy::prelude::*;

use super::check_dispensable;
use crate::rules::inventory::Stack;
use crate::rules::map::key::{Discoveries, Discovery};
use crate::rules::map::{Found, Label, Mark, Site};
use crate::rules::quest::Quest;
use crate::sim::maps::{change_map, edit_map, locate, map_named, map_or_first};
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::travel::replace_mark;

commands! {
    /// Writes a name on the map; with no text, takes it off.
    SetLabel: Gm, "label [on MAP] COL,ROW [TEXT]" => label {
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
        text: String = text(),
    }
    /// Sets the note that only the GM reads on a hex; with no text, removes it.
    SetNote: Gm, "note [on MAP] COL,ROW [TEXT]" => note {
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
        text: String = prose(),
    }
    /// Makes or moves a site with `at`, or sets its name, icon, text, note, found, seen_from, known,
    /// state, table, links, settlement, price, inside or loot.
    SetSite: Gm, "site NAME [on MAP] FIELD VALUE" => site {
        name: Ident = name("the site"),
        map: Option<Ident> = on_map(),
        field: SiteField = SiteField::syntax(),
    }
    /// Removes a site.
    RemoveSite: Gm, "unsite NAME [on MAP]" => unsite {
        name: Ident = name("the site"),
        map: Option<Ident> = on_map(),
    }
}

choices! {
    /// Something about a site, with its new value.
    SiteField: "the field" {
        "at" => At(Cell = cell()),
        "name" => Name(Ident = name("the name")),
        "icon" => Icon(Ident = name("the icon")),
        "seen_from" => SeenFrom(Option<i64> = count("the distance").or_none()),
        "known" => Known(bool = switch()),
        "inside" => Inside(Option<(Ident, Cell)> = word("the map").and(cell()).or_none()),
        "loot" => Loot((Ident, i64) = name("the item").and(count("the number"))),
        "note" => Note(String = prose()),
        "text" => Text(String = prose()),
        "found" => Found(Found = choice("how it is found", Found::WORDS)),
        "state" => State(String = text()),
        "table" => Table(Option<(String, u32)> = word("the table").and(count("the distance")).or_none()),
        "links" => Links(Vec<Cell> = cell().many()),
        "settlement" => Settlement(bool = switch()),
        "price" => Price((Ident, Option<u32>) = name("the item").and(count("the price").or_none())),
    }
}

fn site(SetSite { name, map, field }: SetSite, world: &World, _: &Viewer) -> Planned {
    let (id, map) = map_or_first(world, map)?;
    let at = map.find_site(&name).or_else(|why| match field {
        SiteField::At(_) => Limit::SITES.check(map.sites.len() + 1).map(|()| map.sites.len()),
        _ => Err(why),
    })?;
    let old = map.sites.get(at).cloned();
    // What is prepared between evenings must wait to be found, even beside the party.
    let found =
        (map.is_overland() && world.resource::<Clock>().now() > Turn(0)).then_some(Found::Landmark);
    let mut site =
        old.clone().unwrap_or_else(|| Site { found, ..Site::new(name.clone(), Hex::ZERO) });
    set(&mut site, field.clone(), map, world)?;
    let renames_goal = matches!(field, SiteField::Name(_)) && super::is_in_quest(world, id, &name);
    change(move |world| {
        if renames_goal {
            let mut quest = world.resource_mut::<Quest>();
            quest.sites_mut().filter(|own| **own == name).for_each(|own| *own = site.name.clone());
        }
        let replaced = at..at + usize::from(old.is_some());
        edit_map(world, id, |map| {
            map.sites.splice(replaced, [site.clone()]);
            let rumours = map.rumours.iter_mut().filter(|_| matches!(field, SiteField::Name(_)));
            let named = rumours.flat_map(|it| it.about.iter_mut().chain(&mut it.heard_in));
            named.filter(|own| **own == name).for_each(|own| *own = site.name.clone());
        });
        let is_hidden =
            matches!(field, SiteField::Found(Found::Hidden | Found::Secret)) && !site.known;
        let is_withdrawn = field == SiteField::Known(false)
            || is_hidden && TokenRef::whose(world, |it: &Discoveries| it.has(&site)).is_empty();
        let kept = (!is_withdrawn).then_some(&site);
        old.iter().for_each(|old| correct_discoveries(world, old, kept));
        correct_charts(world, id, old.as_ref().map(Site::mark), kept.map(Site::mark));
        if site.known {
            chart_for_party(world, id, &site);
        }
    })
}

fn set(site: &mut Site, field: SiteField, map: &HexMap, world: &World) -> Result<(), Refusal> {
    match field {
        SiteField::At(cell) => site.hex = map.grid.locate(cell)?,
        SiteField::Name(name) => {
            if name != site.name && map.find_site(&name).is_ok() {
                return invalid(format!("there is already a site \"{name}\""));
            }
            (site.name, site.title) = (name, None);
        }
        SiteField::Icon(icon) => site.icon = icon.into(),
        SiteField::SeenFrom(hexes) => {
            site.seen_from = hexes.map(|it| it.min(map.grid.span().into()) as u32);
            site.found =
                site.found.and(Some(if hexes.is_some() { Found::Landmark } else { Found::Hidden }));
        }
        SiteField::Known(known) => site.known = known,
        SiteField::Inside(None) => site.inside = None,
        SiteField::Inside(Some((name, entrance))) => {
            let (id, inside) = map_named(world, &name)?;
            if inside.is_spent
                || PartyRef::all(world).any(|it| it.is_in_encounter() && it.is_on(id))
            {
                return not_now("that map goes when the encounter ends");
            }

            if inside.is_overland() {
                let id = &inside.id;
                return invalid(format!(
                    "the map \"{id}\" is overland, and a site's must be local"
                ));
            }
            inside.grid.locate(entrance)?;
            site.inside = Some((inside.id.clone(), entrance));
        }
        SiteField::Loot((item, count)) => {
            let item = world.resource::<Rules>().item(&item)?.id.clone();
            let count = count.try_into().unwrap_or(u32::MAX);
            match site.loot.iter_mut().find(|stack| stack.item == item) {
                Some(stack) => stack.count = count,
                None => site.loot.push(Stack { item, count }),
            }
            site.loot.retain(|stack| stack.count > 0);
        }
        SiteField::Note(note) => site.note = note,
        SiteField::Text(text) => site.text = text,
        SiteField::Found(found) => site.found = Some(found),
        SiteField::State(state) => site.state = state,
        SiteField::Settlement(true) if !map.is_overland() => {
            return invalid("a settlement must be on an overland map");
        }
        SiteField::Settlement(is_one) => {
            site.settlement = is_one.then(|| site.settlement.take().unwrap_or_default())
        }
        SiteField::Price((item, price)) => {
            let rules = world.resource::<Rules>();
            let (item, trade) = (
                &rules.item(&item)?.id,
                rules.journey.trade.as_ref().ok_or("the rules have no money")?,
            );
            let town = site
                .settlement
                .as_mut()
                .ok_or_else(|| format!("{} is not a settlement", site.name))?;
            if *item == trade.money {
                return invalid(format!("prices are in {item}"));
            }
            let mut prices = trade.prices_of(town).clone();
            let place = prices
                .iter()
                .position(|(own, _)| own == item)
                .map_or(prices.len()..prices.len(), |at| at..at + 1);
            prices.splice(place, price.map(|price| (item.clone(), price)));
            town.prices = Some(prices);
        }
        SiteField::Table(None) => site.table = None,
        SiteField::Table(Some((name, reach))) => {
            let table =
                world.resource::<Rules>().travel.table(&name).map_err(|it| it.to_string())?;
            site.table = Some((table.id.clone(), reach));
        }
        SiteField::Links(cells) => {
            cells.iter().try_for_each(|cell| map.grid.locate(*cell).map(drop))?;
            site.links = cells;
        }
    }
    Ok(())
}

fn unsite(RemoveSite { name, map }: RemoveSite, world: &World, _: &Viewer) -> Planned {
    let (id, map) = map_or_first(world, map)?;
    let at = map.find_site(&name)?;
    check_dispensable(world, id, map.sites[at..=at].iter())?;
    let site = map.sites[at].clone();
    change(move |world| {
        edit_map(world, id, |map| drop(map.sites.remove(at)));
        correct_discoveries(world, &site, None);
        correct_charts(world, id, Some(site.mark()), None);
    })
}

/// What has been found keeps its text, and follows a site that is renamed or moved.
fn correct_discoveries(world: &mut World, old: &Site, new: Option<&Site>) {
    for token in handles(TokenRef::whose(world, |it: &Discoveries| it.has(old))) {
        token.edit::<Discoveries>(world).0.retain_mut(|own| {
            let is_other = !own.is_of(old);
            if let Some(new) = new.filter(|_| !is_other) {
                *own = Discovery::of(new, &own.text);
            }
            is_other || new.is_some()
        });
    }
}

/// Brings everyone's chart into line with a site or a label that has been changed.
fn correct_charts(world: &mut World, map: MapId, old: Option<Mark>, new: Option<Mark>) {
    // A mark is no part of what sight watches for changes, so everyone looks afresh.
    world.resource_mut::<Rules>().set_changed();
    if let Some(old) = old.filter(|old| Some(old) != new.as_ref()) {
        replace_mark(world, map, &old, new.as_ref());
    }
}

fn chart_for_party(world: &mut World, map: MapId, site: &Site) {
    let (parties, tile) = (
        PartyRef::all(world).filter(|party| party.map == map),
        world.resource::<Maps>().get(map).tiles.get(site.hex),
    );
    for member in handles(parties.flat_map(PartyRef::members)) {
        member.edit::<Chart>(world).add(map, &site.mark());
        member.remember(world, map, site.hex, tile);
    }
}

/// Puts a text in the place of a hex's first, and returns that one.
fn rewrite(labels: &mut Vec<Label>, hex: Hex, text: &str) -> Option<Label> {
    let at = labels.iter().position(|label| label.hex == hex);
    let new = (!text.is_empty()).then(|| Label { text: text.to_owned(), hex });
    labels.splice(at.map_or(labels.len()..labels.len(), |at| at..at + 1), new).next()
}

fn label(SetLabel { map, at, text }: SetLabel, world: &World, _: &Viewer) -> Planned {
    let (id, hex) = locate(world, map, at)?;
    let mut labels = world.resource::<Maps>().get(id).labels.clone();
    let old = rewrite(&mut labels, hex, &text);
    change(move |world| {
        edit_map(world, id, |map| map.labels = labels);
        let new = (!text.is_empty()).then(|| Label { text, hex }.mark());
        correct_charts(world, id, old.as_ref().map(Label::mark), new);
    })
}

fn note(SetNote { map, at, text }: SetNote, world: &World, _: &Viewer) -> Planned {
    let (id, hex) = locate(world, map, at)?;
    change_map(id, move |map| drop(rewrite(&mut map.notes, hex, &text)))
}
