//! No command replaces a file of another kind, or one that it did not write, unless it is forced.

use std::fs;

use crate::support::{Desk, Ran, assert_says};

const FARM: &str = r#"// By hand.
(name: "Farm", maps: [(rows: ["....."])], tokens: [(name: "Hen", at: (0, 0), owner: "red")])
"#;
const NOTES: &str = "# Notes\n\nThe miller did it.\n";

fn farm() -> Desk {
    let desk = Desk::new();
    desk.write("farm.ron", FARM);
    desk.write("notes.md", NOTES);
    desk
}

fn run(desk: &Desk, game: &str, script: &str) -> Ran {
    desk.hexwatch_reading(&format!("run {game} --script -"), script)
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

#[track_caller]
fn done(ran: Ran) -> Ran {
    assert_eq!(ran.code, 0, "{ran:?}");
    ran
}

/// The call fails with these words, and leaves the file as it was.
#[track_caller]
fn assert_spares(desk: &Desk, file: &str, words: &str, call: impl FnOnce() -> Ran) {
    let (before, ran) = (read(desk, file), call());
    assert_ne!(ran.code, 0, "{ran:?}");
    assert_says(&ran.err, words);
    assert_eq!(read(desk, file), before);
}

#[test]
fn a_save_replaces_only_a_save_of_the_same_game() {
    let desk = farm();
    desk.write("game.ron", "");
    for _ in 0..3 {
        done(run(&desk, "farm.ron", "tick 1\nsave game.ron"));
    }
    done(run(&desk, "game.ron", "tick 1\nsave game.ron"));
    assert!(!desk.path("game.ron.2.bak").exists());
    for (file, words) in
        [("farm.ron", "a scene"), ("notes.md", "not a save"), ("game.ron", "another game")]
    {
        assert_spares(&desk, file, words, || run(&desk, "ruin", &format!("save {file}")));
        let before = read(&desk, file);
        done(run(&desk, "ruin", &format!("save {file} --force\nsave {file}\nsave {file}")));
        assert_eq!(read(&desk, &format!("{file}.bak")), before);
    }
    assert_eq!(run(&desk, "ruin", "save --force").code, 1);
}

#[test]
fn a_scene_replaces_only_one_that_the_game_came_from_or_wrote() {
    let desk = farm();
    done(run(&desk, "farm.ron", "save game.ron"));
    for (file, words) in
        [("game.ron", "a saved game"), ("notes.md", "not a scene"), ("farm.ron", "not opened from")]
    {
        assert_spares(&desk, file, words, || run(&desk, "ruin", &format!("write {file}")));
    }
    assert_spares(&desk, "game.ron", "--force", || run(&desk, "game.ron", "write game.ron"));
    let edits = "write copy.ron\nadd Fox 1,0\nwrite copy.ron\nwrite ./farm.ron\nadd Owl 2,0\nwrite farm.ron";
    assert!(!done(run(&desk, "farm.ron", edits)).out.contains("warnings"));
    assert!(!desk.path("farm.ron.2.bak").exists());
    // The same text again loses nothing.
    for _ in 0..2 {
        done(run(&desk, "farm.ron", "tick 1\nwrite later.ron"));
    }
    done(run(&desk, "ruin", "write notes.md --force"));
    assert_eq!(read(&desk, "notes.md.bak"), NOTES);
}

#[test]
fn play_does_not_replace_the_start_of_its_scene() {
    let desk = farm();
    for play in [
        "move Hen 2,0",
        "MOVE Hen 2,0",
        "move Hen 2,0\nwrite other.ron",
        "move Hen 2,0\nsave game.ron\nload game.ron",
    ] {
        let script = format!("{play}\nwrite farm.ron");
        assert_spares(&desk, "farm.ron", "this scene's start", || run(&desk, "farm.ron", &script));
    }
    let resumed = || run(&desk, "game.ron", "write farm.ron");
    assert_spares(&desk, "farm.ron", "where the game stands on day 1", resumed);
    done(run(&desk, "farm.ron", "move Hen 2,0\nundo\nadd Fox 4,0\nwrite farm.ron"));

    // Being forced once is not being forced for good.
    let twice = "move Hen 2,0\nwrite farm.ron --force\nmove Hen 3,0\nwrite farm.ron";
    let replies = run(&desk, "farm.ron", twice).replies();
    assert_eq!([&replies[1]["ok"], &replies[3]["ok"]], [true, false]);
}

#[test]
fn a_scene_that_is_written_after_play_says_what_it_holds() {
    let desk = farm();
    let script = "move Hen 2,0\nwrite now.ron\nmove Hen 3,0\nwrite now.ron\nsave game.ron";
    let replies = done(run(&desk, "farm.ron", script)).replies();
    assert_says(&replies[3]["warnings"], "now.ron starts where the game stands on day 1");
    // An edit by hand makes the record start over.
    desk.write("edited.ron", read(&desk, "game.ron").replacen("\"Hen\"", "\"Goose\"", 1));
    for save in ["game.ron", "edited.ron"] {
        assert_says(done(run(&desk, save, &format!("write of-{save}"))).out, "warnings");
    }
}

#[test]
fn a_file_of_the_users_is_not_taken_for_a_backup() {
    for (verb, other) in [("save", FARM), ("write", "(name: \"Mill\", maps: [])"), ("write", NOTES)]
    {
        let desk = farm();
        let kept = ["x.ron.bak", "x.ron.bak.new"];
        kept.iter().for_each(|name| drop(desk.write(name, other)));
        let script = ["Una", "Duo", "Tria"].map(|it| format!("add {it} 1,0\n{verb} x.ron\n"));
        done(run(&desk, "farm.ron", &script.concat()));
        let before = read(&desk, "x.ron.2.bak");
        assert!(before.contains("Duo") && !before.contains("Tria"));
        done(run(&desk, "ruin", &format!("{verb} x.ron --force")));
        assert_eq!(kept.map(|name| read(&desk, name)), [other; 2]);
    }
}

#[test]
fn a_journal_replaces_only_a_journal() {
    let desk = farm();
    desk.write("site.html", "<!DOCTYPE html>\n<header><h1>Mine</h1><p>All mine</p></header>");
    for file in ["notes.md", "site.html"] {
        let journal = |rest: &str| desk.hexwatch(&format!("journal {rest} -o {file}"));
        assert_spares(&desk, file, "--force", || journal("farm.ron"));
        done(journal("farm.ron --force"));
        done(journal("ruin --as party"));
    }
}

#[test]
fn a_montage_is_appended_only_to_montages() {
    let desk = farm();
    for format in ["json", "readout", "table", "narrate"] {
        desk.write(format, "");
        for flags in [&format!("--format {format} --encounterDC 21"), "--offset 9", "--lost"] {
            done(desk.hexwatch(&format!("montage --seed 4 {flags} --output {format}")));
        }
    }
    desk.write("data.json", "{\"days\": 3}\n");
    for file in ["farm.ron", "notes.md", "data.json"] {
        assert_spares(&desk, file, "--force", || {
            desk.hexwatch(&format!("montage --output {file}"))
        });
    }
    done(desk.hexwatch("montage --output notes.md --force --format narrate"));
    assert!(read(&desk, "notes.md").starts_with(&format!("{NOTES}Day")));
}

#[test]
fn a_render_does_not_replace_a_picture_from_elsewhere() {
    let desk = farm();
    desk.write("art.png", "a painting");
    assert_spares(&desk, "art.png", "--force", || desk.hexwatch("render farm.ron -o art.png"));
}

#[test]
fn not_even_force_replaces_what_a_command_reads() {
    let desk = farm();
    desk.write("base.md", r#"(extends: "dnd5e")"#);
    desk.write("house.ron", r#"(extends: "base.md")"#);
    desk.write("ruled.ron", FARM.replace("name: \"Farm\"", "ruleset: \"house.ron\""));
    desk.write("woods.csv", "d4,Met\n1-4,Wolf\n");
    desk.write("tiles.tsx", r#"<tileset><tile id="0" class="forest"/></tileset>"#);
    desk.write(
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
        assert_spares(&desk, file, "own input", || {
            desk.hexwatch(&format!("{call} {file} --force"))
        });
    }
    assert_spares(&desk, "base.md", "needs", || run(&desk, "ruled.ron", "write base.md --force"));
}

#[test]
fn a_fresh_start_does_not_replace_the_campaign_that_was_played_from_it() {
    let desk = Desk::new();
    desk.write("long.txt", "tick 900\nsave camp.ron\n");
    desk.write("short.txt", "save camp.ron\n");
    for _ in 0..2 {
        assert_eq!(desk.hexwatch("run ruin --script long.txt").code, 0);
    }
    assert_says(desk.hexwatch("run ruin --script short.txt").err, "played further");
}
