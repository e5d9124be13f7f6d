//! A party of the host's entities on the host's map.

use bevy::prelude::*;
use hexwatch::prelude::*;

use super::{Host, column_at};

fn party(seed: u64, survival: i64) -> (Host, [Entity; 2]) {
    let mut host = Host::bare(TravelPlugin);
    host.0.seed_dice(seed);
    host.run(|mut maps: HexMapsMut| {
        let def = MapDef::from_fn("wilds", (12, 5), |_| "forest").with_scale(Scale::Miles(10));
        maps.add(def.with_orientation(Orientation::Pointy).with_light(Ambient::Daylight)).unwrap();
    });
    let stats = Stats::of([("skills.sur.mod", survival)]).unwrap();
    assert_eq!(stats.value("Skills.sur.mod"), Some(survival));
    let members = [
        host.spawn("Ranger", 0, (stats.clone(), Side::player("red"))),
        host.spawn("Mule", 5, stats),
    ];
    members.into_iter().for_each(|member| host.order(member, |it| _ = it.join_party()));
    (host, members)
}

/// Runs the clock a day a frame, and goes on whatever happens.
fn march(host: &mut Host, frames: usize) -> Vec<JourneyChanged> {
    let frame = |_| {
        host.run(|mut commands: Commands, journey: Journey| {
            if !journey.interruptions().is_empty() {
                commands.answer_all(Answer::Continue);
            } else if journey.is_travelling() {
                commands.advance_clock(Turns::DAY);
            }
        });
        host.frame()
    };
    (0..frames).flat_map(frame).collect()
}

#[test]
fn the_party_moves_the_hosts_entities_as_the_host_moves_the_clock() {
    let (mut host, members) = party(1, 30);
    host.queue(|commands| _ = commands.set_out([(3, 0)]));
    assert_eq!((host.now(), host.refusals()), (0, vec![]));
    host.run(move |journey: Journey| {
        assert!(journey.members().eq(members) && journey.is_travelling());
        assert!(journey.route().len() == 3 && journey.weather().is_some());
    });

    let changes: Vec<_> = march(&mut host, 60).into_iter().map(|it| it.change).collect();
    let steps = changes
        .iter()
        .filter(|it| matches!(it, JourneyChange::Entered(_) | JourneyChange::Arrived));
    let entered = (1..=3).map(|column| JourneyChange::Entered(column_at(column)));
    assert!(steps.cloned().eq(entered.chain([JourneyChange::Arrived])), "{changes:?}");
    assert!(changes.contains(&JourneyChange::DayEnded));
    assert_eq!(members.map(|it| *host.world().get::<Position>(it).unwrap()), [column_at(3); 2]);
}

#[test]
fn the_seed_decides_the_journey_and_a_poor_guide_gets_lost() {
    let journey = |seed| {
        let (mut host, _) = party(seed, -30);
        host.queue(|commands| _ = commands.travel([(11, 4)]));
        let changes = march(&mut host, 30);
        host.run(|journey: Journey| {
            assert!(journey.is_lost() && journey.believed_position() != journey.position());
        });
        changes
    };
    let first = journey(1);
    assert_eq!(first[0].change, JourneyChange::Lost);
    assert!(first.iter().any(|it| matches!(it.change, JourneyChange::Met(_))));
    assert_eq!(first, journey(1));
    assert_ne!(first, journey(2));
}

#[test]
fn members_may_be_moved_off_the_map_or_despawned_on_the_road() {
    let (mut host, [ranger, mule]) = party(1, 30);
    host.queue(|commands| _ = commands.set_out([(9, 0)]));
    *host.world().get_mut(ranger).unwrap() = column_at(4);
    host.0.update();
    assert_eq!(host.world().get(mule), Some(&column_at(4)));

    *host.world().get_mut(mule).unwrap() = column_at(-50);
    march(&mut host, 3);
    for member in [ranger, mule] {
        host.world().despawn(member);
        march(&mut host, 2);
    }
    assert_eq!(host.run(|journey: Journey| journey.position()), None);
    host.world().run_command("tick 100000").unwrap();
}

#[test]
fn a_route_takes_the_hosts_road_and_a_boat_its_river() {
    let (mut host, [ranger, _]) = party(1, 30);
    host.world().entity_mut(ranger).insert(Inventory::from([("canoe", 1)]));
    host.world().run_command("reveal red 4,2 radius 9").unwrap();
    host.world().run_command("party speed boat").unwrap();
    assert!(host.world().run_command("route 6,0").is_err());
    host.run(|mut maps: HexMapsMut| {
        let mut wilds = maps.get(MapId(0)).unwrap();
        wilds.add_river([(0, 0), (6, 0)]).unwrap();
        wilds.add_road([(0, 0), (0, 1), (9, 1), (9, 0)]).unwrap();
    });
    host.world().run_command("reveal red 4,2 radius 9").unwrap();
    host.world().run_command("route 6,0").unwrap();
    for line in ["party speed walk", "route 9,0"] {
        host.world().run_command(line).unwrap();
    }
    host.run(|journey: Journey| assert!(journey.route().contains(&Hex::new(4, 1))));
}

#[test]
fn an_app_with_travel_alone_is_told_of_encounters_and_opens_no_map_for_them() {
    let (mut host, [ranger, _]) = party(1, 30);
    host.world().run_command("party play_encounters true").unwrap();
    host.queue(|commands| _ = commands.set_out([(11, 4)]));
    assert!(march(&mut host, 30).iter().any(|it| matches!(it.change, JourneyChange::Met(_))));
    assert_eq!(host.world().get::<Position>(ranger).unwrap().map, MapId(0));
    host.run(|maps: HexMaps| assert_eq!(maps.find("encounter"), None));
}
