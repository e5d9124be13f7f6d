//! Rulesets. Each file, and last the scene, is a layer over the ones before it.

mod checks;
mod layer;
pub(crate) mod removal;

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(super) use checks::{check_effect, flaws};
pub(super) use layer::{Clash, Layer, rule_fields, with_rules};

use super::document::{Document, Tree, top_field};
use super::prelude::*;
use super::{text, version};

macro_rules! embedded {
    ($($file:literal),+) => {
        &[$(($file, include_str!(concat!("../../assets/rulesets/", $file)))),+]
    };
}

/// Each built-in ruleset, as the name and text of its layers.
const BUILT_IN: [(&str, &[(&str, &str)]); 5] = [
    (
        "dnd5e",
        embedded!(
            "dnd5e/sight.ron",
            "dnd5e/terrain.ron",
            "dnd5e/activities.ron",
            "dnd5e/travel.ron",
            "dnd5e/overland.ron",
            "dnd5e/creatures.ron",
            "dnd5e/bestiary.ron"
        ),
    ),
    (FOR_NEW_MAPS, embedded!("dnd5e-srd.ron")),
    ("classic", embedded!("classic.ron")),
    ("pf2e", embedded!("pf2e/travel.ron")),
    ("pf2e-senses", embedded!("pf2e/senses.ron")),
];

/// The ruleset of a scene that names none.
pub(super) const USUAL: &str = "dnd5e";

/// That which a generated or an imported map begins with.
pub(crate) const FOR_NEW_MAPS: &str = "dnd5e-srd";
/// Stops a ruleset that extends itself.
const MAX_LAYERS: usize = 8;

with_rules! {
    struct RulesetFile {
        version: Option<u32>,
        name: Option<String>,
        extends: Option<String>,
        ..Layer,
    }
}

/// Reads a ruleset, with its warnings: a built-in one such as `"dnd5e"`, `"classic"` or `"pf2e"`,
/// or the path of a file.
///
/// ```
/// let (rules, warnings) = hexwatch::format::read_ruleset("pf2e")?;
/// assert!(warnings.is_empty() && rules.travel().land("forest").is_ok());
/// # Ok::<(), hexwatch::format::Problems>(())
/// ```
pub fn read_ruleset(name: &str) -> Result<(Ruleset, Problems), Problems> {
    let mut problems = Problems::default();
    let rules = built_in(name);
    let rules = rules.or_else(|| from_file(Path::new(name), &mut problems, 0));
    problems.into_result(rules)
}

/// Lays the text of a ruleset file, which problems will call `name`, over other rules.
pub(crate) fn extend_ruleset(below: Ruleset, name: &str, text: &str) -> Checked<Ruleset> {
    let mut problems = Problems::default();
    if top_field(text, "extends").is_some() {
        let why = "it is laid over the rules so far, so it cannot say what it extends";
        return Err(Problems::of_file(name, why));
    }
    let rules = read_layer(Document::new(name, text), below, &Folder::default(), &mut problems, 0);
    problems.into_result(rules)
}

/// The ruleset that a file in `folder` names. `Err` is a fault of the name; `Ok(None)` means that
/// the ruleset's own faults are in `problems`.
pub(super) fn named(
    name: &str,
    folder: &Folder,
    problems: &mut Problems,
    depth: usize,
) -> Result<Option<Ruleset>, String> {
    if let Some(rules) = built_in(name) {
        return Ok(Some(rules));
    }
    if depth >= MAX_LAYERS {
        let why = format!("\"{name}\" extends itself, or is more than {MAX_LAYERS} rulesets deep");
        return Err(why);
    }
    let path = folder.find(name).map_err(|why| {
        let hint = did_you_mean(name, BUILT_IN.map(|(name, _)| name));
        format!("the ruleset is none of {}, and {why}{hint}", built_in_names().join(", "))
    })?;
    Ok(from_file(&path, problems, depth + 1))
}

/// A ruleset's file, and each that it extends in turn.
pub(crate) fn ruleset_files(file: &Path) -> Vec<PathBuf> {
    let below = |file: &PathBuf| file_named(&text::peek(file)?, "extends", &Folder::of(file));
    iter::successors(Some(file.to_owned()), below).take(MAX_LAYERS + 1).collect()
}

/// The ruleset file that a field of a text names.
pub(super) fn file_named(text: &str, field: &str, folder: &Folder) -> Option<PathBuf> {
    folder.find(&ron::from_str::<String>(top_field(text, field)?).ok()?).ok()
}

pub(super) fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.into_iter().map(|(name, _)| name)
}

/// Each is read once, as a game reads its ruleset again whenever it is written.
fn built_in(name: &str) -> Option<Ruleset> {
    static READ: [OnceLock<Ruleset>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
    let ((_, layers), read) =
        BUILT_IN.iter().zip(&READ).find(|((own, _), _)| names::matches(own, name))?;
    let lay = |rules, (file, text): &(&str, &str)| {
        let mut problems = Problems::default();
        let laid =
            read_layer(Document::new(file, text), rules, &Folder::default(), &mut problems, 0);
        laid.filter(|_| problems.is_empty())
            .unwrap_or_else(|| panic!("the built-in rules are tested: {problems}"))
    };
    Some(read.get_or_init(|| layers.iter().fold(Ruleset::default(), lay)).clone())
}

fn from_file(path: &Path, problems: &mut Problems, depth: usize) -> Option<Ruleset> {
    let file = path.display().to_string();
    let unreadable = |error| problems.0.extend(Problems::unreadable(&file, error).0);
    let text = text::read_file(path).map_err(unreadable).ok()?;
    read_layer(Document::new(&file, &text), Ruleset::default(), &Folder::of(path), problems, depth)
}

fn read_layer(
    document: Document,
    below: Ruleset,
    folder: &Folder,
    problems: &mut Problems,
    depth: usize,
) -> Option<Ruleset> {
    document.build(problems, |mut file: RulesetFile, problems, findings| {
        version::check(file.version, findings);
        let mut rules = match &file.extends {
            Some(name) => findings
                .accept(FieldPath::top("extends"), named(name, folder, problems, depth))??,
            None => below.clone(),
        };
        file.take_layer().lay_over(&mut rules, Clash::Replace, findings);
        rules.name = file.name.unwrap_or(rules.name);
        Some(rules)
    })
}

/// The text of a ruleset file that lays `layer` over the ruleset that it `extends`.
pub(super) fn to_text(extends: &str, layer: Layer) -> String {
    let (version, extends) = (Some(version::VERSION), Some(extends.to_owned()));
    let mut tree = Tree::of(&RulesetFile { version, extends, ..RulesetFile::of_layer(layer) });
    Layer::omit_defaults(&mut tree);
    tree.to_text()
}
