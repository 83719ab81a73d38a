//! The five arguments as a command line has them: by their places.

use biotope_model::lattice::{Engine, EngineChoice};
use biotope_model::rps::{EventKind, Exponents, XDIM, YDIM};
use biotope_model::{RealParameter, SettingError, Size, WholeParameter, quoted};

use super::fields::MOBILITY;
use super::rules::rules;
use crate::arguments::Values;
use crate::error::Error;
use crate::text;
use crate::worlds::lattice::fields::{ENGINE, RUN};
use crate::worlds::lattice::inputs::Inputs;
use crate::worlds::lattice::run_settings::RunSettings;

const NAMES: [&str; 5] = ["XDIM", "YDIM", "SWAP", "REPR", "SELC"];
const SIDES: [WholeParameter; 2] = [
    WholeParameter { name: "XDIM (the width)", ..XDIM },
    WholeParameter { name: "YDIM (the height)", ..YDIM },
];
const EXPONENT_NAMES: [&str; 3] =
    ["SWAP (the swap exponent)", "REPR (the reproduction exponent)", "SELC (the selection exponent)"];

/// Reads the arguments XDIM YDIM SWAP REPR SELC, or the first two with a mobility, and the options' `values`.
pub fn parse(five: &[String], values: &Values) -> Result<RunSettings, Error> {
    check_count(five, values.has(MOBILITY.name))?;
    let size = Size { width: SIDES[0].parse(&five[0])? as u32, height: SIDES[1].parse(&five[1])? as u32 };
    let is_replay = values.has(RUN.name);
    let mobility = values.parse(MOBILITY, |text| Exponents::mobility_parameter(size).parse(text))?;
    let exponents = match mobility {
        Some(mobility) => Exponents::from_mobility(mobility, size)?,
        None => {
            // A sweep of the mobility has rows with exponents outside the usual range.
            let range = if is_replay { Exponents::wide_parameter } else { Exponents::parameter };
            let [swap, reproduction, selection] =
                EventKind::ALL.map(|kind| exponent(kind, range).parse(&five[2 + kind as usize]));
            Exponents::wide(swap?, reproduction?, selection?)?
        }
    };
    if !is_replay && values.parse(ENGINE, str::parse)? == Some(EngineChoice::Only(Engine::Batched)) {
        let sentence = "the engine must be auto, exact, events, tiled or literal: batched only replays a sweep's row, with {}";
        return Err(SettingError::about(sentence, [RUN]).in_field(ENGINE.name).into());
    }
    let model = rules(values)?.community.model();
    let inputs = Inputs::default().read(&model, values)?;
    let mut setup = inputs.setup(model, values)?;
    setup.size = size.into();
    setup.values = exponents.values().into();

    Ok(RunSettings::of_setup(setup, values)?)
}

/// The `range` of an exponent, under the name of its argument.
fn exponent(kind: EventKind, range: fn(EventKind) -> RealParameter) -> RealParameter {
    RealParameter { name: EXPONENT_NAMES[kind as usize], ..range(kind) }
}

/// The five arguments and their ranges, a line each.
pub fn values_help() -> String {
    let sides = SIDES.map(|side| format!("  {}: {}", side.name, side.allowed()));
    let exponents = EventKind::ALL.map(|kind| exponent(kind, Exponents::parameter));
    [&sides[..], &exponents.map(|range| format!("  {}: {}", range.name, range.allowed()))].concat().join("\n")
}

/// Refuses other than five values, or two with a mobility.
fn check_count(values: &[String], has_mobility: bool) -> Result<(), SettingError> {
    let names = if has_mobility { &NAMES[..2] } else { &NAMES[..] };
    if values.len() == names.len() {
        return Ok(());
    }
    let fault = match names.get(values.len()) {
        Some(missing) => format!("{missing} is missing"),
        None => format!("{} is one too many", quoted(&values[names.len()])),
    };
    let when = if has_mobility { "with --mobility, " } else { "" };
    let wanted = text::counted(names.len() as u64, "argument");
    let ranges = values_help().lines().take(names.len()).collect::<Vec<_>>().join("\n");
    Err(SettingError::new(format!("{fault}: {when}a run takes {wanted}, not {}\n{ranges}", values.len())))
}
