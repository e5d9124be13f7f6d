//! Work with Rust handlers: Ada fishes until she has had three bites, and a bear interrupts her.

use bevy::prelude::*;
use hexwatch::prelude::*;

#[derive(Component, Default)]
struct Angler {
    bites: u32,
}

fn main() -> Result {
    // Work that is based on neither speed nor time goes on until its handler ends it.
    let fishing =
        CustomActivity::new(ActivityDef::new("fish", "fishing", Moves(0), Basis::Neither))
            .on_turn(wait_for_bites)
            .on_finish(|world, angler| {
                if let Some(mut inventory) = world.get_mut::<Inventory>(angler) {
                    inventory.add(&"ration".into(), 3);
                }
            });

    let mut app = App::new();
    app.add_plugins(ActivityPlugin).register_activity(fishing)?;
    app.add_systems(Startup, set_up).add_systems(Update, (follow_work, pass_time).chain());
    for _ in 0..20 {
        app.update();
    }
    Ok(())
}

fn wait_for_bites(world: &mut World, worker: Entity) -> Flow {
    let worked = world.get::<Activity>(worker).map_or(0, |work| work.worked.0);
    let Some(mut angler) = world.get_mut::<Angler>(worker) else { return Flow::Stop };
    angler.bites += u32::from(worked % 40 == 39);
    if angler.bites < 3 { Flow::Continue } else { Flow::Finish }
}

fn set_up(mut commands: Commands, mut maps: HexMapsMut) -> Result {
    let terrain = |cell: Cell| if cell.row < 2 { "water" } else { "grass" };
    let bank = maps.add(MapDef::from_fn("bank", (20, 6), terrain))?;
    let ada = (Token::new("Ada"), bank.at((2, 2))?, Side::player("you"), Angler::default());
    commands.spawn(ada).start_activity("fish");
    Ok(())
}

/// A minute a frame. Five minutes in, the bear comes.
fn pass_time(mut commands: Commands, mut frame: Local<u32>, maps: HexMaps) {
    *frame += 1;
    if *frame == 6
        && let Some(position) = maps.at(MapId(0), (18, 4))
    {
        commands.spawn((Token::new("Bear"), position, Side::HOSTILE));
        return;
    }
    commands.advance_clock(Turns::MINUTE);
}

fn follow_work(mut commands: Commands, mut changes: MessageReader<ActivityChanged>) {
    for ActivityChanged { token, activity, turn, change, .. } in changes.read() {
        match change {
            ActivityChange::Interrupted(reasons) => {
                println!("turn {}: {} She fishes on.", turn.0, reasons[0].text);
                commands.entity(*token).answer(Answer::Ignore);
            }
            other => println!("turn {}: {activity} is {other:?}", turn.0),
        }
    }
}
