//! The rules of Hindsight: a pure, fixed-point simulation.
