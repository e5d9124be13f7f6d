//! What is kept up to date piecemeal equals what is worked out from nothing.

use bevy::prelude::Entity;
use hexwatch::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use super::script::{SCENE, TOKENS, command};
use crate::support::{Play, for_all, pass, scripts};

/// Everything derived: each token's components, and its view of each map without the log.
fn derived(game: &Game) -> Vec<(Senses, Conditions, SightFlags, [View; 2])> {
    let world = game.world();
    let of_token = |(id, entity): (TokenId, Entity)| {
        let views = [0, 1].map(|map| {
            let mut view = game.view(&Viewer::Token(id), MapId(map));
            view.log.clear();
            view
        });
        let (senses, conditions, flags) =
            world.entity(entity).components::<(&Senses, &Conditions, &SightFlags)>();
        (senses.clone(), conditions.clone(), flags.clone(), views)
    };
    world.resource::<Roster>().iter().map(of_token).collect()
}

#[test]
fn kept_flags_and_fog_equal_a_fresh_computation() {
    for_all(128, scripts(command(), 20..40), |script, tally| {
        let (mut kept, mut fresh) = (Game::new(&SCENE, 1), Game::new(&SCENE, 1));
        for line in &script {
            let before = kept.snapshot();
            if let Err(refusal) = tally.run(&mut kept, line) {
                prop_assert!(!matches!(refusal, Refusal::Malformed(_)), "{}: {}", line, refusal);
                prop_assert!(
                    kept.snapshot() == before,
                    "{} was refused, but changed the game",
                    line
                );
                continue;
            }
            fresh.restore(kept.snapshot());
            prop_assert!(fresh.snapshot() == kept.snapshot(), "memory is stale after {}", line);
            prop_assert!(derived(&fresh) == derived(&kept), "sight is stale after {}", line);
        }
        Ok(())
    });
}

#[test]
fn stored_flags_agree_with_their_explanations() {
    for_all(160, scripts(command(), 20..40), |script, tally| {
        let mut game = Game::new(&SCENE, 1);
        for line in &script {
            if tally.run(&mut game, line).is_err() {
                continue;
            }
            for (observer, target) in TOKENS.iter().flat_map(|a| TOKENS.map(|b| (a, b))) {
                let Ok(why) = game.explain(observer, target) else { continue };
                let expected = format!("{} {}", why.verdict.sight, why.verdict.reason);
                prop_assert_eq!(game.sight(observer, target), expected, "after {}", line);
                prop_assert!(!why.gist().is_empty(), "no step decides in: {}", why);
            }
        }
        Ok(())
    });
}

#[test]
fn one_long_tick_ends_where_many_short_ones_do() {
    let ticks = prop_oneof![7 => vec(0..60_i64, 2..6), 1 => vec(0..9_000_i64, 1..12)];
    for_all(160, (vec(command(), 0..15), ticks), |(script, ticks), tally| {
        let mut game = Game::new(&SCENE, 1);
        tally.run_all(&mut game, &script);
        let start = game.snapshot();
        pass(&mut game, ticks.iter().sum(), i64::MAX);
        let at_once = game.digest();
        game.restore(start);
        ticks.iter().for_each(|turns| pass(&mut game, *turns, i64::MAX));
        prop_assert_eq!(game.digest(), at_once);
        Ok(())
    });
}
