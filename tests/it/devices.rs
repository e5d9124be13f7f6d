//! `hexwatch serve`, as the players' devices find it.

mod consent;
mod keys;
mod limits;
mod pictures;

use serde_json::{Value, json};

use crate::support::{Device, Served, Stage, TestDir, assert_says, in_project};

/// Scout and Porter see each other. The wolf is behind the wall.
fn yard() -> Stage {
    let hero = |owner| format!(r#"owner: "{owner}", disposition: Friendly, stats: {{"hp": 20}}"#);
    Stage::rows(&[".....#...."; 5])
        .token("Scout", (0, 0), &hero("red"))
        .token("Porter", (0, 4), &hero("blue"))
        .token("Wolf", (8, 2), "disposition: Hostile")
}

fn served() -> Served {
    Served::scene(&yard().text())
}

fn built_in(name: &str) -> Served {
    Served::start(TestDir::new(), &format!("{name} --seed 7"))
}

#[test]
fn the_patches_keep_a_device_at_its_view_through_a_whole_expedition() {
    let mut served = built_in("expedition");
    let mut device = served.join("party");
    let script = std::fs::read_to_string(in_project("tests/expeditions/won.txt")).unwrap();
    for line in script.lines().filter(|line| !line.starts_with('#')) {
        device.ok(line);
        assert_eq!(device.shown()["view"], served.ok("as party view")["view"], "after {line}");
    }
    assert_eq!(device.shown()["view"]["parties"][0]["quest"]["ending"]["is_won"], true);
}

#[test]
fn a_step_on_each_built_in_scene_takes_under_4_kb() {
    let along = |token, cells: &str| {
        Vec::from_iter(cells.split(' ').map(|at| format!("move {token} {at}")))
    };
    let in_the_temple = ["place Ranger 9,4", "enter", "go party 23,7"].map(String::from).to_vec();
    for (scene, opening, steps) in [
        ("ruin", vec![], along("Wizard", "5,8 4,8 4,7 5,7 6,7 7,7 8,8 9,8 10,8 11,8 12,8")),
        ("overland", vec!["route 13,10".into()], vec!["travel for 1".into(); 4]),
        ("expedition", in_the_temple, vec!["tick 1".into(); 4]),
    ] {
        let mut served = built_in(scene);
        served.ok(&opening.join("\n"));
        let device = served.join("party");
        for step in &steps {
            served.gm("answer continue all");
            served.gm(step);
        }
        let sizes = Vec::from_iter(device.transcript().iter().skip(1).map(String::len));
        println!("{scene}: {sizes:?}");
        assert!(
            sizes.len() >= steps.len() / 2 && sizes.iter().all(|size| *size < 4096),
            "{scene}: {sizes:?}"
        );
    }
}

#[test]
fn a_seat_has_the_replies_of_as_and_the_history_says_whose_step_it_was() {
    let mut served = served();
    let mut red = served.join("red");
    assert_eq!(red.give("show Scout"), served.ok("as red show Scout"));
    for line in
        ["move Porter 1,4", "undo", "links", "revoke blue", "pause", "as blue view", "save x.ron"]
    {
        assert_eq!(red.give(line)["ok"], false, "{line}");
    }
    red.ok("move Scout 2,0");
    assert_eq!(served.ok("undo")["steps"], json!(["as red move Scout 2,0"]));
    assert_eq!(red.shown()["view"]["sheets"][0]["at"], json!([0, 0]));
}

#[test]
fn a_command_that_is_sent_again_is_not_applied_again() {
    let mut served = served();
    let mut first = served.join("red");
    let once = |device: &mut Device, id: u64| {
        device.send(json!({"id": id, "command": "tick 1"}));
        device.until(|message| message["id"] == id)["reply"]["turn"].take()
    };
    assert_eq!([1, 2, 1].map(|id| once(&mut first, id)), [1, 2, 1]);
    drop(first);
    let mut second = served.join("red");
    assert_eq!([2, 3].map(|id| once(&mut second, id)), [2, 3]);

    let mut blue = served.join("blue");
    second.ok("tick 5");
    blue.ok("tick 6");
    (0..2).for_each(|_| blue.send(json!({"id": 9, "command": "decline"})));
    assert_eq!(blue.shown()["table"]["proposals"].as_array().unwrap().len(), 1);
}

#[test]
fn the_tv_has_what_the_players_know_together_or_only_what_all_do_and_gives_no_commands() {
    let mut served = served();
    served.ok(
        "add Imp 2,2\nadd Shade 1,1\ngrant Shade Invisibility\ngrant Scout \"See invisibility\"",
    );
    served.ok("as red pin private 1,0 Mine\nas red pin party 2,0 Ours\nas red move Scout 1,0");
    let (mut red, mut tv) = (served.join("red"), served.watch());
    let together = tv.shown().to_string();
    assert!(
        together.contains("Shade")
            && together.contains("What the party knows")
            && !together.contains("Mine")
    );
    served.ok("tv common");
    let (own, common) = (red.shown().to_string(), tv.shown().to_string());
    for known in ["Scout", "Porter", "Imp", "Ours"] {
        assert_says(&common, known);
    }
    for secret in ["Shade", "Mine", "See invisibility", "moves 5 ft"] {
        assert!(own.contains(secret) && !common.contains(secret), "{secret}");
    }
    assert_says(&tv.give("tick 1")["error"], "only watches");
}

#[test]
fn a_ping_reaches_those_who_have_the_map() {
    let mut served = served();
    served.ok("newmap vault 3 3 floor\nadd Thief on vault 1,1\nset Thief owner green");
    let [mut red, mut blue, green] = ["red", "blue", "green"].map(|player| served.join(player));
    red.ok("ping 3,1");
    let ping = blue.until(|message| message.get("ping").is_some());
    assert_eq!(ping["ping"], json!({"by": "red", "map": "yard", "at": [3, 1]}));
    assert_eq!(green.transcript().len(), 1);
}

#[test]
fn the_page_is_small_and_is_served_under_a_proxys_prefix_too() {
    let served = Served::start(TestDir::new(), "ruin --public-url https://example.org/our/game");
    assert_says(&served.greeting["links"]["party"], "https://example.org/our/game/#");
    let (status, head, page) = served.get("/our/game/", "");
    assert_eq!((status, &page), (200, &served.get("/", "").2));
    assert_says(head, "content-security-policy: default-src 'none'");

    let mut bytes = 0;
    for folder in ["", "map/", "panels/"] {
        let names = std::fs::read_dir(in_project("web").join(folder)).unwrap().flatten();
        let names = names.map(|it| it.file_name().into_string().unwrap());
        for name in names.filter(|it| it.contains('.') && !it.ends_with(".ts")) {
            let (status, _, body) =
                served.get(&format!("/{folder}{name}"), "Accept-Encoding: gzip");
            assert_eq!(status, 200, "{folder}{name} is not in FILES");
            bytes += body.len();
        }
    }
    assert!(bytes < 100_000, "{bytes}");
    assert_eq!(served.get("/../Cargo.toml", "").0, 404);
    let icons: Value =
        serde_json::from_slice(&served.get("/icons/sword,!sword,nonsense", "").2).unwrap();
    assert_eq!(Vec::from_iter(icons.as_object().unwrap().keys()), ["sword", "!sword"]);
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    let (served, dir) = (served(), TestDir::new());
    for (args, code, cause) in [
        (format!("--listen {}", served.address()), 1, "cannot listen on 127.0.0.1"),
        ("--listen 4000".into(), 2, "such as 127.0.0.1:4000"),
        ("--public-url example.org".into(), 2, "such as https://example.org/game/"),
    ] {
        let mut program = dir.program(&format!("serve ruin {args}"));
        let ran = program.env("HEXWATCH_DATA", dir.path("data")).output().unwrap();
        assert_eq!(ran.status.code(), Some(code), "{args}");
        assert_says(String::from_utf8_lossy(&ran.stderr), cause);
    }
}
