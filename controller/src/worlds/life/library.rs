//! Well-known patterns to place by hand.

use biotope_model::life::{Pattern, PatternFile};

const PATTERNS: [(&str, &str); 8] = [
    ("Glider", "bo$2bo$3o!"),
    ("Spaceship", "o2bo$4bo$o3bo$b4o!"),
    ("R-pentomino", "b2o$2o$bo!"),
    ("Acorn", "bo$3bo$2o2b3o!"),
    ("Diehard", "6bo$2o$bo3b3o!"),
    ("Penta", "2bo4bo$2ob4ob2o$2bo4bo!"),
    (
        "Pulsar",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    (
        "Glider gun",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
];

/// The built-in patterns, by name.
pub fn library() -> Vec<(&'static str, Pattern)> {
    PATTERNS
        .iter()
        .filter_map(|&(name, rle)| Some((name, PatternFile::read(rle.as_bytes()).ok()?.pattern)))
        .collect()
}

#[cfg(test)]
mod tests {
    use biotope_model::life::{Edge, Life, Rule, Shape};
    use biotope_model::{Cell, Grid, Turn};

    use super::*;

    #[test]
    fn each_does_what_it_is_known_for() {
        let generations_and_cells =
            [(400, 5), (400, 9), (1103, 116), (5206, 633), (130, 0), (150, 12), (300, 48), (300, 36 + 50)];
        assert_eq!(library().len(), generations_and_cells.len());
        for ((name, pattern), (generations, cells)) in library().into_iter().zip(generations_and_cells) {
            let mut life =
                Life::new(Shape::new(pattern.size(), Edge::Open).unwrap(), Rule::default()).unwrap();
            life.place(&pattern, Cell::default()).unwrap();
            life.run_to(Turn(generations));
            assert_eq!(life.census().alive, cells, "{name}");
        }
    }
}
