//! Work that the host starts, and the clock that it moves.

use bevy::prelude::*;
use hexwatch::prelude::*;

use super::{Host, column_at};
use crate::support::assert_says;

fn digging() -> CustomActivity {
    ActivityDef::new("dig", "digging", Moves(1_000), Basis::Speed).into()
}

fn digger(activity: CustomActivity) -> (Host, Entity) {
    let mut host = Host::corridor(ActivityPlugin, "........#...");
    host.0.register_activity(activity).unwrap();
    let ada = host.spawn("Ada", 0, Side::player("red"));
    host.order(ada, |ada| _ = ada.start_activity("dig"));
    (host, ada)
}

fn story(host: &mut Host) -> String {
    let told = host.frame::<ActivityChanged>().into_iter().map(|it| match it.change {
        ActivityChange::Interrupted(reasons) => format!("{} {:?}", it.turn.0, reasons[0].cause),
        change => format!("{} {} {change:?}", it.turn.0, it.activity),
    });
    told.collect::<Vec<_>>().join(", ")
}

#[test]
fn work_stops_with_a_worker_that_is_despawned() {
    let (mut host, ada) = digger(digging());
    host.queue(|commands| _ = commands.game_command("tick 3"));
    host.world().despawn(ada);
    assert_eq!(story(&mut host), "0 dig Started, 3 dig Stopped");
}

#[test]
fn each_turn_of_events_is_announced_in_order() {
    let (mut host, ada) = digger(digging());
    host.queue(|commands| {
        commands.advance_clock(Turns(4)).entity(ada).cancel_activity().resume_activity();
        commands.advance_clock(Turns::HOUR);
        commands.entity(ada).start_activity_with("wait", ["for", "9"]).stop_activity();
    });
    let expected = "0 dig Started, 4 dig SetAside, 4 dig Resumed, 10 dig Finished, \
        604 wait Started, 604 wait Stopped";
    assert_eq!(story(&mut host), expected);
    let lines: Vec<_> = host.world().resource_mut::<Messages<Logged>>().drain().collect();
    assert_eq!(
        (lines.len(), lines[3].turn, &*lines[3].text),
        (6, Turn(10), "Ada finishes digging.")
    );
}

#[test]
fn a_foe_that_the_host_moves_into_view_interrupts_in_that_frame() {
    let (mut host, ada) = digger(digging());
    let wolf = host.spawn("Wolf", 10, Side::HOSTILE);
    assert_eq!(story(&mut host), "0 dig Started");
    *host.world().get_mut(wolf).unwrap() = column_at(7);
    assert_eq!(story(&mut host), "0 FoeNoticed");
    assert_says(host.world().run_command("tick 5").unwrap_err(), "Stop digging?");

    host.order(ada, |ada| _ = ada.answer(Answer::Continue));
    host.queue(|commands| _ = commands.advance_clock(Turns(20)));
    assert_eq!(story(&mut host), "10 dig Finished");
}

#[test]
fn the_clock_does_not_jump_past_what_the_host_changed_in_the_same_frame() {
    let (mut host, ada) = digger(digging());
    host.spawn("Wolf", 7, Side::HOSTILE);
    host.queue(|commands| _ = commands.advance_clock(Turns(20)));
    assert_eq!((story(&mut host), host.now()), ("0 dig Started, 0 FoeNoticed".into(), 0));

    // Its question goes with it.
    host.world().despawn(ada);
    host.queue(|commands| _ = commands.advance_clock(Turns(20)));
    assert_eq!(host.now(), 20);
}

#[test]
fn what_a_handler_queues_is_done_on_its_turn() {
    let (mut host, _) = digger(digging().on_finish(|world, ada| {
        assert_says(world.run_command("tick 1").unwrap_err(), "queue this one");
        world
            .commands()
            .advance_clock(Turns(1))
            .entity(ada)
            .start_activity_with("wait", ["for", "5"]);
    }));
    host.queue(|commands| _ = commands.advance_clock(Turns(100)));
    assert_eq!(
        story(&mut host),
        "0 dig Started, 10 dig Finished, 10 wait Started, 15 wait Finished"
    );
    let mut outcomes = host.world().resource_mut::<Messages<CommandOutcome>>();
    let refusals: Vec<_> = outcomes.drain().filter_map(|outcome| outcome.result.err()).collect();
    assert_eq!(refusals, [Refusal::NotNow("the clock is moving already".into())]);
}

#[test]
fn a_handler_may_queue_its_own_tokens_end() {
    let (mut host, ada) =
        digger(digging().on_finish(|world, ada| world.commands().entity(ada).despawn()));
    host.queue(|commands| _ = commands.advance_clock(Turns(100)));
    assert!(host.now() == 100 && host.world().get_entity(ada).is_err());
}

#[test]
fn a_hosts_systems_have_their_turns_in_the_tick_schedule() {
    #[derive(Resource, Default)]
    struct Strides(Vec<i64>);

    let (mut host, _) = digger(digging());
    let plan =
        |clock: Res<Clock>, mut stride: ResMut<Stride>| stride.stop_at(Turn(clock.now().0 + 7));
    let count =
        |stride: Res<Stride>, mut strides: ResMut<Strides>| strides.0.push(stride.turns().0);
    host.0.init_resource::<Strides>();
    host.0.add_systems(Tick, (plan.in_set(TickSystems::Plan), count.in_set(TickSystems::Custom)));
    // One that is in no set has no fixed order, which is no reason to panic.
    host.0.add_systems(Tick, |_: ResMut<Strides>| {});
    host.world().run_command("tick 20").unwrap();
    assert_eq!(host.world().resource::<Strides>().0, [7, 3, 7, 3]);
}
