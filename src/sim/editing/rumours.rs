//! Commands that write, tell and remove a map's rumours.

use bevy::prelude::*;

use crate::rules::map::settlement::Rumour;
use crate::rules::names::did_you_mean;
use crate::sim::maps::edit_map;
use crate::sim::party::chosen_party;
use crate::sim::prelude::*;
use crate::sim::travel::key::keyed_map;
use crate::sim::travel::rumours::hear;

commands! {
    /// Makes a rumour with text, or sets its name, mark, about, heard_in or note; or with tell has the
    /// party hear it now.
    SetRumour: Gm, "rumour [with PARTY] NAME [on MAP] FIELD [VALUE]" => set(with) {
        name: Ident = name("the rumour"),
        map: Option<Ident> = on_map(),
        field: RumourField = RumourField::syntax(),
    }
    /// Removes a rumour, and its mark.
    RemoveRumour: Gm, "unrumour NAME [on MAP]" => remove { name: Ident = name("the rumour"), map: Option<Ident> = on_map() }
}

choices! {
    /// Something about a rumour, with its new value.
    RumourField: "the field" {
        "text" => Text(String = prose()),
        "name" => Name(Ident = name("the name")),
        "mark" => Mark(Option<Cell> = cell().or_none()),
        "about" => About(Option<Ident> = name("the site").or_none()),
        "heard_in" => HeardIn(Option<Ident> = name("the settlement").or_none()),
        "note" => Note(String = prose()),
        "tell" => Tell,
    }
}

fn find(map: &HexMap, name: &Ident) -> Result<usize, String> {
    map.rumours.iter().position(|it| it.name == *name).ok_or_else(|| {
        let hint = did_you_mean(name.as_str(), map.rumours.iter().map(|it| it.name.as_str()));
        format!("there is no rumour \"{name}\"{hint}")
    })
}

fn set(
    SetRumour { name, map, field }: SetRumour,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let (id, map) = keyed_map(world, map)?;
    let at = find(map, &name).or_else(|why| match field {
        RumourField::Text(_) => {
            Limit::RUMOURS.check(map.rumours.len() + 1).map(|()| map.rumours.len())
        }
        _ => Err(why),
    })?;
    let party = chosen_party(world, issuer, with).filter(|party| party.map == id);
    let mut rumour =
        map.rumours.get(at).cloned().unwrap_or_else(|| Rumour { name: name.clone(), ..default() });
    let site = |name: Option<Ident>| {
        name.map(|name| map.find_site(&name).map(|at| &map.sites[at])).transpose()
    };
    match field {
        RumourField::Text(text) => rumour.text = text,
        RumourField::Name(new) if new != name && find(map, &new).is_ok() => {
            return invalid(format!("there is already a rumour \"{new}\""));
        }
        RumourField::Name(new) => rumour.name = new,
        RumourField::Mark(cell) => {
            rumour.mark = cell.map(|cell| map.grid.locate(cell).map(|_| cell)).transpose()?
        }
        RumourField::About(name) => rumour.about = site(name)?.map(|site| site.name.clone()),
        RumourField::HeardIn(name) => match site(name)? {
            Some(site) if site.settlement.is_none() => {
                return invalid(format!("{} is not a settlement", site.name));
            }
            town => rumour.heard_in = town.map(|site| site.name.clone()),
        },
        RumourField::Note(note) => rumour.note = note,
        RumourField::Tell if rumour.text.is_empty() => return not_now("the rumour has no text"),
        RumourField::Tell if let Some(party) = party => {
            return party.change(move |world| hear(world, &name, ""));
        }
        RumourField::Tell => return not_now("there is no such party on that map"),
    }
    change(move |world| {
        for party in world.resource_mut::<Parties>().all.iter_mut().filter(|party| party.map == id)
        {
            party
                .heard
                .iter_mut()
                .filter(|it| it.name == name)
                .for_each(|it| it.name = rumour.name.clone());
        }
        edit_map(world, id, |map| match map.rumours.get_mut(at) {
            Some(old) => *old = rumour,
            None => map.rumours.push(rumour),
        });
    })
}

fn remove(RemoveRumour { name, map }: RemoveRumour, world: &World, _: &Viewer) -> Planned {
    let (id, map) = keyed_map(world, map)?;
    let at = find(map, &name)?;
    change(move |world| {
        edit_map(world, id, |map| drop(map.rumours.remove(at)));
        for party in &mut world.resource_mut::<Parties>().all {
            party.heard.retain(|it| party.map != id || it.name != name);
        }
    })
}
