//! What a map's tiles are called, which is all that says what terrain they are.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::xml;
use crate::format::import::{Loose, Remarks};
use crate::format::{import, text};

const MAX_TILESETS: usize = 256;
const ENDINGS: [&str; 4] = ["tsx", "tsj", "json", "xml"];

/// Properties whose value is likelier than others' to name a terrain.
const TERRAIN_PROPERTIES: [&str; 3] = ["terrain", "biome", "land"];

/// The names of each tile by its id in the map, the likeliest first.
pub(super) fn tile_names(
    map: &Value,
    file: &Path,
    remarks: &mut Remarks,
) -> Result<HashMap<u32, Vec<String>>, String> {
    let tilesets = map["tilesets"].list();
    if tilesets.len() > MAX_TILESETS {
        return Err(format!("the map has more than {MAX_TILESETS} tilesets"));
    }
    let mut names = HashMap::<u32, Vec<String>>::new();
    for listed in tilesets {
        let source = listed["source"].text();
        let tileset = if source.is_empty() {
            Ok(listed.clone())
        } else {
            let path = find(source, file);
            remarks.tilesets.extend(path.clone());
            match path.map(|path| text::read_file(&path)) {
                // A missing tileset can be done without, but this one can be mended.
                Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => {
                    return Err(format!("the tileset \"{source}\": {error}"));
                }
                read => read.and_then(|text| parse(&text.map_err(|error| error.to_string())?)),
            }
        };
        let tileset = tileset.unwrap_or_else(|cause| {
            remarks.warn(format!("the tileset \"{source}\" was skipped: {cause}"));
            Value::Null
        });
        let first = listed["firstgid"].whole().unwrap_or(1);
        for (id, more) in names_in(&tileset) {
            if let Some(id) = id.and_then(|id| u32::try_from(first + id).ok()) {
                names.entry(id).or_default().extend(more);
            }
        }
    }
    Ok(names)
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

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}

/// Tiled names a tileset from the map's folder, and most projects keep them in another. Only the
/// names of its tiles are taken, and only from a file with a tileset's ending.
fn find(source: &str, map: &Path) -> Result<PathBuf, String> {
    let source = source.replace('\\', "/");
    let ending = source.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    if !ending.is_some_and(|ending| ENDINGS.contains(&ending.as_str())) {
        return Err("its name does not end in .tsx, .tsj, .json or .xml".into());
    }
    // A URL, a drive or a server is of another machine, but a copy beside the map will do.
    let is_relative = !source.starts_with('/') && !source.contains(':');
    let names = is_relative.then_some(source.as_str()).into_iter().chain([file_name(&source)]);
    let path = names.map(|name| map.with_file_name("").join(name)).find(|path| path.is_file());
    path.ok_or_else(|| "there is no such file; a copy beside the map will do".into())
}

fn parse(text: &str) -> Result<Value, String> {
    if text.trim_start().starts_with('<') { xml::parse(text) } else { import::parse_json(text) }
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
