//! Worldographer's maps.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::{import, refusal};
use crate::support::{Play, assert_says, terrain_for};

pub const ISLE: &str = "<?xml version='1.1' encoding='utf-16'?>\n<map hexWidth='46' hexOrientation='COLUMNS'>
<terrainmap>Classic/Water Kelp Forest\t3\tBlank\t0\tClassic/Hills Grassland\t1\tOther Lava\t2</terrainmap>
<tiles viewLevel='WORLD' tilesWide='3' tilesHigh='2'>
<tilerow>\n0\t1\t0\t0\t0\tZ\n0\t1\t0\t0\t0\tZ\n</tilerow>
<tilerow>\n1\t1\t0\t0\t0\tZ\n1\t1\t0\t0\t0\tZ\n</tilerow>
<tilerow>\n3\t1\t0\t0\t0\tZ\n2\t1\t0\t0\t0\tZ\n</tilerow>
</tiles>
<features>
<feature type='Classic/Settlement Town'><location x='375' y='300'/><label><location x='1' y='1'/>Tern</label></feature>
<feature type='Building Tower' isGMOnly='true'><location x='375' y='600'/><label>Smugglers</label></feature>
</features>
<labels><label isGMOnly='true'><location x='600' y='150'/>A wreck</label></labels>
<shapes><shape type='Path' tags='old road'><p x='375' y='300'/><p x='600' y='450'/></shape></shapes>
<notes><note x='600' y='450' title='Vent'><notetext><![CDATA[<p>It <i>smokes</i>.</p><p>Ash &amp; glass.</p>]]></notetext></note></notes>
</map>";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_tilerow_is_a_column_and_blanks_keep_their_place() {
    let imported = import(ISLE);
    assert_eq!((&imported.report["hexes"], &imported.report["paths"]), (&json!(4), &json!(1)));
    assert_eq!(imported.report["unknown"], json!({"Other Lava": 1}));
    let terrain =
        [(0, 1), (1, 0), (2, 0)].map(|at| terrain_for(&imported.game(), "GM", at).unwrap());
    assert_eq!(terrain, ["void", "hills", "sea"]);
}

#[test]
fn what_is_the_gms_stays_the_gms() {
    let imported = import(ISLE);
    let mut game = imported.game();
    assert_eq!(game.ok("journey")["at"], json!([1, 0]));
    let key = game.ok("key 2,1")["key"].clone();
    assert_eq!([&key["title"], &key["secret"]], ["Vent", "It smokes.\n\nAsh & glass."]);
    game.ok("travel 1,1");
    let (players, gms) = (game.ok_as("party", "view").to_string(), game.ok("view").to_string());
    assert_says(&players, "Tern");
    for secret in ["Smugglers", "wreck", "Vent"] {
        assert_says(&gms, secret);
        assert!(!players.contains(secret), "{players}");
    }
}

#[test]
fn pointy_maps_swap_the_axes_of_places() {
    let pointy = ISLE.replace("COLUMNS", "ROWS").replace("x='375' y='300'", "x='600' y='375'");
    let text = import(pointy).text;
    assert_says(&text, "orientation: Pointy");
    assert_says(&text, "name: \"Tern\", at: (1, 1)");
}

#[test]
fn a_packed_file_reads_like_its_xml() {
    let big_endian =
        Vec::from_iter(format!("\u{feff}{ISLE}").encode_utf16().flat_map(u16::to_be_bytes));
    assert_eq!(import(gzip(&big_endian)).text, import(ISLE).text);
    assert_says(refusal(&gzip(&big_endian)[..90], ""), "it cannot be unpacked");
}

#[test]
fn a_map_that_is_broken_or_too_large_is_refused_with_its_line() {
    for (from, to, cause) in [
        ("\n2\t1", "\n7\t1", "line 15: the terrain 7 is not in the <terrainmap>"),
        ("tilesHigh='2'", "tilesHigh='3'", "line 5: a column has 2 hexes"),
        ("tilesWide='3'", "tilesWide='5000'", "4000 hexes along"),
        ("COLUMNS", "SQUARE", "only hexagonal"),
    ] {
        assert_says(refusal(ISLE.replace(from, to), ""), cause);
    }
    assert_says(refusal(gzip(&vec![b' '; 65 << 20]), ""), "it is larger than 64 MB");
}
