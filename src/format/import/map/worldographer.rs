//! Worldographer's maps, of the 2017 and the 2025 edition.

use std::collections::{BTreeMap, HashMap};

use super::xml::{Element, line_at};
use super::{At, MAX_HEXES, PixelLayout, RawMap, Site};
use crate::format::import::{DATA, Remarks, Vocabulary, markup};
use crate::format::prelude::*;

/// Places count every hex as a square of this side, whatever size it is drawn at.
const HEX: f64 = 300.0;

pub(in crate::format::import) fn recognises(map: &Element) -> bool {
    !map.get("hexOrientation").is_empty() || map.all("terrainmap").next().is_some()
}

/// `text` is the XML that the map came from.
pub(in crate::format::import) fn read(
    map: &Element,
    text: &str,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Result<RawMap, String> {
    let orientation = match map.get("hexOrientation") {
        "COLUMNS" | "" => Orientation::Flat,
        "ROWS" => Orientation::Pointy,
        other => {
            return Err(format!("its grid is {other}, and only hexagonal maps can be imported"));
        }
    };
    let tiles = map.all("tiles").next().ok_or("the map has no <tiles>")?;
    let raw = RawMap { orientation, ..RawMap::default() };
    let layout = PixelLayout::new([HEX; 2], HEX / 2.0, &raw);
    let mut reader =
        Reader { raw, layout, level: tiles.get("viewLevel"), words, skipped: BTreeMap::new() };
    reader.read_tiles(map, tiles).map_err(|(element, below, cause)| {
        format!("line {}: {cause}", line_at(text, element.start) + below)
    })?;
    for extra in map.within("extraTerrain", "mapLayer").flat_map(|it| it.all("terrainAndLocation"))
    {
        reader.read_extra_tile(extra);
    }
    map.within("features", "feature").for_each(|feature| reader.read_feature(feature));
    map.within("labels", "label").for_each(|label| reader.read_label(label));
    map.within("shapes", "shape").for_each(|shape| reader.read_shape(shape));
    Limit::SITES.check(reader.raw.sites.len().max(map.within("notes", "note").count()))?;
    map.within("notes", "note").for_each(|note| reader.read_note(note));
    map.all("tiles").skip(1).for_each(|_| reader.skip("finer levels of the map were skipped"));
    reader.ground_sites();
    for (what, count) in reader.skipped {
        remarks.warn(format!("{what}: {count}"));
    }
    Ok(reader.raw)
}

struct Reader<'a> {
    raw: RawMap,
    layout: PixelLayout,
    /// Such as `WORLD`. Each level has its own coordinates.
    level: &'a str,
    words: &'a Vocabulary<'a>,
    skipped: BTreeMap<&'static str, usize>,
}

/// An element, how many lines into it the fault is, and its cause.
type Fault<'e> = (&'e Element, usize, String);

/// A name without the set that it is from: `Flat Beach` for `Classic/Flat Beach`.
fn bare(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name).trim()
}

fn is_secret(element: &Element) -> bool {
    element.get("isGMOnly") == "true"
}

impl Reader<'_> {
    fn skip(&mut self, what: &'static str) {
        *self.skipped.entry(what).or_default() += 1;
    }

    /// None for a blank.
    fn terrain(&self, name: &str) -> Option<Option<String>> {
        let is_blank = DATA.blanks.iter().any(|blank| names::matches(blank, name));
        // The first word is the kind of tile, and all that is under `Water` is water.
        let rest = name.strip_prefix("Water ").map(|rest| self.words.water(rest));
        (!is_blank)
            .then(|| rest.unwrap_or_else(|| self.words.ground(name)).map(|it| it.terrain.clone()))
    }

    fn lay(&mut self, at: At, name: &str, terrain: Option<String>) {
        if terrain.is_none() {
            self.raw.strangers.entry(name.into()).or_default().push(at);
        }
        self.raw.hexes.insert(at, terrain);
    }

    fn read_tiles<'e>(&mut self, map: &'e Element, tiles: &'e Element) -> Result<(), Fault<'e>> {
        let legend = map.all("terrainmap").flat_map(|it| it.text.trim().split('\t').tuples());
        let legend: HashMap<_, _> = legend
            .map(|(name, index)| (index.trim(), (bare(name), self.terrain(bare(name)))))
            .collect();
        let [width, height] =
            ["tilesWide", "tilesHigh"].map(|key| tiles.get(key).parse::<usize>().unwrap_or(0));
        Limit::MAP_SIDE.check(width.max(height)).map_err(|cause| (tiles, 0, cause))?;
        let columns = tiles.all("tilerow").count();
        if width * height > MAX_HEXES {
            return Err((tiles, 0, format!("the map has more than {MAX_HEXES} hexes")));
        } else if columns != width || width * height == 0 {
            return Err((
                tiles,
                0,
                format!("it has {columns} columns, and says that it is {width} by {height}"),
            ));
        }
        self.raw.frame = Some([width as i32, height as i32]);
        // A `tilerow` is a column, in both orientations.
        for (col, column) in (0..).zip(tiles.all("tilerow")) {
            let lines = column.text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
            let count = lines.clone().count();
            if count != height {
                return Err((
                    column,
                    0,
                    format!("a column has {count} hexes, where the map is {height} high"),
                ));
            }
            for (row, (below, line)) in (0..).zip(lines) {
                let mut fields = line.split_whitespace();
                let index = fields.next().unwrap_or_default();
                let unlisted = || {
                    (column, below, format!("the terrain {index:.20} is not in the <terrainmap>"))
                };
                if let (name, Some(terrain)) = legend.get(index).ok_or_else(unlisted)? {
                    self.lay([col, row], name, terrain.clone());
                    self.note_flags([fields.nth(1), fields.next()].map(|it| it == Some("1")));
                }
            }
        }
        Ok(())
    }

    fn note_flags(&mut self, [is_icy, is_secret]: [bool; 2]) {
        if is_icy {
            self.skip("icy hexes, which keep the terrain under their ice");
        }
        if is_secret {
            self.skip("hexes for the GM only, whose terrain the players see when they come near");
        }
    }

    /// Its place is that of its top left corner.
    fn read_extra_tile(&mut self, tile: &Element) {
        let (name, corner) = (bare(tile.get("name")), tile.get("location").split_once(','));
        let Some([x, y]) = corner.and_then(|(x, y)| point(x, y)) else { return };
        let at = self.layout.hex_at([x + HEX / 2.0, y + HEX / 2.0]);
        if let Some(terrain) = self.terrain(name).filter(|_| self.raw.is_in_frame(at)) {
            self.lay(at, name, terrain);
            self.note_flags(["icy", "gmOnly"].map(|flag| tile.get(flag) == "true"));
        }
    }

    fn hex_of(&mut self, level: &str, x: &str, y: &str) -> Option<At> {
        let place = point(x, y).filter(|_| level.is_empty() || level == self.level);
        if place.is_none() {
            self.skip("things with no place on this level of the map were skipped");
        }
        Some(self.layout.hex_at(place?))
    }

    fn locate(&mut self, element: &Element) -> Option<At> {
        let place = element.all("location").next().unwrap_or(element);
        self.hex_of(place.get("viewLevel"), place.get("x"), place.get("y"))
    }

    fn read_feature(&mut self, feature: &Element) {
        let Some(at) = self.locate(feature) else { return };
        let (kind, is_hidden) = (bare(feature.get("type")), is_secret(feature));
        let label = feature.all("label").next().filter(|it| !essence(&it.text).is_empty());
        let (name, note) = match label {
            Some(label) if is_hidden || !is_secret(label) => (one_line(&label.text), String::new()),
            // The players may know of the tower, and not whose it is.
            _ => (
                kind.split_once(' ').map_or(kind, |(_, own)| own).into(),
                label.map(|it| one_line(&it.text)).unwrap_or_default(),
            ),
        };
        let icon = self.words.icon(kind).or_else(|| self.words.icon(&name));
        self.raw.sites.push(Site {
            name,
            at,
            icon,
            note,
            is_secret: is_hidden,
            is_unnamed: label.is_none(),
            ..Site::default()
        });
    }

    fn read_label(&mut self, label: &Element) {
        let text = one_line(&label.text.replace("\\n", " "));
        if let Some(at) = self.locate(label).filter(|_| !text.is_empty()) {
            self.raw.add_label(at, text, is_secret(label));
        }
    }

    fn read_shape(&mut self, shape: &Element) {
        let way = self.words.way(shape.get("tags")).filter(|_| shape.get("type") == "Path");
        let Some(way) = way.filter(|_| !is_secret(shape)) else {
            return self.skip("shapes that are for the GM only, or no path tagged as a road or a river, were skipped");
        };
        let level = shape.get("currentShapeViewLevel");
        let points: Option<Vec<At>> =
            shape.all("p").map(|it| self.hex_of(level, it.get("x"), it.get("y"))).collect();
        self.raw.paths_read += usize::from(points.is_some());
        self.raw.ways.extend(points.map(|points| (way, points)));
    }

    /// It goes to a site of its hex that has its title or none, and is otherwise a secret entry.
    fn read_note(&mut self, note: &Element) {
        let of_key =
            note.get("key").split(',').collect_tuple().filter(|_| note.get("x").is_empty());
        let (level, x, y) = of_key.unwrap_or((note.get("viewLevel"), note.get("x"), note.get("y")));
        let Some(at) = self.hex_of(level, x, y) else { return };
        let title = one_line(note.get("title"));
        let text = note.all("notetext").map(|it| markup::paragraphs(&it.text)).join("\n\n");
        let is_own = |site: &Site| {
            site.at == at
                && !site.is_keyed
                && (site.is_unnamed || title.is_empty() || names::matches(&site.name, &title))
        };
        let place = self.raw.sites.iter().position(is_own).unwrap_or_else(|| {
            self.raw.sites.push(Site {
                name: "Note".into(),
                at,
                is_secret: true,
                is_unnamed: true,
                ..Site::default()
            });
            self.raw.sites.len() - 1
        });
        let site = &mut self.raw.sites[place];
        if site.is_unnamed && !title.is_empty() {
            site.name = title;
        }
        (site.note, site.is_keyed) = (format!("{}\n\n{text}", site.note).trim().into(), true);
    }

    /// Nothing can enter an empty hex, so one with a site on it is given ground.
    fn ground_sites(&mut self) {
        let places = Vec::from_iter(self.raw.sites.iter().map(|site| site.at));
        for at in places {
            if self.raw.is_in_frame(at) && !self.raw.hexes.contains_key(&at) {
                self.raw.hexes.insert(at, None);
                self.raw.hexes_added += 1;
                self.skip("blank hexes that were given ground, so that their sites can be reached");
            }
        }
    }
}

fn point(x: &str, y: &str) -> Option<[f64; 2]> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    Some([number(x)?, number(y)?])
}
