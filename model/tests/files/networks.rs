use std::path::Path;

use biotope_model::network::Network;

/// Each link as "a-b", with its weight unless that is 1.
fn read(text: &str) -> Result<String, String> {
    let network = Network::read(text.as_bytes()).map_err(|error| error.to_string())?;
    let link = |&[one, other]: &[u32; 2]| {
        let weight = Some(network.weight(one, other)).filter(|&weight| weight != 1.0);
        format!(
            "{}-{}{}",
            network.name(one),
            network.name(other),
            weight.map_or(String::new(), |it| format!(":{it}"))
        )
    };
    Ok(Vec::from_iter(network.links().iter().map(link)).join(" "))
}

#[test]
fn an_edge_list_is_the_same_from_every_program() {
    for text in [
        "a b 2\nb c 0.5\nc a 1\n",
        "a b {'weight': 2}\nb c {'colour': 'red', 'weight': np.float64(0.5)}\nc a {}\n",
        ",source,target,weight\n0,a,b,2\n1,b,c,0.5\n2,c,a,1\n",
        "\"\",\"from\",\"to\",\"weight\"\n\"1\",\"a\",\"b\",2\n\"2\",\"b\",\"c\",0.5\n\"3\",\"c\",\"a\",1\n",
        "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 0.5\n\"3\" \"c\" \"a\" 1\n",
        "\u{feff}Contacts\r\n\r\nSource;Target;Type;Weight\r\na;b;Undirected;2\r\nb;c;Undirected;0,5\r\n\r\nc;a;Undirected;1\r\n",
        "# Undirected graph\n# FromNodeId\tToNodeId\na\tb\t2\nb\tc\t0.5\nc\ta\t1\n",
        ",Pair,Strength\nsource,target,weight\na,b,2\nb,c,0.5\nc,a,1\n",
        "who,whom,contacts\na,b,2\nb,c,0.5\nc,a,1\n",
    ] {
        assert_eq!(read(text).as_deref(), Ok("a-b:2 a-c b-c:0.5"), "{text}");
    }
}

#[test]
fn whole_numbers_name_the_same_node_however_they_are_written() {
    assert_eq!(read("1e+05 7\n7.0 3\n3 100000\n").as_deref(), Ok("100000-7 100000-3 7-3"));
}

#[test]
fn repeats_and_loops_are_counted_and_left_out() {
    let network = Network::read(&b"1 2\n2 1\n2 2\n2 3\n1 2\n"[..]).unwrap();
    assert_eq!(network.links(), [[0, 1], [1, 2]]);
    assert_eq!(
        network.dropped().to_string(),
        "left out 2 links that were listed before and 1 link of a node to itself"
    );
}

#[test]
fn what_could_be_read_two_ways_is_refused_with_its_cause() {
    for (text, cause) in [
        ("who,whom\na,b\nb,c\nc,a\n", "line 1: neither of these names comes again"),
        ("0,5,6\n1,6,7\n2,7,5\n3,5,8\n", "line 1: the first column counts up"),
        (",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n", "line 1: this heads a matrix"),
        ("0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n", "line 1: this row has 4 fields"),
        ("a b\nb c\nc a\nb\n", "line 4: a link needs two nodes"),
        ("", "it holds no links"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

const GRAPHML: &str = r#"<graphml><key id="d0" for="edge" attr.name="weight"/><graph edgedefault="undirected">
<edge source="a&amp;" target="b"><data key="d0">3</data></edge><node id="lone"/></graph></graphml>"#;

#[test]
fn graphml_keeps_lone_nodes_and_comes_back_from_our_own_file() {
    assert_eq!(read(GRAPHML).as_deref(), Ok("a&-b:3"));
    let network = Network::read(GRAPHML.as_bytes()).unwrap();
    assert_eq!(network.nodes(), 3);
    let mut file = Vec::new();
    network.write_graphml(&mut file).unwrap();
    assert_eq!(Network::read(&file[..]).unwrap(), network);
}

#[test]
fn directed_graphml_and_one_that_is_cut_short_are_refused() {
    assert!(read(&GRAPHML.replace("\"undirected", "\"directed")).unwrap_err().contains("directed"));
    assert!((10..GRAPHML.len() - "</graphml>".len()).all(|end| read(&GRAPHML[..end]).is_err()));
}

#[test]
#[ignore = "needs the public files"]
fn public_networks_have_their_nodes_and_links() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/networks");
    let expected = std::fs::read_to_string(folder.join("expected.csv")).unwrap();
    assert!(expected.lines().count() > 10);
    for line in expected.lines().skip(1) {
        let name = line.split(',').next().unwrap();
        let network = Network::read(std::fs::File::open(folder.join(name)).unwrap()).unwrap();
        assert!(
            line.starts_with(&format!("{name},{},{},", network.nodes(), network.links().len())),
            "{line}"
        );
    }
}
