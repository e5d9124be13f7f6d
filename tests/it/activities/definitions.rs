//! Definitions that are refused as a scene loads.

use hexwatch::Scene;

use crate::support::assert_says;

/// The fields of the activity `job` start on line 4.
fn problems_of(fields: &str, rest: &str) -> Vec<String> {
    let text = format!(
        "(maps: [(rows: [\"..\"])],\nactivities: [(id: \"again\", on_finish: [Start(\"wait\")]),\n(id: \"job\",\n{fields})],\n{rest})"
    );
    let problems = Scene::parse("camp.ron", &text).err().unwrap_or_default();
    problems.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_refused(cases: &[(&str, usize, &str)]) {
    for (fields, line, cause) in cases {
        let problems = problems_of(fields, "");
        assert_eq!(problems.len(), 1, "{fields}: {problems:#?}");
        assert_says(&problems[0], &format!("camp.ron:{line}:"));
        assert_says(&problems[0], "activity \"job\"");
        assert_says(&problems[0], cause);
    }
}

#[test]
fn work_that_could_never_end_is_refused_at_its_line() {
    let never = "it could never end";
    assert_refused(&[
        ("based_on: Neither", 4, never),
        ("based_on: Neither, on_finish: [Finish]", 4, never),
        ("based_on: Neither,\nends: Finish(Reaches(\"n\", 5))", 5, never),
        (
            "based_on: Neither, on_turn: [Add(\"n\", 1), Add(\"n\", -1)],\nends: Stop(Reaches(\"n\", 5))",
            5,
            never,
        ),
        (
            "based_on: Neither, on_turn: [Take(\"rag\", 1), Give(\"rag\", 2)],\nends: Stop(RunsOut(\"rag\"))",
            5,
            never,
        ),
        ("on_finish: [Heal(5),\nStart(\"job\")]", 5, "\"job\" leads back to \"job\""),
    ]);
}

#[test]
fn a_cycle_of_follow_ups_is_refused_at_each_link() {
    let problems = problems_of(
        "on_finish: [Start(\"again\")]),\n(id: \"wait\", on_finish: [Start(\"job\")]",
        "",
    );
    assert_eq!(problems.len(), 3, "{problems:#?}");
    problems.iter().for_each(|problem| assert_says(problem, "leads back to"));
}

#[test]
fn an_unknown_name_is_refused_at_its_line() {
    assert_refused(&[
        (
            "on_finish: [Heal(5),\nGive(\"tourch\", 1)]",
            5,
            "unknown item \"tourch\"; did you mean \"torch\"?",
        ),
        ("on_turn: [Every(5, [Take(\"gold\", 1)])]", 4, "unknown item \"gold\""),
        ("needs: [Light,\nItem(\"gold\")]", 5, "unknown item \"gold\""),
        ("moves: 500,\nends: Stop(RunsOut(\"gold\"))", 5, "unknown item \"gold\""),
        ("ends: Stop(NoneNearby(\"bucher\"))", 4, "did you mean \"butcher\"?"),
        ("needs: [HexTo(\"unlok\")]", 4, "did you mean \"unlock\"?"),
        (
            "on_finish: [Start(\"sleeep\")]",
            4,
            "unknown follow-up \"sleeep\"; did you mean \"sleep\"?",
        ),
        ("on_finish: [Grant(\"Flight\")]", 4, "unknown ready effect \"Flight\""),
        ("on_finish: [RollInto(\"hp\", \"hiden\")]", 4, "did you mean \"hidden\"?"),
        ("on_finish: [Ad(\"hp\", 1)]", 4, "did you mean \"Add\"?"),
    ]);
}

#[test]
fn a_field_or_a_step_out_of_place_is_refused_at_its_line() {
    assert_refused(&[
        ("moves: -1", 4, "moves cannot be -1"),
        ("lasts: For(5)", 4, "only work based on Time"),
        ("based_on: Time,\nlasts: For(0)", 5, "at least 1 turn"),
        ("on_turn: [Every(0, [Finish])]", 4, "at least 1 turn"),
        ("on_finish: [Every(2, [])]", 4, "Every belongs in on_turn"),
        ("on_turn: [Start(\"wait\")]", 4, "Start belongs in on_finish"),
        ("on_finish: [Do(\"clear\")]", 4, "needs must have Hex or HexTo"),
    ]);
}

#[test]
fn items_recipes_and_inventories_are_checked_too() {
    for (rest, cause) in [
        (r#"items: [(id: "flask", grants: "Flight")]"#, "unknown ready effect"),
        (r#"recipes: [(id: "bows", stock: ["yew"])]"#, "unknown item \"yew\""),
        (r#"recipes: [(id: "bows", stock: [])]"#, "one kind of stock at least"),
        (
            r#"recipes: [(id: "bows", stock: ["wood"], gives: [("bow", 1)])]"#,
            "unknown item \"bow\"",
        ),
        (
            r#"tokens: [(name: "Scout", at: (0, 0), inventory: [("gold", 1)])]"#,
            "unknown item \"gold\"",
        ),
    ] {
        let problems = problems_of("", rest).join("\n");
        assert_says(&problems, "camp.ron:5:");
        assert_says(&problems, cause);
    }
}
