//! Who is born and who survives, in all the ways that people write it.

use std::fmt;

use super::hensel::{ALL_NINE, Arrangements, CENTRE};
use super::shape::{Edge, SIDE, Shape};
use crate::grid::Size;
use crate::setting_error::{SettingError, quoted};

/// In lower case, without spaces or apostrophes.
const NAMED: [(&str, &str); 8] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("day&night", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("lifewithoutdeath", "b3/s012345678"),
];

/// The live neighbours, of eight, with which a cell is born and with which it survives: their numbers,
/// and in Hensel's notation their arrangements too. The default is Conway's, B3/S23.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: Arrangements,
    survival: Arrangements,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            birth: Arrangements::of(|neighbours| neighbours.count_ones() == 3),
            survival: Arrangements::of(|neighbours| matches!(neighbours.count_ones(), 2 | 3)),
        }
    }
}

impl Rule {
    /// The rule under which a cell lives next if `lives` is true of its neighbourhood.
    fn of(lives: impl Fn(u16) -> bool) -> Self {
        Self { birth: Arrangements::of(&lives), survival: Arrangements::of(|cells| lives(cells | CENTRE)) }
    }

    /// Whether the cell in the middle of `neighbourhood` lives next.
    pub(super) fn lives(self, neighbourhood: u16) -> bool {
        (if neighbourhood & CENTRE == 0 { self.birth } else { self.survival }).contains(neighbourhood)
    }

    /// Whether a cell that is `alive` or not, with so many live `neighbours`, lives next wherever those are.
    pub(super) fn gives_life(self, alive: bool, neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }).has_all_of(neighbours as usize)
    }

    pub(super) fn is_totalistic(self) -> bool {
        self.birth.is_totalistic() && self.survival.is_totalistic()
    }

    /// Whether an empty plane would be full in every odd generation: it has B0, but not S8.
    pub(super) fn strobes(self) -> bool {
        self.lives(0) && !self.lives(ALL_NINE)
    }

    /// The rules that an open world runs from its even and from its odd generations. B0 would fill the
    /// plane, so, as in Golly, the cells that count as alive are those that differ from the background.
    pub(super) fn on_empty_background(self) -> [Self; 2] {
        if self.strobes() {
            [Self::of(|cells| !self.lives(cells)), Self::of(|cells| self.lives(cells ^ ALL_NINE))]
        } else if self.lives(0) {
            [Self::of(|cells| !self.lives(cells ^ ALL_NINE)); 2]
        } else {
            [self; 2]
        }
    }

    /// Reads `B3/S23`, `s23b3`, `23/3`, `B2-a/S12`, `Life` and the like, and the bounds `:P9,9` or `:T9,9`
    /// after it.
    pub fn parse(text: &str) -> Result<(Self, Option<Shape>), SettingError> {
        RuleLine::parse(text).map(|line| (line.rule, line.bounds))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}", self.birth, self.survival)
    }
}

/// Why a file with a cell in LifeHistory's state 6 is refused.
pub(super) const BOUNDARY_REFUSAL: &str = "LifeHistory's boundary cells (state 6, or F) kill their neighbours, \
    and are not supported: erase them to run the rest";

/// All that a file's rule says.
#[derive(Clone, Copy, Default)]
pub(super) struct RuleLine {
    pub(super) rule: Rule,
    pub(super) bounds: Option<Shape>,
    /// As in LifeHistory: cells have more states, of which the odd ones are alive.
    pub(super) has_history: bool,
}

impl RuleLine {
    pub(super) fn parse(text: &str) -> Result<Self, SettingError> {
        let plain: String = text
            .to_lowercase()
            .chars()
            .filter(|letter| !letter.is_whitespace() && !"'’".contains(*letter))
            .collect();
        let (name, bounds) =
            plain.split_once(':').map_or((&plain[..], None), |(name, bounds)| (name, Some(bounds)));
        let (name, has_history) = name.strip_suffix("history").map_or((name, false), |name| (name, true));
        let name = NAMED.iter().find(|named| named.0 == name).map_or(name, |named| named.1);
        let refuse =
            |why: &str| SettingError::new(format!("the rule {} is not supported: {why}", quoted(text)));
        let rule = birth_and_survival(name).ok_or_else(|| {
            refuse(&format!(
                "{}a rule must be births and survivals from 0 to 8, such as B3/S23",
                family(name)
            ))
        })?;
        Ok(Self { rule, bounds: bounds.map(shape).transpose().map_err(|why| refuse(&why))?, has_history })
    }
}

fn birth_and_survival(name: &str) -> Option<Rule> {
    let name = name.replace("/s", "s").replace("/b", "b").replace('_', "");
    let (birth, survival) = match (name.strip_prefix('b'), name.strip_prefix('s')) {
        (Some(rest), _) => rest.split_once('s').or(rest.split_once('/')).unwrap_or((rest, "")),
        (_, Some("")) => return None,
        (_, Some(rest)) => {
            let (survival, birth) = rest.split_once(['b', '/']).unwrap_or((rest, ""));
            (birth, survival)
        }
        _ => name.split_once('/').map(|(survival, birth)| (birth, survival))?,
    };
    Some(Rule { birth: Arrangements::parse(birth)?, survival: Arrangements::parse(survival)? })
}

/// What kind of rule it seems to be, to start a refusal with.
fn family(name: &str) -> &'static str {
    let starts_like_ours =
        name.trim_start_matches(['b', 's', '/']).starts_with(|first: char| first.is_ascii_digit());
    match name {
        _ if name.starts_with("map") => "it is a MAP rule, and ",
        _ if name.starts_with('r') && name.contains(",c") => "it is a Larger than Life rule, and ",
        _ if name.strip_prefix('w').is_some_and(|number| number.parse::<u8>().is_ok()) => {
            "it is one of Wolfram's, in one dimension, and "
        }
        _ if name.ends_with("super") || name.ends_with("investigator") => "it has more than two states, and ",
        _ if !starts_like_ours => "",
        _ if name.matches('/').count() == 2 || name.contains('g') => "it is a Generations rule, and ",
        _ if name.ends_with('h') => "it is hexagonal, and ",
        _ if name.ends_with('v') => "it has four neighbours, and ",
        _ if name.contains(|letter| "cekainyqjrtwz".contains(letter)) => {
            "one of its letters is not in Hensel's notation for that count, and "
        }
        _ => "",
    }
}

fn shape(bounds: &str) -> Result<Shape, String> {
    let only = "bounds must be :Pwidth,height or :Twidth,height";
    let (edge, sides) = match bounds.split_at_checked(1) {
        Some(("p", sides)) => (Edge::Plane, sides),
        Some(("t", sides)) if sides.contains(['+', '-']) => {
            return Err(format!("it is a shifted torus, and {only}"));
        }
        Some(("t", sides)) => (Edge::Torus, sides),
        Some(("k", _)) => return Err(format!("it is a Klein bottle, and {only}")),
        Some(("c", _)) => return Err(format!("it is a cross-surface, and {only}")),
        Some(("s", _)) => return Err(format!("it is a sphere, and {only}")),
        _ => return Err(only.into()),
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    if [width, height].contains(&"0") {
        return Err("a side of 0 makes an endless strip or tube, and both sides must be bounded".into());
    }
    let side = |text| SIDE.parse(text).map(|side| side as u32).map_err(|error| error.to_string());
    Shape::new(Size { width: side(width)?, height: side(height)? }, edge).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_rule() {
        for (texts, rule) in [
            (
                "B3/S23|b3s23|S23/B3|S23/3|s23b3|23/3|32/3|B3/23|Life|Conway's Life|LifeHistory| B3 / S23 |B3_S23",
                "B3/S23",
            ),
            ("B2/S|B2|/2|seeds|B2/", "B2/S"),
            ("B/S23|S23|s23/|S23/B|23/", "B/S23"),
            ("B/S012345678|012345678/", "B/S012345678"),
            ("B2-a/S12|b2cekin_s1ce2|12/2nikec|B2c2-a3-aceijknqry/S12-", "B2-a/S12"),
            ("B4-qjrtwz/S2nic", "B4aceikny/S2cin"),
        ] {
            for text in texts.split('|') {
                assert_eq!(Rule::parse(text).unwrap().0.to_string(), rule, "{text}");
            }
        }
        let torus = Shape::new(Size { width: 31, height: 20 }, Edge::Torus).ok();
        assert_eq!(Rule::parse("LifeHistory:T31,20").unwrap().1, torus);
    }

    #[test]
    fn other_kinds_are_refused_by_name() {
        for (text, name) in [
            ("345/2/4", "Generations"),
            ("B2/S/C3", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "four neighbours"),
            ("B1a/S12", "Hensel's notation"),
            ("B3/S5z", "Hensel's notation"),
            ("B0c/S", "Hensel's notation"),
            ("B2o/S2m34H", "hexagonal"),
            ("W22", "Wolfram"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("WireWorld", "'WireWorld'"),
            ("B39/S23", "from 0 to 8"),
            ("", "from 0 to 8"),
            ("3/2/", "Generations"),
            ("B3/S23:T12+3,10", "shifted torus"),
            ("B3/S23:K4*,4", "Klein bottle"),
            ("B3/S23:T0,9", "endless"),
            ("B3/S23:P99999,9", "32768"),
        ] {
            assert!(Rule::parse(text).unwrap_err().to_string().contains(name), "{text}");
        }
    }
}
