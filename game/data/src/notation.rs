//! Lists of inputs in numpad notation, such as `2 3 6L 5*40`, written for a fighter facing right.

use hindsight_sim::data::{Binding, Command, MoveCommand, MoveId, StickMotion};
use hindsight_sim::{FRAMES_PER_SECOND, Input, Numpad};

/// The longest list: an hour of play.
const MAX_FRAMES: usize = 60 * 60 * FRAMES_PER_SECOND as usize;

/// Reads one input for each frame. The error names the token that cannot be read.
///
/// ```
/// use hindsight_data::{format_inputs, parse_inputs};
/// use hindsight_sim::Input;
///
/// // A quarter circle forward with Light, and then 40 frames of nothing.
/// let inputs = parse_inputs("2 3 6L 5*40")?;
/// assert_eq!(inputs.len(), 43);
/// assert_eq!(inputs[2], Input::RIGHT | Input::LIGHT);
/// assert_eq!(format_inputs(&inputs), "2 3 6L 5*40");
/// # Ok::<(), String>(())
/// ```
pub fn parse_inputs(text: &str) -> Result<Vec<Input>, String> {
    let is_separator = |character: char| character.is_whitespace() || character == ',';
    let mut inputs = Vec::new();
    for token in text.split(is_separator).filter(|token| !token.is_empty()) {
        let error = |hint: &str| format!("cannot read `{token}`; {hint}");
        let (held, count) = token.split_once('*').unwrap_or((token, "1"));
        let count: usize =
            count.parse().map_err(|_| error("a number follows `*`, as in `5*40`"))?;
        if count > MAX_FRAMES - inputs.len() {
            return Err(format!("the list is longer than the limit of {MAX_FRAMES} frames"));
        }
        let input = parse_input(held).map_err(error)?;
        inputs.extend(std::iter::repeat_n(input, count));
    }
    Ok(inputs)
}

/// Reads one frame's direction and buttons, such as `6L`. The error is a hint.
fn parse_input(text: &str) -> Result<Input, &'static str> {
    let buttons = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text.as_bytes()[..text.len() - buttons.len()];
    let direction = match digits {
        [] if !buttons.is_empty() => Numpad::NEUTRAL,
        [digit] => Numpad::new(digit - b'0').ok_or("directions are 1 to 9")?,
        _ => return Err("each frame has one direction, so a motion is `2 3 6L`"),
    };
    let mut input = direction.input();
    for letter in buttons.to_uppercase().chars().filter(|&letter| letter != '+') {
        let found = Input::BUTTONS.into_iter().find(|&(_, known)| known == letter);
        let (button, _) = found.ok_or("the buttons are L, M, H and S")?;
        input |= button;
    }
    Ok(input)
}

/// Writes what [`parse_inputs`] reads.
pub fn format_inputs(inputs: &[Input]) -> String {
    let token = |run: &[Input]| match run.len() {
        1 => run[0].to_string(),
        count => format!("{}*{count}", run[0]),
    };
    let tokens: Vec<String> = inputs.chunk_by(|a, b| a == b).map(token).collect();
    tokens.join(" ")
}

/// The shortest inputs that give `command`, one for each frame, ending with the press. A charge is
/// taken as already held: see [`charge_before`].
pub fn command_inputs(command: &MoveCommand) -> Vec<Input> {
    /// Neutral, then the straight directions, then the diagonals.
    const SIMPLEST_FIRST: [u8; 9] = [5, 2, 4, 6, 8, 1, 3, 7, 9];
    let direction = |digit: u8| Numpad::new(digit).unwrap_or(Numpad::NEUTRAL);
    let steps = command.motion.map_or(&[][..], StickMotion::directions);
    let mut inputs: Vec<Input> = steps.iter().map(|&digit| direction(digit).input()).collect();
    let last = inputs.pop().unwrap_or_else(|| {
        let mut directions = SIMPLEST_FIRST.into_iter().map(direction);
        directions
            .find(|&held| command.directions.contains(held))
            .unwrap_or(Numpad::NEUTRAL)
            .input()
    });
    inputs.push(last | command.buttons);
    inputs
}

/// What has to be held before `command`, if it needs a charge. Down-back charges without walking.
pub fn charge_before(command: &MoveCommand) -> Option<Input> {
    command.motion.is_some_and(StickMotion::is_charge).then_some(Input::DOWN | Input::LEFT)
}

/// [`command_inputs`], for a closed [`Command`].
pub fn inputs_for(command: &Command) -> Vec<Input> {
    command_inputs(&opened(command))
}

/// [`charge_before`], for a closed [`Command`].
pub fn charge_for(command: &Command) -> Option<Input> {
    charge_before(&opened(command))
}

fn opened(&command: &Command) -> MoveCommand {
    MoveCommand::from(&Binding { command, starts: MoveId(0), shortcut: false })
}
