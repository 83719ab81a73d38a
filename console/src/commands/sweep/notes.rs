//! What a sweep says about a command line that it accepts, but that may not mean what its user thinks.

use std::time::Duration;

use biotope_controller::arguments::{Field, Values};
use biotope_controller::figure::fields::{X, Y};
use biotope_controller::sweep::fields::{EXPONENTS, MOBILITY, SET, SIZE};
use biotope_controller::sweep::{Plan, Products, Rates, Request, Summary, Sweep, Tally};
use biotope_controller::{Destination, text};
use biotope_model::lattice::Dealing;

use crate::measuring::idle_plot_options;
use crate::remarks::{dropped_links, idle_rules, no_effect};

/// About what the program takes before it runs anything.
const PROGRAM_BYTES: u64 = 8_000_000;

/// A warning for each option or value that changes nothing. `asked` is what `plan` was made from.
pub(super) fn idle_options(
    values: &Values,
    asked: Option<&Request>,
    plan: &Plan,
    threads: Option<u64>,
) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(asked) = asked {
        for ((field, given), (_, kept)) in axis_lengths(asked).into_iter().zip(axis_lengths(plan.request())) {
            if kept < given {
                warnings.push(format!(
                    "{} repeats a value, which has no effect: {kept} of its {given} values are run",
                    field.flag()
                ));
            }
        }
    }
    let most = Sweep::most_threads();
    if let Some(threads) = threads.filter(|&threads| threads > most as u64) {
        warnings
            .push(format!("--threads {threads} has no more effect than --threads {most} on this machine"));
    }
    if plan.batches() == 0 {
        let shard = plan.request().shard;
        warnings.push(format!("--shard {shard} has no runs, since the sweep has fewer batches than shards"));
    }
    let Request { rules, sizes, .. } = plan.request();
    let are_rings = sizes.iter().all(|size| size.cells() == u64::from(size.width));
    let dropped = dropped_links(asked.and_then(|asked| asked.network.as_ref()));
    let of_rules = idle_rules(values, rules.neighbourhood, rules.edge, are_rings);
    warnings
        .into_iter()
        .map(|warning: String| format!("Warning: {warning}"))
        .chain(of_rules)
        .chain(dropped)
        .collect()
}

/// A warning for each option about `products` that means nothing. A `sweep` has its settings and its rows' place.
pub(super) fn idle_products(products: &Products, sweep: Option<(&Request, &Destination)>) -> Vec<String> {
    let used_by_tables: &[Field] = match (&products.crossings, &products.slopes) {
        (Some(_), _) => &[X, Y],
        (None, Some(_)) => &[Y],
        (None, None) => &[],
    };
    let mut warnings = idle_plot_options(products.plot.is_some(), &products.figure, used_by_tables);
    // Beside a file of rows the series is kept, for `summarize` to write later.
    if sweep.is_some_and(|(request, out)| {
        request.every.is_some() && request.burn_in.is_none() && *out == Destination::Stdout
    }) && !products.use_curves()
    {
        warnings.push(no_effect("--every", "without --series, --out or a plot over time"));
    }
    warnings
}

/// What a sweep still needs. Runs that `may_stop_early` can only shorten it.
pub(super) fn estimate(time_left: Duration, may_stop_early: bool, bytes: u64) -> String {
    let about = if may_stop_early { "up to about" } else { "about" };
    format!(
        "It needs {about} {} more, and about {} of memory",
        text::duration(time_left),
        text::bytes(bytes + PROGRAM_BYTES)
    )
}

/// Says how to get the errors that are blank, if any are.
pub(super) fn blank_errors(summary: &Summary) -> Option<String> {
    let tallies = summary.tallies().into_iter().filter(|tally| tally.lacks_errors());
    let advice = match tallies.map(Tally::runs_for_errors).max()? {
        Some(runs) => format!(
            "Summarize all the shards together, extend the sweep with --resume --runs {runs}, or run it afresh"
        ),
        None => "Summarize all the shards together, each with its FILE.json beside it".into(),
    };
    Some(format!(
        "Note: some errors are blank, since they are measured between at least {} batches, and these rows show \
         fewer. {advice}",
        Dealing::LEAST_BATCHES
    ))
}

/// The first few of these `sentences` about a sweep's results, as notes, and then how many are left out.
pub(super) fn first_few(sentences: Vec<String>) -> Vec<String> {
    const MOST_TOLD: usize = 8;
    let rest = sentences.len().saturating_sub(MOST_TOLD);
    let told = sentences
        .into_iter()
        .take(MOST_TOLD)
        .chain((rest > 0).then(|| format!("the like holds for {rest} more")));
    told.map(|sentence| format!("Note: {sentence}")).collect()
}

/// Each axis by its field, with the number of its values.
fn axis_lengths(request: &Request) -> Vec<(Field, usize)> {
    let mut lengths = vec![(SIZE, request.sizes.len())];
    match &request.rates {
        Rates::Exponents(lists) => lengths.extend(EXPONENTS.into_iter().zip(lists.iter().map(Vec::len))),
        Rates::Mobilities(list) => lengths.push((MOBILITY, list.len())),
        Rates::Model(_, lists) => lengths.extend(lists.iter().map(|list| (SET, list.len()))),
    }
    lengths
}
