//! Short solutions, and shortest ones.
