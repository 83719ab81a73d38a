//! The settings of a figure.

use crate::arguments::{Field, FieldKind};

/// The kind of figure.
pub const KIND: Field = Field::new("kind", "KIND", "The kind of plot");
/// What is plotted.
pub const Y: Field = Field::new("y", "NAME", "What to plot").given_as(FieldKind::List);
/// What it is plotted against.
pub const X: Field = Field::new(
    "x",
    "NAME",
    "What a curve is drawn against: a parameter, mobility, size or cells. Unless told, what varies",
);
/// Which axes are logarithmic.
pub const LOG_AXES: Field = Field::new(
    "log-axes",
    "AXES",
    "The plot's logarithmic axes: x, y, xy or none. Unless told, those that suit",
);
/// The figure's title.
pub const TITLE: Field =
    Field::new("title", "TEXT", "The plot's title. An empty one leaves out the caption too");
/// The label of the horizontal axis.
pub const X_LABEL: Field = Field::new("x-label", "TEXT", "The label of the plot's horizontal axis");
/// The label of the vertical axis.
pub const Y_LABEL: Field =
    Field::new("y-label", "TEXT", "The label of its vertical axis. All that --y names then share that axis");
/// The figure's size.
pub const FIGURE_SIZE: Field = Field::new("figure-size", "WxH", "The plot's width and height, in pixels");

/// All the fields of a figure.
pub const FIELDS: &[Field] = &[KIND, Y, X, LOG_AXES, TITLE, X_LABEL, Y_LABEL, FIGURE_SIZE];
