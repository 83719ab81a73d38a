//! A sweep's figures.

mod canvas;
mod choice;
mod comparison;
mod curves;
mod figure;
mod heat_maps;
mod layer;
mod layout;
mod lines;
mod series;

use biotope_model::SettingError;
pub(super) use choice::{Choice, FigureRequest, unknown_fixation};
pub use comparison::Results;
pub use figure::Figure;
pub use layer::{CrossingMark, Layer, Spot};

use super::statistics::summary::Summary;
use crate::figure::description::Sheet;

/// The figure that `figure_request` asks for, or in words why it has nothing to show.
pub(super) fn lay_out(
    summary: &Summary,
    figure_request: &FigureRequest,
) -> Result<Result<Sheet, String>, SettingError> {
    let canvas = canvas::Canvas::new(summary, figure_request.options.log);
    if canvas.tallies.is_empty() {
        return Ok(Err("there are no runs to plot".into()));
    }
    let sheet = match Choice::of(figure_request, &canvas.places, &summary.schema)? {
        Choice::Columns(panels, layout) => figure::of_columns(&canvas, &panels, &layout, figure_request)?,
        Choice::Function(function) => lines::of_function(&canvas, function),
        Choice::Series(panels) => {
            summary.check_series()?;
            Ok(series::lay_out(&canvas, &panels, figure_request.slope))
        }
        Choice::Ternary(states) => Ok(lines::of_ternary(&canvas, states)),
        Choice::Times(event) => Ok(lines::of_times(&canvas, event)?),
        Choice::Patches(species) => lines::of_patches(&canvas, &species),
    };
    Ok(sheet.map(|sheet| sheet.reworded(&figure_request.options)))
}
