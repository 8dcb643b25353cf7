//! For Hindsight's own crates.
//!
//! Lessons and combo trials, with no window.

mod lesson;
pub mod trial;

pub use lesson::{
    CourseEntry, LessonRemark, LessonRun, LessonTick, PlayableLesson, Timing, check_lessons, course,
};
