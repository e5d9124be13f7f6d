//! `hexwatch journal`

use std::fs;

use hexwatch::Command;

use crate::saves::lost_on_the_coast;
use crate::support::{Play, Stage, TestDir, assert_says, journals, saved};

#[test]
fn the_gms_edition_has_the_truth_and_the_players_what_they_believe() {
    let mut game = lost_on_the_coast();
    let ([gm, gm_page], [players, page]) =
        (journals(&mut game, "GM"), journals(&mut game, "party"));
    for text in [&gm, &gm_page, &players, &page] {
        for part in ["The Verdigris Coast", "Day 1", "Day 2", "on foot", "Port Tamarind"] {
            assert_says(text, part);
        }
    }
    for secret in ["Lost, heading", "loses the way", "Old Diggings"] {
        assert!(gm.contains(secret) && gm_page.contains(secret), "{secret}");
        assert!(!players.contains(secret) && !page.contains(secret), "{secret}");
    }
    assert!(gm_page.contains(r#"class="truth""#) && !page.contains(r#"class="truth""#));
    assert_says(&page, r#"class="trail""#);
    for outside in ["://", "src=", "url(", "@import", "<link", "<script"] {
        assert!(!gm_page.contains(outside), "{outside}");
    }
}

#[test]
fn the_players_edition_ignores_what_they_cannot_perceive() {
    let stage = Stage::corridor("..+......").token("Scout", (0, 0), r#"owner: "red""#);
    let mut indoors = stage.token("Wolf", (6, 0), r#"stats: {"hp": 9}"#).start();
    indoors.ok("grant Scout Torch\ntick 5");
    let unseen = "move Wolf 8,0\nhurt Wolf 2\nterrain 5,0 wall\nadd Bear 4,0\ngrant Bear Torch";
    let far_away = "terrain 20,2 lake\nadd Dragon 20,3\nset Dragon gm_hidden true";
    for (mut game, player, secrets) in
        [(indoors, "red", unseen), (lost_on_the_coast(), "party", far_away)]
    {
        let before = [player, "GM"].map(|viewer| journals(&mut game, viewer));
        game.ok(secrets);
        assert_eq!(journals(&mut game, player), before[0]);
        assert_ne!(journals(&mut game, "GM"), before[1]);
    }
}

#[test]
fn users_text_stays_text() {
    let name = "<b>*Eve*</b> [a](www.b.c) &amp;";
    let stage = Stage::corridor("...").with(r#"name: "</title><script>\n# x""#);
    let mut game = stage.token(name, (0, 0), r#"stats: {"hp": 9}"#).start();
    game.apply(&Command::new("hurt").with(name).with(1)).unwrap();
    let [markdown, page] = journals(&mut game, "GM");
    assert!(markdown.starts_with("# \\</title\\>\\<script\\> \\# x\n"), "{markdown}");
    assert_says(markdown, r"\<b\>\*Eve\*\</b\> \[a\](www\.b\.c) \&amp;");
    assert!(!page.contains("<script") && !page.contains("<b>"), "{page}");
    assert_says(page, "&lt;b&gt;*Eve*&lt;/b&gt; [a](www.b.c) &amp;amp;</text>");
}

#[test]
fn it_replaces_neither_its_input_nor_any_save() {
    let (dir, stage) = (TestDir::new(), Stage::corridor("...").pair(2));
    dir.write("scene.md", stage.text());
    dir.write("save.md", saved(&mut stage.start()));
    let read = || ["scene.md", "save.md"].map(|name| fs::read(dir.path(name)).unwrap());
    let before = read();
    for (args, code, why) in [
        ("scene.md -o ./scene.md", 2, "its own input"),
        ("scene.md -o save.md", 1, "a saved game"),
        ("save.md -o out.txt", 2, "must end in .md or .html"),
        ("save.md -o out.md --as Nobody", 1, "no token or player"),
        ("save.md -o missing/out.md", 1, "cannot be written"),
    ] {
        let ran = dir.hexwatch(&format!("journal {args}"));
        assert_eq!(ran.code, code, "{ran:?}");
        assert_says(ran.err, why);
    }
    assert_eq!(read(), before);
    assert!(!dir.path("out.md").exists());
}
