//! Opening the one world or the two of a checkpoint.

use biotope_controller::laboratory::Laboratory;
use biotope_controller::lattice::RunSettings;
use biotope_controller::{AnyFile, Autosave, Error, RunState, Saved};
use biotope_model::lattice::{EngineChoice, Lattice, Settings, Setup};

use super::comparison::Comparison;
use super::form::LatticeForm;
use super::page::LatticePage;
use super::plan::Plan;
use crate::tabs::opening::Opening;
use crate::tabs::session::{self, WORLD_FILE};

/// The left world of `saved`, if that is a lattice's checkpoint.
pub(super) fn first_world(saved: &Saved) -> Option<&Lattice> {
    match saved {
        Saved::Lattice(world) => Some(world),
        Saved::TwoLattices(worlds) => Some(&worlds[0]),
        Saved::Life(_) | Saved::Vehicles(_) => None,
    }
}

/// The settings that `world` goes on with, as a form has them: with `auto` if that would take its engine.
fn settings_of(world: &Lattice) -> Settings {
    let mut setup = world.settings().setup().clone();
    if let Some(values) = world.next_values() {
        setup.values = values.into();
    }
    let on_auto = Settings::new(Setup { engine: EngineChoice::Auto, ..setup.clone() }).ok();
    let on_auto = on_auto.filter(|auto| world.run().is_none() && auto.engine() == world.settings().engine());
    on_auto.or_else(|| Settings::new(setup).ok()).unwrap_or_else(|| world.settings().clone())
}

impl<F: LatticeForm> LatticePage<F> {
    /// Opens `file`, or gives it back if it is no lattice's checkpoint.
    pub(super) fn opening_of(file: AnyFile) -> Result<Opening, AnyFile> {
        match file {
            AnyFile::Checkpoint(saved) if first_world(&saved).is_some() => {
                Ok(Opening::new(|page: &mut Self, turns| page.open_saved(saved, turns)))
            }
            other => Err(other),
        }
    }

    /// Shows the worlds of `saved`, paused, with so many `turns` to go.
    fn open_saved(&mut self, saved: Saved, turns: Option<u64>) {
        let (left, right) = match saved {
            Saved::Lattice(world) => (*world, None),
            Saved::TwoLattices(worlds) => {
                let [left, right] = *worlds;
                (left, Some(right))
            }
            Saved::Life(_) | Saved::Vehicles(_) => return,
        };
        let run = RunSettings { settings: settings_of(&left), ..RunSettings::of_world(&left) };
        let last_turn = turns.map(|turns| left.turn().0.saturating_add(turns));
        self.form.load(&run, last_turn);
        if let Some(right) = &right {
            let settings = settings_of(right);
            let has_next_seed = right.seed() != left.seed();
            self.form.run_form_mut().comparison = Comparison::between(
                run.settings.setup(),
                settings.setup(),
                has_next_seed,
                &self.form.sliders(),
            );
        }
        let own = Plan { first: run.settings, second: None, seed: run.seed, run: run.run, turns: last_turn };
        let plan = self.plan().unwrap_or(own);
        let form = self.form.run_form_mut();
        form.fields.is_seed_pinned = form.is_replay();
        self.start_with(RunState::Paused, plan, || match right {
            Some(right) => Ok(Laboratory::of_two(left, right)?),
            None => Ok(Laboratory::new(left)),
        });
    }

    /// Shows the worlds of `work`, if it has any.
    pub(super) fn restore_worlds(&mut self, work: &Autosave) -> Result<(), Error> {
        match session::kept_world(work, WORLD_FILE)? {
            Some(saved) => {
                self.open_saved(saved, None);
                self.session.mark_unsaved();
            }
            None => self.clear(),
        }
        Ok(())
    }
}
