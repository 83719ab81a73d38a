//! A network with its links. One whose file has no positions settles into its layout while it is on show.

use std::sync::{Arc, Mutex, PoisonError};

use biotope_controller::Job;
use biotope_controller::picture::Palette;
use biotope_controller::picture::network::{self, Fitted};
use biotope_model::network::Network;
use biotope_model::{Area, Size};
use eframe::egui::{Context, Pos2, Shape, Ui};

use crate::widgets::repaint::repainter;
use crate::widgets::theme;
use crate::widgets::world_view::Shown;

/// The side of the square that a network fills, in the cells by which a brush is measured.
pub(super) const SIDE: u32 = 400;

/// Links are fainter the more there are than this.
const FEW_LINKS: f32 = 200.0;

pub(super) struct NetworkView {
    /// The network of the first world on show that had these links.
    network: Arc<Network>,
    /// The latest step of its layout, until a frame has taken that.
    step: Arc<Mutex<Option<Vec<[f32; 2]>>>>,
    laying_out: Option<Job<()>>,
    pub(super) fitted: Fitted,
}

impl NetworkView {
    pub(super) fn area() -> Area {
        Area::at_origin(Size { width: SIDE, height: SIDE })
    }

    /// Makes `view` that of `network`. A new run on the same links keeps its layout.
    pub(super) fn follow(view: &mut Option<Self>, network: Option<&Arc<Network>>, context: &Context) {
        view.take_if(|view| network != Some(&view.network));
        let Some(network) = network else { return };
        let view = view.get_or_insert_with(|| Self::new(network, context));
        if let Some(layout) = view.network.layout().get() {
            // A picture of that run then needs no layout of its own.
            network.layout().get_or_init(|| layout.clone());
        }
    }

    fn new(network: &Arc<Network>, context: &Context) -> Self {
        let step = Arc::new(Mutex::new(None));
        let (own, steps) = (network.clone(), step.clone());
        let job = Job::start_in_slices(repainter(context), async move |cancelled, wake| {
            let show = |positions| {
                *steps.lock().unwrap_or_else(PoisonError::into_inner) = Some(positions);
                wake();
                !cancelled()
            };
            network::lay_out(&own, show).await;
        });
        Self {
            network: network.clone(),
            step,
            laying_out: Some(job),
            fitted: fit(network::positions(network).unwrap_or_default()),
        }
    }

    /// Draws it where `shown` has its square, with its nodes in these `states`.
    pub(super) fn draw(&mut self, ui: &Ui, shown: &Shown, zoom: f32, states: &[u8], palette: &Palette) {
        let has_ended = Job::finished(&mut self.laying_out).is_some();
        let step = self.step.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(positions) = network::positions(&self.network).filter(|_| has_ended).or(step.as_deref()) {
            self.fitted = fit(positions);
        }
        let middles =
            Vec::from_iter(self.fitted.middles.iter().map(|&middle| shown.position_of(middle.into())));
        if middles.is_empty() {
            return;
        }
        let links = self.network.links();
        let strength = (FEW_LINKS * zoom / links.len() as f32).sqrt().clamp(0.1, 0.8);
        let stroke = (1.0, theme::of(ui).faint.gamma_multiply(strength));
        let painter = ui.painter_at(shown.response.rect);
        painter.extend(
            links.iter().map(|link| Shape::line_segment(link.map(|node| middles[node as usize]), stroke)),
        );
        // The discs grow more slowly than the gaps, so that zooming pulls a crowd apart.
        let radius = self.fitted.radius * shown.cell_side / zoom.sqrt();
        for (&middle, &state) in middles.iter().zip(states) {
            let colour = theme::colour(palette.0[usize::from(state)]);
            painter.circle(middle, radius, colour, (0.6, theme::of(ui).faint));
        }
    }

    /// The node under the `pointer`, or next to it.
    pub(super) fn node_at(&self, shown: &Shown, pointer: Pos2) -> Option<u32> {
        let distances =
            self.fitted.middles.iter().map(|&middle| shown.position_of(middle.into()).distance(pointer));
        let (node, distance) = (0..).zip(distances).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= 4.0 + self.fitted.radius * shown.cell_side).then_some(node)
    }
}

fn fit(positions: &[[f32; 2]]) -> Fitted {
    Fitted::of(positions, [SIDE as f32; 2])
}
