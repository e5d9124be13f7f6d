//! States imported maps, and a party to start with, as the fields of a patch.

use std::collections::BTreeMap;

use super::{At, RawMap};
use crate::{
    format::{
        import::{Staging, data::DATA, namer::Namer},
        patch::ScenePatch,
        scene::{landmarks::LabelFile, map::MapFile, party::PartyFile, token::TokenFile},
        wording::one_line,
    },
    rules::{
        Ruleset,
        creature::Creature,
        hex::{Cell, Scale},
        light::Ambient,
        map::{Way, landmarks::SiteDef},
        montage::Land,
        names::{self, Ident},
        token::Disposition,
    },
    sim::snapshot::State,
};

/// Adds each file's maps under that file's title. The first brings a party if the game has none.
pub(in crate::format::import) fn add_to<'a>(
    patch: &mut ScenePatch,
    files: impl Iterator<Item = (&'a str, &'a [RawMap])>,
    game: &State,
    staging: Staging,
) {
    let mut ids = Namer::avoiding(game.maps.0.iter().map(|map| map.id.as_str()));
    let (mut sites, mut has_holes) = (Namer::default(), false);
    for (title, levels) in files {
        let is_first = patch.maps.is_empty() && game.maps.0.is_empty();
        let title = if is_first || Ident::from(title).is_empty() { "overland" } else { title };
        for (level, sketch) in (1..).zip(levels) {
            let id = if level == 1 { one_line(title) } else { format!("level {level}") };
            let id = Ident::from(ids.unique(&id));
            if patch.maps.is_empty() && game.party.members.is_empty() {
                add_party(patch, &id, staging.start.unwrap_or(cell(sketch.start)), game);
            }
            patch.maps.push(sketch.written(id, staging.miles, &mut sites));
            has_holes |= sketch.hexes.len() < sketch.area();
        }
    }
    if has_holes && game.rules.terrain_id(&DATA.void.terrain.id).is_err() {
        add_void(patch, &game.rules);
    }
}

fn add_void(patch: &mut ScenePatch, rules: &Ruleset) {
    // It is never rolled, but every terrain has to name a table.
    let table = rules.travel.tables.first().map(|table| table.id.clone()).unwrap_or_default();
    patch.terrain.push(DATA.void.terrain.clone());
    patch.travel.get_or_insert_default().terrain.push(Land { table, ..DATA.void.land.clone() });
}

fn add_party(patch: &mut ScenePatch, map: &Ident, at: Cell, game: &State) {
    let mut namer = Namer::avoiding(game.tokens.iter().map(|it| it.token.name.as_str()));
    let member = |Creature { id, img, stats, ready, .. }: Creature| TokenFile {
        name: namer.unique(id.as_str()).into(),
        img,
        map: Some(map.clone()),
        at,
        owner: Some("party".into()),
        disposition: Disposition::Friendly,
        stats,
        ready: ready.into_iter().filter(|it| game.rules.ready_effect(it).is_ok()).collect(),
        ..TokenFile::default()
    };
    patch.tokens = DATA.party.iter().cloned().map(member).collect();
    let names = patch.tokens.iter().map(|token| token.name.clone());
    patch.party = Some(PartyFile::ready_to_go(names.collect()));
}

pub(super) fn cell([col, row]: At) -> Cell {
    Cell { col, row }
}

impl RawMap {
    fn written(&self, id: Ident, miles: u32, site_names: &mut Namer) -> MapFile {
        let (legend, rows) = self.rows();
        let ways = |kind| {
            let ways = self.ways.iter().filter(|(way, _)| *way == kind);
            ways.map(|(_, points)| points.iter().copied().map(cell).collect()).collect()
        };
        // A note on a site's hex is that site's.
        let mut notes = self.notes.clone();
        let sites = self.sites.iter().map(|site| {
            let name = if names::essence(&site.name).is_empty() { "Site" } else { &site.name };
            SiteDef {
                name: site_names.unique(&one_line(name)).into(),
                at: cell(site.at),
                icon: site.icon.map(String::from),
                seen_from: site.icon.map(|_| 1),
                note: one_line(&notes.remove(&site.at).unwrap_or_default()),
                ..SiteDef::default()
            }
        });
        let label = |(at, text): (At, String)| LabelFile { text: one_line(&text), at: cell(at) };
        MapFile {
            id,
            scale: Scale::Miles(miles),
            orientation: self.orientation,
            light: Ambient::Daylight,
            legend,
            rows,
            rivers: ways(Way::River),
            roads: ways(Way::Road),
            sites: sites.collect(),
            labels: self.labels.iter().cloned().map(label).collect(),
            notes: notes.into_iter().map(label).collect(),
            ..MapFile::default()
        }
    }

    /// With their legend, in which each terrain has the next letter.
    fn rows(&self) -> (BTreeMap<char, Ident>, Vec<String>) {
        let mut letters = ('a'..).filter(|letter| letter.is_alphabetic());
        let mut symbols = BTreeMap::new();
        let mut symbol = |at| {
            let terrain = self.terrain_at(at).unwrap_or(DATA.void.terrain.id.as_str());
            *symbols.entry(terrain).or_insert_with(|| letters.next().unwrap_or('?'))
        };
        let [width, height] = self.size;
        let rows = (0..height).map(|row| (0..width).map(|col| symbol([col, row])).collect());
        let rows = rows.collect();
        (symbols.into_iter().map(|(terrain, symbol)| (symbol, terrain.into())).collect(), rows)
    }
}
