//! Scene and ruleset files: what is read, and what is said of their faults.

mod problems;
mod reading;
mod rulesets;

use hexwatch::Scene;

/// A sound scene, which tests damage. They count on its line numbers.
pub const YARD: &str = r#"(
    version: 1, name: "The yard", ruleset: "dnd5e",
    conditions: [(id: "cloaked", sources: ["truesight"])],
    maps: [(
        id: "yard", scale: Feet(5), light: Dim, // at dusk
        legend: {'.': "floor", '#': "wall"},
        rows: ["......",
               "..#...",
               "......"],
        zones: [(kind: "fog", at: (0, 2), radius: 5)],
        lights: [(name: "Lamp", at: (5, 0), bright: 5, dim: 10)],
    )],
    tokens: [
        (name: "Scout", map: "yard", at: (0, 0), disposition: Friendly, vision: true,
         stats: {"hp": 20},
         effects: [(name: "Night eyes", duration: 50,
                    changes: ["ATCV.darkvision = 13", "ATCV.conditionDistance = 60"])]),
        (name: "Zoë", at: (4, 0), ready: ["Invisibility"]),
    ],
    hints: [(text: "Look.", view_as: "Scout")],
)"#;

#[track_caller]
fn yard_with(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(YARD.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "the yard has no {old}");
        text.replacen(old, new, 1)
    })
}

/// Every error and warning, as it is printed.
fn problems_of(text: &str) -> Vec<String> {
    let problems =
        Scene::parse("yard.ron", text).map_or_else(|all| all, |it| it.warnings().clone());
    problems.iter().map(ToString::to_string).collect()
}
