//! `hexwatch generate`

use clap::builder::PossibleValuesParser;
use clap::value_parser;

use super::prelude::*;
use crate::format::Folder;
use crate::format::large_world::LargeWorld;
use crate::game::Blueprint;
use crate::rules::map::wilderness::Wilderness;

#[derive(clap::Args)]
pub(super) struct GenerateArgs {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// An overland map stocked with towns, ruins, lairs, rumours and bands, and a party ready to set out
    Wilderness(WildernessArgs),
    /// Thousands of tokens with mixed senses and conditions among walls, to measure speed with
    LargeWorld(LargeWorldArgs),
}

/// What every kind takes.
#[derive(clap::Args)]
struct Common {
    /// The same seed gives the same scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The scene to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct WildernessArgs {
    /// How many columns of hexes
    #[arg(long, value_name = "N", default_value_t = 30)]
    columns: u16,
    /// How many rows
    #[arg(long, value_name = "N", default_value_t = 20)]
    rows: u16,
    /// Miles from one hex to the next
    #[arg(long, value_name = "N", default_value_t = 6)]
    miles: u32,
    /// Pointy-topped hexes, in place of flat-topped ones
    #[arg(long)]
    pointy: bool,
    /// What grows there
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Wilderness::climates()))]
    climate: Option<String>,
    /// The share of the map that is water
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(0..=i64::from(Wilderness::MAX_SEA)))]
    sea: Option<u8>,
    /// The rules, and any tables to stock it from: a built-in ruleset, or a file beside the output
    #[arg(long, value_name = "NAME|FILE")]
    ruleset: Option<String>,
    #[command(flatten)]
    common: Common,
}

impl WildernessArgs {
    fn blueprint(&self) -> Blueprint {
        let usual = Wilderness::of_seed(self.common.seed);
        let is_asked = |name| self.climate.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let climate = Wilderness::climates().position(is_asked).unwrap_or(usual.climate);
        let orientation = if self.pointy { Orientation::Pointy } else { Orientation::Flat };
        let scale = Scale::Miles(self.miles);
        Blueprint {
            grid: Grid { width: self.columns, height: self.rows, orientation, scale },
            wilderness: Some(Wilderness { climate, sea: self.sea.unwrap_or(usual.sea), ..usual }),
            ruleset: self.ruleset.clone(),
            ..Blueprint::wilderness(usual.seed)
        }
    }
}

#[derive(clap::Args)]
struct LargeWorldArgs {
    /// How many tokens
    #[arg(long, value_name = "N", default_value_t = 10_000,
        value_parser = value_parser!(u32).range(0..=Limit::TOKENS.max as i64))]
    tokens: u32,
    /// Hexes along each side of the map
    #[arg(long, value_name = "N", default_value_t = 1_000,
        value_parser = value_parser!(u32).range(1..=Limit::MAP_SIDE.max as i64))]
    size: u32,
    /// The share of the hexes that block sight, such as 10 or 0.5
    #[arg(long, value_name = "PERCENT", default_value_t = 10.0, value_parser = percentage)]
    walls: f64,
    /// The map's own light
    #[arg(long, value_enum, ignore_case = true, default_value_t = Sky::Dim)]
    light: Sky,
    #[command(flatten)]
    common: Common,
}

fn percentage(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=100.0).contains(number));
    number.ok_or_else(|| format!("{text} is not in 0..=100"))
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sky {
    Bright,
    Dim,
    Dark,
    Daylight,
}

pub(super) fn run(args: &GenerateArgs, out: &mut dyn Write) -> Result<(), Failure> {
    match &args.kind {
        Kind::Wilderness(wanted) => {
            let scene = wanted.blueprint().text(&Folder::of(&wanted.common.output))?;
            let summary = format!("a wilderness of {} by {} hexes", wanted.columns, wanted.rows);
            wanted.common.write(&scene, &summary, out)
        }
        &Kind::LargeWorld(LargeWorldArgs { tokens, size, walls, light, ref common }) => {
            let light = match light {
                Sky::Bright => Ambient::Bright,
                Sky::Dim => Ambient::Dim,
                Sky::Dark => Ambient::Dark,
                Sky::Daylight => Ambient::Daylight,
            };
            let world = LargeWorld { tokens, size, walls, light, seed: common.seed };
            let summary = format!("{tokens} tokens on {size} by {size} hexes");
            common.write(&world.to_string(), &summary, out)
        }
    }
}

impl Common {
    fn write(&self, scene: &str, summary: &str, out: &mut dyn Write) -> Result<(), Failure> {
        terminal::check_free(&self.output, self.force)?;
        disk::replace(&self.output, scene.as_bytes(), None)
            .map_err(|error| Failure::unwritable(&self.output, error))?;
        Ok(writeln!(out, "{}: {summary}", self.output.display())?)
    }
}
