//! `hexwatch forecast`

use super::prelude::*;
use crate::game::perform;
use crate::rules::journey::{Forecast, Outlook};
use crate::sim::travel::members::{PartyField, SetParty};

#[derive(clap::Args)]
pub(super) struct ForecastArgs {
    /// The scene or save
    file: PathBuf,
    /// Waypoints and then the destination. A save with a route needs none
    #[arg(value_name = "COL,ROW")]
    waypoints: Vec<Cell>,
    /// Use only the map that this token or player knows [default: whoever saved the game]
    #[arg(long = "as", value_name = "NAME")]
    viewer: Option<String>,
    /// Travel at this speed, such as boat
    #[arg(long, value_name = "NAME")]
    speed: Option<String>,
    /// Let this member navigate
    #[arg(long, value_name = "NAME")]
    navigator: Option<String>,
    /// Print {hexes, trips, paces}
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &ForecastArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let mut game = start(&open_scene(&args.file)?, 0);
    let speed = args.speed.clone().map(PartyField::Speed);
    let navigator = args.navigator.as_deref().map(|name| PartyField::Navigator(name.into()));
    for field in speed.into_iter().chain(navigator) {
        perform(game.app_mut().world_mut(), &SetParty { field }.into(), &Viewer::Gm, None)?;
    }
    let viewer = viewer(&game, args.viewer.as_deref())?;
    let outlook = Outlook::new(game.world(), &viewer, &args.waypoints)?;
    let forecast = terminal::during("Rolling trips", |_| outlook.forecast());
    if args.json {
        serde_json::to_writer_pretty(&mut *out, &forecast).map_err(io::Error::from)?;
        return Ok(writeln!(out)?);
    }
    Ok(print_table(&forecast, out)?)
}

fn print_table(forecast: &Forecast, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{} hexes, from {} trips at each pace\n", forecast.hexes, forecast.trips)?;
    writeln!(out, "pace        days  8 trips in 10  get lost  encounters  rations")?;
    for pace in &forecast.paces {
        let [median, least, most] = pace.days_in_words();
        let range = format!("{least}–{most}");
        let (lost, endless) = (pace.lost_chance * 100.0, pace.endless * 100.0);
        write!(out, "{:<10} {median:>5} {range:>14} {lost:>8.0}%", pace.pace)?;
        write!(out, " {:>11.1} {:>8}", pace.encounters, pace.food)?;
        if endless >= 0.5 {
            write!(out, "  ({endless:.0}% never arrive)")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
