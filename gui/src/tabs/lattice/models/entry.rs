//! The Models tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use biotope_controller::arguments::{self, TURNS_FIELD, Values};
use biotope_controller::lattice::{self, RunSettings};
use biotope_controller::{AnyFile, Error, Saved};
use biotope_model::SettingError;
use biotope_model::lattice::{Model, Setup};

use super::ModelsPage;
use crate::tabs::lattice::form::LatticeForm;
use crate::tabs::opening::{Named, Opening};
use crate::tabs::tab::{LaunchTarget, Subcommand, Tab};

pub(crate) const TAB: Tab = Tab {
    name: ModelsPage::NAME,
    about: super::about::ABOUT,
    page: |context, _| Box::new(ModelsPage::new(context)),
    command: Some(Subcommand {
        about: "Any lattice model",
        usage: "[MODEL]",
        arguments_help: "A built-in model's name, a TOML file, or a checkpoint",
        more_help: String::new,
        example: "predator-prey --size 300x300 --set death=0.3",
        fields: lattice::fields::FIELDS,
        has_turns: true,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], values: Values) -> Result<LaunchTarget, Error> {
    let model = match *given {
        [] => Model::default(),
        [file] if Saved::is_at(&arguments::path(file)) => {
            return Ok(LaunchTarget::File(arguments::path(file)));
        }
        [model] => lattice::open_model(model)?,
        _ => return Err(SettingError::new("a lattice has one model at most").into()),
    };
    let file =
        given.first().and_then(|name| lattice::model_file(name)).map(|path| (path, model.text().into()));
    Ok(LaunchTarget::World(of_run(RunSettings::parse(model, &values)?, file)))
}

/// Fills the form in for `run`. `file` is the one that its model came from, with its text.
pub(crate) fn of_run(run: RunSettings, file: Option<(PathBuf, String)>) -> Opening {
    Opening::new(move |page: &mut ModelsPage, turns| {
        page.clear();
        page.form.load(&run, turns);
        page.form.file = file;
    })
}

fn open_file(file: AnyFile, path: &Path) -> Result<Opening, AnyFile> {
    match file {
        AnyFile::Model(model) => Ok(of_model(model, path)),
        other => ModelsPage::opening_of(other),
    }
}

pub(super) fn of_model(model: Model, path: &Path) -> Opening {
    let file = Some((path.to_owned(), model.text().into()));
    Opening::new(|page: &mut ModelsPage, turns| {
        page.open_setup(&Setup::new(model));
        page.form.typed.run.fields.set_or_clear(TURNS_FIELD, turns);
        page.form.file = file;
    })
}

pub(super) fn of_built_in(model: Model) -> Opening {
    Opening::new(|page: &mut ModelsPage, _| page.open_setup(&Setup::new(model)))
}

/// Shows the model of `setup` in the editor, with the rest of `setup` in the form.
pub(crate) fn edit(setup: Setup) -> Opening {
    Opening::new(move |page: &mut ModelsPage, _| {
        page.open_setup(&setup);
        page.form.editor.is_open = true;
    })
}

impl ModelsPage {
    /// Fills the form from `setup`, and ends the run under way. The setup may not run yet, which the form then says.
    fn open_setup(&mut self, setup: &Setup) {
        self.clear();
        self.form.editor.begin(&setup.model);
        self.form.typed.use_setup(setup);
    }

    /// What an experiment takes from this tab: the user's own model with the values, the start and the
    /// neighbours of its form. While the tab shows anything else than that, this says what to mend.
    pub(crate) fn setup(&self) -> Result<Setup, String> {
        let form = self.own_form();
        if form.editor.text() != form.typed.model.text() {
            return Err("the Models tab has an edited text: apply or revert it there first".into());
        }
        let settings =
            form.typed.settings().map_err(|error| format!("mend the Models tab first: {error}"))?;
        Ok(settings.setup().clone())
    }

    /// The file that a model was last read from or written to, and the text that it has.
    pub(crate) fn model_file(&self) -> Option<(PathBuf, String)> {
        self.own_form().file.clone()
    }
}
