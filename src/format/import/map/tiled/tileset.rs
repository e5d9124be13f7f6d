//! What a map's tiles are called, which is all that says what terrain they are.

use std::{collections::HashMap, path::Path};

use serde_json::Value;

use super::xml;
use crate::format::{
    Folder,
    import::{
        Remarks,
        json::{self, Loose},
    },
    text,
};

const MOST_TILESETS: usize = 256;

/// Properties whose value is likelier than others' to name a terrain.
const TERRAIN_PROPERTIES: [&str; 3] = ["terrain", "biome", "land"];

/// The names of each tile by its id in the map, the likeliest first.
pub(super) fn tile_names(
    map: &Value,
    file: &Path,
    remarks: &mut Remarks,
) -> Result<HashMap<u32, Vec<String>>, String> {
    let tilesets = map["tilesets"].list();
    if tilesets.len() > MOST_TILESETS {
        return Err(format!("the map has more than {MOST_TILESETS} tilesets"));
    }
    let mut names = HashMap::new();
    for listed in tilesets {
        let source = listed["source"].text();
        let tileset = if source.is_empty() { Ok(listed.clone()) } else { load(source, file) };
        let tileset = tileset.unwrap_or_else(|cause| {
            remarks.warn(format!("the tileset \"{source}\" was skipped: {cause}"));
            Value::Null
        });
        let first = listed["firstgid"].whole().unwrap_or(1);
        for tile in tileset["tiles"].list() {
            let id = tile["id"].whole().and_then(|id| u32::try_from(first + id).ok());
            names.extend(id.map(|id| (id, names_of(tile))));
        }
    }
    Ok(names)
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// For a tileset outside the map's folder, a copy beside the map will do.
fn load(source: &str, map: &Path) -> Result<Value, String> {
    let folder = Folder::of(map);
    let path = folder.find(source).or_else(|_| folder.find(file_name(source)));
    let path =
        path.map_err(|_| "it is not in or below the map's folder; put a copy beside the map")?;
    let text = text::read_file(&path).map_err(|error| error.to_string())?;
    if text.trim_start().starts_with('<') { xml::parse(&text) } else { json::parse(&text) }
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
