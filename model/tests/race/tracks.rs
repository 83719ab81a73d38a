//! Tracks, times and scores.

use biotope_model::race::{Attributes, Difficulty, Obstacle, Roster, Score, Time, Track, best_track};

use crate::plain;

fn times([strength, dexterity, intelligence]: [u8; 3], track: &str) -> Vec<u64> {
    let attributes = Attributes::new(strength, dexterity, intelligence).unwrap();
    track.parse::<Track>().unwrap().times(attributes).map(|time| time.0).collect()
}

#[test]
fn the_worked_examples_hold() {
    assert_eq!(times([5, 0, 0], "FFF"), [5, 4, 3]);
    assert_eq!(times([3, 8, 1], "IFDDDDII"), [9, 7, 2, 1, 0, 0, 9, 8]);
    assert_eq!(times([3, 8, 1], "FFFDDDDDDDDII").iter().sum::<u64>(), 38);
    assert_eq!(times([9, 10, 8], "IFDDDDII"), [2, 1, 0, 0, 0, 0, 2, 1]);
    assert_eq!(Track::default().time(Attributes::new(0, 0, 0).unwrap()), Time(0));
}

#[test]
fn a_streak_of_any_length_stays_at_no_time() {
    assert_eq!(times([0, 0, 0], &"F".repeat(1000)).iter().sum::<u64>(), 55);
}

#[test]
fn a_track_is_edited_at_any_position() {
    let mut track = Track::default();
    for (position, letter) in [(7, 'F'), (0, 'd'), (1, 'I'), (usize::MAX, 'D')] {
        track.insert(position, Obstacle::of(letter).unwrap());
    }
    assert_eq!(track.to_string(), "DIFD");
    assert_eq!([track.remove(4), track.remove(1)], [None, Some(Obstacle::Intelligence)]);
    assert_eq!(track, "d, f d".parse().unwrap());
    track.clear();
    assert_eq!(track, "".parse().unwrap());
}

#[test]
fn a_wrong_letter_or_attribute_is_named() {
    let error = "FD\x1bI".parse::<Track>().unwrap_err().to_string();
    assert!(error.ends_with("but obstacle 3 is '\\u{1b}'"), "{error}");
    let error = Attributes::new(0, 11, 0).unwrap_err().to_string();
    assert_eq!(error, "dexterity must be a whole number from 0 to 10, not '11'");
}

#[test]
fn the_difficulties_are_as_the_manual_has_them() {
    let row = |level: &Difficulty| {
        format!("{level} {} {} {} {}", level.obstacles(), level.hidden(), level.rounds(), level.goal())
    };
    let rows: Vec<String> = Difficulty::ALL.iter().map(row).collect();
    assert_eq!(
        rows,
        ["easy 3 1 4 50", "normal 5 2 3 60", "hard 7 4 2 70", "impossible 8 6 1 80", "exact 8 6 2 100"]
    );
}

#[test]
fn a_score_wins_from_the_goal_up_and_is_never_shown_on_the_wrong_side_of_it() {
    for (a, b) in (0..=80).flat_map(|a| (0..=80).map(move |b| (a, b))) {
        let score = Score::of(Time(a), Time(b));
        let shown: f64 = score.to_string().parse().unwrap();
        assert!((shown - plain::score(a, b)).abs() < 0.0501, "{a} {b}");
        for (level, goal) in Difficulty::ALL.iter().zip([50, 60, 70, 80, 100]) {
            let wins = 100 * a.abs_diff(b) <= (100 - goal) * (a + b);
            assert_eq!([score >= level.goal(), shown >= goal as f64], [wins; 2], "{a} {b}");
        }
    }
    let shown = [(0, 0), (0, 1), (1, 2), (7, 13)].map(|(a, b)| Score::of(Time(a), Time(b)).to_string());
    assert_eq!(shown, ["100", "0", "66.7", "70"]);
}

#[test]
fn the_best_track_is_the_first_that_brute_force_finds() {
    for &level in Difficulty::ALL {
        let tracks = plain::tracks(level.obstacles());
        for pokemon in Roster::default().all() {
            let times: Vec<u64> = tracks.iter().map(|track| plain::time(track, pokemon.attributes)).collect();
            for rival in [0, 1, 5, 13, 22, 41, 80] {
                let best = times.iter().map(|&time| plain::score(time, rival)).fold(0.0, f64::max);
                let first = times.iter().position(|&time| plain::score(time, rival) == best).unwrap();
                assert_eq!(best_track(pokemon.attributes, level, Time(rival)).to_string(), tracks[first]);
            }
        }
    }
}
