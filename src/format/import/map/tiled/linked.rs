//! The tilesets and templates that a map names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::format::import::map::xml;
use crate::format::import::{Remarks, parse_json};
use crate::format::text;

/// A map may name so many of each kind.
pub(super) const MAX_FILES: usize = 256;

pub(super) struct Kind {
    noun: &'static str,
    endings: [&'static str; 4],
}

pub(super) const TILESET: Kind = Kind { noun: "tileset", endings: ["tsx", "tsj", "json", "xml"] };
pub(super) const TEMPLATE: Kind = Kind { noun: "template", endings: ["tx", "tj", "json", "xml"] };

/// Null, with a warning, if it cannot be had.
pub(super) fn read(
    kind: &Kind,
    source: &str,
    map: &Path,
    remarks: &mut Remarks,
) -> Result<Value, String> {
    let (path, noun) = (find(kind, source, map), kind.noun);
    remarks.linked.extend(path.clone());
    let read = match path.map(|path| text::read_file(&path)) {
        // A missing file can be done without, but this one can be mended.
        Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => {
            return Err(format!("the {noun} \"{source}\": {error}"));
        }
        read => read.and_then(|text| parse(&text.map_err(|error| error.to_string())?)),
    };
    Ok(read.unwrap_or_else(|cause| {
        remarks.warn(format!("the {noun} \"{source}\" was skipped: {cause}"));
        Value::Null
    }))
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\', ':']).next().unwrap_or(path)
}

/// Tiled names a file from the map's folder, and most projects keep them in another. Only one with
/// the right ending is read.
fn find(kind: &Kind, source: &str, map: &Path) -> Result<PathBuf, String> {
    let source = source.replace('\\', "/");
    let ending = source.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    if !ending.is_some_and(|ending| kind.endings.contains(&ending.as_str())) {
        return Err(format!("its name does not end in .{}", kind.endings.join(" or .")));
    }
    // A URL, a drive or a server is of another machine, but a copy beside the map will do.
    let is_relative = !source.starts_with('/') && !source.contains(':');
    let names = is_relative.then_some(source.as_str()).into_iter().chain([file_name(&source)]);
    let path = names.map(|name| map.with_file_name("").join(name)).find(|path| path.is_file());
    path.ok_or_else(|| "there is no such file; a copy beside the map will do".into())
}

fn parse(text: &str) -> Result<Value, String> {
    if text.trim_start().starts_with('<') {
        xml::parse(text).map(super::xml::to_json)
    } else {
        parse_json(text)
    }
}
