//! English plurals, as far as the names of terrain and creatures need them.

/// The word, and then whatever it might be the plural of.
pub(super) fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 12] = [
        ("", ""),
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
        ("men", "man"),
        ("mice", "mouse"),
        ("geese", "goose"),
        ("oxen", "ox"),
        ("i", "us"),
        ("pes", "ps"),
    ];
    ENDINGS
        .into_iter()
        .filter_map(move |(many, one)| Some(format!("{}{one}", word.strip_suffix(many)?)))
}

/// The singular of a name that the ruleset cannot vouch for.
pub(super) fn singular(name: &str) -> String {
    const ENDINGS: [(&str, &str); 10] = [
        ("men", "man"),
        ("lves", "lf"),
        ("rves", "rf"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("sses", "ss"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let changed = ENDINGS
        .iter()
        .find_map(|(many, one)| Some(format!("{}{one}{tail}", head.strip_suffix(many)?)));
    changed.unwrap_or_else(|| name.to_owned())
}
