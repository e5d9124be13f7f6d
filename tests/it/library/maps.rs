//! Maps and rules that the host makes in Rust.

use bevy::prelude::*;
use hexwatch::prelude::*;

use super::{Host, LEGEND, column_at};
use crate::support::assert_says;

#[test]
fn sight_follows_walls_zones_and_light_as_the_host_changes_them() {
    let mut host = Host::corridor(SightPlugin, "......");
    let (scout, wolf) = (host.spawn("Scout", 0, ()), host.spawn("Wolf", 4, ()));
    type Edit = fn(&mut hexwatch::plugins::MapMut);
    let edits: [(Edit, Sight); 7] = [
        (|map| map.set_terrain((2, 0), "door").unwrap(), Sight::Unseen),
        (|map| map.set_terrain((2, 0), "open door").unwrap(), Sight::Seen),
        (|map| map.add_zone((1, 0), "fog").unwrap(), Sight::Unseen),
        (|map| map.remove_zone((1, 0), "fog").unwrap(), Sight::Seen),
        (|map| map.set_light(Ambient::Dark), Sight::Unseen),
        (
            |map| map.place_lamp("A", (5, 0), Radiance { bright: Feet(5), dim: Feet(5) }).unwrap(),
            Sight::Seen,
        ),
        (|map| map.remove_lamp("a"), Sight::Unseen),
    ];
    for (number, (edit, sight)) in edits.into_iter().enumerate() {
        host.run(move |mut maps: HexMapsMut| edit(&mut maps.named("hall").unwrap()));
        assert_eq!(host.sight(scout, wolf), sight, "edit {number}");
    }
    host.run(|maps: HexMaps| {
        assert_eq!(
            (maps.find("Hall"), maps.at(MapId(0), (2, 0))),
            (Some(MapId(0)), Some(column_at(2)))
        );
        assert_eq!([2, 9].map(|it| maps.terrain(column_at(it))), [Some("open door"), None]);
        assert_eq!([2, 9].map(|it| maps.light(column_at(it))), [Some(Light::Dark), None]);
        assert_eq!([2, 9].map(|it| maps.is_open(column_at(it))), [true, false]);
    });
}

#[test]
fn a_map_may_come_after_its_tokens() {
    let mut host = Host::bare(SightPlugin);
    let (scout, wolf) = (host.spawn("Scout", 0, ()), host.spawn("Wolf", 2, ()));
    assert_eq!(host.sight(scout, wolf), Sight::Seen);
    host.run(|mut maps: HexMapsMut| {
        let def = MapDef::from_rows("late", LEGEND, [".#."]);
        maps.add(def.with_orientation(Orientation::Pointy)).unwrap();
    });
    assert_eq!(host.sight(scout, wolf), Sight::Unseen);
}

#[test]
fn a_faulty_map_is_refused_with_its_cause() {
    Host::corridor(SightPlugin, "...").run(|mut maps: HexMapsMut| {
        for (def, cause) in [
            (
                MapDef::from_rows("a", LEGEND, ["..", ".x"]),
                "the legend has no 'x', which is at 1,1",
            ),
            (MapDef::from_rows("a", LEGEND, ["..", "."]), "row 1 has 1 hexes"),
            (MapDef::from_fn("a", (2, 2), |_| "flor"), "did you mean \"floor\"?"),
            (MapDef::from_fn("a", (0, 2), |_| "floor"), "it has no hexes"),
            (MapDef::from_fn("a", (70_000, 1), |_| "floor"), "at most"),
            (MapDef::from_fn("a", (1, 1), |_| "floor").with_scale(Scale::Feet(0)), "cannot be 0"),
            (MapDef::from_fn("HALL", (1, 1), |_| "floor"), "of that name already"),
        ] {
            assert_says(maps.add(def).err().unwrap(), cause);
        }
        assert_says(maps.get(MapId(1)).err().unwrap(), "no such map");
        assert_says(maps.named("hall").unwrap().at((3, 0)).unwrap_err(), "3,0 is off the map");
    });
}

#[test]
fn the_rules_are_chosen_or_extended_before_or_after_the_plugins_and_keep_what_was_registered() {
    let knows = |app: &App, sense: &str| {
        app.world().resource::<Rules>().catalog().find(&sense.into()).is_some()
    };
    let mut app = App::new();
    app.register_sense(CatalogEntry::new("sonar", "Sonar")).unwrap();
    app.add_plugins(SightPlugin);
    assert_eq!(
        ["sonar", "darkvision", "lowlightvision"].map(|it| knows(&app, it)),
        [true, true, false]
    );
    app.use_ruleset("pf2e").unwrap();
    assert!(knows(&app, "sonar") && knows(&app, "lowlightvision"));

    let mut app = App::new();
    app.use_ruleset("pf2e").unwrap().add_plugins(SightPlugin);
    assert!(knows(&app, "lowlightvision"));
    assert_says(app.use_ruleset("gone.ron").unwrap_err(), "gone.ron: error: cannot be read");
    assert_says(app.extend_rules("(terain: [])").unwrap_err(), "extend_rules:1:");
    assert_says(
        app.extend_rules(r#"(extends: "pf2e")"#).unwrap_err(),
        "cannot say what it extends",
    );
}

#[test]
fn terrain_of_the_hosts_own_blocks_sight_and_cannot_be_taken_from_under_a_map() {
    let mut host = Host::corridor(SightPlugin, "...");
    host.0.extend_rules(r#"(terrain: [(id: "hedge", blocks_sight: true)])"#).unwrap();
    host.run(|mut maps: HexMapsMut| {
        maps.named("hall").unwrap().set_terrain((1, 0), "hedge").unwrap()
    });
    let (scout, wolf) = (host.spawn("Scout", 0, ()), host.spawn("Wolf", 2, ()));
    assert_eq!(host.sight(scout, wolf), Sight::Unseen);
    assert_says(host.0.use_ruleset("pf2e").unwrap_err(), "before adding a map");
}
