//! Tiled's objects, as sites, labels, roads and rivers.

use serde_json::Value;

use super::{ID_BITS, Pixel, TiledReader, is_visible, linked, pixel, sum};
use crate::format::import::Loose;
use crate::format::import::map::Site;
use crate::format::prelude::*;

impl TiledReader<'_> {
    /// `offset` is how far the layer is drawn from the tiles.
    pub(super) fn read_objects(
        &mut self,
        layer: &Value,
        name: &str,
        offset: Pixel,
    ) -> Result<(), String> {
        let mut skipped = 0;
        for object in layer["objects"].list() {
            let object = self.with_template(object)?;
            skipped += usize::from(!self.add_object(&object, name, offset));
        }
        if skipped > 0 {
            let skipped = counted(skipped, "object", "objects");
            let why = "with no name, or a line that is hidden or neither a road nor a river";
            self.remarks.warn(format!("layer \"{name}\": skipped {skipped} {why}"));
        }
        Ok(())
    }

    /// An object takes what it lacks from its template.
    fn with_template(&mut self, object: &Value) -> Result<Value, String> {
        let source = object["template"].text();
        if !source.is_empty() && !self.templates.contains_key(source) {
            if self.templates.len() == linked::MAX_FILES {
                return Err(format!("the map has more than {} templates", linked::MAX_FILES));
            }
            let template = linked::read(&linked::TEMPLATE, source, self.file, self.remarks)?;
            let mut object = template["object"].clone();
            // Its tile is numbered in a tileset of the template's own, and so is none of the map's.
            object.get_mut("gid").into_iter().for_each(|gid| *gid = 0.into());
            self.templates.insert(source.into(), object);
        }
        let layers = self.templates.get(source).into_iter().chain([object]);
        Ok(Value::Object(
            layers
                .filter_map(Value::as_object)
                .flatten()
                .map(|(key, it)| (key.clone(), it.clone()))
                .collect(),
        ))
    }

    /// Says whether it was of any use.
    fn add_object(&mut self, object: &Value, layer: &str, offset: Pixel) -> bool {
        let Self { raw, layout, words, tiles, .. } = self;
        let origin = sum(offset, pixel(object, ["x", "y"]));
        let (sin, cos) = object["rotation"].number().unwrap_or(0.0).to_radians().sin_cos();
        let placed = |[x, y]: Pixel| sum(origin, [x * cos - y * sin, x * sin + y * cos]);
        let outline = object.either(&["polyline", "polygon"]).list().iter();
        let outline: Vec<Pixel> = outline.map(|it| placed(pixel(it, ["x", "y"]))).collect();
        let gid = object["gid"]
            .as_u64()
            .or_else(|| object["gid"].text().parse().ok())
            .map(|it| it as u32 & ID_BITS);
        let ([width, height], [across, down]) =
            (pixel(object, ["width", "height"]), gid.map_or([0.0; 2], |it| tiles.anchor(it)));
        let at = layout.hex_at(match outline.len() {
            0 => placed([(0.5 - across) * width, (0.5 - down) * height]),
            count => outline.iter().copied().fold([0.0; 2], sum).map(|total| total / count as f64),
        });

        let of_tile =
            gid.and_then(|gid| tiles.names.get(&gid)?.iter().find(|it| words.icon(it).is_some()));
        let own_class = Some(object.either(&["class", "type"]).text()).filter(|it| !it.is_empty());
        let (name, class) = (
            one_line(object["name"].text()),
            own_class.or(of_tile.map(String::as_str)).unwrap_or_default(),
        );
        let (text, is_secret) = (one_line(object["text"]["text"].text()), !is_visible(object));
        let (icon, is_line) =
            (words.icon(class).or_else(|| words.icon(&name)), object["polyline"].is_array());
        // The outline of a `River Town` is that of a site.
        let namers =
            [class, &name, layer].into_iter().take(if is_line || icon.is_none() { 3 } else { 1 });
        let way = namers.filter(|_| !outline.is_empty()).find_map(|word| words.way(word));
        if is_line || way.is_some() {
            let Some(way) = way.filter(|_| !is_secret) else { return false };
            let closing = outline.first().filter(|_| !is_line);
            raw.paths_read += 1;
            raw.ways.push((
                way,
                outline.iter().chain(closing).map(|point| layout.hex_at(*point)).collect(),
            ));
        } else if !text.is_empty() {
            raw.add_label(at, text, is_secret);
        } else if let Some(name) = [&name, class].into_iter().find(|it| !essence(it).is_empty()) {
            raw.sites.push(Site { name: name.to_owned(), at, icon, is_secret, ..Site::default() });
        } else {
            return false;
        }
        true
    }
}
