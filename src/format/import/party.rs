//! Who an import brings to the party: its characters, or for a first map with none, the usual four.

use super::creature::{Hero, outfit};
use super::{Batch, DATA, Import, Namer, Staging, map};
use crate::format::patch::ScenePatch;
use crate::format::prelude::*;
use crate::format::scene::{PartyFile, TokenFile};

/// The map and the hex where members are put: those of the game's party, or else of a new one.
fn meeting_place(
    batch: &Batch,
    new_map: Option<&Ident>,
    game: &State,
    staging: Staging,
) -> Option<(Ident, Cell)> {
    let Some(party) = game.first_party() else {
        let start = batch.imports().flat_map(Import::maps).next()?.start;
        return Some((new_map?.clone(), staging.start.unwrap_or(map::cell(start))));
    };
    let map = game.maps.get(party.map);
    Some((map.id.clone(), map.grid.cell(party.hex)))
}

pub(super) fn warn_if_homeless(batch: &mut Batch, game: &State) {
    let has_place = game.first_party().is_some() || batch.imports().any(|it| !it.maps().is_empty());
    for import in
        batch.files.iter_mut().flatten().filter(|it| !has_place && !it.heroes().is_empty())
    {
        import.remarks.warn("its characters are only in the bestiary: to have them in the party, with their gear, import them with a map or into a scene that has a party");
    }
}

pub(super) fn add_to(patch: &mut ScenePatch, batch: &Batch, game: &State, staging: Staging) {
    let Some((map, at)) = meeting_place(batch, patch.maps.first().map(|it| &it.id), game, staging)
    else {
        return;
    };
    let mut heroes = Vec::from_iter(batch.imports().flat_map(Import::heroes).cloned());
    let party = game.first_party();
    if heroes.is_empty() && party.is_none() {
        heroes.extend(DATA.party.iter().cloned().map(Hero::of));
    }
    // They are played by whoever plays the party's first member.
    let first =
        party.and_then(|party| game.tokens.iter().find(|it| party.members.contains(&it.token.id)));
    let owner = first.and_then(|it| it.side.owner.clone()).unwrap_or("party".into());
    let mut namer = Namer::avoiding(game.tokens.iter().map(|it| it.token.name.as_str()));
    for hero in heroes {
        let inventory = outfit(&hero, &game.rules, &mut patch.items);
        let Creature { id, img, mut stats, ready, effects, .. } = hero.creature;
        if let Some((left, most)) =
            hero.hit_points.filter(|it| *it > 0).zip(stats.get(&StatPath::max_hp()))
        {
            stats.set(StatPath::hp(), left.min(most));
        }
        patch.tokens.push(TokenFile {
            name: namer.unique(id.as_str()).into(),
            img,
            map: Some(map.clone()),
            at,
            owner: Some(owner.clone()),
            disposition: Disposition::Friendly,
            stats,
            ready: ready.into_iter().filter(|it| game.rules.ready_effect(it).is_ok()).collect(),
            effects,
            inventory,
            ..TokenFile::default()
        });
    }
    if party.is_none() {
        let names = patch.tokens.iter().map(|token| token.name.clone());
        patch.party = Some(PartyFile::ready_to_go(names.collect()));
    }
}

/// Makes members of the tokens that were added to a game with a party, which a patch cannot do.
pub(super) fn enlist(game: &mut State, before: &State) {
    if before.party.members.is_empty() {
        return;
    }
    let State { party, tokens, maps, .. } = game;
    for member in tokens.iter_mut().skip(before.tokens.len()) {
        party.members.push(member.token.id);
        member.chart.add_known(party.map, maps.get(party.map));
    }
}
