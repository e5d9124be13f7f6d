//! `hexwatch import`, for a picture of a map.

use std::{io::Write, path::Path};

use clap::value_parser;
use serde_json::json;

use super::ImportArgs;
use crate::{
    cli::{Failure, output::name_from},
    format::{Folder, Picture},
    game::Blueprint,
    rules::{
        hex::{Grid, Orientation, Scale},
        limits::Limit,
        map::background::Background,
    },
};

const USUAL_COLUMNS: u16 = 30;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a picture")]
pub(super) struct PictureArgs {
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
pub(super) fn run(file: &Path, args: &ImportArgs, out: &mut dyn Write) -> Result<(), Failure> {
    if args.files.len() > 1 || args.into.is_some() {
        let why = "import a picture alone, and then the rest --into its scene";
        return Err(Failure::Usage(format!("{}: {why}", file.display())));
    }
    if args.extends != Path::new("dnd5e") {
        return Err(Failure::Usage("--extends: set the ruleset in the picture's scene".into()));
    }
    if !args.meanings.is_empty() || args.terrain.is_some() {
        return Err(Failure::Usage("--map and --terrain are not for a picture".into()));
    }
    let (output, fault) = (&args.output, |why: String| Failure::in_file(file, why));
    let (picture, folder) = (Picture::open(file).map_err(fault)?, Folder::of(output));
    let beside = name_from(output, file).filter(|name| folder.picture(name).is_ok());
    let name = beside.unwrap_or_else(|| folder.adopt(&picture, file));
    let scale = args.picture.feet.map_or(Scale::Miles(args.miles), Scale::Feet);
    let (background, grid) = args.picture.lay_out(name, picture.size, scale).map_err(fault)?;
    let title = file.file_stem().unwrap_or_default().to_string_lossy();
    let title = if title.contains(char::is_alphanumeric) { &title } else { "map" };
    let scene = Blueprint::bare(title, grid).scene_on(&background, folder).map_err(fault)?;
    scene.write_to(output).map_err(Failure::Failed)?;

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
