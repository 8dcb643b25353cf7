//! The numbers at the top of the training screen, and the label for recording, freezing or slow
//! motion.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use hindsight_workshop::Training;

use crate::ui::shapes::tag;
use crate::ui::theme::*;
use crate::ui::{PAGE, Ui};

const BACKGROUND: Rect = Rect::new(370.0, 126.0, 540.0, 54.0);

pub(super) fn draw(canvas: &mut Canvas, training: &Training, advantage: Option<i32>) {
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
    canvas.rounded(BACKGROUND, 6.0, INK.fade(0.8));
    let pitch = BACKGROUND.w / values.len() as f32;
    for (place, (caption, value, color)) in values.into_iter().enumerate() {
        let x = BACKGROUND.x + (place as f32 + 0.5) * pitch;
        canvas.text(caption, vec2(x, BACKGROUND.y + 14.0), CAPTION.size(12.0).align(Align::Center));
        canvas.text(&value, vec2(x, BACKGROUND.y + 36.0), CENTERED.color(color).fit(pitch - 8.0));
    }
}

pub(super) fn draw_status(canvas: &mut Canvas, training: &Training, ui: &Ui) {
    let speed = training.drill.speed;
    let (text, color) = if let Some(frames) = training.recorded_frames() {
        if frames == 0 {
            ("YOU ARE THE DUMMY: RECORDING STARTS WHEN YOU MOVE".into(), RED)
        } else {
            let seconds = frames as f32 / FRAMES_PER_SECOND as f32;
            (format!("RECORDING {seconds:.1} s"), RED.mix(PAPER, 0.3 * ui.pulse()))
        }
    } else if training.is_paused {
        (format!("FROZEN ON FRAME {}", training.state().frame()), CYAN)
    } else if speed < 100 {
        (format!("{speed}% SPEED"), CYAN)
    } else {
        return;
    };
    tag(canvas, &text, vec2(PAGE.center().x, BACKGROUND.bottom() + 22.0), 16.0, color);
}
