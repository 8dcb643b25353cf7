//! Reads and checks Hindsight's data files.
