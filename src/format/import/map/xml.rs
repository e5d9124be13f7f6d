//! An XML file as a tree of elements.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

const DEEPEST: usize = 64;

#[derive(Default)]
pub(in crate::format::import) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) text: String,
    pub(super) children: Vec<Element>,
    /// Where it starts, in bytes.
    pub(super) start: usize,
}

/// The line of a text that a byte is on.
pub(super) fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|byte| *byte == b'\n').count()
}

/// The outermost element.
pub(in crate::format::import) fn parse(text: &str) -> Result<Element, String> {
    let mut reader = Reader::from_str(text);
    outermost(&mut reader).map_err(|cause| {
        format!("line {}: the XML cannot be read: {cause}", line_at(text, reader.buffer_position()))
    })
}

fn outermost(reader: &mut Reader<&[u8]>) -> Result<Element, Box<dyn std::error::Error>> {
    reader.expand_empty_elements(true);
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event()?, open.last_mut()) {
            (Event::Start(tag), _) => open.push(Element::opened_by(&tag, reader)?),
            (Event::Text(text), Some(element)) => element.text += &text.unescape()?,
            (Event::CData(text), Some(element)) => element.text += &String::from_utf8_lossy(&text),
            (Event::End(_), _) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                (child, Some(parent)) => parent.children.push(child),
                (outermost, None) => return Ok(outermost),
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
        let mut attributes = Vec::new();
        // Looking for a repeated name takes the square of their number.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.decode_and_unescape_value(reader)?;
            attributes.push((String::from_utf8_lossy(attribute.key.0).into(), value.into()));
        }
        let name = String::from_utf8_lossy(tag.name().0).into();
        Ok(Self { name, attributes, start: reader.buffer_position(), ..Self::default() })
    }

    /// Empty if there is no such attribute.
    pub(super) fn get(&self, name: &str) -> &str {
        self.attributes.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value.trim())
    }

    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The elements of a name in those of another, such as each `label` in `labels`.
    pub(super) fn within<'a>(
        &'a self,
        list: &'a str,
        name: &'a str,
    ) -> impl Iterator<Item = &'a Self> {
        self.all(list).flat_map(move |list| list.all(name))
    }
}
