//! Lists of inputs in numpad notation, such as `2 3 6L 5*40`, written for a fighter facing right.

use hindsight_sim::data::{Command, Motion};
use hindsight_sim::{Input, Numpad};

/// The longest list: an hour of play.
const MAX_FRAMES: usize = 216_000;

/// Reads one input for each frame. The error names the token at fault.
pub fn parse_inputs(text: &str) -> Result<Vec<Input>, String> {
    let mut inputs = Vec::new();
    for token in text.split(|c: char| c.is_whitespace() || c == ',').filter(|t| !t.is_empty()) {
        let wrong = |why: &str| format!("cannot read `{token}`; {why}");
        let (held, count) = token.split_once('*').unwrap_or((token, "1"));
        let count: usize =
            count.parse().map_err(|_| wrong("a number follows `*`, as in `5*40`"))?;
        if count > MAX_FRAMES - inputs.len() {
            return Err(format!("the list is longer than the limit of {MAX_FRAMES} frames"));
        }
        let buttons = held.trim_start_matches(|c: char| c.is_ascii_digit());
        let direction = match &held.as_bytes()[..held.len() - buttons.len()] {
            [] if !buttons.is_empty() => Numpad::NEUTRAL,
            [digit] => Numpad::new(digit - b'0').ok_or_else(|| wrong("directions are 1 to 9"))?,
            _ => return Err(wrong("each frame has one direction, so a motion is `2 3 6L`")),
        };
        let mut input = direction.input();
        for letter in buttons.to_uppercase().chars().filter(|&letter| letter != '+') {
            let button = Input::BUTTONS.iter().find(|(_, known)| *known == letter);
            input |= button.ok_or_else(|| wrong("the buttons are L, M, H and S"))?.0;
        }
        inputs.extend(std::iter::repeat_n(input, count));
    }
    Ok(inputs)
}

/// Writes what [`parse_inputs`] reads.
pub fn format_inputs(inputs: &[Input]) -> String {
    let token = |run: &[Input]| match run.len() {
        1 => run[0].to_string(),
        count => format!("{}*{count}", run[0]),
    };
    inputs.chunk_by(|a, b| a == b).map(token).collect::<Vec<_>>().join(" ")
}

/// The shortest inputs that give `command`, one for each frame, ending with the press. A charge is
/// taken as already held: see [`charge_for`].
pub fn inputs_for(command: &Command) -> Vec<Input> {
    let direction = |digit: u8| Numpad::new(digit).unwrap_or(Numpad::NEUTRAL);
    let written = Motion::NOTATION.iter().find(|(motion, _)| Some(*motion) == command.motion);
    let mut inputs: Vec<Input> = match written {
        Some((_, notation)) => {
            let steps = notation.rsplit(']').next().unwrap_or(notation);
            steps.bytes().map(|digit| direction(digit - b'0').input()).collect()
        }
        None => {
            let plainest_first = [5, 2, 4, 6, 8, 1, 3, 7, 9].map(direction).into_iter();
            let mut allowed = plainest_first.filter(|&held| command.directions.contains(held));
            vec![allowed.next().unwrap_or(Numpad::NEUTRAL).input()]
        }
    };
    if let Some(last) = inputs.last_mut() {
        *last |= command.trigger.input();
    }
    inputs
}

/// What has to be held before `command`, if it needs a charge. Down-back charges without walking.
pub fn charge_for(command: &Command) -> Option<Input> {
    command.motion.is_some_and(Motion::is_charge).then_some(Input::DOWN | Input::LEFT)
}
