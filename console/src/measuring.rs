//! The options that measure and plot a single run of a lattice.

use std::ffi::OsString;

use biotope_controller::Outputs;
use biotope_controller::arguments::Field;
use biotope_controller::figure::fields::{FIGURE_SIZE, KIND, LOG_AXES, TITLE, X, X_LABEL, Y, Y_LABEL};
use biotope_controller::figure::{PlotKind, PlotOptions};
use biotope_controller::lattice::{self, MEASURE};
use biotope_model::SettingError;
use clap::Args;

use crate::args::{FieldArgs, HasFields, destination};
use crate::remarks::no_effect;

#[derive(Args)]
#[command(next_help_heading = "Measuring and plotting")]
pub(crate) struct MeasureArgs {
    #[command(flatten)]
    measures: FieldArgs<MeasureArgs>,
    /// The correlation function C(r) of the last turn, as CSV
    #[arg(long, value_name = "FILE")]
    correlation: Option<OsString>,
    /// The structure factor S(k) of the last turn, as CSV
    #[arg(long, value_name = "FILE")]
    spectrum: Option<OsString>,
    /// How many patches of each size each species has at the last turn, as CSV
    #[arg(long, value_name = "FILE")]
    patches: Option<OsString>,
    /// A figure of the picked turns, as .png or .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<OsString>,
    #[command(flatten)]
    figure: FieldArgs<RunFigure>,
}

impl HasFields for MeasureArgs {
    const FIELDS: &[Field] = &[MEASURE];
}

struct RunFigure;

impl HasFields for RunFigure {
    const FIELDS: &[Field] = &[
        KIND.with_help("The plot's kind: series (the default), ternary, space-time or patches"),
        Y.with_help("What to plot: states and measures, or correlation, spectrum or patches. Unless told, the first measure or all states"),
        LOG_AXES,
        TITLE,
        X_LABEL,
        Y_LABEL,
        FIGURE_SIZE,
    ];
}

impl MeasureArgs {
    pub(crate) fn add_to(&self, outputs: &mut Outputs) -> Result<(), SettingError> {
        outputs.measures = lattice::parse_measures(&self.measures.0)?;
        outputs.correlation = destination(self.correlation.as_ref());
        outputs.spectrum = destination(self.spectrum.as_ref());
        outputs.patches = destination(self.patches.as_ref());
        outputs.plot = destination(self.plot.as_ref());
        outputs.figure = PlotOptions::parse(&self.figure.0)?;
        Ok(())
    }
}

/// A warning for each of a figure's `options` that means nothing. Those that are `used_by_tables` always mean something.
pub(crate) fn idle_plot_options(
    has_plot: bool,
    options: &PlotOptions,
    used_by_tables: &[Field],
) -> Vec<String> {
    let kind = options.kind;
    let is_ternary = kind == Some(PlotKind::Ternary);
    let given = [
        (KIND, kind.is_some(), true),
        (X, options.x.is_some(), kind.is_none_or(|kind| kind == PlotKind::Curve)),
        (Y, !options.y.is_empty(), !is_ternary && kind != Some(PlotKind::SpaceTime)),
        (LOG_AXES, options.log.is_some(), !is_ternary),
        (TITLE, options.title.is_some(), true),
        (X_LABEL, options.x_label.is_some(), !is_ternary),
        (Y_LABEL, options.y_label.is_some(), !is_ternary),
        (FIGURE_SIZE, options.size.is_some(), true),
    ];
    let mut warnings = Vec::new();
    for (field, _, suits_kind) in
        given.into_iter().filter(|(field, is_given, _)| *is_given && !used_by_tables.contains(field))
    {
        if !has_plot {
            warnings.push(no_effect(&field.flag(), "without --plot"));
        } else if !suits_kind {
            warnings.push(no_effect(&field.flag(), "on this kind of plot"));
        }
    }
    warnings
}
