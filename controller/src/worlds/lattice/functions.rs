//! The functions that are measured of a lattice's last turn, and their figures: C(r), S(k) and the sizes of its patches.

use std::f64::consts::{SQRT_2, TAU};

use biotope_model::lattice::Measuring;

use crate::figure::chart::{Chart, Line, Mark, Scale, Style, x_values};
use crate::figure::{Axis, LogAxes, PlotKind, PlotOptions};
use crate::store::Kind;

/// The columns of a table of patches.
pub(crate) const PATCH_COLUMNS: [&str; 3] = ["state", "size", "patches"];
pub(crate) const PATCHES_TITLE: &str = "Sizes of the patches";

/// A function that has a value at each of a row of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Correlation,
    Spectrum,
}

impl Function {
    pub(crate) const ALL: [Self; 2] = [Self::Correlation, Self::Spectrum];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Correlation => "correlation",
            Self::Spectrum => "spectrum",
        }
    }

    /// The kind of its table.
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Correlation => Kind::Correlation,
            Self::Spectrum => Kind::Spectrum,
        }
    }

    /// The name of its argument's column.
    pub(crate) fn argument_name(self) -> &'static str {
        match self {
            Self::Correlation => "distance",
            Self::Spectrum => "wave_number",
        }
    }

    /// The one that a figure with these `options` shows, if it shows one.
    pub(crate) fn plotted_by(options: &PlotOptions) -> Option<Self> {
        let is_named = |function: &Self| {
            options.y.iter().any(|name| name.to_lowercase().trim_end_matches("_mean") == function.name())
        };
        Self::ALL.into_iter().find(is_named).filter(|_| matches!(options.kind, None | Some(PlotKind::Curve)))
    }

    /// The title of its figure.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Correlation => "Correlation function",
            Self::Spectrum => "Structure factor",
        }
    }

    /// Its figure, with these `lines`.
    pub(crate) fn chart(self, mut lines: Vec<Line>, log: Option<LogAxes>) -> Chart {
        let has_long_tail = self == Self::Correlation && log.is_none() && trim_correlations(&mut lines);
        let arguments = x_values(&lines);
        let (x, y) = match self {
            Self::Correlation => (
                Axis::scaled(&arguments, has_long_tail).titled("distance r (cells)"),
                ("C(r)", Scale::Signed),
            ),
            Self::Spectrum => (
                Axis::scaled(&arguments, true).titled("wave number k (radians a cell)"),
                ("S(k)", Scale::Amount),
            ),
        };
        Chart::new(lines, x, y, Style::Band, log)
    }

    /// The r or the k of its value at `index`.
    pub(crate) fn argument(self, index: usize, longest_side: f64) -> f64 {
        match self {
            Self::Correlation => index as f64,
            Self::Spectrum => TAU * (index + 1) as f64 / longest_side,
        }
    }

    pub(crate) fn is_in(self, measuring: &Measuring) -> bool {
        match self {
            Self::Correlation => measuring.correlation,
            Self::Spectrum => measuring.spectrum,
        }
    }

    pub(crate) fn add_to(self, measuring: &mut Measuring) {
        match self {
            Self::Correlation => measuring.correlation = true,
            Self::Spectrum => measuring.spectrum = true,
        }
    }
}

/// Cuts `lines` of C(r) off at twice the distance from which all stay next to 0. Tells whether one of them still falls
/// within so small a part of that as to need a logarithmic axis.
fn trim_correlations(lines: &mut [Line]) -> bool {
    const NEXT_TO_0: f64 = 0.02;
    const LEAST_SHOWN: f64 = 10.0;
    /// A fall to 1/e in less than this share of the axis looks like a vertical line.
    const STEEPEST_FALL: f64 = 0.02;
    let marks = lines.iter().flat_map(|line| &line.marks);
    let reach = marks.filter(|mark| mark.y.abs() > NEXT_TO_0).map(|mark| mark.x).fold(0.0, f64::max);
    lines.iter_mut().for_each(|line| line.marks.retain(|mark| mark.x <= LEAST_SHOWN.max(2.0 * reach)));
    let shown = x_values(lines).into_iter().fold(0.0, f64::max);
    let falls =
        lines.iter().filter_map(|line| line.marks.iter().find(|mark| mark.y < 1.0 / std::f64::consts::E));
    falls.into_iter().any(|mark| mark.x < STEEPEST_FALL * shown)
}

/// The marks for these ascending sizes of patches, each with its number. Large patches are rare, so sizes are pooled in
/// bins that widen by √2, and a mark is the mean number for one size in its bin.
pub(crate) fn patch_marks(patches: impl Iterator<Item = (u32, f64)>) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    let (mut first, mut end) = (0.0, 1.0);
    for (size, number) in patches {
        if f64::from(size) >= end {
            while f64::from(size) >= end {
                (first, end) = (end, (end * SQRT_2).ceil());
            }
            marks.push(Mark::exactly((first * (end - 1.0)).sqrt(), 0.0));
        }
        if let Some(mark) = marks.last_mut() {
            *mark = Mark::exactly(mark.x, mark.y + number / (end - first));
        }
    }
    marks
}

/// The figure of `lines` that have [`patch_marks`]. Both its axes are logarithmic unless told.
pub(crate) fn patch_chart(lines: Vec<Line>, log: Option<LogAxes>) -> Chart {
    let x = Axis::scaled(&x_values(&lines), true).titled("size of a patch (cells)");
    Chart::new(lines, x, ("patches of each size", Scale::Amount), Style::Bars, log.or(Some(LogAxes::BOTH)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bin_has_the_mean_number_of_patches_for_each_of_its_sizes() {
        let marks = patch_marks([(1, 7.0), (3, 1.0), (4, 2.0), (12, 5.0)].into_iter());
        let found = Vec::from_iter(marks.iter().map(|mark| (mark.x * mark.x, mark.y)));
        assert_eq!(
            found.iter().map(|&(square, y)| (square.round(), y)).collect::<Vec<_>>(),
            [(1.0, 7.0), (12.0, 1.5), (192.0, 1.0)]
        );
    }

    #[test]
    fn a_correlation_is_shown_as_far_as_it_reaches() {
        let axis = |function: fn(f64) -> f64| {
            let marks = (0..=2048).map(|r| Mark::exactly(r.into(), function(r.into()))).collect();
            let line = Line { name: String::new(), colour: crate::figure::file::INK, marks };
            let x = Function::Correlation.chart(vec![line], None).x;
            (x.is_logarithmic, x.value_at(x.range.end) < 50.0)
        };
        assert_eq!(axis(|r| (-r / 5.0).exp()), (false, true));
        assert_eq!(axis(|r| (-r / 500.0).exp()), (false, false));
        assert_eq!(axis(|r| (1.0 + r).powf(-0.5)), (true, false));
    }
}
