//! No command replaces a file of another kind, or one that it did not write, unless it is forced.

use std::fs;

use crate::support::{Ran, TestDir, assert_says};

const FARM: &str = r#"// By hand.
(name: "Farm", maps: [(rows: ["....."])], tokens: [(name: "Hen", at: (0, 0), owner: "red")])
"#;
const NOTES: &str = "# Notes\n\nThe miller did it.\n";

fn farm() -> TestDir {
    let dir = TestDir::new();
    dir.write("farm.ron", FARM);
    dir.write("notes.md", NOTES);
    dir
}

fn run(dir: &TestDir, game: &str, script: &str) -> Ran {
    dir.hexwatch_reading(&format!("run {game} --script -"), script)
}

fn read(dir: &TestDir, name: &str) -> String {
    fs::read_to_string(dir.path(name)).unwrap()
}

#[track_caller]
fn done(ran: Ran) -> Ran {
    assert_eq!(ran.code, 0, "{ran:?}");
    ran
}

/// The call fails with these words, and leaves the file as it was.
#[track_caller]
fn assert_spares(dir: &TestDir, file: &str, words: &str, call: impl FnOnce() -> Ran) {
    let (before, ran) = (read(dir, file), call());
    assert_ne!(ran.code, 0, "{ran:?}");
    assert_says(&ran.err, words);
    assert_eq!(read(dir, file), before);
}

#[test]
fn a_save_replaces_only_a_save_of_the_same_game() {
    let dir = farm();
    dir.write("game.ron", "");
    for _ in 0..3 {
        done(run(&dir, "farm.ron", "tick 1\nsave game.ron"));
    }
    done(run(&dir, "game.ron", "tick 1\nsave game.ron"));
    assert!(!dir.path("game.ron.2.bak").exists());
    for (file, words) in
        [("farm.ron", "a scene"), ("notes.md", "not a save"), ("game.ron", "another game")]
    {
        assert_spares(&dir, file, words, || run(&dir, "ruin", &format!("save {file}")));
        let before = read(&dir, file);
        done(run(&dir, "ruin", &format!("save {file} --force\nsave {file}\nsave {file}")));
        assert_eq!(read(&dir, &format!("{file}.bak")), before);
    }
    assert_eq!(run(&dir, "ruin", "save --force").code, 1);
}

#[test]
fn a_scene_replaces_only_one_that_the_game_came_from_or_wrote() {
    let dir = farm();
    done(run(&dir, "farm.ron", "save game.ron"));
    for (file, words) in
        [("game.ron", "a saved game"), ("notes.md", "not a scene"), ("farm.ron", "not opened from")]
    {
        assert_spares(&dir, file, words, || run(&dir, "ruin", &format!("write {file}")));
    }
    assert_spares(&dir, "game.ron", "--force", || run(&dir, "game.ron", "write game.ron"));
    let edits = "write copy.ron\nadd Fox 1,0\nwrite copy.ron\nwrite ./farm.ron\nadd Owl 2,0\nwrite farm.ron";
    assert!(!done(run(&dir, "farm.ron", edits)).out.contains("warnings"));
    assert!(!dir.path("farm.ron.2.bak").exists());
    // The same text again loses nothing.
    for _ in 0..2 {
        done(run(&dir, "farm.ron", "tick 1\nwrite later.ron"));
    }
    done(run(&dir, "ruin", "write notes.md --force"));
    assert_eq!(read(&dir, "notes.md.bak"), NOTES);
}

#[test]
fn play_does_not_replace_the_start_of_its_scene() {
    let dir = farm();
    for play in [
        "move Hen 2,0",
        "MOVE Hen 2,0",
        "move Hen 2,0\nwrite other.ron",
        "move Hen 2,0\nsave game.ron\nload game.ron",
    ] {
        let script = format!("{play}\nwrite farm.ron");
        assert_spares(&dir, "farm.ron", "this scene's start", || run(&dir, "farm.ron", &script));
    }
    let resumed = || run(&dir, "game.ron", "write farm.ron");
    assert_spares(&dir, "farm.ron", "where the game stands on day 1", resumed);
    done(run(&dir, "farm.ron", "move Hen 2,0\nundo\nadd Fox 4,0\nwrite farm.ron"));

    // Being forced once is not being forced for good.
    let twice = "move Hen 2,0\nwrite farm.ron --force\nmove Hen 3,0\nwrite farm.ron";
    let replies = run(&dir, "farm.ron", twice).replies();
    assert_eq!([&replies[1]["ok"], &replies[3]["ok"]], [true, false]);
}

#[test]
fn a_scene_that_is_written_after_play_says_what_it_holds() {
    let dir = farm();
    let script = "move Hen 2,0\nwrite now.ron\nmove Hen 3,0\nwrite now.ron\nsave game.ron";
    let replies = done(run(&dir, "farm.ron", script)).replies();
    assert_says(&replies[3]["warnings"], "now.ron starts where the game stands on day 1");
    // An edit by hand makes the record start over.
    dir.write("edited.ron", read(&dir, "game.ron").replacen("\"Hen\"", "\"Goose\"", 1));
    for save in ["game.ron", "edited.ron"] {
        assert_says(done(run(&dir, save, &format!("write of-{save}"))).out, "warnings");
    }
}

#[test]
fn a_file_of_the_users_is_not_taken_for_a_backup() {
    for (verb, other) in [("save", FARM), ("write", "(name: \"Mill\", maps: [])"), ("write", NOTES)]
    {
        let dir = farm();
        let kept = ["x.ron.bak", "x.ron.bak.new"];
        kept.iter().for_each(|name| drop(dir.write(name, other)));
        let script = ["Una", "Duo", "Tria"].map(|it| format!("add {it} 1,0\n{verb} x.ron\n"));
        done(run(&dir, "farm.ron", &script.concat()));
        let before = read(&dir, "x.ron.2.bak");
        assert!(before.contains("Duo") && !before.contains("Tria"));
        done(run(&dir, "ruin", &format!("{verb} x.ron --force")));
        assert_eq!(kept.map(|name| read(&dir, name)), [other; 2]);
    }
}

#[test]
fn a_journal_replaces_only_a_journal() {
    let dir = farm();
    dir.write("site.html", "<!DOCTYPE html>\n<header><h1>Mine</h1><p>All mine</p></header>");
    for file in ["notes.md", "site.html"] {
        let journal = |rest: &str| dir.hexwatch(&format!("journal {rest} -o {file}"));
        assert_spares(&dir, file, "--force", || journal("farm.ron"));
        done(journal("farm.ron --force"));
        done(journal("ruin --as party"));
    }
}

#[test]
fn a_montage_is_appended_only_to_montages() {
    let dir = farm();
    for format in ["json", "readout", "table", "narrate"] {
        dir.write(format, "");
        for flags in [&format!("--format {format} --encounterDC 21"), "--offset 9", "--lost"] {
            done(dir.hexwatch(&format!("montage --seed 4 {flags} --output {format}")));
        }
    }
    dir.write("data.json", "{\"days\": 3}\n");
    for file in ["farm.ron", "notes.md", "data.json"] {
        assert_spares(&dir, file, "--force", || dir.hexwatch(&format!("montage --output {file}")));
    }
    done(dir.hexwatch("montage --output notes.md --force --format narrate"));
    assert!(read(&dir, "notes.md").starts_with(&format!("{NOTES}Day")));
}

#[test]
fn a_render_does_not_replace_a_picture_from_elsewhere() {
    let dir = farm();
    dir.write("art.png", "a painting");
    assert_spares(&dir, "art.png", "--force", || dir.hexwatch("render farm.ron -o art.png"));
}

#[test]
fn not_even_force_replaces_what_a_command_reads() {
    let dir = farm();
    dir.write("base.md", r#"(extends: "dnd5e")"#);
    dir.write("house.ron", r#"(extends: "base.md")"#);
    dir.write("ruled.ron", FARM.replace("name: \"Farm\"", "ruleset: \"house.ron\""));
    dir.write("woods.csv", "d4,Met\n1-4,Wolf\n");
    dir.write("tiles.tsx", r#"<tileset><tile id="0" class="forest"/></tileset>"#);
    dir.write(
        "map.tmx",
        r#"<map orientation="hexagonal" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#,
    );
    for (call, file) in [
        ("import woods.csv --extends house.ron -o", "base.md"),
        ("import woods.csv --into ruled.ron -o", "house.ron"),
        ("import map.tmx -o", "tiles.tsx"),
        ("montage --ruleset house.ron --output", "base.md"),
        ("journal ruled.ron -o", "base.md"),
    ] {
        assert_spares(&dir, file, "own input", || dir.hexwatch(&format!("{call} {file} --force")));
    }
    assert_spares(&dir, "base.md", "needs", || run(&dir, "ruled.ron", "write base.md --force"));
}

#[test]
fn a_fresh_start_does_not_replace_the_campaign_that_was_played_from_it() {
    let dir = TestDir::new();
    dir.write("long.txt", "tick 900\nsave camp.ron\n");
    dir.write("short.txt", "save camp.ron\n");
    for _ in 0..2 {
        assert_eq!(dir.hexwatch("run ruin --script long.txt").code, 0);
    }
    assert_says(dir.hexwatch("run ruin --script short.txt").err, "played further");
}
