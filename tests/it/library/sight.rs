//! Sight on entities that the host spawns, moves and despawns.

use bevy::prelude::*;
use hexwatch::prelude::*;
use hexwatch::sim::sight::SightWork;

use super::{Host, column_at};

fn changes(host: &mut Host, of: Entity) -> Vec<(Entity, Sight, Sight)> {
    let own = host.frame::<SightChanged>().into_iter().filter(|change| change.observer == of);
    own.map(|change| (change.target, change.before, change.now)).collect()
}

#[test]
fn spawning_moving_and_despawning_are_each_announced_once() {
    use Sight::{Seen, Unseen};
    let mut host = Host::corridor(SightPlugin, "....#...");
    let (scout, wolf) = (host.spawn("Scout", 0, ()), host.spawn("Wolf", 2, ()));
    assert_eq!(changes(&mut host, scout), [(wolf, Unseen, Seen)]);
    assert_eq!(changes(&mut host, scout), []);

    *host.world().get_mut(wolf).unwrap() = column_at(6);
    assert_eq!(changes(&mut host, scout), [(wolf, Seen, Unseen)]);
    host.world().entity_mut(wolf).insert(column_at(3));
    assert_eq!(changes(&mut host, scout), [(wolf, Unseen, Seen)]);
    host.world().despawn(wolf);
    assert_eq!(changes(&mut host, scout), [(wolf, Seen, Unseen)]);
    assert_eq!(host.sight(scout, wolf), Unseen);
}

#[test]
fn a_frame_in_which_nothing_changed_does_no_work() {
    let mut host = Host::corridor(HexwatchPlugins, "....#...");
    host.spawn("Scout", 0, ());
    host.spawn("Wolf", 2, ());
    host.0.update();
    let before = *host.world().resource::<SightWork>();
    (0..3).for_each(|_| host.0.update());
    assert_eq!(*host.world().resource::<SightWork>(), before);
}

#[test]
fn fog_is_each_tokens_own_and_remembers() {
    let mut host = Host::corridor(SightPlugin, "..#..");
    let (scout, owl) = (host.spawn("Scout", 0, ()), host.spawn("Owl", 4, ()));
    host.0.update();
    *host.world().get_mut(scout).unwrap() = column_at(3);
    host.0.update();
    host.run(move |perception: Perception| {
        let fog = [scout, owl].map(|token| perception.fog(token, column_at(0)));
        assert_eq!(fog, [FogState::Remembered, FogState::Unexplored]);
        assert_eq!(perception.hexes_in_view(owl).count(), 3);
        assert_eq!(perception.perceived(owl).collect::<Vec<_>>(), [(scout, Sight::Seen)]);
    });
}

#[test]
fn namesakes_and_clones_become_tokens_of_their_own() {
    let mut host = Host::corridor(SightPlugin, "......");
    let wolves = (0..3).map(|column| (Token::new("Wolf"), column_at(column)));
    let mut tokens: Vec<Entity> = host.world().spawn_batch(wolves).collect();
    tokens.push(host.world().entity_mut(tokens[0]).clone_and_spawn());
    tokens.push(host.spawn("", 5, ()));
    assert_eq!(host.sight(tokens[0], tokens[3]), Sight::Seen);
    let world = host.world();
    let names: Vec<_> =
        tokens.iter().map(|it| world.get::<Token>(*it).unwrap().name.as_str()).collect();
    assert_eq!(names, ["Wolf", "Wolf 2", "Wolf 3", "Wolf 4", "Token"]);
    assert!(world.resource::<Roster>().iter().map(|(_, entity)| entity).eq(tokens.clone()));

    world.despawn(tokens[1]);
    let roster = world.resource::<Roster>();
    assert_eq!([roster.named("wolf"), roster.named("wolf 2")], [Some(tokens[0]), None]);
}

#[test]
fn a_token_that_loses_a_component_gets_the_default_and_one_that_loses_them_all_is_gone() {
    let mut host = Host::corridor(ActivityPlugin, "..#..");
    let (scout, wolf) = (host.spawn("Scout", 1, ()), host.spawn("Wolf", 4, ()));
    assert_eq!(host.sight(scout, wolf), Sight::Unseen);
    host.world().entity_mut(wolf).remove::<(Position, Senses, Stats)>();
    assert_eq!([host.sight(scout, wolf), host.sight(wolf, scout)], [Sight::Seen; 2]);
    host.world().run_command("start Wolf wait").unwrap();

    host.world().entity_mut(wolf).remove_with_requires::<Token>();
    assert_eq!(host.sight(scout, wolf), Sight::Unseen);
    assert!(host.world().explain_sight(scout, wolf).is_none());
    host.world().run_command("tick 5").unwrap();
}

#[test]
fn with_no_map_tokens_stand_on_open_ground() {
    let mut host = Host::bare(SightPlugin);
    let (scout, wolf) = (host.world().spawn(Token::new("Scout")).id(), host.spawn("Wolf", -40, ()));
    assert_eq!(host.sight(scout, wolf), Sight::Seen);
    host.order(wolf, |wolf| _ = wolf.grant_effect("Invisibility"));
    assert_eq!(host.sight(scout, wolf), Sight::Unseen);
    host.order(wolf, |wolf| _ = wolf.remove_effect("Invisibility").grant_effect("Torch"));
    assert_eq!(host.sight(scout, wolf), Sight::Seen);
}
