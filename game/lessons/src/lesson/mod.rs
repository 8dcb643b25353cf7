//! Plays the lessons that [`hindsight_data::lesson`] reads.
//!
//! [`course`] fits each lesson to the fighters that are loaded, and proves in the sim that it can be
//! passed. A [`LessonRun`] then takes a player through one: it demonstrates each step, and judges
//! their tries at it.

mod course;
mod exercise;
mod goals;
mod judge;
mod mashing;
mod mistake;
mod run;
#[cfg(test)]
mod tests;

pub use course::{CourseEntry, PlayableLesson, check_lessons, course};
use hindsight_sim::Side;
pub use run::{LessonRemark, LessonRun, LessonTick, Timing};

const PLAYER: Side = Side::P1;
const OPPONENT: Side = Side::P2;
