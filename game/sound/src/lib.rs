//! Synthesises and mixes Hindsight's effects and music.
