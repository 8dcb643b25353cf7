//! The row under the training room's picture: its numbers, and the label for recording, freezing,
//! slow motion or a simulated connection.

use hindsight_art::{Canvas, vec2};
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use hindsight_workshop::Training;

use crate::ui::Ui;
use crate::ui::shapes::fitted_tag;
use crate::ui::theme::*;

pub(super) const HEIGHT: f32 = 34.0;
const LEFT: f32 = 140.0;
const VALUE_SIZE: f32 = 20.0;
/// The room after each caption for its value, and for the gap that follows.
const VALUE_ROOM: f32 = 64.0;
const VALUE_GAP: f32 = 7.0;
const STATUS_X: f32 = 1094.0;
const STATUS_WIDTH: f32 = 330.0;

pub(super) fn draw(canvas: &mut Canvas, top: f32, training: &Training, advantage: Option<i32>) {
    let readout = training.readout();
    let [own, theirs] = Side::BOTH.map(|side| training.state().fighter(side).position.x);
    let tone = advantage.map_or(PAPER, advantage_color);
    let values = [
        ("DAMAGE", readout.damage.to_string(), PAPER),
        ("HITS", readout.combo_hits.to_string(), PAPER),
        ("COMBO", readout.combo_damage.to_string(), SUN),
        ("BEST", readout.best_damage.to_string(), PAPER),
        ("FRAMES", advantage.map_or("–".into(), |frames| format!("{frames:+}")), tone),
        ("DISTANCE", format!("{:.0}", (own - theirs).abs()), PAPER),
    ];
    let mut at = vec2(LEFT, top + HEIGHT / 2.0);
    for (caption, value, color) in values {
        at.x += canvas.text(caption, at, CAPTION.size(12.0)) + VALUE_GAP;
        canvas.text(&value, at, LABEL.size(VALUE_SIZE).color(color).fit(VALUE_ROOM - VALUE_GAP));
        at.x += VALUE_ROOM;
    }
}

pub(super) fn draw_status(canvas: &mut Canvas, top: f32, training: &Training, ui: &Ui) {
    let speed = training.drill.speed;
    let (text, color) = if let Some(frames) = training.recorded_frames() {
        if frames == 0 {
            ("YOU ARE THE DUMMY: MOVE TO RECORD".into(), RED)
        } else {
            let seconds = frames as f32 / FRAMES_PER_SECOND as f32;
            (format!("RECORDING {seconds:.1} s"), RED.mix(PAPER, 0.3 * ui.pulse()))
        }
    } else if training.is_paused {
        (format!("FROZEN ON FRAME {}", training.state().frame()), CYAN)
    } else if speed < 100 {
        (format!("{speed}% SPEED"), CYAN)
    } else if *training.drill.predicted_frames().end() > 0 {
        (format!("PING {} ms, ROLLBACKS {}", training.drill.ping_ms, training.rollbacks()), CYAN)
    } else if training.drill.delay > 0 {
        (format!("INPUT DELAY {}", training.drill.delay), CYAN)
    } else {
        return;
    };
    fitted_tag(canvas, &text, vec2(STATUS_X, top + HEIGHT / 2.0), 16.0, color, STATUS_WIDTH);
}
