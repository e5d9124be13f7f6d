//! Per-observer sight in a bare app: a wolf prowls through a dark yard, past a dwarf and a guard.

use bevy::prelude::*;
use hexwatch::prelude::*;

#[derive(Component)]
struct Prowler;

fn main() {
    let mut app = App::new();
    app.add_plugins(SightPlugin).add_systems(Startup, set_up).add_systems(Update, prowl);
    app.add_systems(PostUpdate, report.after(HexwatchSystems::Announce));
    for _ in 0..11 {
        app.update();
    }
}

fn set_up(mut commands: Commands, mut maps: HexMapsMut) -> Result {
    let rows = [
        "............", //
        "....###.....",
        "............",
    ];
    let yard = MapDef::from_rows("yard", [('.', "floor"), ('#', "wall")], rows);
    let yard = maps.add(yard.with_light(Ambient::Dark).with_orientation(Orientation::Pointy))?;
    commands.spawn((Token::new("Dwarf"), yard.at((1, 2))?)).grant_effect("Darkvision");
    commands.spawn((Token::new("Guard"), yard.at((11, 2))?)).grant_effect("Torch");
    commands.spawn((Token::new("Wolf"), yard.at((0, 0))?, Side::HOSTILE, Prowler));
    Ok(())
}

fn prowl(mut position: Single<&mut Position, With<Prowler>>) {
    position.hex += Hex::X;
}

fn report(
    mut changes: MessageReader<SightChanged>,
    tokens: Query<&Token>,
    wolf: Single<(Entity, &Position), With<Prowler>>,
) -> Result {
    let (wolf, position) = *wolf;
    for change in changes.read().filter(|change| change.target == wolf) {
        let observer = &tokens.get(change.observer)?.name;
        println!("In column {}, the wolf is {} by {observer}.", position.hex.x, change.now);
    }
    Ok(())
}
