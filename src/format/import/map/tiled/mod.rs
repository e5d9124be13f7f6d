//! Tiled's hexagonal maps, in XML or in JSON: their layers of tiles, and their objects.

mod linked;
mod objects;
mod tileset;
pub(in crate::format::import) mod xml;

use std::collections::HashMap;
use std::io;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use serde_json::Value;

use super::layout::{Pixel, PixelLayout};
use super::{At, MAX_HEXES, RawMap, Site};
use crate::format::import::{Loose, Remarks, Vocabulary};
use crate::format::prelude::*;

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
    let is_flat = map["staggeraxis"] == "x";
    let orientation = if is_flat { Orientation::Flat } else { Orientation::Pointy };
    let shifts_even = map["staggerindex"] == "even";
    let raw = RawMap { orientation, shifts_even, ..RawMap::default() };
    let tile = pixel(map, ["tilewidth", "tileheight"]);
    let mut reader = TiledReader {
        layout: PixelLayout::new(tile, map["hexsidelength"].number().unwrap_or(0.0), &raw),
        tiles: tileset::Tiles::of(map, file, remarks)?,
        templates: HashMap::new(),
        file,
        meanings: HashMap::new(),
        tiles_read: 0,
        raw,
        words,
        remarks,
    };
    let ground = ground_offset(map).unwrap_or_default();
    reader.read_layers(map, ground.map(|it| -it), true)?;
    Ok(reader.raw)
}

fn is_visible(thing: &Value) -> bool {
    thing["visible"] != false && thing["visible"] != "0"
}

/// Where the lowest layer of tiles is drawn. Objects are on the hexes that they seem to be on.
fn ground_offset(group: &Value) -> Option<Pixel> {
    group["layers"].list().iter().filter(|it| is_visible(it)).find_map(|layer| {
        let within = if layer["type"] == "tilelayer" { [0.0; 2] } else { ground_offset(layer)? };
        Some(sum(within, pixel(layer, ["offsetx", "offsety"])))
    })
}

/// What a tile stands for.
struct TileMeaning {
    terrain: Option<String>,
    /// A name and an icon.
    site: Option<(String, &'static str)>,
}

struct TiledReader<'a> {
    raw: RawMap,
    layout: PixelLayout,
    tiles: tileset::Tiles,
    /// The object of each, by its file's name.
    templates: HashMap<String, Value>,
    file: &'a Path,
    meanings: HashMap<u32, TileMeaning>,
    tiles_read: usize,
    words: &'a Vocabulary<'a>,
    remarks: &'a mut Remarks,
}

impl TiledReader<'_> {
    /// A group passes its offset on to its layers, and hides them if it is hidden.
    fn read_layers(&mut self, group: &Value, offset: Pixel, is_shown: bool) -> Result<(), String> {
        for layer in group["layers"].list() {
            let name = one_line(layer["name"].text());
            let offset = sum(offset, pixel(layer, ["offsetx", "offsety"]));
            let is_shown = is_shown && is_visible(layer);
            match layer["type"].text() {
                "group" => self.read_layers(layer, offset, is_shown)?,
                "tilelayer" if is_shown => {
                    let tiles =
                        self.read_tiles(layer).map_err(|why| format!("layer \"{name}\": {why}"))?;
                    self.raw.layers.push((name, tiles));
                }
                "objectgroup" if is_shown => self.read_objects(layer, &name, offset)?,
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
            let ids = (0..).zip(tile_ids(layer, &chunk["data"], count)?);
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
            let (number, names) = (id.to_string(), self.tiles.names.get(&id).into_iter().flatten());
            let ground =
                [&number].into_iter().chain(names.clone()).find_map(|it| self.words.ground(it));
            // An ocean may well have the property `impassable`.
            let water =
                || names.clone().find_map(|it| self.words.ground(it).filter(|it| it.is_water));
            let ground = ground.filter(|it| it.is_qualifier).and_then(|_| water()).or(ground);
            let site = names.clone().find_map(|it| Some((sentence(it), self.words.icon(it)?)));
            TileMeaning { terrain: ground.map(|ground| ground.terrain.clone()), site }
        });
        let terrain = self.raw.hexes.entry(at).or_default();
        let own = meaning.terrain.as_deref().or(namesake);
        *terrain = own.map(str::to_owned).or(terrain.take());
        if let Some((name, icon)) = &meaning.site {
            self.raw.sites.push(Site {
                name: name.clone(),
                at,
                icon: Some(icon),
                ..Site::default()
            });
        } else if own.is_none() {
            let name = self.tiles.names.get(&id).and_then(|names| names.first());
            let name = name.map_or_else(|| id.to_string(), |it| one_line(it));
            self.raw.strangers.entry(name).or_default().push(at);
        }
    }
}

/// The top four bits of an id flip and turn the tile.
const ID_BITS: u32 = 0x0fff_ffff;

/// Exactly `count` ids. No more than that is ever unpacked.
fn tile_ids(layer: &Value, data: &Value, count: usize) -> Result<Vec<u32>, String> {
    let parse = |id: &str| {
        id.parse().map_err(|_| {
            format!("\"{}\" is not a tile id", id.chars().take(20).collect::<String>())
        })
    };
    let ids: Vec<u32> = match data {
        Value::Array(ids) => {
            let parse_value =
                |id: &Value| id.as_str().map_or_else(|| parse(&id.to_string()), parse);
            ids.iter().map(parse_value).collect::<Result<_, _>>()?
        }
        _ if layer["encoding"] == "base64" => {
            let text: String = data.text().split_whitespace().collect();
            let packed = STANDARD.decode(text).map_err(|error| format!("bad base64: {error}"))?;
            let bytes = unpack(&packed, layer["compression"].text(), 4 * (count as u64 + 1))
                .map_err(|error| format!("it cannot be unpacked: {error}"))?;
            bytes.as_chunks::<4>().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        _ => {
            let ids = data.text().split(|c: char| c == ',' || c.is_whitespace());
            ids.filter(|id| !id.is_empty()).map(parse).collect::<Result<_, _>>()?
        }
    };
    if ids.len() != count {
        let amount = if ids.len() < count { "fewer" } else { "more" };
        return Err(format!("it has {amount} tiles than the {count} that its size calls for"));
    }
    Ok(ids.into_iter().map(|id| id & ID_BITS).collect())
}

fn unpack(packed: &[u8], compression: &str, most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read + '_> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(packed)?),
        other => return Err(io::Error::other(format!("\"{other}\" is not zlib, gzip or zstd"))),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn pixel(value: &Value, keys: [&str; 2]) -> Pixel {
    keys.map(|key| value[key].number().unwrap_or(0.0))
}

fn sum(a: Pixel, b: Pixel) -> Pixel {
    [a[0] + b[0], a[1] + b[1]]
}
