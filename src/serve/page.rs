//! The players' page, which is part of the program, and the icons that it draws. Neither tells
//! anything of a game, so neither needs a key.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use egui_phosphor::Variant;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, Value};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use crate::rules::names::Key;

macro_rules! files {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("../../web/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files! {
    "index.html" "style.css" "icon.svg"
    "main.js" "connection.js" "patch.js" "state.js" "actions.js" "alerts.js" "dom.js" "art.js"
    "map/hex.js" "map/ground.js" "map/camera.js" "map/board.js" "map/chart.js" "map/floor.js"
    "map/symbols.js" "map/pieces.js"
    "panels/frame.js" "panels/dock.js" "panels/decisions.js" "panels/hex.js" "panels/route.js"
    "panels/hero.js" "panels/party.js" "panels/story.js" "panels/notes.js" "panels/widgets.js"
    "panels/town.js"
};

const MAX_ICONS: usize = 100;

pub(super) async fn file(uri: Uri, headers: HeaderMap) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|it| !it.is_empty())
        .unwrap_or("index.html");
    let Some((_, text)) = FILES.iter().find(|(own, _)| *own == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    // Otherwise a browser learns of each module only from the one that imports it.
    let modules = FILES.iter().filter(|(own, _)| name == "index.html" && own.ends_with(".js"));
    let preloads = modules.map(|(own, _)| (header::LINK, format!("<{own}>; rel=modulepreload")));
    (AppendHeaders(preloads), compressed(text, kind, &headers)).into_response()
}

fn compressed(text: &str, kind: &'static str, request: &HeaderMap) -> Response {
    let gzip = || -> io::Result<Vec<u8>> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(text.as_bytes())?;
        encoder.finish()
    };
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|it| it.to_str().ok());
    match accepted.filter(|it| it.contains("gzip")).and_then(|_| gzip().ok()) {
        Some(bytes) => ([(header::CONTENT_TYPE, kind), (header::CONTENT_ENCODING, "gzip")], bytes)
            .into_response(),
        None => ([(header::CONTENT_TYPE, kind)], text.to_owned()).into_response(),
    }
}

/// The outlines of icons, as SVG paths in a square of 256. Names have commas between them, and one
/// that starts with `!` is solid. The whole font would be several times the size of the page.
pub(super) async fn icons(Path(names): Path<String>, headers: HeaderMap) -> Response {
    let found =
        names.split(',').take(MAX_ICONS).filter_map(|it| Some((it.into(), outline(it)?.into())));
    compressed(&Value::Object(Map::from_iter(found)).to_string(), "application/json", &headers)
}

/// The character that stands for an icon of this name, such as `magic-wand`, in the Phosphor fonts.
pub(crate) fn glyph(name: &str) -> Option<&'static str> {
    static GLYPHS: LazyLock<HashMap<Key, &str>> = LazyLock::new(|| {
        egui_phosphor::regular::ICONS.iter().map(|(name, glyph)| (Key::of(name), *glyph)).collect()
    });
    GLYPHS.get(&Key::of(name)).copied()
}

fn outline(name: &str) -> Option<String> {
    let (variant, name) =
        name.strip_prefix('!').map_or((Variant::Regular, name), |it| (Variant::Fill, it));
    let (font, size) = (FontRef::new(variant.font_bytes()).ok()?, Size::new(256.0));
    let id = font.charmap().map(glyph(name)?.chars().next()?)?;
    let mut pen =
        SvgPath { top: font.metrics(size, LocationRef::default()).ascent, text: String::new() };
    font.outline_glyphs().get(id)?.draw(size, &mut pen).ok()?;
    Some(pen.text)
}

struct SvgPath {
    top: f32,
    text: String,
}

impl SvgPath {
    fn add(&mut self, command: char, points: &[(f32, f32)]) {
        self.text.push(command);
        for (x, y) in points {
            write!(self.text, "{x:.0} {:.0} ", self.top - y).ok();
        }
    }
}

impl OutlinePen for SvgPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add('L', &[(x, y)]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.add('Q', &[(cx, cy), (x, y)]);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.add('C', &[(ax, ay), (bx, by), (x, y)]);
    }

    fn close(&mut self) {
        self.add('Z', &[]);
    }
}
