//! Edge lists, GraphML, the states of nodes, and the words for a drawn network.

use biotope_model::lattice::{Lattice, Model, NetworkChoice, Settings, Setup};
use biotope_model::network::Network;
use biotope_model::{Cells, Legend, Seed};

use crate::campaign::{Answer, fuzz};

/// What is read must come back the same from our own GraphML.
fn check(input: &[u8]) -> Answer {
    let network = Network::read(input)?;
    let mut file = Vec::new();
    network.write_graphml(&mut file).unwrap();
    let again = Network::read(&file[..]).unwrap();
    assert_eq!(
        (again.nodes(), again.links(), again.positions()),
        (network.nodes(), network.links(), network.positions())
    );
    assert!((0..network.nodes() as u32).all(|node| again.name(node) == network.name(node)));
    Ok(String::new())
}

#[test]
fn edge_lists() {
    let samples = [
        "# SNAP\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n2\t0\n",
        "a b {'weight': 0.5}\nb c {}\nc a {'weight': np.float64(2.0), 'x': 1}\n",
        "\u{feff}A title\r\n\r\nSource;Target;Type;Weight\r\na&b;b;Undirected;1,5\r\nb;c;Undirected;2\r\n",
        "\"\",\"from\",\"to\"\n\"1\",\"a\",\"b c\"\n\"2\",\"a\",\"a\"\n",
    ];
    fuzz(&samples, |input, _| check(input));
}

#[test]
fn graphml() {
    let sample = r#"<?xml version="1.0"?><graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key>
<key id="x" for="node"/><key id="y" for="node"/><graph edgedefault="undirected"><!-- nodes -->
<node id="a&amp;"><data key="x">1</data><data key="y">2</data></node><node id="b"><data key="x">3</data><data key="y">-1</data></node>
<edge source="a&amp;" target="b"><data key="w">0.5</data></edge></graph></graphml>"#;
    fuzz(&[sample], |input, _| check(input));
}

#[test]
fn states_of_nodes() {
    fuzz(
        &["node,state\n0,a\n2,B\n1,0\n", "\"\";\"node\";\"state\"\r\n1;2.0;1\r\n2;1;a\r\n3;0;b\r\n"],
        |input, _| {
            let cells = Cells::of_nodes(input, 3, None, &Legend::new(&["a", "b"].map(String::from)))?;
            assert!(cells.states().len() == 3 && cells.states().iter().all(|&state| state < 2));
            Ok(String::new())
        },
    );
}

#[test]
fn kinds() {
    fuzz(&["random:20:k / 3", "regular:12:5", "small-world:30:4:tau", "scale-free:25:2"], |input, _| {
        let mut setup = Setup::new(Model::built_in("network-sir")?);
        setup.network = Some(NetworkChoice::Drawn(setup.model.network_recipe(str::from_utf8(input)?)?));
        let settings = Settings::new(setup)?;
        if settings.cells() <= 500 {
            let world = Lattice::new(settings, Seed(1))?;
            assert!(world.settings().network().unwrap().links().is_sorted_by(|one, next| one < next));
        }
        Ok(String::new())
    });
}
