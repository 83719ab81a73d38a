//! Flood-It.
