//! The draw of a rival, and the stages of a game.

use std::collections::HashMap;

use biotope_model::Seed;
use biotope_model::race::{Difficulty, Game, Leg, Obstacle, Rivals, Roster, Stage, Time, Track};

use crate::plain;

const SMALL: &str = "Ace,10,10,10\nBrute,9,2,4\nClever,3,10,9\nDull,0,1,0\nEven,8,8,8";

fn roster(text: &str) -> Roster {
    Roster::from_csv(text.as_bytes()).unwrap()
}

fn spelled(legs: &[Leg]) -> String {
    legs.iter().map(|leg| leg.obstacle.map_or('?', Obstacle::letter)).collect()
}

fn race(game: &mut Game, track: &str) {
    if game.stage() == Stage::Missed {
        game.proceed().unwrap();
    }
    game.build(track.parse().unwrap()).unwrap();
    for _ in 0..3 {
        game.proceed().unwrap();
    }
}

fn play_out(game: &mut Game) {
    while !game.stage().is_over() {
        race(game, &"F".repeat(game.difficulty().obstacles()));
    }
}

/// Each rival and track that `pick` can win against, by trying every pair of tracks. On the exact
/// level, no more than one of its tracks in 20 may win.
fn winnable(roster: &Roster, pick: &str, level: Difficulty) -> Vec<(String, String)> {
    let player = roster.find(pick).unwrap();
    let tracks = plain::tracks(level.obstacles());
    let mut own: HashMap<u64, usize> = HashMap::new();
    for track in &tracks {
        *own.entry(plain::time(track, player.attributes)).or_default() += 1;
    }
    let goal: f64 = level.goal().to_string().parse().unwrap();
    let rivals = roster.all().iter().filter(|rival| *rival != player);
    rivals
        .flat_map(|rival| tracks.iter().map(move |track| (rival, track)))
        .filter(|(rival, track)| {
            let theirs = plain::time(track, rival.attributes);
            let winning = own.iter().filter(|&(&time, _)| plain::score(time, theirs) >= goal);
            let winning: usize = winning.map(|(_, count)| count).sum();
            winning > 0 && (level != Difficulty::Exact || 20 * winning <= tracks.len())
        })
        .map(|(rival, track)| (rival.name.to_string(), track.clone()))
        .collect()
}

#[test]
fn the_winnable_rivals_are_those_that_brute_force_counts() {
    let roster = roster(SMALL);
    for &level in Difficulty::ALL {
        for pick in roster.all() {
            let rivals = Rivals::of(pick, &roster, level);
            assert_eq!(rivals.winnable(), winnable(&roster, pick.name.as_str(), level).len() as u64);
            assert_eq!(rivals.possible(), 4 * 3u64.pow(level.obstacles() as u32));
        }
    }
}

#[test]
fn each_winnable_pair_is_drawn_as_often_as_any_other_and_no_other_is() {
    let roster = roster(SMALL);
    let mut drawn = HashMap::new();
    let pairs = winnable(&roster, "Dull", Difficulty::Easy);
    for seed in 0..100 * pairs.len() as u64 {
        let mut game = Game::new(&roster, Difficulty::Easy, "dull", Seed(seed)).unwrap();
        play_out(&mut game);
        *drawn.entry((game.rival().name.to_string(), spelled(&game.rival_legs()))).or_insert(0.0) += 1.0;
    }
    assert_eq!(drawn.len(), pairs.len());
    assert!(pairs.iter().all(|pair| drawn.contains_key(pair)));
    // Four standard deviations over the mean of chi squared.
    let freedom = pairs.len() as f64 - 1.0;
    let is_even = |counts: Vec<f64>| {
        let squares = counts.iter().map(|count| (count - 100.0) * (count - 100.0) / 100.0);
        squares.sum::<f64>() < freedom + 4.0 * (2.0 * freedom).sqrt()
    };
    assert!(is_even(drawn.into_values().collect()));
    // To draw a rival first, and then one of its tracks, would favour rivals that have few.
    let tracks_of = |name: &String| pairs.iter().filter(|(rival, _)| rival == name).count() as f64;
    let rivals = pairs.chunk_by(|a, b| a.0 == b.0).count() as f64;
    let by_rival = pairs.iter().map(|(rival, _)| 100.0 * pairs.len() as f64 / rivals / tracks_of(rival));
    assert!(!is_even(by_rival.collect()));
}

#[test]
fn every_game_of_the_built_in_roster_is_won_by_its_best_track() {
    let roster = Roster::default();
    for &level in Difficulty::ALL {
        for (seed, pick) in (0..).zip(roster.all()) {
            let start = || Game::new(&roster, level, pick.name.as_str(), Seed(seed)).unwrap();
            let mut first = start();
            let mut again = start();
            play_out(&mut first);
            let best = first.best().unwrap();
            race(&mut again, &best.track.to_string());
            assert_eq!((again.stage(), again.rounds()), (Stage::Won, &[best][..]));
            assert_ne!(again.rival().name, pick.name);
        }
    }
}

#[test]
fn a_pick_with_no_rival_is_refused() {
    for text in ["Ace,10,10,10\nEven,8,8,8", "Ace,10,10,10"] {
        let error = Game::new(&roster(text), Difficulty::Hard, "ace", Seed(1)).err().unwrap();
        assert_eq!(
            error.to_string(),
            "Ace cannot score 70 with any rival in this roster: pick another Pokémon"
        );
    }
}

#[test]
fn a_pick_that_would_win_by_any_track_is_refused_on_the_exact_level() {
    let twins = roster("Ace,10,10,10\nTwin,10,10,10");
    assert!(Game::new(&twins, Difficulty::Impossible, "ace", Seed(1)).is_ok());
    assert_eq!(
        Game::new(&twins, Difficulty::Exact, "ace", Seed(1)).err().unwrap().to_string(),
        "Ace has no rival in this roster with which 100 is possible but rare: pick another Pokémon"
    );
}

#[test]
fn a_seed_gives_the_same_game_everywhere() {
    let game = |&level: &Difficulty| {
        let mut game = Game::new(&Roster::default(), level, "Pikachu", Seed(2026)).unwrap();
        game.build("F".repeat(level.obstacles()).parse().unwrap()).and_then(|()| game.proceed()).unwrap();
        let seen = spelled(&game.rival_legs());
        for _ in 0..2 {
            game.proceed().unwrap();
        }
        play_out(&mut game);
        format!("{} {seen} {}", game.rival().name, spelled(&game.rival_legs()))
    };
    assert_eq!(
        Difficulty::ALL.iter().map(game).collect::<Vec<_>>(),
        [
            "Geodude F?F FIF",
            "Geodude FI??F FIFDF",
            "Geodude ?DII??? FDIIIFI",
            "Gengar ?DI????? DDIFFFDF",
            "Eevee ?FI????? DFIFDDDD"
        ]
    );
}

#[test]
fn the_rounds_run_out_with_only_the_players_track_changed() {
    // Clever takes no time on D, and Even always takes some.
    let roster = roster("Clever,3,10,9\nEven,8,8,8");
    for &level in Difficulty::ALL {
        let mut game = Game::new(&roster, level, "Clever", Seed(3)).unwrap();
        assert_eq!(spelled(&game.rival_legs()), "?".repeat(level.obstacles()));
        let mut seen = Vec::new();
        for _ in 0..level.rounds() {
            assert_eq!(game.best(), None);
            game.build("D".repeat(level.obstacles()).parse().unwrap()).and_then(|()| game.proceed()).unwrap();
            assert_eq!(game.rival_time().is_some(), !seen.is_empty());
            game.proceed().unwrap();
            seen.push((spelled(&game.rival_legs()), game.rival_time().unwrap()));
            game.proceed().unwrap();
            if game.stage() == Stage::Missed {
                game.proceed().unwrap();
            }
        }
        assert_eq!((game.stage(), game.rounds().len()), (Stage::Lost, level.rounds()));
        assert!(seen.iter().all(|round| *round == seen[0]));
        assert!(game.proceed().is_err());
        assert_eq!(seen[0].0.matches('?').count(), level.hidden());
        assert_eq!(game.rival_legs().iter().map(|leg| leg.time.unwrap()).sum::<Time>(), seen[0].1);
    }
}

#[test]
fn a_track_must_have_exactly_its_length_and_a_refusal_loses_nothing() {
    let mut game = Game::new(&Roster::default(), Difficulty::Easy, "Onix", Seed(1)).unwrap();
    let track = |text: &str| text.parse::<Track>().unwrap();
    game.build(track("FD")).unwrap();
    assert_eq!(game.proceed().unwrap_err().to_string(), "the track needs 3 obstacles, and has 2");
    assert!(game.build(track("FDII")).is_err());
    assert_eq!((game.stage(), game.track()), (Stage::Building, &track("FD")));
    game.build(track("FDI")).and_then(|()| game.proceed()).unwrap();
    assert!(game.build(track("III")).is_err());
    assert_eq!((game.stage(), game.track()), (Stage::Ready, &track("FDI")));
}
