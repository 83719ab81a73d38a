//! Vehicles that evolve to eat food and avoid poison.
