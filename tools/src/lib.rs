//! Hindsight's commands for testers and designers.
