//! Hexagons, cubes, networks and maps in the Models tab.

use biotope_controller::lattice::{Layer, Plane, Scene, state_of_ink};
use eframe::egui::{PointerButton, Pos2};

use super::*;
use crate::tabs::lattice::ModelsPage;

/// Three nodes in a line, which fill the width of their picture.
const LINE: &str = r#"<graphml><key id="x" for="node"/><key id="y" for="node"/><graph edgedefault="undirected">
<node id="left"><data key="x">0</data><data key="y">0</data></node><node id="right"><data key="x">2</data><data key="y">0</data></node>
<node id="middle"><data key="x">1</data><data key="y">0</data></node>
<edge source="left" target="middle"/><edge source="middle" target="right"/></graph></graphml>"#;

const HEALTHY: &str = "--start dot=empty:empty";

impl Window {
    fn of_model(line: &str) -> Self {
        let mut window = Self::open(&format!("lattice {line}"));
        window.catch_up();
        window
    }

    fn model_scene(&self) -> &Scene {
        &self.page::<ModelsPage>().session.scene().unwrap().sides[0]
    }

    fn catch_up(&mut self) {
        self.0.run_steps(2);
        self.wait_until(|window| {
            let session = &window.page::<ModelsPage>().session;
            session.frame.is_some() && session.backlog() == 0
        });
        self.0.run_steps(2);
    }

    fn point_at_the_middle(&mut self) -> Pos2 {
        let middle = self.widget("The world").rect().center();
        self.0.hover_at(middle);
        self.0.run_steps(2);
        middle
    }

    /// With the thinnest brush.
    fn paint_the_middle(&mut self) {
        self.key(Key::B);
        (0..8).for_each(|_| self.key(Key::OpenBracket));
        let pos = self.point_at_the_middle();
        for pressed in [true, false] {
            self.0.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
            self.0.run_steps(2);
        }
        self.catch_up();
    }

    fn painted_places(&self) -> Vec<[u32; 3]> {
        let Scene { raster, plane, .. } = self.model_scene();
        let painted = (0..).zip(&raster.states).filter(|&(_, &ink)| state_of_ink(ink) == Some(1));
        painted
            .filter_map(|(index, _)| plane.place([index % raster.size.width, index / raster.size.width]))
            .collect()
    }
}

fn file_with(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::Builder::new().suffix(".txt").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[test]
fn a_cube_is_painted_in_the_layer_on_show() {
    let mut window = Window::of_model(&format!("contact --size 9x7x5 {HEALTHY}"));
    window.click("x");
    window.widget("Layer on show").focus();
    window.0.run_steps(2);
    window.key(Key::ArrowRight);
    window.catch_up();
    assert!(matches!(window.model_scene().plane, Plane::Layer(_, Layer { axis: 0, index: 5 })));
    window.paint_the_middle();
    assert_eq!(window.painted_places(), [[5, 3, 2]]);
    assert_eq!(window.model_scene().status.counts, [314, 1]);
    window.click("Undo");
    window.catch_up();
    assert_eq!(window.model_scene().status.counts, [315, 0]);
}

/// The middle of these hexagons lies in an odd row, which is half a cell to the right.
#[test]
fn the_hexagon_under_the_pointer_is_painted() {
    let mut window =
        Window::of_model(&format!("contact --size 6x3 --neighbourhood hexagonal --edge wall {HEALTHY}"));
    window.paint_the_middle();
    assert_eq!(window.painted_places(), [[2, 1, 0]]);
}

#[test]
fn a_network_from_a_file_is_named_under_the_pointer_and_painted_there() {
    let mut window = Window::of_model(&format!("contact {HEALTHY}"));
    let file = file_with(LINE);
    window.use_file(["Kind", "network from a file…"], file.path());
    window.wait_for("3 nodes and 2 links");
    window.wait_for("3 nodes, ");
    window.point_at_the_middle();
    window.wait_for("Empty at the node middle, of 2 links");
    window.paint_the_middle();
    assert_eq!(window.painted_places(), [[2, 0, 0]]);
}

#[test]
fn a_map_locks_its_parameter_and_shades_the_cells() {
    let mut window = Window::of_model("contact");
    let file = file_with("1,2,NA\n3,4,5\n");
    window.activate("Maps");
    window.wait_for("Open a map…");
    window.activate("Open a map…");
    window.name_file(file.path());
    window.wait_for("3 × 2, ");
    window.catch_up();
    assert!(!window.is_enabled("lambda"));
    assert_eq!(window.model_scene().raster.states, [1, 1, 255, 1, 1, 1]);
    window
        .0
        .get_all_by_label("lambda")
        .find(|node| {
            !node.accesskit_node().is_disabled()
                && node.accesskit_node().role() == eframe::egui::Role::CheckBox
        })
        .unwrap()
        .click_accesskit();
    window.wait_for("from 1, dark, to 5, light");
    window.catch_up();
    assert_eq!(window.model_scene().raster.states, [17, 65, 255, 129, 177, 225]);
}

#[test]
fn a_link_holds_a_small_network_or_landscape() {
    let [network, map, start] = [LINE, "1,2,NA\n3,4,5\n", "NA,1,0\n1,1,0\n"].map(file_with);
    for line in [
        format!("voter --network {}", network.path().display()),
        format!("contact --map lambda={} --start {}", map.path().display(), start.path().display()),
        "network-sis --network small-world:50:4:lambda".into(),
        "network-sis --size 6x5x5 --radius 2".into(),
    ] {
        let mut teacher = Window::open(&format!("lattice {line} --seed 1 --turns 6"));
        let link = teacher.copy_link();
        teacher.click("Play");
        let mut student = Window::open(&format!("https://example.org/biotope/{link}+--play"));
        assert_eq!(student.counts_at_the_end(), teacher.counts_at_the_end(), "{link}");
    }
}

#[test]
fn an_experiment_on_a_network_has_no_size_and_its_command_names_the_networks_file() {
    let file = file_with(LINE);
    let mut window = Window::of_model(&format!("contact --network {}", file.path().display()));
    window.click("Experiment");
    window.choose("Model", "Models tab's");
    assert!(window.0.query_by_label("Size").is_none());
    window.wait_for("--network network.graphml");
    window.wait_for("First save network.graphml…");
}
