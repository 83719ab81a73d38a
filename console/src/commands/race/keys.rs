//! What each key does at each step, and how that is told.

use biotope_controller::race::{Edit, Input, Scene, Step, words};
use biotope_model::quoted;
use biotope_model::race::{Difficulty, Obstacle, Stage};

use super::View;
use crate::terminal::Key;
use crate::terminal::game::Response;

pub(super) const ALL: [[&str; 2]; 9] = [
    ["Enter", "Go on; in a race, skip to its end"],
    ["f, d, i", "Add an obstacle at the caret"],
    ["Left, Right", "Move the caret; Home and End too"],
    ["Backspace, Delete", "Remove the obstacle before the caret, or after it"],
    ["x", "Clear the track"],
    ["u", "Undo"],
    ["Up", "Bring back your last round's track"],
    ["g", "New game"],
    ["q, Esc", "Quit"],
];

/// The keys that matter most at this step.
pub(super) fn hint(scene: &Scene) -> String {
    match &scene.step {
        Step::Welcome => "Enter play   ? keys   q quit".into(),
        Step::Difficulty => {
            format!("1-{}, or arrows and Enter, choose   ? keys   q quit", Difficulty::ALL.len())
        }
        Step::Pick(_) => "Type a name, or use the arrows   Enter picks it for good   Esc back".into(),
        Step::Game(contest) if contest.stage == Stage::Building => {
            "f d i add   ← → move   Backspace remove   x clear   Enter done   ? keys   q quit".into()
        }
        Step::Game(contest) if contest.stage.is_over() => "g new game   ? keys   q quit".into(),
        Step::Game(contest) => {
            format!("Enter {}   ? keys   q quit", words::next(contest.stage).to_lowercase())
        }
    }
}

pub(super) fn refusal(key: Key) -> String {
    let name = match key {
        Key::Char(letter) if letter != ' ' => quoted(&letter.to_string()),
        _ => key.to_string(),
    };
    words::wrong_key(&name)
}

impl View {
    /// `None` for a wrong key.
    pub(super) fn meaning(&mut self, key: Key, scene: &Scene) -> Option<Response<Input>> {
        let key = if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
        if self.shows_help || key == Key::Char('?') {
            self.shows_help = !self.shows_help;
            return Some(Response::Nothing);
        }
        Some(Response::Input(match (key, &scene.step) {
            (_, Step::Pick(_)) => return self.chooser.key(key, &scene.roster),
            (Key::Char('q') | Key::Esc, _) => return Some(Response::Quit),
            (Key::Char('g'), _) => Input::NewGame,
            (_, Step::Difficulty) => return self.choose_level(key),
            (Key::Enter, _) | (Key::Char('p' | ' '), Step::Welcome) => Input::Proceed,
            (_, Step::Game(contest)) if contest.stage == Stage::Building => Input::Edit(edit(key)?),
            (Key::Char(' '), Step::Game(_)) => Input::Proceed,
            _ => return None,
        }))
    }

    fn choose_level(&mut self, key: Key) -> Option<Response<Input>> {
        let last = Difficulty::ALL.len() - 1;
        self.level = match key {
            Key::Up => self.level.saturating_sub(1),
            Key::Down => (self.level + 1).min(last),
            Key::Enter => self.level,
            Key::Char(digit) => {
                (digit.to_digit(10)? as usize).checked_sub(1).filter(|&place| place <= last)?
            }
            _ => return None,
        };
        if matches!(key, Key::Up | Key::Down) {
            return Some(Response::Nothing);
        }
        self.chooser = Default::default();
        Some(Response::Input(Input::Choose(Difficulty::ALL[self.level])))
    }
}

fn edit(key: Key) -> Option<Edit> {
    Some(match key {
        Key::Left => Edit::Left,
        Key::Right => Edit::Right,
        Key::Home => Edit::Point(0),
        Key::End => Edit::Point(usize::MAX),
        Key::Backspace => Edit::Backspace,
        Key::Delete => Edit::Delete,
        Key::Up => Edit::Recall,
        Key::Char('x') => Edit::Clear,
        Key::Char('u') => Edit::Undo,
        Key::Char(letter) => Edit::Add(Obstacle::of(letter)?),
        _ => return None,
    })
}
