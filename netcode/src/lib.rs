//! Rollback netcode for any deterministic two-player game.
