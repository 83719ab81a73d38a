//! What a sweep will run: its request, its points, their batches and the columns of their rows.

pub(super) mod burn_in;
pub(super) mod checked;
pub(super) mod checksum;
pub(super) mod coverage;
pub(super) mod extension;
pub mod fields;
pub(super) mod known_values;
pub(super) mod label;
pub(super) mod order;
pub(super) mod outline;
pub(super) mod parse;
pub(super) mod place;
pub(super) mod point;
pub(super) mod request;
pub(super) mod schema;
pub(super) mod setup_values;
pub(super) mod stored_request;
pub(super) mod stored_settings;
pub(super) mod values;
pub(super) mod varied;
