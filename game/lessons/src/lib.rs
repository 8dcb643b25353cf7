//! For Hindsight's own crates.
//!
//! Lessons and combo trials, with no window.
