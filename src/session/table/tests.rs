use super::*;
use crate::format::Scene;
use crate::game::Game;

const LANE: &str = r#"(maps: [(rows: ["...."])],
    tokens: [(name: "Scout", at: (0, 0), owner: "red"), (name: "Porter", at: (1, 0), owner: "blue")])"#;

struct Sitting {
    game: Game,
    session: Session,
    start: Instant,
}

impl Sitting {
    /// Red has asked for a turn to pass.
    fn new(has_window: bool, players: &[&str]) -> Self {
        let (mut game, mut session) =
            (Game::new(&Scene::parse("lane", LANE).unwrap(), 1), Session::new(Viewer::Gm));
        let world = game.app_mut().world_mut();
        Table::open(world, has_window);
        players.iter().for_each(|player| world.resource_mut::<Table>().arrive(&(*player).into()));
        session.give_from_device(world, &"red".into(), "tick 1").map(drop).unwrap();
        Self { game, session, start: Instant::now() }
    }

    fn table(&mut self) -> Mut<'_, Table> {
        self.game.app_mut().world_mut().resource_mut()
    }

    fn turn_after(&mut self, wait: Duration) -> i64 {
        let world = self.game.app_mut().world_mut();
        self.session.attend_table(world, self.start + wait, 0.0);
        world.resource::<Clock>().now().0
    }
}

#[test]
fn a_lone_player_asks_a_gm_who_is_at_a_window() {
    assert_eq!(Sitting::new(false, &["red"]).turn_after(Duration::ZERO), 1);
    let mut sitting = Sitting::new(true, &["red"]);
    assert_eq!(sitting.turn_after(GRACE), 0);
    sitting.game.run("accept").unwrap();
    assert_eq!(sitting.turn_after(GRACE), 1);
}

#[test]
fn a_reload_is_no_agreement_but_a_player_who_stays_away_is_not_waited_for() {
    let mut sitting = Sitting::new(false, &["red", "blue"]);
    let (blue, start) = ("blue".into(), sitting.start);
    sitting.table().depart(&blue, start);
    assert_eq!(sitting.turn_after(GRACE / 2), 0);
    sitting.table().arrive(&blue);
    assert_eq!(sitting.turn_after(GRACE * 2), 0);
    sitting.table().depart(&blue, start + GRACE * 2);
    assert_eq!(sitting.turn_after(GRACE * 3), 1);
}

#[test]
fn a_player_who_has_lost_their_last_token_has_no_say() {
    let mut sitting = Sitting::new(false, &["red", "blue"]);
    sitting.game.run("set Porter owner none").unwrap();
    assert_eq!(sitting.turn_after(Duration::ZERO), 1);
}

#[test]
fn two_parties_that_each_propose_to_set_out_go_together() {
    let plain = r#"(maps: [(scale: Miles(10), light: Daylight, legend: {'.': "grassland"}, rows: ["........"])],
        tokens: [(name: "Scout", at: (0, 0), owner: "red"), (name: "Porter", at: (7, 0), owner: "blue")],
        party: (members: ["Scout"]), parties: [(name: "Rear", members: ["Porter"])])"#;
    let mut game = Game::new(&Scene::parse("plain", plain).unwrap(), 1);
    let (mut session, world) = (Session::new(Viewer::Gm), game.app_mut().world_mut());
    Table::open(world, false);
    let orders = [("red".into(), "setout 2,0"), ("blue".into(), "setout 5,0")];
    orders.iter().for_each(|(player, _)| world.resource_mut::<Table>().arrive(player));
    for (player, line) in &orders {
        assert!(PartyRef::all(world).all(|party| party.route.is_empty()));
        session.give_from_device(world, player, line).map(drop).unwrap();
    }
    session.attend_table(world, Instant::now(), 0.0);
    assert_eq!(PartyRef::all(world).filter(|party| party.is_marching).count(), 2);
}
