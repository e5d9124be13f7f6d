//! What a map's tiles are called, which is all that says what terrain they are.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde_json::{Value, json};

use super::Pixel;
use super::linked::{self, MAX_FILES, file_name};
use crate::format::import::{Loose, Remarks};

/// Properties whose value is likelier than others' to name a terrain.
const TERRAIN_PROPERTIES: [&str; 3] = ["terrain", "biome", "land"];

/// The tiles of all of a map's tilesets, by their ids in the map.
#[derive(Default)]
pub(super) struct Tiles {
    /// The likeliest first.
    pub(super) names: HashMap<u32, Vec<String>>,
    /// Each tileset's `objectalignment`, by its first id.
    alignments: BTreeMap<i64, String>,
}

impl Tiles {
    pub(super) fn of(map: &Value, file: &Path, remarks: &mut Remarks) -> Result<Self, String> {
        let (tilesets, mut tiles) = (map["tilesets"].list(), Self::default());
        if tilesets.len() > MAX_FILES {
            return Err(format!("the map has more than {MAX_FILES} tilesets"));
        }
        for listed in tilesets {
            let tileset = match listed["source"].text() {
                "" => listed.clone(),
                source => linked::read(&linked::TILESET, source, file, remarks)?,
            };
            let first = listed["firstgid"].whole().unwrap_or(1);
            tiles.alignments.insert(first, tileset["objectalignment"].text().into());
            for (id, more) in names_in(&tileset) {
                if let Some(id) = id.and_then(|id| u32::try_from(first + id).ok()) {
                    tiles.names.entry(id).or_default().extend(more);
                }
            }
        }
        Ok(tiles)
    }

    /// How far across and down its picture the `x` and `y` of a tile object are, from 0 to 1.
    pub(super) fn anchor(&self, id: u32) -> Pixel {
        let stated = self.alignments.range(..=i64::from(id)).next_back().map(|(_, it)| it.as_str());
        let word = stated.filter(|it| !["", "unspecified"].contains(it)).unwrap_or("bottomleft");
        let share = |least, most| {
            if word.contains(least) {
                0.0
            } else if word.contains(most) {
                1.0
            } else {
                0.5
            }
        };
        [share("left", "right"), share("top", "bottom")]
    }
}

/// Names for tiles, by their ids in the tileset. A tile may come up more than once.
fn names_in(tileset: &Value) -> Vec<(Option<i64>, Vec<String>)> {
    let mut names = Vec::new();
    // Before version 1.2, JSON had these as objects with the ids for keys.
    let by_id = |field| tileset[field].as_object().into_iter().flatten();
    let number = |id: &str| id.parse::<i32>().ok().map(i64::from);
    for (id, properties) in by_id("tileproperties") {
        let listed = properties.as_object().into_iter().flatten();
        let listed: Value =
            listed.map(|(name, value)| json!({"name": name, "value": value})).collect();
        names.push((number(id), names_of(&json!({"properties": listed}))));
    }
    names.extend(by_id("tiles").map(|(id, tile)| (number(id), names_of(tile))));
    names.extend(tileset["tiles"].list().iter().map(|tile| (tile["id"].whole(), names_of(tile))));
    for set in tileset["wangsets"].list() {
        for tile in set["wangtiles"].list() {
            names.push((tile["tileid"].whole(), Vec::from_iter(main_colour(set, tile))));
        }
    }
    names
}

/// Of the terrains that a terrain set gives a tile's edges and corners, the commonest.
fn main_colour(set: &Value, tile: &Value) -> Option<String> {
    const PLACES: usize = 8;
    let written = tile["wangid"].text().split(',').filter_map(|it| it.trim().parse().ok());
    let places = tile["wangid"].list().iter().filter_map(Loose::whole).chain(written).take(PLACES);
    let colours: Vec<i64> = places.filter(|colour| *colour > 0).collect();
    let main = colours.iter().max_by_key(|own| colours.iter().filter(|it| it == own).count())?;
    let name = set["colors"][*main as usize - 1]["name"].text();
    name.contains(char::is_alphabetic).then(|| name.to_owned())
}

fn names_of(tile: &Value) -> Vec<String> {
    let (telling, others): (Vec<_>, Vec<_>) = tile["properties"].list().iter().partition(|it| {
        let name = it["name"].text().to_lowercase();
        TERRAIN_PROPERTIES.iter().any(|known| name.contains(known))
    });
    let mut names = Vec::new();
    telling.into_iter().for_each(|property| add_values(property, &mut names));
    names.push(tile.either(&["class", "type"]).text());
    others.into_iter().for_each(|property| add_values(property, &mut names));
    let picture = file_name(tile["image"].text());
    names.push(picture.rsplit_once('.').map_or(picture, |(stem, _)| stem));
    names.into_iter().filter(|name| name.contains(char::is_alphabetic)).map(String::from).collect()
}

/// The strings in a property and in its members. One that is `true` stands for its own name.
fn add_values<'a>(property: &'a Value, names: &mut Vec<&'a str>) {
    fn add_strings<'a>(value: &'a Value, names: &mut Vec<&'a str>) {
        match value {
            Value::Object(members) => members.values().for_each(|it| add_strings(it, names)),
            other => names.push(other.text()),
        }
    }
    match &property["value"] {
        value if *value == true || *value == "true" => names.push(property["name"].text()),
        value if *value == "false" => {}
        value => add_strings(value, names),
    }
    property["properties"].list().iter().for_each(|member| add_values(member, names));
}
