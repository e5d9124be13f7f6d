//! Pictures as the backgrounds of maps.

use std::fs;

use hexwatch::prelude::*;
use hexwatch::{Command, Scene};
use serde_json::json;

use crate::support::{Play, Stage, TestDir, assert_says};

/// As much of a PNG as says its size.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let start = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    [start, &width.to_be_bytes()[..], &height.to_be_bytes(), b"\x08\x02\0\0\0...."].concat()
}

/// As much of a JPEG as says its size and how the camera was held.
fn jpeg(width: u16, height: u16, orientation: u8) -> Vec<u8> {
    let exif = b"\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    let frame = b"\0\0\0\0\0\0\xff\xc0\0\x0b\x08";
    let size = [height.to_be_bytes(), width.to_be_bytes()].concat();
    [exif, &[orientation][..], frame, &size, b"\x01\x01\x11\0\xff\xd9"].concat()
}

fn pictured(background: &str) -> Stage {
    Stage::corridor("...").map(&format!("background: ({background})"))
}

#[test]
fn a_picture_is_told_by_its_content_and_gets_the_hexes_that_cover_it() {
    let dir = TestDir::new();
    for (picture, flags, size) in [
        (png(1000, 1000), "--columns 10", (10, 9)),
        (png(1000, 1000), "--columns 10 --pointy --feet 5", (10, 12)),
        (png(700, 350), "--hex-size 70 --origin 35,35 --pointy", (10, 5)),
        (jpeg(2000, 1000, 1), "--columns 10", (10, 4)),
        (jpeg(2000, 1000, 6), "--columns 10", (10, 18)),
    ] {
        dir.write("isle.txt", picture);
        let ran = dir.hexwatch(&format!("import isle.txt -o isle.ron --json --force {flags}"));
        assert_eq!(ran.replies()[0]["picture"], json!("isle.txt"), "{ran:?}");
        assert_eq!(dir.hexwatch("check isle.ron").out, "isle.ron: ok\n");
        let game = Game::new(&Scene::open(dir.path("isle.ron")).unwrap(), 1);
        let grid = game.view_as("GM").grid;
        assert_eq!((grid.width, grid.height), size, "{flags}");
        assert_eq!(grid.scale.is_overland(), !flags.contains("feet"));
    }
}

#[test]
fn a_picture_from_elsewhere_goes_with_the_scene_and_then_with_the_save() {
    let (dir, elsewhere) = (TestDir::new(), TestDir::new());
    let original = dir.write("The Isle (final).PNG", png(900, 600));
    fs::rename(original, dir.path("isle")).unwrap();
    fs::create_dir(dir.path("game")).unwrap();
    assert_eq!(dir.hexwatch("import isle -o game/isle.ron").code, 0);
    fs::remove_file(dir.path("isle")).unwrap();

    let scene = Scene::open(dir.path("game/isle.ron")).unwrap();
    assert!(scene.warnings().is_empty(), "{}", scene.warnings());
    let save = elsewhere.path("save.ron");
    Game::new(&scene, 1).apply(&Command::new("save").with(save.display())).unwrap();
    assert_says(fs::read_to_string(&save).unwrap(), ".png\": Base64(\"iVBOR");
    assert!(Scene::open(save).unwrap().warnings().is_empty());
}

#[test]
fn an_import_of_an_unusable_picture_says_why_and_writes_nothing() {
    let dir = TestDir::new();
    for (picture, flags, why) in [
        (png(20_000, 10), "", "16384 a side"),
        (png(12_000, 12_000), "", "100 megapixels"),
        (png(0, 10), "", "damaged"),
        (png(900, 600)[..18].to_vec(), "", "damaged"),
        (png(900, 600), "--hex-size 0", "step"),
        (png(900, 600), "--hex-size NaN", "step"),
        (png(9_000, 600), "--hex-size 2", "4000 hexes"),
    ] {
        dir.write("isle.png", picture);
        let ran = dir.hexwatch(&format!("import isle.png -o isle.ron {flags}"));
        assert_eq!(ran.code, 1, "{ran:?}");
        assert_says(ran.err, why);
        assert!(!dir.path("isle.ron").exists());
    }
}

#[test]
fn a_background_that_cannot_be_shown_is_only_a_warning() {
    let dir = TestDir::new();
    dir.write("notes.png", "not a picture at all");
    for (name, why) in [
        ("gone.png", "no file \"gone.png\""),
        ("notes.png", "not a PNG, JPEG or WebP"),
        ("../up.png", "outside the scene's folder"),
    ] {
        let stage = pictured(&format!("picture: {name:?}, origin: (5, 5), step: (8, 9.5)"));
        assert_says(Scene::open(dir.write("a.ron", stage.text())).unwrap().warnings(), why);
    }
    let stage = pictured(r#"picture: "a.png", origin: (5, 5), step: (0, 9)"#);
    assert_says(stage.parse().unwrap_err(), "step is 1 to 100000 pixels, not 0,9");
}

#[test]
fn the_command_lays_a_background_and_is_undone() {
    let mut game = Stage::corridor("...").start();
    let bare = game.digest();
    game.ok("background isle.png 40,35.5 (60, 69.3)");
    let laid = game.digest();
    assert_ne!(laid, bare);
    game.ok("background none");
    assert_eq!(game.digest(), bare);
    game.ok("undo");
    for line in ["background a.png 1,1 0,5", "background a.png inf,1 5,5", "background a.png 1 5,5"]
    {
        assert!(game.apply(&Command::parse(line).unwrap().unwrap()).is_err(), "{line}");
    }
    assert_eq!(game.digest(), laid);
}

#[test]
fn a_render_does_not_replace_the_picture_of_its_scene() {
    let dir = TestDir::new();
    dir.write("isle.png", png(700, 350));
    dir.hexwatch("import isle.png -o isle.ron");
    assert_says(dir.hexwatch("render isle.ron -o isle.png").err, "would replace its own input");
    assert_eq!(fs::read(dir.path("isle.png")).unwrap(), png(700, 350));
}
