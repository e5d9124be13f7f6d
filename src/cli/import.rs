//! `hexwatch import`

use clap::value_parser;
use serde_json::json;

use super::prelude::*;
use crate::format::FOR_NEW_MAPS;
use crate::format::import::{Base, Batch, ImportSource, Staging};
use crate::format::{Folder, Picture, ruleset_files};
use crate::game::Blueprint;
use crate::rules::map::background::Background;

#[derive(clap::Args)]
pub(super) struct ImportArgs {
    /// Text Mapper, Tiled or Worldographer maps, hex keys, bestiaries, characters and encounter tables
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The file to write: a scene if there is a map, and otherwise a ruleset
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A scene to add to; the output is that scene with the import in it
    #[arg(long, value_name = "SCENE", conflicts_with = "extends")]
    into: Option<PathBuf>,
    /// The ruleset to build on: a built-in one, or a file in or below the output's folder
    #[arg(long, value_name = "RULESET", default_value = FOR_NEW_MAPS)]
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
    let rules = ruleset_files(&args.extends);
    check_apart(&args.output, args.files.iter().chain(&rules).chain(&args.into))?;
    terminal::check_free(&args.output, args.force)?;
    if let Some(picture) = args.files.iter().find(|file| Picture::is_in(file)) {
        return import_picture(picture, args, out);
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
    let batch = terminal::during("Reading", |_| Batch::read(&sources, base.game(), drop));
    if let Some(problems) = batch.files.iter().find_map(|file| file.as_ref().err()) {
        return Err(problems.clone().into());
    }
    check_apart(&args.output, batch.imports().flat_map(|it| &it.remarks.linked))?;
    let staging = Staging { miles: args.miles, start: None };
    terminal::during("Writing", |_| batch.write(&base, staging, &args.output))
        .map_err(|cause| Failure::unwritable(&args.output, cause))?;
    if args.json {
        return Ok(writeln!(out, "{}", batch.report())?);
    }
    let is_alone = args.files.len() == 1;
    for (import, file) in batch.imports().zip(&args.files) {
        for warning in import.remarks.for_terminal() {
            complain(format!("{}: warning: {warning}", file.display()));
        }
        let name = if is_alone { &args.output } else { file };
        writeln!(out, "{}: {}", name.display(), import.summary())?;
    }
    if !is_alone {
        writeln!(out, "{output}: written")?;
    }
    Ok(())
}

fn base(args: &ImportArgs) -> Result<Base, Failure> {
    let Some(path) = &args.into else {
        return Base::named(&ruleset_name(args)?, Folder::of(&args.output))
            .map_err(|cause| Failure::Failed(format!("--extends: {cause}")));
    };
    let scene = Scene::open(path)?;
    if scene.is_save() {
        return Err(Failure::Usage(format!("--into: {} is a save, not a scene", path.display())));
    }
    check_apart(&args.output, scene.parts())?;
    Ok(Base::of_scene(scene))
}

/// What the output must call the ruleset, since it names files from its own folder.
fn ruleset_name(ImportArgs { extends, output, .. }: &ImportArgs) -> Result<String, Failure> {
    if !extends.is_file() {
        return Ok(extends.to_string_lossy().into_owned());
    }
    terminal::name_from(output, extends).ok_or_else(|| {
        let ruleset = extends.display();
        Failure::Usage(format!("--extends: {ruleset} must be in or below the output's folder"))
    })
}

const USUAL_COLUMNS: u16 = 30;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a picture")]
struct PictureArgs {
    /// How many columns of hexes fill its width [default: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Limit::MAP_SIDE.max as i64))]
    columns: Option<u16>,
    /// The distance between the centres of neighbouring hexes
    #[arg(long, value_name = "PIXELS", conflicts_with = "columns")]
    hex_size: Option<f32>,
    /// The centre of the top left hex, in pixels [default: that hex touches the corner]
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel, allow_hyphen_values = true)]
    origin: Option<(f32, f32)>,
    /// Its hexes are pointy-topped, not flat-topped
    #[arg(long)]
    pointy: bool,
    /// Make a local map with hexes of this size, not an overland one
    #[arg(long, value_name = "N", conflicts_with = "miles", value_parser = value_parser!(u32).range(1..=1_000))]
    feet: Option<u32>,
}

fn parse_pixel(text: &str) -> Result<(f32, f32), &'static str> {
    let pair = text.split_once(',').map(|(x, y)| (x.trim().parse().ok(), y.trim().parse().ok()));
    pair.and_then(|(x, y)| x.zip(y)).ok_or("write it like 40,35.5")
}

/// Writes a scene with one map, and puts a copy of the picture where the scene can find it.
fn import_picture(file: &Path, args: &ImportArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if args.files.len() > 1 || args.into.is_some() {
        let why = "import a picture alone, and then the rest --into its scene";
        return Err(Failure::Usage(format!("{}: {why}", file.display())));
    }
    if args.extends != Path::new(FOR_NEW_MAPS) {
        return Err(Failure::Usage("--extends: set the ruleset in the picture's scene".into()));
    }
    if !args.meanings.is_empty() || args.terrain.is_some() {
        return Err(Failure::Usage("--map and --terrain are not for a picture".into()));
    }
    let (output, fault) = (&args.output, |why: String| Failure::in_file(file, why));
    let (picture, folder) = (Picture::open(file).map_err(fault)?, Folder::of(output));
    let beside = terminal::name_from(output, file).filter(|name| folder.picture(name).is_ok());
    let name = beside.unwrap_or_else(|| folder.adopt(&picture, file));
    let scale = args.picture.feet.map_or(Scale::Miles(args.miles), Scale::Feet);
    let (background, grid) = args.picture.lay_out(name, picture.size, scale).map_err(fault)?;
    let title = file.file_stem().unwrap_or_default().to_string_lossy();
    let title = if title.contains(char::is_alphanumeric) { &title } else { "map" };
    let scene = Blueprint::bare(title, grid).scene_on(&background, folder).map_err(fault)?;
    scene.write_to(output)?;

    let (Grid { width, height, .. }, [across, down]) = (grid, picture.size);
    if args.json {
        let (hexes, name) = (u32::from(width) * u32::from(height), &background.picture);
        let report = json!({"hexes": hexes, "columns": width, "rows": height, "picture": name,
                "pixels": picture.size, "warnings": []});
        return Ok(writeln!(out, "{report}")?);
    }
    let (output, name) = (output.display(), &background.picture);
    Ok(writeln!(out, "{output}: {width} by {height} hexes over {name}, {across} by {down} pixels")?)
}

impl PictureArgs {
    fn lay_out(
        &self,
        name: String,
        size: [u32; 2],
        scale: Scale,
    ) -> Result<(Background, Grid), String> {
        let orientation = if self.pointy { Orientation::Pointy } else { Orientation::Flat };
        let columns = self.columns.unwrap_or(USUAL_COLUMNS);
        let filling = Background::spacing_for(columns, size[0], orientation);
        let mut background =
            Background::regular(name, orientation, self.hex_size.unwrap_or(filling));
        background.origin = self.origin.unwrap_or(background.origin);
        background.check()?;
        let [across, rows] = background.covering(size);
        let columns = self.columns.map_or(across, usize::from);
        Limit::MAP_SIDE.check(columns.max(rows))?;
        Ok((background, Grid { width: columns as u16, height: rows as u16, orientation, scale }))
    }
}
