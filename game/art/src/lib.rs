//! Turns a Hindsight match into triangles.
