//! `hexwatch new`

use std::fs::{self, File};

use clap::builder::PossibleValuesParser;

use super::prelude::*;
use crate::format::{BUILT_IN_SCENES, file_name, to_line};

const CAMPAIGN: &str = include_str!("../../assets/new-campaign.ron");

#[derive(clap::Args)]
pub(super) struct NewArgs {
    /// The campaign's title. It is written to NAME.ron, which must not exist
    name: PathBuf,
    /// Copy a built-in scene instead
    #[arg(long, value_name = "SCENE", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(BUILT_IN_SCENES.map(|(name, _)| name)))]
    from: Option<String>,
}

pub(super) fn run(args: &NewArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let Some((path, title)) = file_and_title(&args.name) else {
        let why = "is not a name for a campaign, such as valley";
        return Err(Failure::Usage(format!("\"{}\" {why}", args.name.display())));
    };
    let is_chosen = |name: &str| args.from.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let scene = BUILT_IN_SCENES.iter().find(|(name, _)| is_chosen(name));
    let file = path.display().to_string();
    let text = retitled(scene.map_or(CAMPAIGN, |(_, text)| text), &title);
    create(&path, &text).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::in_file(&path, "it exists already; choose another name")
        }
        _ => Failure::unwritable(&path, error),
    })?;
    // Double quotes mean the same to every common shell.
    let is_plain = file.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c));
    let word = if is_plain { file.clone() } else { format!("\"{file}\"") };
    writeln!(out, "Wrote {file}. Its comments say what to change.\n")?;
    writeln!(out, "  hexwatch play {word}     opens it")?;
    Ok(writeln!(out, "  hexwatch check {word}    finds any slip in it")?)
}

/// Only `.ron` is taken for an extension, as a title may have a dot in it.
fn file_and_title(name: &Path) -> Option<(PathBuf, String)> {
    let has_extension = name.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    let path = if has_extension { name.to_owned() } else { name.with_added_extension("ron") };
    let title = path.file_stem()?.to_string_lossy().trim().to_owned();
    (title != ".ron" && title.contains(char::is_alphanumeric)).then_some((path, title))
}

/// A scene's title is the first `name` in its text.
fn retitled(scene: &str, title: &str) -> String {
    let old = scene.lines().find(|line| line.starts_with("    name: ")).unwrap_or_default();
    let title = to_line(&title);
    scene.replacen(old, &format!("    name: {title},"), 1)
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    file_name::check(path)?;
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
