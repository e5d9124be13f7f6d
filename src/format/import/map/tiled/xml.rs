//! Gives Tiled's XML files the shape of its JSON ones, so that one reader serves both.

use serde_json::{Map, Value, json};

use crate::format::import::Loose;
use crate::format::import::map::xml::Element;

type Fields = Map<String, Value>;

/// A map, a tileset or a template.
pub(in crate::format::import) fn to_json(element: Element) -> Value {
    fields_of(element.attributes, element.children, &element.name).into()
}

fn fields_of(attributes: Vec<(String, String)>, children: Vec<Element>, name: &str) -> Fields {
    let mut fields = attributes.into_iter().map(|(key, value)| (key, value.into())).collect();
    children.into_iter().for_each(|child| adopt(&mut fields, name, child));
    fields
}

fn adopt(
    parent: &mut Fields,
    parents_name: &str,
    Element { name, attributes, text, children, .. }: Element,
) {
    let mut fields = fields_of(attributes, children, &name);
    match name.as_str() {
        "layer" | "objectgroup" | "imagelayer" | "group" => {
            let kind = if name == "layer" { "tilelayer" } else { &name };
            fields.insert("type".into(), kind.into());
            push(parent, "layers", fields.into());
        }
        "tile" if parents_name != "tileset" => {
            push(parent, "data", fields.remove("gid").unwrap_or(0.into()))
        }
        "data" => {
            fields.entry("data").or_insert(text.into());
            parent.extend(fields);
        }
        "chunk" => {
            fields.entry("data").or_insert(text.into());
            push(parent, "chunks", fields.into());
        }
        "object" if parents_name == "template" => parent.extend([(name, fields.into())]),
        "tileset" | "tile" | "object" | "wangset" | "wangtile" => {
            push(parent, &format!("{name}s"), fields.into())
        }
        "wangcolor" => push(parent, "colors", fields.into()),
        "property" => push(parent, "properties", fields.into()),
        "properties" | "wangsets" => parent.extend(fields),
        "image" => parent.extend(fields.remove("source").map(|source| (name, source))),
        "text" => parent.extend([(name, json!({"text": text}))]),
        "polyline" | "polygon" => {
            let points = fields.get("points").map_or("", Loose::text).split_whitespace();
            let points = points.filter_map(|point| point.split_once(','));
            parent.insert(name, points.map(|(x, y)| json!({"x": x, "y": y})).collect());
        }
        _ => {}
    }
}

fn push(parent: &mut Fields, list: &str, item: Value) {
    if let Value::Array(items) = parent.entry(list).or_insert(json!([])) {
        items.push(item);
    }
}
