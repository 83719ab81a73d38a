//! The arguments of `sweep` and `summarize`.

use std::ffi::OsString;

use biotope_controller::arguments::Field;
use biotope_controller::figure::fields::{FIGURE_SIZE, KIND, LOG_AXES, TITLE, X, X_LABEL, Y, Y_LABEL};
use biotope_controller::sweep::{THREADS, fields};
use clap::{Args, Parser};

use crate::args::{FieldArgs, HasFields, example};

/// Run every combination of sizes and rates many times, and write a row for each run
#[derive(Parser)]
#[command(name = "sweep", after_help = format!(
    "A V is a number, FROM:TO:STEP or FROM:TO:log:COUNT, with both ends included.\n\n{}",
    example(
        "sweep --size 50x50 --swap -1:1:0.5 --turns 1000 --runs 256 --out runs.csv\n  \
         biotope sweep --model contact --size 64x64 --set lambda=1.5:1.8:0.05 --turns N --runs 256"
    )
))]
pub(crate) struct Sweep {
    #[command(flatten)]
    pub(crate) flags: FieldArgs<Sweep>,
    #[arg(long, value_name = "N", help = THREADS.help)]
    pub(crate) threads: Option<String>,
    /// The rows go here, and the settings to FILE.json; standard output unless told
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<OsString>,
    /// Finish the sweep in --out, or start it if there is none. The settings may be left out. More runs, sizes or
    /// values extend it
    #[arg(long)]
    pub(crate) resume: bool,
    /// Save the batches under way this often, such as 10min, in case of a kill. Every few seconds unless told
    #[arg(long, value_name = "TIME")]
    pub(crate) save_every: Option<String>,
    #[command(flatten)]
    pub(crate) products: ProductArgs,
}

/// Merge the rows of a sweep or of its shards, and name any run that is missing or doubled
#[derive(Parser)]
#[command(name = "summarize", after_help = example("summarize runs.csv --summary summary.csv --plot curve.png"))]
pub(crate) struct Summarize {
    /// Files of rows, as a sweep's --out writes them
    #[arg(required_unless_present = Y.name, value_name = "RUNS.csv")]
    pub(crate) files: Vec<OsString>,
    #[command(flatten)]
    pub(crate) flags: FieldArgs<Summarize>,
    #[command(flatten)]
    pub(crate) products: ProductArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub(crate) struct ProductArgs {
    /// A row for each point: probabilities with their 95% intervals, mean shares and measures with their
    /// errors, and the times to extinction and fixation
    #[arg(long, value_name = "FILE")]
    pub(crate) summary: Option<OsString>,
    /// A row for each point and each turn that --every picks: the mean shares and measures with their errors, and the
    /// share of the runs that have lost no species
    #[arg(long, value_name = "FILE")]
    pub(crate) series: Option<OsString>,
    /// The mean correlation function C(r) of each point's last turn
    #[arg(long, value_name = "FILE")]
    pub(crate) correlation: Option<OsString>,
    /// The mean structure factor S(k) of each point's last turn
    #[arg(long, value_name = "FILE")]
    pub(crate) spectrum: Option<OsString>,
    /// The mean number of patches of each size that each species has at each point's last turn
    #[arg(long, value_name = "FILE")]
    pub(crate) patches: Option<OsString>,
    /// Where the curves of --y cross for each two successive sizes, with 95% intervals. The plot marks them
    #[arg(long, value_name = "FILE")]
    pub(crate) crossings: Option<OsString>,
    /// Fits a power of the turn to each point's series of --y, between these turns. The plot draws it
    #[arg(long, value_name = "FROM:TO")]
    pub(crate) slope: Option<String>,
    /// The exponents of --slope, with their errors
    #[arg(long, value_name = "FILE")]
    pub(crate) slopes: Option<OsString>,
    /// A figure as .png or .svg
    #[arg(long, value_name = "FILE")]
    pub(crate) plot: Option<OsString>,
    #[command(flatten)]
    pub(crate) figure: FieldArgs<ProductArgs>,
}

impl HasFields for Sweep {
    const FIELDS: &[Field] = fields::FIELDS;
}

impl HasFields for Summarize {
    const FIELDS: &[Field] = &[fields::SURVIVORS];
}

impl HasFields for ProductArgs {
    const FIELDS: &[Field] = &[
        KIND.with_help("The plot's kind: curve (the default; heat maps when two parameters vary), series, ternary, times or patches"),
        Y.with_help(
            "What to plot. A curve: columns of the summary (p_extinct unless told, or with --burn-in a time average), \
             correlation, spectrum or patches. A series: states, measures or surviving. Times: first_extinction or fixation",
        ),
        X,
        LOG_AXES,
        TITLE,
        X_LABEL,
        Y_LABEL,
        FIGURE_SIZE,
    ];
}
