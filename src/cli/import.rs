//! `hexwatch import`

mod picture;

use std::{io::Write, path::PathBuf};

use self::picture::PictureArgs;
use super::{Failure, complain, output, progress};
use crate::format::{
    Folder, Picture, Scene,
    import::{Base, Batch, ImportSource, Staging},
    ruleset_files,
};

#[derive(clap::Args)]
pub(super) struct ImportArgs {
    /// Text Mapper or Tiled maps, 5e-database or Foundry creatures, and encounter tables
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The file to write: a scene if there is a map, and otherwise a ruleset
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A scene to add to; the output is that scene with the import in it
    #[arg(long, value_name = "SCENE", conflicts_with = "extends")]
    into: Option<PathBuf>,
    /// The ruleset to build on: a built-in one, or a file in or below the output's folder
    #[arg(long, value_name = "RULESET", default_value = "dnd5e")]
    extends: PathBuf,
    /// What a word, a tile's number, a table's name or a name in it stands for; may be repeated
    #[arg(long = "map", value_name = "WORD=MEANING", value_parser = parse_meaning)]
    meanings: Vec<(String, String)>,
    /// The terrain that the file's only table is for
    #[arg(long, value_name = "NAME")]
    terrain: Option<String>,
    /// The width of a hex of an imported map
    #[arg(long, value_name = "N", default_value_t = Staging::default().miles)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000))]
    miles: u32,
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
    check_output(args)?;
    if let Some(picture) = args.files.iter().find(|file| Picture::is_in(file)) {
        return picture::run(picture, args, out);
    } else if args.picture != PictureArgs::default() {
        let flags = "--columns, --hex-size, --origin, --pointy and --feet";
        return Err(Failure::Usage(format!("{flags} are for a PNG, JPEG or WebP picture")));
    }
    let (base, output) = (base(args)?, args.output.display());
    let source = |path: &PathBuf| ImportSource {
        path: path.clone(),
        meanings: args.meanings.clone(),
        terrain: args.terrain.clone(),
    };
    let sources: Vec<_> = args.files.iter().map(source).collect();
    let batch = progress::during("Reading", |_| Batch::read(&sources, &base.game().rules, drop));
    if let Some(problems) = batch.files.iter().find_map(|file| file.as_ref().err()) {
        return Err(problems.clone().into());
    }
    output::check_apart(&args.output, batch.imports().flat_map(|it| &it.remarks.tilesets))?;
    let staging = Staging { miles: args.miles, start: None };
    progress::during("Writing", |_| batch.write(&base, staging, &args.output))
        .map_err(|cause| Failure::unwritable(&args.output, cause))?;
    if args.json {
        return Ok(writeln!(out, "{}", batch.report())?);
    }
    let is_alone = args.files.len() == 1;
    for (import, file) in batch.imports().zip(&args.files) {
        import
            .remarks
            .for_terminal()
            .for_each(|it| complain(format!("{}: warning: {it}", file.display())));
        let name = if is_alone { &args.output } else { file };
        writeln!(out, "{}: {}", name.display(), import.summary())?;
    }
    if !is_alone {
        writeln!(out, "{output}: written")?;
    }
    Ok(())
}

fn check_output(args: &ImportArgs) -> Result<(), Failure> {
    let rules = ruleset_files(&args.extends);
    output::check_apart(&args.output, args.files.iter().chain(&rules).chain(&args.into))?;
    output::check_free(&args.output, args.force)
}

fn base(args: &ImportArgs) -> Result<Base, Failure> {
    let Some(path) = &args.into else {
        return Base::named(&ruleset_name(args)?, Folder::of(&args.output))
            .map_err(|cause| Failure::Failed(format!("--extends: {cause}")));
    };
    match Scene::open(path)? {
        scene if scene.is_save() => {
            Err(Failure::Usage(format!("--into: {} is a save, not a scene", path.display())))
        }
        scene => {
            output::check_apart(&args.output, scene.parts())?;
            Ok(Base::of_scene(scene))
        }
    }
}

/// What the output must call the ruleset, since it names files from its own folder.
fn ruleset_name(ImportArgs { extends, output, .. }: &ImportArgs) -> Result<String, Failure> {
    if !extends.is_file() {
        return Ok(extends.to_string_lossy().into_owned());
    }
    output::name_from(output, extends).ok_or_else(|| {
        let ruleset = extends.display();
        Failure::Usage(format!("--extends: {ruleset} must be in or below the output's folder"))
    })
}
