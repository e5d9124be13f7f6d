//! A party of your own entities crosses a map of your own, through whatever the dice bring.

use bevy::prelude::*;
use hexwatch::prelude::*;

fn main() {
    let mut app = App::new();
    app.add_plugins(TravelPlugin).seed_dice(7);
    app.add_systems(Startup, set_up).add_systems(Update, (report, press_on).chain());
    for _ in 0..200 {
        app.update();
    }
}

fn set_up(mut commands: Commands, mut maps: HexMapsMut) -> Result {
    let terrain = |cell: Cell| if cell.col < 4 { "grassland" } else { "forest" };
    let march = MapDef::from_fn("march", (10, 8), terrain).with_scale(Scale::Miles(10));
    let mut march = maps.add(march.with_light(Ambient::Daylight))?;
    march.add_road([(1, 3), (3, 3)])?;
    let ranger = (Token::new("Ranger"), march.at((1, 3))?, Stats::of([("skills.sur.mod", 5)])?);
    commands.spawn((ranger, Side::player("you"))).join_party();
    commands.spawn((Token::new("Mule"), march.at((1, 3))?)).join_party();
    commands.set_out([(6, 4)]);
    Ok(())
}

/// Two hours a frame, for as long as the party is on its way.
fn press_on(mut commands: Commands, journey: Journey) {
    if !journey.interruptions().is_empty() {
        commands.answer_all(Answer::Continue);
    } else if journey.is_travelling() {
        commands.advance_clock(Turns::HOUR * 2);
    }
}

fn report(mut changes: MessageReader<JourneyChanged>, clock: Res<Clock>, maps: HexMaps) {
    for JourneyChanged { change, .. } in changes.read() {
        let news = match change {
            JourneyChange::Entered(at) => format!("into {}", maps.terrain(*at).unwrap_or_default()),
            JourneyChange::Interrupted(reason) => reason.text.clone(),
            JourneyChange::Lost | JourneyChange::Found | JourneyChange::Arrived => {
                format!("{change:?}")
            }
            _ => continue,
        };
        println!("day {}: {news}", clock.day());
    }
}
