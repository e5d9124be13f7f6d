//! Travel rules as data: the standard ones, a user's changes, and their problems.

use hexwatch::Scene;
use hexwatch::rules::dice::{Die, Scripted, Seeded};
use hexwatch::rules::montage::{StopReason, Stretch, Travel, TravelRules};
use ron::extensions::Extensions;

fn read(text: &str) -> ron::error::SpannedResult<TravelRules> {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).from_str(text)
}

fn standard_with(changes: &str) -> TravelRules {
    let mut rules = TravelRules::standard().clone();
    rules.merge(read(changes).unwrap());
    rules
}

/// Each problem of a scene that makes some changes to the standard rules, as `line: message`.
fn problems(changes: &str) -> Vec<String> {
    let scene = format!("(maps: [(rows: [\".\"])], travel: {changes})");
    let problems = Scene::parse("moor.ron", &scene).err().unwrap();
    assert_eq!(problems.iter().count(), standard_with(changes).problems().len());
    problems.iter().map(|it| format!("{}: {}", it.position.unwrap().line, it.message)).collect()
}

#[test]
fn the_standard_rules_are_sound() {
    let rules = TravelRules::standard();
    assert_eq!(rules.problems(), [""; 0]);
    let ways_in = |land| {
        let land = rules.land(land).unwrap();
        ["walk", "boat"].map(|speed| land.admits(rules.speed(speed).unwrap()))
    };
    assert_eq!(
        ["hills", "sea", "lake", "peaks"].map(ways_in),
        [[true, false], [false, true], [false, true], [false, false]]
    );
}

#[test]
fn a_meeting_has_a_creature_a_number_and_a_distance() {
    let rules = TravelRules::standard();
    let dice = Scripted::new(Seeded::new(0)).with(Die::D4, [1, 2]).unwrap();
    let mut dice = dice.with(Die::D8, [5, 7]).unwrap();
    let meeting = rules.meet(rules.land("Forest").unwrap(), 16, &mut dice);
    assert_eq!(meeting.unwrap().to_string(), "Wolf ×3 at 120 feet");
}

#[test]
fn changes_replace_by_id_and_leave_the_rest() {
    let rules = standard_with(
        r#"(speeds: [(id: "boat", hexes: 3), (id: "griffon", hexes: 6)], checks_per_day: 1,
            weather: [(range: (1, 20), name: "ash", stops_montage: true)])"#,
    );
    assert_eq!(rules.problems(), [""; 0]);
    let speeds: Vec<_> = rules.speeds.iter().map(|s| (s.id.as_str(), s.hexes)).collect();
    assert_eq!(speeds, [("walk", 1), ("boat", 3), ("griffon", 6)]);
    assert_eq!(rules.terrain, TravelRules::standard().terrain);

    let mut travel = Travel::new(&rules).unwrap();
    travel.encounter_dc = 21;
    let montage = travel.montage(Stretch::default(), &mut Seeded::new(1));
    assert_eq!(montage.reasons_for_stopping, [StopReason::Weather]);
    assert_eq!(montage.days[0].weather.len(), 1);
    assert_eq!(&standard_with("()"), TravelRules::standard());
}

#[test]
fn a_misspelt_field_is_refused() {
    assert!(read(r#"(paces: [(id: "amble", dc_chnage: 1)])"#).is_err());
}

#[test]
fn gaps_and_overlaps_are_reported_where_they_are() {
    let changes = r#"(
        weather: [(range: (1, 12), name: "dry"), (range: (14, 21), name: "wet")],
        tables: [(id: "moor", entries: [
            (range: (1, 50), creature: "Wolf", number: "1d4-1"),
            (range: (50, 90), creature: "Elk", number: "2"),
        ])],
    )"#;
    assert_eq!(
        problems(changes),
        [
            "2: weather: no range holds 13 of the d20",
            "2: weather: the range 14–21 does not fit a d20",
            r#"3: table "moor": no range holds 91–100 of the d100"#,
            r#"4: table "moor": number 1d4-1 can give 0, and must give 1 to 10000"#,
            r#"5: table "moor": the range 50–90 overlaps 1–50"#,
        ]
    );
}

#[test]
fn bad_ids_and_absurd_numbers_are_reported() {
    let changes = r#"(
        directions: ["up", "down"],
        paces: [(id: "slow"), (id: "slow")],
        terrain: [(id: "moor", navigation_dc: 10, encounter_dc: 18, foraging_dc: 10, cost: 0,
                   table: "hils", encounter_distance: "60", speeds: ["walk", "zeppelin"])],
    )"#;
    assert_eq!(
        problems(changes),
        [
            "2: directions: there are 2, and a hex has 6 sides",
            r#"3: pace "slow": there is already a pace "slow""#,
            r#"4: terrain "moor": cost is 0, and must be from 1 to 10000"#,
            r#"5: terrain "moor": unknown table "hils"; did you mean "hills"?"#,
            r#"5: terrain "moor": unknown speed "zeppelin""#,
        ]
    );
}

#[test]
fn unsound_rules_still_roll() {
    let rules = read(
        r#"(speeds: [(id: "walk", hexes: 4294967295)], checks_per_day: 255,
            paces: [(id: "normal", dc_change: 2147483647,
                     hex_roll: (die: 1, range: (0, 4294967295), hexes: 2147483647))])"#,
    )
    .unwrap();
    assert!(!rules.problems().is_empty());
    let mut travel = Travel::new(&rules).unwrap();
    travel.encounter_dc = 0;
    let montage = travel.montage(Stretch::default(), &mut Seeded::new(1));
    assert_eq!(montage.distance, u64::from(u32::MAX));
    assert_eq!(travel.totals(Stretch::default(), &mut Seeded::new(1)).encounters, 255);
    assert!(Travel::new(&TravelRules::default()).is_err());
}
