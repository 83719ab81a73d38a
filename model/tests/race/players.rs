//! How often blind and careful players win. With `--nocapture` it prints the manual's figures.

use biotope_model::Seed;
use biotope_model::race::{Difficulty, Game, Obstacle, Roster, Stage, Time, Track};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Generator;

/// Seeds 0 to 3199, with the 32 built-in Pokémon picked in turn.
const GAMES: u64 = 3200;

/// Chooses a round's track. A `Game` gives out only what the player may know.
type Player = fn(&Game, &mut Generator) -> Track;

/// Draws each obstacle at random, and looks at nothing.
fn blind(game: &Game, generator: &mut Generator) -> Track {
    let mut track = Track::default();
    for position in 0..game.difficulty().obstacles() {
        track.insert(position, Obstacle::ALL[generator.random_range(0..Obstacle::ALL.len())]);
    }
    track
}

/// Runs the first round blind. Then it takes its last track, and swaps one obstacle at a time for
/// another kind, always the swap that comes closest to the rival's time, until none comes closer.
fn careful(game: &Game, generator: &mut Generator) -> Track {
    let (Some(Time(goal)), Some(last)) = (game.rival_time(), game.rounds().last()) else {
        return blind(game, generator);
    };
    let gap = |track: &Track| track.time(game.player().attributes).0.abs_diff(goal);
    let mut track = last.track.clone();
    while let Some(closer) = swaps(&track).into_iter().min_by_key(gap).filter(|it| gap(it) < gap(&track)) {
        track = closer;
    }
    track
}

/// Each track that differs from `track` in one obstacle at most.
fn swaps(track: &Track) -> Vec<Track> {
    let mut swaps = Vec::new();
    for position in 0..track.obstacles().len() {
        for kind in Obstacle::ALL {
            let mut swapped = track.clone();
            swapped.remove(position);
            swapped.insert(position, kind);
            swaps.push(swapped);
        }
    }
    swaps
}

fn wins(mut game: Game, player: Player, generator: &mut Generator) -> bool {
    while !game.stage().is_over() {
        if game.stage() == Stage::Building {
            game.build(player(&game, generator)).unwrap();
        }
        game.proceed().unwrap();
    }
    game.stage() == Stage::Won
}

/// The ends of Wilson's 95% interval for the share of games that `player` wins.
fn share_won(level: Difficulty, name: &str, player: Player) -> (f64, f64) {
    let roster = Roster::default();
    let mut generator = Generator::seed_from_u64(GAMES);
    let mut won = 0.0;
    for (seed, pick) in (0..GAMES).zip(roster.all().iter().cycle()) {
        let game = Game::new(&roster, level, pick.name.as_str(), Seed(seed)).unwrap();
        won += f64::from(wins(game, player, &mut generator));
    }
    let games = GAMES as f64;
    let z = 1.96;
    let centre = (won + z * z / 2.0) / (games + z * z);
    let reach = z * (won * (games - won) / games + z * z / 4.0).sqrt() / (games + z * z);
    let (low, high) = (centre - reach, centre + reach);
    println!("{level}, {name}: {won} of {GAMES}, {:.1}% to {:.1}%", 100.0 * low, 100.0 * high);
    (low, high)
}

#[test]
fn blind_play_wins_fewer_than_one_exact_game_in_ten() {
    let (_, high) = share_won(Difficulty::Exact, "blind", blind);
    assert!(high < 0.1, "{high}");
}

#[test]
fn careful_play_wins_most_exact_games() {
    let (low, _) = share_won(Difficulty::Exact, "careful", careful);
    assert!(low > 0.5, "{low}");
}

/// So the first test fails on a level that is too easy, and the second on a player who takes no care.
#[test]
fn blind_play_wins_far_more_on_the_impossible_level() {
    let (low, _) = share_won(Difficulty::Impossible, "blind", blind);
    assert!(low > 0.4, "{low}");
}
