//! Tiled's hexagonal maps, in XML or in JSON.

mod data;
mod objects;
mod tileset;
pub(in crate::format::import) mod xml;

use std::{collections::HashMap, path::Path};

use serde_json::Value;

use self::objects::{PixelLayout, Pixel, pixel, sum};
use super::{At, MAX_HEXES, Site, RawMap};
use crate::{
    format::{
        import::{Remarks, json::Loose, vocabulary::Vocabulary},
        wording::{counted, one_line},
    },
    rules::{hex::Orientation, names::sentence},
};

pub(in crate::format::import) fn recognises(value: &Value) -> bool {
    value["orientation"].is_string() && !value["tilewidth"].is_null()
}

pub(in crate::format::import) fn read(
    map: &Value,
    file: &Path,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Result<RawMap, String> {
    let orientation = map["orientation"].text();
    if orientation != "hexagonal" {
        return Err(format!("the map is {orientation}, and only hexagonal maps can be imported"));
    }
    let sketch = RawMap {
        orientation: if map["staggeraxis"] == "x" {
            Orientation::Flat
        } else {
            Orientation::Pointy
        },
        shifts_even: map["staggerindex"] == "even",
        ..RawMap::default()
    };
    let mut reader = TiledReader {
        layout: PixelLayout::new(map, &sketch),
        names: tileset::tile_names(map, file, remarks)?,
        meanings: HashMap::new(),
        tiles_read: 0,
        sketch,
        words,
        remarks,
    };
    reader.read_layers(map, Inherited { offset: [0.0; 2], is_shown: true })?;
    Ok(reader.sketch)
}

/// What a group passes on to its layers.
#[derive(Clone, Copy)]
struct Inherited {
    offset: Pixel,
    is_shown: bool,
}

/// What a tile stands for.
struct TileMeaning {
    terrain: Option<String>,
    /// A name and an icon.
    site: Option<(String, &'static str)>,
}

struct TiledReader<'a> {
    sketch: RawMap,
    layout: PixelLayout,
    names: HashMap<u32, Vec<String>>,
    meanings: HashMap<u32, TileMeaning>,
    tiles_read: usize,
    words: &'a Vocabulary<'a>,
    remarks: &'a mut Remarks,
}

impl TiledReader<'_> {
    fn read_layers(&mut self, group: &Value, inherited: Inherited) -> Result<(), String> {
        for layer in group["layers"].list() {
            let name = one_line(layer["name"].text());
            let offset = sum(inherited.offset, pixel(layer, ["offsetx", "offsety"]));
            let is_shown =
                inherited.is_shown && layer["visible"] != false && layer["visible"] != "0";
            match layer["type"].text() {
                "group" => self.read_layers(layer, Inherited { offset, is_shown })?,
                "tilelayer" if is_shown => {
                    let tiles =
                        self.read_tiles(layer).map_err(|why| format!("layer \"{name}\": {why}"))?;
                    self.sketch.layers.push((name, tiles));
                }
                "objectgroup" if is_shown => self.read_objects(layer, &name, offset),
                "tilelayer" | "objectgroup" => {
                    self.remarks.warn(format!("layer \"{name}\" was skipped: it is hidden"))
                }
                "imagelayer" => {
                    self.remarks.warn(format!("layer \"{name}\" was skipped: it is a picture"))
                }
                other => return Err(format!("layer \"{name}\" has the unknown type \"{other}\"")),
            }
        }
        Ok(())
    }

    fn read_objects(&mut self, layer: &Value, name: &str, offset: Pixel) {
        let mut skipped = 0;
        for object in layer["objects"].list() {
            let is_used = self.layout.add(&mut self.sketch, name, offset, object, self.words);
            skipped += usize::from(!is_used);
        }
        if skipped > 0 {
            self.remarks.warn(format!(
                "layer \"{name}\": skipped {} with no name, or neither a road nor a river",
                counted(skipped, "object", "objects")
            ));
        }
    }

    /// Gives the number of tiles in the layer.
    fn read_tiles(&mut self, layer: &Value) -> Result<usize, String> {
        let chunks = layer["chunks"].as_array().map_or(std::slice::from_ref(layer), Vec::as_slice);
        // An infinite map's empty layer has a size, but no data.
        let has_data =
            |chunk: &&Value| chunk["data"].is_array() || !chunk["data"].text().is_empty();
        let mut tiles = 0;
        let namesake = self.words.terrain_called(layer["name"].text());
        for chunk in chunks.iter().filter(has_data) {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| chunk[key].whole().unwrap_or(0) as i32);
            let count = width.max(0) as usize * height.max(0) as usize;
            self.tiles_read += count;
            if self.tiles_read > MAX_HEXES {
                return Err(format!("the layers have more than {MAX_HEXES} tiles in all"));
            }
            let ids = (0..).zip(data::tile_ids(layer, &chunk["data"], count)?);
            for (at, id) in ids.filter(|(_, id)| *id != 0) {
                self.lay([x + at % width, y + at / width], id, namesake);
                tiles += 1;
            }
        }
        Ok(tiles)
    }

    /// A tile covers those below it, unless its terrain is unknown. In a layer that is called
    /// after a terrain, a tile that says nothing else is of that one.
    fn lay(&mut self, at: At, id: u32, namesake: Option<&str>) {
        let meaning = self.meanings.entry(id).or_insert_with(|| {
            let (number, names) = (id.to_string(), self.names.get(&id).into_iter().flatten());
            let ground =
                [&number].into_iter().chain(names.clone()).find_map(|it| self.words.ground(it));
            let site = names.clone().find_map(|it| Some((sentence(it), self.words.icon(it)?)));
            TileMeaning { terrain: ground.map(|ground| ground.terrain.clone()), site }
        });
        let terrain = self.sketch.hexes.entry(at).or_default();
        let own = meaning.terrain.as_deref().or(namesake);
        *terrain = own.map(str::to_owned).or(terrain.take());
        if let Some((name, icon)) = &meaning.site {
            self.sketch.sites.push(Site { name: name.clone(), at, icon: Some(icon) });
        } else if own.is_none() {
            let name = self.names.get(&id).and_then(|names| names.first());
            let name = name.map_or_else(|| id.to_string(), |it| one_line(it));
            self.sketch.strangers.entry(name).or_default().push(at);
        }
    }
}
