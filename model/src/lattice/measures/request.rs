//! Which measures are wanted, and their results.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::clusters::Patches;
use super::own::MeasureName;
use super::{pairs, spectrum};
use crate::lattice::model::expression::{Expression, Node, Reads};
use crate::lattice::model::{Formula, Model};
use crate::lattice::space::Space;
use crate::parameter::parse_choice;
use crate::setting_error::{SettingError, quoted};

/// Each measure but `interface` takes up to this many bytes for each cell.
const BYTES_A_CELL: u64 = 34;
const MOST_CELLS: u64 = 4096 * 4096;

/// A number that describes a lattice's pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The share of the pairs of neighbours whose states differ. On a square, only those count that share a side.
    Interface,
    /// The distance in cells at which C(r) first falls below 1/e.
    CorrelationLength,
    /// The wavelength of spirals or the period of stripes, in cells. A lattice with no wave has none.
    Wavelength,
    /// The number of connected patches of one species.
    Clusters,
    /// The share of the cells that the largest of those patches has.
    LargestCluster,
    /// One that the model's file defines, or the events a turn of a reaction that it names.
    Own(MeasureName),
}

impl Measure {
    /// Those that every model has.
    pub const ALL: &[Self] =
        &[Self::Interface, Self::CorrelationLength, Self::Wavelength, Self::Clusters, Self::LargestCluster];
    /// Their names, in the same order.
    pub const NAMES: &[&str] =
        &["interface", "correlation_length", "wavelength", "clusters", "largest_cluster"];

    /// Whether a lattice may have no value for it.
    pub fn may_be_blank(self) -> bool {
        matches!(self, Self::CorrelationLength | Self::Wavelength | Self::Own(_))
    }

    /// Its place in [`Measure::ALL`], unless it is a model's own.
    pub(super) fn place(self) -> Option<usize> {
        Self::ALL.iter().position(|&known| known == self)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(name) => name.fmt(f),
            built_in => f.write_str(built_in.place().map_or("", |place| Self::NAMES[place])),
        }
    }
}

/// Any name but a built-in one is taken for a model's own. [`Measuring::check`] tells whether a model has it.
impl FromStr for Measure {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        parse_choice("a measure", Self::ALL, text)
            .or_else(|error| MeasureName::new(text.trim()).map(Self::Own).map_err(|_| error))
    }
}

impl Model {
    /// Its own measures: those of its `[measures]`, and then its named reactions.
    pub fn measures(&self) -> Vec<Measure> {
        let names = self.0.measures.iter().map(|(name, _)| name).chain(&self.0.reaction_names);
        names.filter_map(|name| MeasureName::new(name).ok()).map(Measure::Own).collect()
    }

    /// Whether `measure` counts the events of one of its reactions.
    pub fn counts_events(&self, measure: Measure) -> bool {
        matches!(measure, Measure::Own(own) if self.0.reaction_names.iter().any(|name| name == own.as_str()))
    }

    /// Sets those of `values` to 0 whose `measures` count events. That is right for a run that had stopped by the picked
    /// turn before.
    pub fn clear_events(&self, measures: &[Measure], values: &mut [Option<f64>]) {
        for (_, value) in measures.iter().zip(values).filter(|(measure, _)| self.counts_events(**measure)) {
            *value = Some(0.0);
        }
    }

    /// Whether `measure` reads the turn, and so may change in a world whose cells do not.
    pub fn reads_turn(&self, measure: Measure) -> bool {
        self.expression_of(measure).is_some_and(|expression| expression.reads().contains(Reads::TURN))
    }

    /// The expression of `measure`, if it is one of its `[measures]`.
    pub(in crate::lattice) fn expression_of(&self, measure: Measure) -> Option<&Expression> {
        self.formula_of(measure).map(|formula| &formula.expression)
    }

    fn formula_of(&self, measure: Measure) -> Option<&Formula> {
        let Measure::Own(own) = measure else { return None };
        self.0.measures.iter().find(|(name, _)| name == own.as_str()).map(|(_, formula)| formula)
    }
}

/// What to measure of a lattice. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Measuring {
    /// The single numbers.
    pub measures: Vec<Measure>,
    /// Whether C(r) is wanted.
    pub correlation: bool,
    /// Whether S(k) is wanted.
    pub spectrum: bool,
    /// Whether the sizes of the patches are wanted.
    pub patches: bool,
    /// Whether the cells themselves are wanted.
    pub cells: bool,
}

/// What was measured of one lattice.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Measured {
    /// One for each measure. A lattice that one state fills has no length, for example.
    pub values: Vec<Option<f64>>,
    /// C(r) from r = 0 on, if it was wanted. It is empty too if one state fills the lattice.
    pub correlation: Vec<f64>,
    /// S(k) from its first ring on, if it was wanted. Ring n has k = 2πn / L, where L is the longer side.
    pub spectrum: Vec<f64>,
    /// The patches by species and then by size, if they were wanted. A saved state has them apart.
    #[borsh(skip)]
    pub patches: Vec<Patches>,
    /// The state at each place of the lattice, row after row, if the cells were wanted. A saved state leaves them out.
    #[borsh(skip)]
    pub cells: Option<Arc<Vec<u8>>>,
}

impl Measuring {
    /// These measures alone.
    pub fn of(measures: &[Measure]) -> Self {
        Self { measures: measures.into(), ..Self::default() }
    }

    /// How many values C(r) and S(k) have in `space`. One that is not wanted has none.
    pub(in crate::lattice) fn curve_lengths(&self, space: &Space) -> (usize, usize) {
        (
            if self.correlation { pairs::distances(space) } else { 0 },
            if self.spectrum { spectrum::rings(space) } else { 0 },
        )
    }

    /// This request with the built-in measures that it needs of `model` in the place of that model's own.
    pub fn built_in(&self, model: &Model) -> Self {
        let expressions: Vec<&Expression> =
            self.measures.iter().filter_map(|&it| model.expression_of(it)).collect();
        let is_needed = |&(place, measure): &(usize, &Measure)| {
            self.measures.contains(measure) || expressions.iter().any(|it| it.has(&Node::Measure(place)))
        };
        let measures =
            Measure::ALL.iter().enumerate().filter(is_needed).map(|(_, &measure)| measure).collect();
        Self { measures, ..*self }
    }

    /// Whether it wants more of a world of `model` than its counts.
    pub(in crate::lattice) fn needs_cells(&self, model: &Model) -> bool {
        self.needs_pictures(model) || self.measures.contains(&Measure::Interface)
    }

    /// Whether it wants more than a world's counts and its interface, which the batched engine counts on its bit planes.
    pub fn needs_pictures(&self, model: &Model) -> bool {
        let mut expressions = self.measures.iter().filter_map(|&measure| model.expression_of(measure));
        self.is_costly() || expressions.any(|expression| expression.reads().contains(Reads::PICTURE))
    }

    /// Whether it has a built-in measure that takes much memory.
    fn is_costly(&self) -> bool {
        let is_cheap = |measure: &Measure| matches!(measure, Measure::Interface | Measure::Own(_));
        self.correlation || self.spectrum || self.patches || self.cells || !self.measures.iter().all(is_cheap)
    }

    /// About how much memory measuring takes.
    pub(in crate::lattice) fn bytes(&self, space: &Space) -> u64 {
        space.size.cells() * if self.is_costly() { BYTES_A_CELL } else { self.measures.len() as u64 }
    }

    /// Roughly how much work measuring one lattice is, in the unit of `Settings::work`. The interface and a model's
    /// own measures count as none.
    pub(in crate::lattice) fn work(&self, space: &Space) -> f64 {
        let of_measure = |measure: &Measure| match measure {
            Measure::Interface | Measure::Own(_) => 0,
            Measure::CorrelationLength => 20,
            Measure::Clusters | Measure::LargestCluster => 80,
            Measure::Wavelength => 1000,
        };
        let of_measures: usize = self.measures.iter().map(of_measure).sum();
        let of_spectrum = if self.spectrum { 200 } else { 0 };
        let of_patches = if self.patches { of_measure(&Measure::Clusters) } else { 0 };
        let (distances, _) = self.curve_lengths(space);
        space.size.cells() as f64 * (of_measures + of_spectrum + of_patches + distances) as f64
    }

    pub(in crate::lattice) fn needs_spectrum(&self) -> bool {
        self.spectrum || self.measures.contains(&Measure::Wavelength)
    }

    /// Refuses a measure that `model` does not have.
    pub(in crate::lattice) fn check_names(&self, model: &Model) -> Result<(), SettingError> {
        let known = [Measure::ALL, &model.measures()].concat();
        let Some(unknown) = self.measures.iter().find(|measure| !known.contains(measure)) else {
            return Ok(());
        };
        let names: Vec<String> = known.iter().map(Measure::to_string).collect();
        let allowed = format!("{} or {}", names[..names.len() - 1].join(", "), names[names.len() - 1]);
        Err(SettingError::must_be("a measure", &allowed, &unknown.to_string()).in_field("measure"))
    }

    /// Refuses a measure of `model` that reads what `space` lacks.
    pub(in crate::lattice) fn check_own(&self, model: &Model, space: &Space) -> Result<(), SettingError> {
        for formula in self.measures.iter().filter_map(|&measure| model.formula_of(measure)) {
            formula.check_space(space)?;
            if formula.expression.in_space(space).reads().contains(Reads::CELL) {
                let text = quoted(&formula.text);
                return Err(
                    formula.error(format!("{text} has a parameter with a map, so put that in mean( )"))
                );
            }
        }
        Ok(())
    }

    /// Refuses a built-in measure that has no meaning in `space`, or would take too much memory there.
    pub(in crate::lattice) fn check_space(&self, space: &Space) -> Result<(), SettingError> {
        let has = |measure| self.measures.contains(&measure);
        let of_distances = [
            ("correlation_length", has(Measure::CorrelationLength)),
            ("wavelength", has(Measure::Wavelength)),
            ("the correlation function", self.correlation),
            ("the spectrum", self.spectrum),
        ];
        let fault = if let Some((name, _)) =
            of_distances.iter().find(|(_, is_wanted)| *is_wanted && space.is_network())
        {
            format!(
                "{name} needs distances, which a network lacks: it has interface, clusters and largest_cluster"
            )
        } else if has(Measure::Wavelength) && space.inside.is_some() {
            "wavelength needs a whole lattice, and this one has cells outside its map: measure correlation_length".into()
        } else if self.is_costly() && space.size.cells() > MOST_CELLS {
            format!(
                "a world of {space} is too large to measure: all but the interface take up to 4096 × 4096 cells"
            )
        } else {
            return Ok(());
        };
        Err(SettingError::new(fault))
    }
}
