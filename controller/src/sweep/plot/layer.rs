//! The points of a figure, for a view to draw and to pick from.

use biotope_model::lattice::RunNumber;

use crate::figure::Mark;
use crate::sweep::plan::label::Label;
use crate::sweep::plan::schema::Schema;
use crate::sweep::plan::varied::Varied;
use crate::sweep::statistics::Interval;
use crate::sweep::statistics::tally::Tally;

/// One curve, or one heat map.
#[derive(Clone, Debug)]
pub struct Layer {
    /// What tells it from the others. It may be empty.
    pub name: String,
    /// The place of its sweep in the list that the figure was made from.
    pub sweep: usize,
    /// Its points that have runs. A curve's are in ascending order.
    pub spots: Vec<Spot>,
}

/// Where the curves of two successive sizes cross in a figure.
#[derive(Clone, Debug)]
pub struct CrossingMark {
    /// What has been found, which may be that they do not cross.
    pub sentence: String,
    /// The positions of each crossing on the two axes.
    pub places: Vec<[f64; 2]>,
    /// If there is just one, the positions of the ends of its 95% interval on the horizontal axis.
    pub span: Option<[f64; 2]>,
}

/// One point of a sweep in a figure.
#[derive(Clone, Debug)]
pub struct Spot {
    /// The value of the setting on a curve's horizontal axis, or of the two on a heat map's axes.
    pub coordinates: Vec<f64>,
    /// The coordinates in words, such as "swap 0.2".
    pub setting: String,
    /// What was found there, if its runs tell.
    pub value: Option<Interval>,
    /// Its positions on the axes, if they show it. On a heat map that is the middle of a cell, which is 1 wide.
    pub mark: Option<Mark>,
    /// How many runs are in.
    pub runs: u64,
    /// The [typical](Tally::typical_run) one of those.
    pub run: RunNumber,
    pub(crate) label: Label,
}

impl Spot {
    /// Its mark is left for the figure to set.
    pub(super) fn new(tally: &Tally, axes: &[Varied], schema: &Schema, value: Option<Interval>) -> Self {
        let place = &tally.label.place;
        Self {
            coordinates: axes.iter().map(|along| along.value(place)).collect(),
            setting: Vec::from_iter(axes.iter().map(|along| along.setting(place, schema))).join(", "),
            value,
            mark: None,
            runs: tally.runs(),
            run: tally.typical_run(),
            label: tally.label.clone(),
        }
    }
}
