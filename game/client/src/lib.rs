//! Hindsight's window: screens, keyboards and pads.
