//! The space of the next run: a lattice and its maps, or a network.

use std::sync::Arc;

use biotope_controller::arguments::Values;
use biotope_controller::lattice::Inputs;
use biotope_controller::lattice::fields::{EDGE, NEIGHBOURHOOD, NETWORK, NO_DATA, RADIUS, SIZE};
use biotope_controller::text;
use biotope_model::Map;
use biotope_model::lattice::{Model, NetworkChoice, Setup, Start, parse_size};
use biotope_model::network::Network;
use eframe::egui::{CollapsingHeader, RichText, Sides, Ui};

use crate::tabs::action::Action;
use crate::tabs::lattice::run_form::RunForm;
use crate::tabs::lattice::start_choice::StartChoice;
use crate::widgets::fields;
use crate::widgets::file_dialog::FileTask;

pub(super) const OPEN_NETWORK: FileTask =
    FileTask::OpenInTab { title: "Open an edge list or a GraphML file", file: "network.graphml" };
pub(super) const OPEN_MAP: FileTask =
    FileTask::OpenInTab { title: "Open a map of this parameter", file: "map.asc" };

/// What a model that has no network of its own is first offered.
const USUAL_NETWORK: &str = "small-world:1000:4:0.05";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Lattice,
    DrawnNetwork,
    GivenNetwork,
}

/// What the rows of a [`RunForm`] cannot hold as text.
#[derive(Clone, Default)]
pub(super) struct SpaceForm {
    kind: Kind,
    /// The last that was opened. It is kept while another kind is chosen, as the maps are.
    network: Option<Arc<Network>>,
    maps: Vec<(String, Arc<Map>)>,
    /// The place of the parameter that the next map is for.
    next_mapped: usize,
}

impl SpaceForm {
    /// The form that shows `setup`. It fills in its rows of `run`.
    pub(super) fn of(setup: &Setup, run: &mut RunForm) -> Self {
        let Inputs { network, maps, .. } = Inputs::of(setup);
        let mut form = Self { network, maps, ..Self::default() };
        let own = Setup::new(setup.model.clone());
        run.fields.set(SIZE, if setup.network.is_some() { own.size } else { setup.size }.typed());
        run.fields.set(RADIUS, setup.radius);
        form.use_choice(setup.network.as_ref(), run);
        form
    }

    pub(super) fn use_choice(&mut self, network: Option<&NetworkChoice>, run: &mut RunForm) {
        run.fields.set(NETWORK, USUAL_NETWORK);
        self.kind = match network {
            None => Kind::Lattice,
            Some(NetworkChoice::Given(_)) => Kind::GivenNetwork,
            Some(NetworkChoice::Drawn(recipe)) => {
                run.fields.set(NETWORK, recipe);
                Kind::DrawnNetwork
            }
        };
    }

    pub(super) fn use_network(&mut self, network: Arc<Network>, run: &mut RunForm) {
        self.network = Some(network);
        self.choose(Kind::GivenNetwork, run);
    }

    /// The cells of a start are those of one space.
    fn choose(&mut self, kind: Kind, run: &mut RunForm) {
        self.kind = kind;
        if run.cells.size().is_some() {
            run.cells = StartChoice::default();
        }
    }

    pub(super) fn use_map(&mut self, map: Arc<Map>, model: &Model) {
        if let Some(parameter) = model.parameters().get(self.next_mapped) {
            self.maps.retain(|(name, _)| *name != parameter.name);
            self.maps.push((parameter.name.clone(), map));
        }
    }

    /// Drops the maps of parameters that an edited `model` no longer has.
    pub(super) fn follow_model(&mut self, model: &Model) {
        self.maps.retain(|(name, _)| model.parameter_place(name).is_ok());
    }

    /// A start of several rows is a lattice's. It gives the size, as a map does.
    pub(super) fn follow_files(&mut self, run: &mut RunForm) {
        let of_start = run.cells.size();
        if of_start.is_some_and(|size| size.cells() > size.width.into()) {
            self.kind = Kind::Lattice;
        }
        let size = of_start.or(self.maps.first().map(|(_, map)| map.dimensions()));
        if let Some(size) = size.filter(|_| self.kind == Kind::Lattice) {
            run.fields.set(SIZE, size.typed());
        }
    }

    pub(super) fn has_map(&self, parameter: &str) -> bool {
        self.kind == Kind::Lattice && self.maps.iter().any(|(name, _)| name == parameter)
    }

    /// The inputs of a run from this `start`, and those values of `run` that bear on this kind of space.
    pub(super) fn inputs(&self, start: Start, run: &RunForm) -> (Inputs, Values) {
        let mut inputs = Inputs { start, ..Inputs::default() };
        let idle = match self.kind {
            Kind::Lattice => {
                inputs.maps.clone_from(&self.maps);
                &[NETWORK][..]
            }
            Kind::DrawnNetwork => &[SIZE, NEIGHBOURHOOD, RADIUS, EDGE],
            Kind::GivenNetwork => {
                inputs.network.clone_from(&self.network);
                &[SIZE, NEIGHBOURHOOD, RADIUS, EDGE, NETWORK]
            }
        };
        let values = run.fields.values();
        let kept = values.iter().filter(|(field, _)| !idle.contains(field));
        (inputs, kept.map(|(field, value)| (field, value.into())).collect())
    }

    pub(super) fn rows(&mut self, ui: &mut Ui, run: &mut RunForm, actions: &mut Vec<Action>) {
        // `None` stands for opening a file.
        let given = self.network.as_ref().map(|_| Some(Kind::GivenNetwork));
        let choices = Vec::from_iter(
            [Some(Kind::Lattice), Some(Kind::DrawnNetwork)].into_iter().chain(given).chain([None]),
        );
        let mut chosen = Some(self.kind);
        fields::choice_row(
            ui,
            ["Kind", "Cells on a lattice, or nodes with links"],
            &mut chosen,
            &choices,
            |kind| {
                match kind {
                    Some(Kind::Lattice) => "lattice",
                    Some(Kind::DrawnNetwork) => "random network",
                    Some(Kind::GivenNetwork) => "the file's network",
                    None => "network from a file…",
                }
                .into()
            },
        );
        match chosen {
            Some(kind) if kind != self.kind => self.choose(kind, run),
            Some(_) => {}
            None => actions.push(Action::File(OPEN_NETWORK)),
        }
        match (self.kind, &self.network) {
            (Kind::GivenNetwork, Some(network)) => {
                drop(ui.label(RichText::new(described(network)).small().weak()))
            }
            (Kind::DrawnNetwork, _) => run.fields.wide_row(ui, NETWORK),
            (Kind::Lattice | Kind::GivenNetwork, _) => {
                let lock = run.cells.size_lock().or(self.maps.first().map(|_| "The map sets the size."));
                fields::locked(ui, lock, |ui| run.fields.rows(ui, &[SIZE]));
                let is_cube = parse_size(run.fields.text(SIZE)).is_ok_and(|size| size.depth > 1);
                run.geometry_rows(ui, is_cube);
                run.fields.rows(ui, &[RADIUS]);
            }
        }
    }

    /// The folded section of a lattice's maps.
    pub(super) fn map_section(
        &mut self,
        ui: &mut Ui,
        model: &Model,
        run: &mut RunForm,
        lock: Option<&str>,
        actions: &mut Vec<Action>,
    ) {
        if self.kind != Kind::Lattice {
            return;
        }
        CollapsingHeader::new("Maps").default_open(!self.maps.is_empty()).show_unindented(ui, |ui| {
            fields::locked(ui, lock, |ui| {
                self.map_rows(ui, model, actions);
                run.fields.rows(ui, &[NO_DATA]);
            });
        });
    }

    fn map_rows(&mut self, ui: &mut Ui, model: &Model, actions: &mut Vec<Action>) {
        self.maps.retain(|(name, map)| {
            let label = |ui: &mut Ui| ui.label(format!("{name}: {}", map.dimensions()));
            !Sides::new()
                .shrink_left()
                .truncate()
                .show(ui, label, |ui| ui.add(fields::small_button(ui, "Remove")).clicked())
                .1
        });
        let parameters = model.parameters();
        if parameters.is_empty() {
            return;
        }
        self.next_mapped = self.next_mapped.min(parameters.len() - 1);
        let row = ["Map of", "The parameter that takes its value in each cell from the next map"];
        fields::choice_row(ui, row, &mut self.next_mapped, &Vec::from_iter(0..parameters.len()), |place| {
            parameters[place].name.clone()
        });
        if ui.button("Open a map…").on_hover_text("An ESRI grid, a TIFF, a .npy or a table").clicked() {
            actions.push(Action::File(OPEN_MAP));
        }
    }
}

/// "34 nodes and 78 links."
fn described(network: &Network) -> String {
    let words =
        format!("{} nodes and {}.", network.nodes(), text::counted(network.links().len() as u64, "link"));
    if network.dropped().is_nothing() { words } else { format!("{words} It {}.", network.dropped()) }
}
