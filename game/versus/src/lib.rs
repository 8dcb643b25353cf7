//! A Hindsight match from lobby to result, with no window.
