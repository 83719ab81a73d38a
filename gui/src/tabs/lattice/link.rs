//! The part of a link that any lattice has.

use biotope_controller::Error;
use biotope_controller::arguments::{SEED_FIELD, TURNS_FIELD};
use biotope_controller::lattice::fields::{ENGINE, RUN, START, UNTIL};
use biotope_controller::lattice::{InputFile, start_text};

use biotope_model::lattice::{EngineChoice, Setup};

use super::comparison::VERSUS;
use super::form::LatticeForm;
use crate::tabs::link::Link;

/// Adds the run that `form` would start, with the seed that it displays.
pub(super) fn add_form(link: &mut Link, form: &impl LatticeForm) -> Result<(), Error> {
    let plan = form.plan().map_err(|_| Link::needs_sound_settings())?;
    form.add_to_link(&plan.first, link)?;
    let form = form.run_form();
    add_start_and_files(link, plan.first.setup())?;
    let engine = form.fields.text(ENGINE);
    if engine.parse() != Ok(EngineChoice::Auto) {
        link.add_option(ENGINE, engine);
    }
    link.add_option(SEED_FIELD, form.fields.seed_on_show()?);
    let others = [
        (RUN, plan.run.map(|run| run.to_string())),
        (TURNS_FIELD, plan.turns.map(|turns| turns.to_string())),
        (UNTIL, form.pause_at().map(|event| event.to_string())),
        (VERSUS, form.comparison.to_text()),
    ];
    for (field, value) in others {
        if let Some(value) = value {
            link.add_option(field, value);
        }
    }
    Ok(())
}

fn add_start_and_files(link: &mut Link, setup: &Setup) -> Result<(), Error> {
    for file in InputFile::all_of(setup) {
        let mut bytes = Vec::new();
        file.write(&mut bytes).map_err(|error| Error::Write(file.name(), error))?;
        link.attach(&file.name(), bytes);
    }
    if let Some(start) = start_text(&setup.start, &setup.model) {
        link.add_option(START, start);
    }
    Ok(())
}
