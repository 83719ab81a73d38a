//! Writes a network as GraphML, which keeps its lone nodes, its names, its weights and its positions.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::graph::Network;

const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="x" for="node" attr.name="x" attr.type="float"/>
<key id="y" for="node" attr.name="y" attr.type="float"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="undirected">"#;

impl Network {
    /// Writes a file that [`Network::read`] reads as this network, with its nodes in the same order.
    pub fn write_graphml(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{HEAD}")?;
        for node in 0..self.nodes() as u32 {
            write!(out, r#"<node id="{}">"#, escape(self.name(node)))?;
            if let Some([x, y]) = self.positions().map(|positions| positions[node as usize]) {
                write!(out, r#"<data key="x">{x}</data><data key="y">{y}</data>"#)?;
            }
            writeln!(out, "</node>")?;
        }
        for &[one, other] in self.links() {
            let [source, target] = [one, other].map(|node| escape(self.name(node)));
            write!(out, r#"<edge source="{source}" target="{target}">"#)?;
            if self.has_weights() {
                write!(out, r#"<data key="weight">{}</data>"#, self.weight(one, other))?;
            }
            writeln!(out, "</edge>")?;
        }
        writeln!(out, "</graph>\n</graphml>")
    }
}
