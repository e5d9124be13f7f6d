//! Gives Tiled's XML files the shape of its JSON ones, so that one reader serves both.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Value, json};

use crate::format::import::Loose;

const DEEPEST: usize = 64;

#[derive(Default)]
struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

/// The outermost element: a map or a tileset.
pub(in crate::format::import) fn parse(text: &str) -> Result<Value, String> {
    let mut reader = Reader::from_str(text);
    outermost(&mut reader).map_err(|cause| {
        let read = text.bytes().take(reader.buffer_position());
        let line = 1 + read.filter(|byte| *byte == b'\n').count();
        format!("line {line}: the XML cannot be read: {cause}")
    })
}

fn outermost(reader: &mut Reader<&[u8]>) -> Result<Value, Box<dyn std::error::Error>> {
    reader.expand_empty_elements(true);
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event()?, open.last_mut()) {
            (Event::Start(tag), _) => open.push(Element::opened_by(&tag, reader)?),
            (Event::Text(text), Some(element)) => element.text += &text.unescape()?,
            (Event::CData(text), Some(element)) => element.text += &String::from_utf8_lossy(&text),
            (Event::End(_), _) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                (child, Some(parent)) => parent.adopt(child),
                (outermost, None) => return Ok(outermost.fields.into()),
            },
            (Event::Eof, _) => return Err("it is cut short".into()),
            _ => {}
        }
        if open.len() > DEEPEST {
            return Err(format!("it is nested more than {DEEPEST} deep").into());
        }
    }
}

impl Element {
    fn opened_by(tag: &BytesStart, reader: &Reader<&[u8]>) -> quick_xml::Result<Self> {
        let mut fields = Map::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.decode_and_unescape_value(reader)?;
            fields.insert(String::from_utf8_lossy(attribute.key.0).into(), value.as_ref().into());
        }
        Ok(Self { name: String::from_utf8_lossy(tag.name().0).into(), fields, text: String::new() })
    }

    fn adopt(&mut self, Self { name, mut fields, text }: Self) {
        match name.as_str() {
            "layer" | "objectgroup" | "imagelayer" | "group" => {
                let kind = if name == "layer" { "tilelayer" } else { &name };
                fields.insert("type".into(), kind.into());
                self.push("layers", fields.into());
            }
            "tile" if self.name != "tileset" => {
                self.push("data", fields.remove("gid").unwrap_or(0.into()));
            }
            "data" => {
                fields.entry("data").or_insert(text.into());
                self.fields.extend(fields);
            }
            "chunk" => {
                fields.entry("data").or_insert(text.into());
                self.push("chunks", fields.into());
            }
            "tileset" | "tile" | "object" | "wangset" | "wangtile" => {
                self.push(&format!("{name}s"), fields.into())
            }
            "wangcolor" => self.push("colors", fields.into()),
            "property" => self.push("properties", fields.into()),
            "properties" | "wangsets" => self.fields.extend(fields),
            "image" => self.fields.extend(fields.remove("source").map(|source| (name, source))),
            "text" => self.fields.extend([(name, json!({"text": text}))]),
            "polyline" | "polygon" => {
                let points = fields.get("points").map_or("", Loose::text).split_whitespace();
                let points = points.filter_map(|point| point.split_once(','));
                self.fields.insert(name, points.map(|(x, y)| json!({"x": x, "y": y})).collect());
            }
            _ => {}
        }
    }

    fn push(&mut self, list: &str, item: Value) {
        if let Value::Array(items) = self.fields.entry(list).or_insert(json!([])) {
            items.push(item);
        }
    }
}
