//! `hexwatch import`

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use super::{
    Failure, complain,
    import_picture::{PictureArgs, is_picture},
    progress,
};
use crate::format::{
    import::{Base, Import, Options},
    save, text,
};

#[derive(clap::Args)]
pub(super) struct ImportArgs {
    /// A Text Mapper or Tiled map, 5e-database or Foundry creatures, or encounter tables
    file: PathBuf,
    /// The file to write: a scene for a map, and otherwise a ruleset
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The ruleset to build on: a built-in one, or a file in or below the output's folder
    #[arg(long, value_name = "RULESET", default_value = "dnd5e")]
    extends: PathBuf,
    /// What a word, a tile's number or a table's name stands for; may be repeated
    #[arg(long = "map", value_name = "WORD=TERRAIN", value_parser = parse_meaning)]
    meanings: Vec<(String, String)>,
    /// The terrain that the file's only table is for
    #[arg(long, value_name = "NAME")]
    terrain: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

fn parse_meaning(text: &str) -> Result<(String, String), &'static str> {
    let (word, terrain) = text.rsplit_once('=').ok_or("write it like fen=swamp")?;
    Ok((word.to_owned(), terrain.to_owned()))
}

pub(super) fn run(args: &ImportArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let (file, output) = (args.file.display(), args.output.display());
    if let Ok(real) = args.output.canonicalize() {
        if [&args.file, &args.extends].iter().any(|it| it.canonicalize().is_ok_and(|it| it == real))
        {
            return Err(Failure::Usage(format!(
                "{output}: the import would replace its own input"
            )));
        }
        if !args.force {
            return Err(Failure::Failed(format!("{output} exists; --force replaces it")));
        }
    }
    if is_picture(&args.file) {
        return args.picture.run((&args.file, &args.output), (6, args.json), out);
    }
    let base = Base::named(&name_from(&args.output, &args.extends)?, &args.output)
        .map_err(|cause| Failure::Failed(format!("--extends: {cause}")))?;
    let bytes = File::open(&args.file)
        .and_then(text::read_bytes)
        .map_err(|error| Failure::Failed(format!("{file}: error: cannot be read: {error}")))?;
    let options = Options {
        file: &args.file,
        base: &base,
        meanings: &args.meanings,
        terrain: args.terrain.as_deref(),
    };
    let import = progress::during("Importing", |_| Import::read(&bytes, &options))?;
    save::replace(&args.output, import.to_ron(&base).as_bytes(), None)
        .map_err(|error| Failure::Failed(format!("{output}: error: cannot be written: {error}")))?;
    if args.json {
        writeln!(out, "{}", import.report())?;
    } else {
        import.remarks.warnings.iter().for_each(|it| complain(format!("{file}: warning: {it}")));
        writeln!(out, "{output}: {}", import.summary())?;
    }
    Ok(())
}

/// What the output must call a ruleset, since it names files from its own folder.
fn name_from(output: &Path, ruleset: &Path) -> Result<String, Failure> {
    let Some(real) = ruleset.canonicalize().ok().filter(|real| real.is_file()) else {
        return Ok(ruleset.to_string_lossy().into_owned());
    };
    let folder = output.with_file_name(".").canonicalize().ok();
    let relative = folder.and_then(|folder| real.strip_prefix(folder).ok()).ok_or_else(|| {
        let ruleset = ruleset.display();
        Failure::Usage(format!("--extends: {ruleset} must be in or below the output's folder"))
    })?;
    Ok(relative.to_string_lossy().replace('\\', "/"))
}
