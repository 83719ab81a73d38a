//! Lets a test find the widgets, which a canvas hides from it.
//!
//! If the page's address has `?widgets`, then `window.widgets` lists each label with its box, in CSS pixels.

use eframe::egui::accesskit::{Node, TreeUpdate};
use eframe::egui::{Context, FullOutput, Plugin};
use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;

pub(super) struct WidgetList;

impl Plugin for WidgetList {
    fn debug_name(&self) -> &'static str {
        "widget list"
    }

    fn setup(&mut self, context: &Context) {
        context.enable_accesskit();
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let Some(tree) = &output.platform_output.accesskit_update else { return };
        let zoom = f64::from(context.zoom_factor());
        let entry = |(_, node): &(_, Node)| {
            let bounds = node.bounds()?;
            let label = JsValue::from(label_of(node, tree)?);
            let corners = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|it| JsValue::from(it * zoom));
            Some(Array::from_iter([label, format!("{:?}", node.role()).into()].into_iter().chain(corners)))
        };
        let list = Array::from_iter(tree.nodes.iter().filter_map(entry));
        Reflect::set(&js_sys::global(), &"widgets".into(), &list).unwrap_throw();
    }
}

/// A field is known by the label beside it, whose text is its value.
fn label_of<'a>(node: &'a Node, tree: &'a TreeUpdate) -> Option<&'a str> {
    let beside = tree.nodes.iter().find(|(id, _)| node.labelled_by().contains(id));
    node.label().or(beside.map_or(node.value(), |(_, label)| label.value()))
}
