//! Text Mapper and Tiled.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use hexwatch::Scene;
use hexwatch::prelude::*;
use serde_json::json;

use super::{Imported, import, import_on, refusal};
use crate::support::{Play, TestDir, assert_says, terrain_for};

pub const VALE: &str = "# A vale\n0101 light-green firs thorp “Ash Ford” 20\n0102 green_hills\n\
    0201 dark-grey swamp wyrm \"The Sump\"\n0202 water\n0301 grey mountains\n\
    0001-0202-0902 river\n0101-0301 trail\n0101-0102 cliff\ninclude https://example.invalid/a.txt\n";

/// Nine hexes that can be told apart, row by row.
const LANDS: [&str; 9] =
    ["coast", "grassland", "forest", "jungle", "swamp", "hills", "mountains", "desert", "arctic"];

/// Compares our distances with those between the centres that the other tool draws.
#[track_caller]
fn assert_neighbours_kept(imported: &Imported, corner: [i32; 2], staggered: usize, shifted: i32) {
    let game = imported.game();
    let (view, rules) = (game.view_as("GM"), game.world().resource::<Rules>());
    let hex = |land: &str| {
        let cells = (0..16).filter_map(|at| view.grid.hex(Cell { col: at % 4, row: at / 4 }));
        let mut found = cells.filter(|hex| view.terrain(*hex, rules).unwrap().as_str() == land);
        found.next().unwrap()
    };
    // In half hexes along a line, and in whole lines across them.
    let centre = |index: usize| {
        let at = [corner[0] + index as i32 % 3, corner[1] + index as i32 / 3];
        (2 * at[1 - staggered] + i32::from(at[staggered].rem_euclid(2) == shifted), at[staggered])
    };
    for (a, b) in (0..9).flat_map(|a| (0..9).map(move |b| (a, b))) {
        let apart = ((centre(a).0 - centre(b).0).abs(), (centre(a).1 - centre(b).1).abs());
        let touch = hex(LANDS[a]).distance_to(hex(LANDS[b])) == 1;
        assert_eq!(touch, apart == (2, 0) || apart == (1, 1), "{a} and {b} in\n{}", imported.text);
    }
}

#[test]
fn text_mapper_hexes_keep_their_neighbours() {
    for (corner, dot) in [([1, 1], ""), ([2, 5], ""), ([-2, -1], ""), ([-3, 0], ""), ([99, 7], ".")]
    {
        let number = |n: i32| format!("{}{:02}", if n < 0 { "-" } else { "" }, n.abs());
        let lines = (0..).zip(LANDS).map(|(at, land)| {
            format!("{}{dot}{} {land}\n", number(corner[0] + at % 3), number(corner[1] + at / 3))
        });
        let lines: String = lines.collect();
        assert_neighbours_kept(&import(&lines), corner, 0, 0);
        for (options, staggered, shifted) in [
            ("option horizontal\n", 1, 0),
            ("option swap-even-odd\n", 0, 1),
            ("option horizontal\noption swap-even-odd\n", 1, 1),
        ] {
            assert_neighbours_kept(&import(lines.clone() + options), corner, staggered, shifted);
        }
    }
}

#[test]
fn tiled_hexes_keep_their_neighbours_in_every_layout() {
    let tiles: Vec<_> =
        (0..).zip(LANDS).map(|(id, land)| json!({"id": id, "type": land})).collect();
    for (staggered, axis) in ["x", "y"].into_iter().enumerate() {
        for (shifted, index) in (0..).zip(["even", "odd"]) {
            for [x, y] in [[0, 0], [-3, -1]] {
                let chunk = json!({"x": x, "y": y, "width": 3, "height": 3, "data": [1, 2, 3, 4, 5, 6, 7, 8, 9]});
                let map = json!({
                    "orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index,
                    "tilewidth": 32, "tilesets": [{"firstgid": 1, "tiles": tiles}],
                    "layers": [{"type": "tilelayer", "chunks": [chunk]}],
                });
                assert_neighbours_kept(&import(map.to_string()), [x, y], staggered, shifted);
            }
        }
    }
}

#[test]
fn words_become_terrain_sites_labels_and_ways() {
    let imported = import(VALE);
    assert_eq!(["hexes", "labels", "paths"].map(|key| imported.report[key].clone()), [5, 2, 3]);
    assert_eq!(imported.report["unknown"], json!({"wyrm": 1}));
    for part in [
        r#""f s M","#,
        r#""h o #","#,
        r#"(name: "Ash Ford", at: (0, 0), icon: "house""#,
        r#"(text: "The Sump", at: (1, 0))"#,
        "roads: [[(0, 0), (1, 0), (2, 0)]]",
        "rivers: [[(-1, 0), ",
        r#"notes: [(text: "wyrm", at: (1, 0))]"#,
    ] {
        assert_says(&imported.text, part);
    }
    assert_says(&imported.report["warnings"], "line 9: the \\\"cliff\\\" is not drawn");
    assert_says(&imported.report["warnings"], "line 10: skipped");
    imported.game().refused("travel 2,1");
}

#[test]
fn the_user_says_what_a_word_means() {
    let imported = import_on(&TestDir::new(), VALE, "--map Wyrm=Desert --map cliff=road");
    assert_eq!(terrain_for(&imported.game(), "GM", (1, 0)).unwrap(), "desert");
    assert_says(&imported.text, "[(0, 1), (0, 0), ");
    assert_says(refusal(VALE, "--map wyrm=lava"), "\"lava\" is not an overland terrain");
}

#[test]
fn a_code_fence_and_levels_are_read() {
    let fenced = format!("1. Read this\n2. Then this\n```text-mapper\n{VALE}```\n0909 forest\n");
    assert_eq!(import(fenced).text, import(VALE).text);
    assert_says(import("010100 forest\n010101 hill\n").text, "id: \"level 2\"");
}

pub fn tmx(data: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" tilewidth="40" tileheight="30" hexsidelength="20">
 <tileset firstgid="1" source="../art/land.tsx"/>
 <group><layer name="Ground" width="2" height="2">{data}</layer></group>
 <objectgroup><object name="Mill &amp; weir" x="50" y="58"><point/></object></objectgroup>
</map>"#
    )
}

pub const CSV_LAYER: &str = r#"<data encoding="csv">1,2147483650,0,3</data>"#;

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let text = STANDARD.encode(bytes);
    tmx(&format!(r#"<data encoding="base64" compression="{compression}"> {text} </data>"#))
}

#[test]
fn a_layer_is_the_same_however_it_is_packed() {
    let bytes: Vec<u8> = [1, 0x9000_0002, 0, 3].into_iter().flat_map(u32::to_le_bytes).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let plain = import(tmx(CSV_LAYER));
    assert_eq!(plain.report["unknown"], json!({"1": 1, "2": 1, "3": 1}));
    assert_says(&plain.text, r#"(name: "Mill & weir", at: (1, 1))"#);
    for map in [
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zstd", &zstd::encode_all(&*bytes, 1).unwrap()),
        tmx(r#"<data><tile gid="1"/><tile gid="2"/><tile/><tile gid="3"/></data>"#),
    ] {
        let imported = import(map);
        assert_eq!((&imported.report, &imported.text), (&plain.report, &plain.text));
    }
}

#[test]
fn a_tileset_is_found_from_the_map_or_beside_it() {
    let tileset = r#"<tileset><tile id="0" class="DeepForest"/><tile id="1"><properties>
        <property name="Terrain" value="bog"/></properties></tile></tileset>"#;
    for place in ["art/land.tsx", "maps/land.tsx"] {
        let dir = TestDir::new();
        dir.write(place, tileset);
        dir.write("maps/a.tmx", tmx(CSV_LAYER));
        assert_eq!(dir.hexwatch("import maps/a.tmx -o a.ron --map 3=hills").err, "");
        let game = Game::new(&Scene::open(dir.path("a.ron")).unwrap(), 1);
        assert_eq!(corner(&game), ["forest", "swamp", "void", "hills"]);
    }
}

#[test]
fn only_a_tileset_is_read_as_one() {
    let dir = TestDir::new();
    dir.write("diary.txt", r#"<tileset><tile id="0" class="Secret"/></tileset>"#);
    let imported = import_on(&dir, tmx(CSV_LAYER).replace("../art/land.tsx", "diary.txt"), "");
    assert_says(&imported.report["warnings"], "its name does not end in .tsx");
    assert_eq!(imported.report["unknown"], json!({"1": 1, "2": 1, "3": 1}));
}

fn corner(game: &Game) -> [String; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|at| terrain_for(game, "GM", at).unwrap())
}

#[test]
fn terrain_sets_old_properties_layers_and_slips_name_tiles() {
    let inline = r#"><tile id="1"><image source="art/moutain.png"/></tile><wangsets><wangset>
        <wangcolor name="Sand"/><wangcolor name="Marsh"/>
        <wangtile tileid="0" wangid="0,2,0,2,0,1,0,2"/></wangset></wangsets></tileset>"#;
    let map =
        tmx(CSV_LAYER).replace(r#"source="../art/land.tsx"/>"#, inline).replace("Ground", "Woods");
    assert_eq!(corner(&import(map).game()), ["swamp", "mountains", "void", "forest"]);

    let old = json!({
        "orientation": "hexagonal", "tilewidth": 32,
        "tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "hill"}}, "tileproperties": {"1": {"biome": "tundra"}}}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 2, "data": [1, 2, 2, 1]}],
    });
    assert_eq!(corner(&import(old.to_string()).game()), ["hills", "arctic", "arctic", "hills"]);
}

#[test]
fn a_hex_has_one_label_and_its_other_texts_are_notes() {
    let imported = import(
        "0101 hill ruler=\"Ann\" name=\"Top\" 20\n0102 forest \"Page|Holt\" 9 \"Old\" rotate(30) # \"no\"\n",
    );
    for text in ["Top\", at: (0, 0)", "ruler: Ann\", at: (0, 0)", "\"Holt\", at", "\"Old\", at"] {
        assert_says(&imported.text, text);
    }
    assert_eq!((&imported.report["labels"], &imported.report["unknown"]), (&json!(2), &json!({})));
}

#[test]
fn a_map_that_is_broken_or_too_large_is_refused() {
    for (map, cause) in [
        (tmx(r#"<data encoding="csv">1,2,3</data>"#), "layer \"Ground\": it has fewer tiles"),
        (packed("zlib", &zlib(&[1; 100_000])), "it has more tiles"),
        (tmx(CSV_LAYER).replace("\"2\"", "\"9000\""), "more than 4000000 tiles"),
        (tmx(CSV_LAYER).replace("hexagonal", "isometric"), "only hexagonal"),
        (tmx(&"<group>".repeat(100)), "line 4: the XML cannot be read: it is nested"),
        ("01.01 forest\n9000.01 forest".into(), "4000 hexes along"),
    ] {
        assert_says(refusal(map, ""), cause);
    }
}

#[test]
fn what_cannot_be_walked_to_is_named_and_the_party_starts_elsewhere() {
    let strait = "0101 forest\n0102 forest\n0201 hills\n0202 hills\n0301 sea\n0302 peak\n\
        0401 grass keep \"Far Keep\"\n0402 sea\n0501 sea\n0502 sea\n0601 sea\n0602 sea\n";
    let imported = import(strait);
    let warning = "cut off from the rest of the map, on foot: \"Far Keep\", 1 hex at 3,0";
    assert_eq!(imported.report["warnings"], json!([warning]));
    assert_eq!(imported.game().ok("journey")["at"][0], 1);

    let bridged = import(format!("{strait}0201-0401 road\n"));
    assert_eq!(bridged.report["warnings"], json!([]));
    assert_eq!(bridged.game().ok("journey")["at"], json!([3, 0]));
    bridged.game().ok("route 0,0");
    assert_says(&import("0101 sea\n0102 lake\n").report["warnings"], "no hex");
}

#[test]
fn water_is_water_whatever_qualifies_it() {
    let map = "0101 grass\n0201 tropical-ocean\n0102 sea impassable\n0202 impassable mountain\n";
    assert_eq!(corner(&import(map).game()), ["grassland", "sea", "sea", "peaks"]);
    let map = "0101 water swamp\n0201 ice-lake\n0102 forest blue\n0202 sea-coast\n";
    assert_eq!(corner(&import(map).game()), ["swamp", "lake", "forest", "coast"]);
}

#[test]
fn a_word_that_only_draws_is_reported_and_is_no_note() {
    let imported = import("0101 hill cliff2 arrow wyrm\n");
    assert_eq!(imported.report["unknown"], json!({"arrow": 1, "cliff2": 1, "wyrm": 1}));
    assert_says(&imported.text, r#"notes: [(text: "wyrm", at: (0, 0))]"#);
}

#[test]
fn a_path_takes_text_mappers_steps() {
    let peaks = (1..=5).flat_map(|col| (1..=2).map(move |row| format!("0{col}0{row} peaks\n")));
    let map = peaks.collect::<String>() + "0102 keep\n0102-0501 road\n";
    let mut game = import(map).game();
    game.ok("reveal party 0,0 radius 9");
    assert_eq!(game.ok("route 4,0")["route"], json!([[1, 0], [2, 0], [3, 0], [4, 0]]));
}

#[test]
fn a_meaning_that_matches_nothing_says_so() {
    let warnings = |flags| import_on(&TestDir::new(), VALE, flags).report["warnings"].to_string();
    assert_says(warnings("--map wyrn=desert"), "--map wyrn=desert matches nothing; did you mean");
    assert!(!warnings("--map wyrm=desert --map cliff=road").contains("matches nothing"));
}

/// Five by five hexes of grass, whose centres are 30 apart across and 40 down, from 20,20.
fn meadow(tileset: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" staggeraxis="x" tilewidth="40" tileheight="40" hexsidelength="20">
<tileset firstgid="1" {tileset}><tile id="0" class="grass"/></tileset><group offsetx="300" offsety="90">
<layer width="5" height="5"><data encoding="csv">{}</data></layer><objectgroup>{objects}</objectgroup></group></map>"#,
        "1,".repeat(25)
    )
}

#[test]
fn an_object_is_on_the_hex_where_tiled_draws_it() {
    let tile = r#"gid="1" x="80" y="100" width="120" height="80""#;
    for (tileset, place, at) in [
        ("", r#"x="80" y="100""#, "(2, 2)"),
        ("", r#"x="80" y="20" width="160" rotation="90""#, "(2, 2)"),
        ("", tile, "(4, 1)"),
        (r#"objectalignment="center""#, tile, "(2, 2)"),
        (r#"objectalignment="topright""#, tile, "(0, 3)"),
    ] {
        let imported = import(meadow(tileset, &format!(r#"<object name="Hut" {place}/>"#)));
        assert_says(imported.text, &format!(r#"name: "Hut", at: {at}"#));
    }
}

#[test]
fn templates_hidden_objects_and_ring_roads_are_read() {
    let dir = TestDir::new();
    dir.write("kit/fort.tx", r#"<template><object name="Outpost" class="fort"/></template>"#);
    let objects = r#"<object template="kit/fort.tx" x="20" y="20"/><object name="Den" x="80" y="100" visible="0"/>
        <object class="road" x="20" y="20"><polygon points="0,0 120,0 0,80"/></object>"#;
    let imported = import_on(&dir, meadow("", objects), "");
    assert_eq!((&imported.report["paths"], &imported.report["warnings"]), (&json!(1), &json!([])));
    assert_says(&imported.text, r#"name: "Outpost", at: (0, 0), icon: "castle-turret""#);
    assert_says(&imported.text, r#"name: "Den", at: (2, 2), found: Secret"#);
    assert_eq!(imported.game().ok("journey")["at"], json!([0, 0]));
}
