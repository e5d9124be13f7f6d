//! Tiled's objects, which are placed in pixels: sites, labels, roads and rivers.

use serde_json::Value;

use super::super::{At, Site, RawMap};
use crate::{
    format::{
        import::{json::Loose, vocabulary::Vocabulary},
        wording::one_line,
    },
    rules::{hex::Orientation, names::essence},
};

pub(super) type Pixel = [f64; 2];

pub(super) fn pixel(value: &Value, keys: [&str; 2]) -> Pixel {
    keys.map(|key| value[key].number().unwrap_or(0.0))
}

pub(super) fn sum(a: Pixel, b: Pixel) -> Pixel {
    [a[0] + b[0], a[1] + b[1]]
}

/// Where a map's hexes are drawn.
pub(super) struct PixelLayout {
    tile: Pixel,
    /// From one column, and one row, to the next.
    pitch: Pixel,
    staggered: usize,
    shifts_even: bool,
}

impl PixelLayout {
    pub(super) fn new(map: &Value, sketch: &RawMap) -> Self {
        let tile = pixel(map, ["tilewidth", "tileheight"]).map(|side| side.max(2.0));
        let staggered = usize::from(sketch.orientation == Orientation::Pointy);
        let mut pitch = tile;
        pitch[staggered] += map["hexsidelength"].number().unwrap_or(0.0).max(0.0);
        pitch[staggered] /= 2.0;
        Self { tile, pitch, staggered, shifts_even: sketch.shifts_even }
    }

    fn hex_at(&self, point: Pixel) -> At {
        let distance = |at: &At| {
            let mut centre = [0, 1].map(|i| f64::from(at[i]) * self.pitch[i] + self.tile[i] / 2.0);
            if (at[self.staggered] % 2 == 0) == self.shifts_even {
                centre[1 - self.staggered] += self.tile[1 - self.staggered] / 2.0;
            }
            (centre[0] - point[0]).hypot(centre[1] - point[1])
        };
        let [col, row] = [0, 1].map(|i| (point[i] / self.pitch[i]).floor().clamp(-1e6, 1e6) as i32);
        let around =
            (col - 1..=col + 1).flat_map(|col| (row - 1..=row + 1).map(move |row| [col, row]));
        around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or([col, row])
    }

    /// Adds an object of a layer that is drawn at `offset`, and says whether it was of any use.
    pub(super) fn add(
        &self,
        sketch: &mut RawMap,
        layer: &str,
        offset: Pixel,
        object: &Value,
        words: &Vocabulary,
    ) -> bool {
        let corner = sum(offset, pixel(object, ["x", "y"]));
        let outline = object.either(&["polyline", "polygon"]).list().iter();
        let outline: Vec<Pixel> = outline.map(|it| sum(corner, pixel(it, ["x", "y"]))).collect();
        let [width, height] = pixel(object, ["width", "height"]);
        let at = self.hex_at(match outline.len() {
            // A tile hangs from its bottom corner.
            0 if !object["gid"].is_null() => sum(corner, [width / 2.0, -height / 2.0]),
            0 => sum(corner, [width / 2.0, height / 2.0]),
            count => outline.iter().copied().fold([0.0; 2], sum).map(|total| total / count as f64),
        });
        let (name, class) =
            (one_line(object["name"].text()), object.either(&["class", "type"]).text());
        let text = one_line(object["text"]["text"].text());
        if object["polyline"].is_array() {
            let way = [class, &name, layer].into_iter().find_map(|word| words.way(word));
            let Some(way) = way else { return false };
            sketch.paths_read += 1;
            sketch.ways.push((way, outline.into_iter().map(|point| self.hex_at(point)).collect()));
        } else if !text.is_empty() {
            sketch.labels_read += 1;
            sketch.labels.push((at, text));
        } else if let Some(name) = [&name, class].into_iter().find(|it| !essence(it).is_empty()) {
            let icon = words.icon(class).or_else(|| words.icon(name));
            sketch.sites.push(Site { name: name.to_owned(), at, icon });
        } else {
            return false;
        }
        true
    }
}
