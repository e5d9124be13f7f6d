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

/// Creatures whose plural looks like that of a word in `y`.
const END_IN_IE: [&str; 12] = [
    "beastie", "brownie", "collie", "faerie", "genie", "kelpie", "magpie", "nixie", "pixie",
    "selkie", "valkyrie", "zombie",
];

/// A name as it is, and as the plurals that [`singular`] may have made it from.
pub(super) fn spellings(name: &str) -> impl Iterator<Item = String> {
    let from_ies = name.strip_suffix('y').map(|stem| format!("{stem}ies"));
    [name.to_owned(), format!("{name}s")].into_iter().chain(from_ies)
}

/// The singular of a name that the ruleset cannot vouch for.
pub(super) fn singular(name: &str) -> String {
    const ENDINGS: [(&str, &str); 11] = [
        ("ies", "y"),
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
    let stem = head.strip_suffix('s');
    if let Some(stem) =
        stem.filter(|it| END_IN_IE.iter().any(|end| it.to_lowercase().ends_with(end)))
    {
        return format!("{stem}{tail}");
    }
    let changed = ENDINGS
        .iter()
        .find_map(|(many, one)| Some(format!("{}{one}{tail}", head.strip_suffix(many)?)));
    changed.unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plural_in_ies_is_of_a_word_in_y_unless_it_is_known_to_end_in_ie() {
        let many = ["Bog harpies", "Mummies of the fen", "Ogre Zombies", "pixies", "wolves"];
        let one = ["Bog harpy", "Mummy of the fen", "Ogre Zombie", "pixie", "wolf"];
        assert_eq!(many.map(singular), one);
    }

    #[test]
    fn a_wrong_guess_still_leads_to_the_name_that_was_meant() {
        let guess = singular("yowies");
        let forms = Vec::from_iter(spellings(&guess));
        assert!(forms.iter().flat_map(|form| singulars(form)).any(|form| form == "yowie"));
    }
}
