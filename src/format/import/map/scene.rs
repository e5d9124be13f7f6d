//! States imported maps, and a party to start with, as the fields of a scene.

use super::{At, Sketch};
use crate::{
    format::import::{
        Staging,
        vocabulary::DATA,
        writing::{Namer, joined, quoted},
    },
    rules::{
        Ruleset,
        map::{Terrain, Way},
        montage::Land,
        names::{self, Ident},
    },
    sim::snapshot::State,
};

/// Adds the terrain of empty hexes, unless the rules have it.
pub(in crate::format::import) fn add_void(
    rules: &Ruleset,
    terrain: &mut Vec<Terrain>,
    lands: &mut Vec<Land>,
) {
    let (void, land) = &DATA.void;
    if rules.terrain_id(&void.id).is_err() {
        let table = rules.travel.tables.first().map(|table| table.id.clone());
        terrain.push(void.clone());
        lands.push(Land { table: table.unwrap_or_default(), ..land.clone() });
    }
}

/// `files` has the title of each file and its maps.
pub(in crate::format::import) fn fields<'a>(
    files: impl Iterator<Item = (&'a str, &'a [Sketch])>,
    game: &State,
    staging: Staging,
) -> String {
    let (mut ids, mut sites) = (Namer::default(), Namer::default());
    game.maps.0.iter().for_each(|map| drop(ids.unique(map.id.as_str())));
    let mut maps = Vec::new();
    for (title, levels) in files {
        let is_first = maps.is_empty() && game.maps.0.is_empty();
        let title = if is_first || Ident::from(title).is_empty() { "overland" } else { title };
        for (level, map) in (1..).zip(levels) {
            let id = if level == 1 { title.to_owned() } else { format!("level {level}") };
            maps.push((ids.unique(&id), map));
        }
    }
    let Some((first, map)) = maps.first() else { return String::new() };
    let written = maps.iter().map(|(id, map)| map.write(id, staging.miles, &mut sites));
    let mut text = format!("maps: [{}],", joined(written, ","));
    if game.party.members.is_empty() {
        let start = staging.start.map_or_else(|| map.start(&game.rules), |at| [at.col, at.row]);
        text += &party(first, start, game);
    }
    text
}

fn party(map: &str, at: At, game: &State) -> String {
    let mut namer = Namer::default();
    game.tokens.iter().for_each(|it| drop(namer.unique(it.token.name.as_str())));
    let names: Vec<_> = DATA.party.iter().map(|it| quoted(&namer.unique(it.id.as_str()))).collect();
    let tokens = DATA.party.iter().zip(&names).map(|(member, name)| {
        let ready = member.ready.iter().filter(|it| game.rules.ready_effect(it).is_ok());
        format!(
            "(name: {name}, img: {}, map: {}, at: {}, owner: \"party\", disposition: Friendly, \
             stats: {{{}}}, ready: [{}])",
            quoted(member.img.as_deref().unwrap_or_default()),
            quoted(map),
            position(at),
            joined(member.stats.iter().map(|(path, value)| format!("\"{path}\": {value}")), ","),
            joined(ready.map(|name| quoted(name.as_str())), ","),
        )
    });
    format!(
        "tokens: [{}], party: (members: [{}], supplies: false, play_encounters: true)",
        joined(tokens, ","),
        names.join(",")
    )
}

fn position([col, row]: At) -> String {
    format!("({col}, {row})")
}

impl Sketch {
    pub(in crate::format::import) fn has_holes(&self) -> bool {
        self.hexes.len() < (self.size[0] * self.size[1]) as usize
    }

    fn terrain_at(&self, at: At) -> &str {
        let terrain = self.hexes.get(&at).map(|it| it.as_deref().unwrap_or(&DATA.usual));
        terrain.unwrap_or(DATA.void.0.id.as_str())
    }

    /// The site nearest to the middle that can be walked on, or else the nearest such hex.
    fn start(&self, rules: &Ruleset) -> At {
        let solid: Vec<_> = rules.terrain.iter().filter(|it| it.solid).collect();
        let is_solid = |at: At| match self.hexes.get(&at) {
            Some(Some(name)) => solid.iter().any(|it| it.id.as_str() == name),
            Some(None) => false,
            None => true,
        };
        let sites = self.sites.iter().map(|site| (false, site.at));
        let places = sites.chain(self.hexes.keys().map(|at| (true, *at)));
        let off_centre =
            |at: At| (2 * at[0] - self.size[0]).abs() + (2 * at[1] - self.size[1]).abs();
        let best = places.min_by_key(|(is_wild, at)| (is_solid(*at), *is_wild, off_centre(*at)));
        best.map_or([0, 0], |(_, at)| at)
    }

    fn write(&self, id: &str, miles: u32, namer: &mut Namer) -> String {
        let symbols = || ('a'..).filter(|symbol| symbol.is_alphabetic());
        let (mut legend, mut rows) = (Vec::<(&str, char)>::new(), Vec::new());
        for row in 0..self.size[1] {
            let mut symbol = |col| {
                let terrain = self.terrain_at([col, row]);
                if legend.iter().all(|(own, _)| *own != terrain) {
                    legend.extend(symbols().nth(legend.len()).map(|symbol| (terrain, symbol)));
                }
                legend.iter().find(|(own, _)| *own == terrain).map(|(_, symbol)| *symbol)
            };
            rows.push(quoted(&(0..self.size[0]).filter_map(&mut symbol).collect::<String>()));
        }
        let legend = legend.iter().map(|(name, symbol)| format!("'{symbol}': {}", quoted(name)));
        let ways = |kind| {
            let ways = self.ways.iter().filter(|(way, _)| *way == kind);
            let lines = ways.map(|(_, points)| joined(points.iter().copied().map(position), ","));
            joined(lines.map(|line| format!("[{line}]")), ",")
        };
        format!(
            "(id: {}, scale: Miles({miles}), orientation: {:?}, light: Daylight, legend: {{{}}}, \
             rows: [{}], rivers: [{}], roads: [{}], {})",
            quoted(id),
            self.orientation,
            joined(legend, ","),
            rows.join(","),
            ways(Way::River),
            ways(Way::Road),
            self.write_landmarks(namer),
        )
    }

    fn write_landmarks(&self, namer: &mut Namer) -> String {
        let mut notes = self.notes.clone();
        let sites = self.sites.iter().map(|site| {
            let name = if names::essence(&site.name).is_empty() { "Site" } else { &site.name };
            let (name, at) = (quoted(&namer.unique(name)), position(site.at));
            let mut fields = vec![format!("name: {name}, at: {at}")];
            fields.extend(site.icon.map(|icon| format!("icon: \"{icon}\", seen_from: 1")));
            fields.extend(notes.remove(&site.at).map(|note| format!("note: {}", quoted(&note))));
            format!("({})", fields.join(", "))
        });
        let sites = joined(sites, ",");
        let text_at =
            |at: &At, text: &str| format!("(text: {}, at: {})", quoted(text), position(*at));
        let labels = joined(self.labels.iter().map(|(at, text)| text_at(at, text)), ",");
        let notes = joined(notes.iter().map(|(at, text)| text_at(at, text)), ",");
        format!("sites: [{sites}], labels: [{labels}], notes: [{notes}]")
    }
}
