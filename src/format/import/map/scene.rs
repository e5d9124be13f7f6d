//! Writes imported maps as a scene that a person can read and go on with.

use std::collections::BTreeMap;

use super::{At, Sketch};
use crate::{
    format::import::{
        Base,
        vocabulary::DATA,
        writing::{Namer, joined, list_field, one_line, quoted, stats_map},
    },
    rules::landmarks::Way,
};

/// The terrain of empty hexes.
const VOID: &str = "void";

/// As in the built-in scenes.
const SYMBOLS: [(&str, char); 13] = [
    (VOID, '#'),
    ("sea", '~'),
    ("lake", 'o'),
    ("coast", '.'),
    ("grassland", ','),
    ("forest", 'f'),
    ("jungle", 'J'),
    ("swamp", 's'),
    ("hills", 'h'),
    ("mountains", 'M'),
    ("peaks", 'A'),
    ("desert", 'd'),
    ("arctic", '*'),
];

pub(in crate::format::import) fn write(maps: &[Sketch], title: &str, base: &Base) -> String {
    let mut text = format!(
        "(\n    version: 1,\n    name: {},\n    ruleset: {},\n",
        quoted(title),
        quoted(&base.name)
    );
    if maps.iter().any(|map| map.hexes.len() < (map.size[0] * map.size[1]) as usize) {
        text += &void(base);
    }
    let mut namer = Namer::default();
    let written = maps.iter().enumerate().map(|(level, map)| map.write(level, &mut namer));
    text += &list_field(1, "maps", written);
    let traveller = maps.first().map(|map| {
        format!(
            "(\n            name: \"Traveller\", img: \"compass\", at: {}, owner: \"party\", \
             disposition: Friendly,\n            stats: {},\n        )",
            position(map.start(base)),
            stats_map(&DATA.traveller)
        )
    });
    text += &list_field(1, "tokens", traveller.into_iter());
    text + "    party: (supplies: false, play_encounters: true),\n)\n"
}

fn void(base: &Base) -> String {
    let table = quoted(base.rules.travel.tables.first().map_or("", |table| &table.id));
    format!(
        r##"    // The hexes that the map left empty. Nothing can enter them.
    terrain: [(id: "{VOID}", colour: "#d8cdb0", solid: true)],
    travel: (terrain: [(
        id: "{VOID}", speeds: [], navigation_dc: 0, foraging_dc: 100,
        encounter_dc: 21, table: {table}, encounter_distance: "0",
    )]),
"##
    )
}

fn position([col, row]: At) -> String {
    format!("({col}, {row})")
}

impl Sketch {
    fn terrain_at(&self, at: At) -> &str {
        self.hexes.get(&at).map_or(VOID, |terrain| terrain.as_deref().unwrap_or(&DATA.usual))
    }

    /// The site nearest to the middle that can be walked on, or else the nearest such hex.
    fn start(&self, base: &Base) -> At {
        let is_solid = |at: At| {
            let name = self.terrain_at(at);
            base.rules.terrain.iter().find(|it| it.id.as_str() == name).is_none_or(|it| it.solid)
        };
        let sites = self.sites.iter().map(|site| (false, site.at));
        let places = sites.chain(self.hexes.keys().map(|at| (true, *at)));
        let off_centre =
            |at: At| (2 * at[0] - self.size[0]).abs() + (2 * at[1] - self.size[1]).abs();
        let best = places.min_by_key(|(is_wild, at)| (is_solid(*at), *is_wild, off_centre(*at)));
        best.map_or([0, 0], |(_, at)| at)
    }

    fn write(&self, level: usize, namer: &mut Namer) -> String {
        let mut legend = BTreeMap::<&str, char>::new();
        let mut rows = Vec::new();
        for row in 0..self.size[1] {
            let mut symbols = String::new();
            for col in 0..self.size[0] {
                let terrain = self.terrain_at([col, row]);
                let symbol =
                    legend.get(terrain).copied().unwrap_or_else(|| symbol(terrain, &legend));
                legend.insert(terrain, symbol);
                symbols.extend([symbol, ' ']);
            }
            rows.push(quoted(&symbols));
        }
        let legend: Vec<_> = legend
            .iter()
            .map(|(terrain, symbol)| format!("'{symbol}': {}", quoted(terrain)))
            .collect();
        let id = if level == 0 { "overland".into() } else { format!("level {}", level + 1) };
        let mut text = format!(
            "(\n            id: \"{id}\", scale: Miles(6), orientation: {:?}, light: Daylight,\n            \
             legend: {{\n                {},\n            }},\n",
            self.orientation,
            joined(legend.chunks(5).map(|line| line.join(", ")), ",\n                ")
        );
        text += &list_field(3, "rows", rows.into_iter());
        for (field, kind) in [("rivers", Way::River), ("roads", Way::Road)] {
            let ways = self.ways.iter().filter(|(way, _)| *way == kind);
            let lines = ways.map(|(_, points)| joined(points.iter().copied().map(position), ", "));
            text += &list_field(3, field, lines.map(|line| format!("[{line}]")));
        }
        text + &self.write_landmarks(namer) + "        )"
    }

    fn write_landmarks(&self, namer: &mut Namer) -> String {
        let mut notes = self.notes.clone();
        let sites = self.sites.iter().map(|site| {
            let name = quoted(&namer.unique(&site.name));
            let mut fields = vec![format!("name: {name}, at: {}", position(site.at))];
            fields.extend(site.icon.map(|icon| format!("icon: \"{icon}\", seen_from: 1")));
            fields.extend(notes.remove(&site.at).map(|note| format!("note: {}", quoted(&note))));
            format!("({})", fields.join(", "))
        });
        let mut text = list_field(3, "sites", sites);
        let labels = self.labels.iter();
        let labels =
            labels.map(|(at, text)| format!("(text: {}, at: {})", quoted(text), position(*at)));
        text += &list_field(3, "labels", labels);
        for (at, note) in notes {
            text += &format!("            // At {}: {}\n", position(at), one_line(&note));
        }
        text
    }
}

fn symbol(terrain: &str, taken: &BTreeMap<&str, char>) -> char {
    let usual = SYMBOLS.iter().find(|(name, _)| *name == terrain).map(|(_, symbol)| *symbol);
    let is_free = |symbol: &char| {
        symbol.is_alphanumeric()
            && SYMBOLS.iter().all(|(_, usual)| usual != symbol)
            && taken.values().all(|other| other != symbol)
    };
    usual.or_else(|| terrain.chars().chain('0'..).find(is_free)).unwrap_or('?')
}
