//! Feeds each reader mutations of sound input, and plays whatever it accepts.
//!
//! Every test run tries a few. For a long run, with another seed if you like:
//!
//!     FUZZ_SECONDS=600 FUZZ_SEED=1 cargo test --test it fuzz -- --nocapture

use std::{
    cell::RefCell,
    env, fs,
    panic::catch_unwind,
    sync::{LazyLock, mpsc},
    thread,
    time::{Duration, Instant},
};

use hexwatch::{
    Command, Scene,
    prelude::*,
    rules::{
        dice::{DiceExpr, Seeded},
        effect::Change,
    },
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{evening_at_the_mill, lost_on_the_coast, sample};
use crate::support::{duel, saved};

const QUICK_RUNS: usize = 40;
const HANG: Duration = Duration::from_secs(120);
const NUMBERS: &str = "0 1 -1 2 3 7 64 255 256 4000 65535 14400 1000000 2147483647 -2147483648 \
    4294967295 92233720368547758 9223372036854775807 -9223372036854775808 18446744073709551615";
const MARKS: &str = "( ) [ ] { } , : \" ' \\ # // /* r#\" “ @ = += * × % d . é 龍 \u{feff} \0 1.5 \
    1e999 None true for on () [] \"\" ATCV.";
const PLAY: &[&str] = &[
    "show Scout",
    "answer continue all",
    "tick 40",
    "move Scout 2,3",
    "start Thief hide",
    "tick 3",
    "resume Scout",
    "sight Scout Wolf",
    "hurt Scout 1",
    "answer stop all",
    "tick 700",
    "undo",
    "travel for 1",
    "party pace fast",
    "route 6,6",
    "camp",
];

/// Mostly swaps one number or word for another, as that gets past the parser to what is behind.
fn mutate(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    let is_word = |c: &char| c.is_alphanumeric() || "_-".contains(*c);
    let chars: Vec<char> = text.chars().collect();
    let runs =
        chars.chunk_by(|a, b| is_word(a) && is_word(b) || a.is_whitespace() && b.is_whitespace());
    let mut pieces: Vec<String> = runs.map(String::from_iter).collect();
    let pick = |list: &str, rng: &mut Xoshiro256PlusPlus| {
        list.split(' ').collect::<Vec<_>>().choose(rng).unwrap().to_string()
    };
    for _ in 0..rng.random_range(1..=3) {
        let numbers: Vec<usize> =
            (0..pieces.len()).filter(|at| pieces[*at].parse::<i128>().is_ok()).collect();
        let [at, other] = [(); 2].map(|()| rng.random_range(0..pieces.len()));
        let end = pieces.len().min(at + rng.random_range(1..40));
        match (rng.random_range(0..12), numbers.choose(rng)) {
            (0..7, Some(number)) => pieces[*number] = pick(NUMBERS, rng),
            (..8, _) => pieces[at] = pieces[other].clone(),
            (8, _) => pieces[at] = pick(MARKS, rng),
            (9, _) => pieces[at] += &pick(MARKS, rng),
            (10, _) => pieces[at..end].fill(String::new()),
            _ => pieces[at] = pieces[at..end].concat().repeat(rng.random_range(2..6)),
        }
    }
    pieces.concat()
}

/// `read` says whether it accepted the input. On a panic or a hang, the input is kept in a file.
fn fuzz(name: &str, seeds: Vec<String>, read: fn(&str) -> bool) {
    let number = |name| env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let length = number("FUZZ_SECONDS").map(Duration::from_secs);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(number("FUZZ_SEED").unwrap_or(0));
    let ((give, inputs), (answer, verdicts)) = (mpsc::channel::<String>(), mpsc::channel());
    let try_to_read = move |input: String| catch_unwind(|| read(&input)).ok();
    thread::spawn(move || inputs.iter().try_for_each(|input| answer.send(try_to_read(input))));

    let (start, mut runs, mut accepted, mut failures) = (Instant::now(), 0, 0, Vec::new());
    while length.map_or(runs < QUICK_RUNS, |length| start.elapsed() < length) {
        let input = mutate(seeds.choose(&mut rng).unwrap(), &mut rng);
        give.send(input.clone()).unwrap();
        runs += 1;
        let verdict = verdicts.recv_timeout(HANG);
        if let Ok(Some(is_accepted)) = verdict {
            accepted += usize::from(is_accepted);
            continue;
        }
        let path = format!("{}/fuzz-{name}-{runs}.txt", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&path, input).unwrap();
        assert!(verdict.is_ok(), "the {name} reader hangs on {path}");
        failures.push(path);
    }
    println!("{name}: {runs} inputs in {:.0?}, {accepted} accepted", start.elapsed());
    assert!(failures.is_empty(), "the {name} reader panics on {failures:#?}");
}

fn play_file(text: &str) -> bool {
    let Ok(scene) = Scene::parse("fuzz.ron", text) else { return false };
    let mut game = Game::new(&scene, 1);
    PLAY.iter().for_each(|line| drop(game.run(line)));
    for player in ["red", "party"] {
        game.view(&Viewer::Player(player.into()), MapId(0));
    }
    true
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn fuzz_scenes() {
    let mill = fs::read_to_string(sample("formats/v1/scene.ron")).unwrap();
    let mill = mill.replace("ruleset.ron", "dnd5e").replace("\"mud\"", "\"water\"");
    let mut seeds = vec![mill.replace("Goggles", "Torch"); 4];
    let shipped = fs::read_dir(sample("../scenes")).unwrap().map(|entry| entry.unwrap().path());
    seeds.extend(shipped.filter_map(|path| fs::read_to_string(path).ok()));
    seeds.sort();
    fuzz("scene", seeds, play_file);
}

#[test]
fn fuzz_saves() {
    let games = [evening_at_the_mill(), lost_on_the_coast()];
    fuzz("save", games.map(|mut game| saved(&mut game)).into(), play_file);
}

#[test]
fn fuzz_commands() {
    let games = fs::read_dir(sample("games")).unwrap();
    let mut scripts: Vec<_> =
        games.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    scripts.push(
        "answer stop\nitem Scout wood 9\nitem Scout rag 9\nhand Scout wood 2 Thief\n\
        start Scout craft recipe torches slot 1 numbers 2\ntick 150\nset Scout speed 70\n\
        start Scout train name bow for 20\ntick 9\ncancel Scout\nforget Scout @1\nundo 2\nredo 1\n\
        stat Scout hp 5\nset Thief elevation 10\nrewrite Scout @1 B hp+=2 light 5 10 for 9\ntick 10"
            .into(),
    );
    scripts.sort();
    let without_digests = |script: &String| {
        script.lines().filter_map(|line| line.split('#').next()).collect::<Vec<_>>().join("\n")
    };
    fuzz("command", scripts.iter().map(without_digests).collect(), |script| {
        static STARTS: LazyLock<[Scene; 2]> = LazyLock::new(|| {
            ["formats/v1/save.ron", "formats/v1/journey.ron"]
                .map(|it| Scene::open(sample(it)).unwrap())
        });
        let mut game = Game::new(&STARTS[usize::from(script.contains("party"))], 0);
        script.lines().filter(|line| game.run(line).is_err()).count() == 0
    });
}

#[test]
fn fuzz_dice_expressions() {
    fuzz(
        "dice",
        lines("2d8*10\n1d4+1\nd%\nd12 + d8\n3\n10 × 3d6 − 2 + 1000d1000000 x 7"),
        |text| {
            let Ok(dice) = text.parse::<DiceExpr>() else { return false };
            assert!((dice.min()..=dice.max()).contains(&dice.roll(&mut Seeded::new(1))));
            assert_eq!(dice.to_string().parse().as_ref(), Ok(&dice));
            true
        },
    );
}

#[test]
fn fuzz_atcv_changes() {
    let changes = "ATCV.darkvision = 13\nATCV.hidden = @skills.ste.passive\nATCV.invisible = -1
        ATCV.conditionDistance = 60\nATCV.conditionTargets = hidden, invisible\nATCV.conditionType = sense
        ATCV.conditionElevation = true\nATCV.conditionSourceImage = ghost.png\nskills.prc.passive += 5";
    fuzz("ATCV", lines(changes), |text| {
        thread_local!(static GAME: RefCell<Game> = duel().into());
        let Ok(change) = text.parse::<Change>() else { return false };
        assert_eq!(change.to_string().parse().as_ref(), Ok(&change));
        GAME.with_borrow_mut(|game| {
            for token in ["Scout", "Wolf"] {
                let effect = Command::new("effect").with_all([token, "Hiding"]).with(&change);
                game.apply(&effect.with("ATCV.hearing = 1")).unwrap();
            }
            game.run("sight Scout Wolf").and(game.run("undo 2")).unwrap();
        });
        true
    });
}
