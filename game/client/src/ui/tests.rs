//! How the widgets answer keys and the mouse.

use hindsight_art::{Canvas, Rect, vec2};
use proptest::prelude::*;

use super::*;
use crate::input::{Device, Half, Key, Modifiers, Nav, UiEvent};

const AREA: Rect = Rect::new(0.0, 0.0, 600.0, 150.0);
const SHIFT: Modifiers = Modifiers { shift: true, command: false, alt: false };
const CTRL: Modifiers = Modifiers { shift: false, command: true, alt: false };

fn nav(nav: Nav) -> UiEvent {
    UiEvent::Nav(nav, Device::Keys(Half::Left))
}

fn key(key: Key) -> UiEvent {
    UiEvent::Key(key, Modifiers::default())
}

fn edit(text: &str, events: &[UiEvent]) -> (String, Ui) {
    let mut text = TextBox::new(text, 20, "");
    // The clock is well past zero, so that a first click is not taken for a double one.
    let mut ui = Ui { time: 9.0, ..Ui::default() };
    for event in events {
        text.handle(event, AREA, &mut ui);
    }
    (text.text(), ui)
}

#[test]
fn typing_goes_in_at_the_cursor() {
    let events = [key(Key::End), key(Key::Left), key(Key::Backspace), UiEvent::Typed('é')];
    assert_eq!(edit("Жanna", &events).0, "Жanéa");
}

#[test]
fn a_selection_is_cut_copied_and_typed_over() {
    let select = [key(Key::Home), UiEvent::Key(Key::Right, SHIFT), UiEvent::Key(Key::Right, SHIFT)];
    let (text, ui) = edit("10.0.0.1", &[&select[..], &[UiEvent::Key(Key::X, CTRL)]].concat());
    assert_eq!((text.as_str(), ui.copied.as_deref()), (".0.0.1", Some("10")));
    assert_eq!(
        edit("10.0.0.1", &[key(Key::End), UiEvent::Key(Key::A, CTRL), UiEvent::Typed('x')]).0,
        "x"
    );
}

#[test]
fn control_backspace_deletes_a_word() {
    assert_eq!(edit("host:7474", &[key(Key::End), UiEvent::Key(Key::Backspace, CTRL)]).0, "host:");
}

#[test]
fn a_paste_loses_its_line_break_and_one_too_long_is_refused() {
    assert_eq!(edit("", &[UiEvent::Pasted(" 10.0.0.1:7474\r\n".into())]).0, "10.0.0.1:7474");
    let (text, ui) = edit("kept", &[UiEvent::Pasted("x".repeat(1 << 20))]);
    assert_eq!(text, "kept");
    assert!(ui.notices.contains("at most 20"));
}

#[test]
fn a_click_places_the_cursor() {
    assert_eq!(edit("abc", &[UiEvent::Click(vec2(1.0, 5.0)), UiEvent::Typed('>')]).0, ">abc");
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]
    #[test]
    fn no_editing_overfills_a_text_box_or_lets_in_a_control_character(presses in prop::collection::vec((0..8usize, any::<(bool, bool, char)>()), 0..60)) {
        let keys = [Key::Left, Key::Right, Key::Home, Key::End, Key::Backspace, Key::Delete, Key::X];
        let events: Vec<UiEvent> = presses.into_iter().map(|(index, (shift, command, typed))| {
            keys.get(index).map_or(UiEvent::Typed(typed), |&key| UiEvent::Key(key, Modifiers { shift, command, alt: false }))
        }).collect();
        let (text, _) = edit("a b·ц 😀 twenty long", &events);
        prop_assert!(text.chars().count() <= 20 && !text.contains(char::is_control));
    }
}

fn operate(events: &[UiEvent]) -> Option<MenuAction<char>> {
    let rows = [
        Row::button('b', "Button"),
        Row::choice('c', "Choice", 1),
        Row::slider('s', "Slider", 0.5, String::new()),
        Row::button('d', "Disabled").enabled(false),
        Row::button('e', "Out of sight"),
    ];
    let mut menu = Menu::new(AREA, 50.0);
    let mut last_action = None;
    for event in events {
        last_action = menu.handle(event, &rows, &mut Ui::default());
    }
    last_action
}

#[test]
fn a_menu_goes_round_and_scrolls() {
    assert_eq!(operate(&[nav(Nav::Up), nav(Nav::Confirm)]), Some(MenuAction::Press('e')));
    assert_eq!(
        operate(&[nav(Nav::Up), UiEvent::Click(vec2(50.0, 120.0))]),
        Some(MenuAction::Press('e'))
    );
    assert_eq!(operate(&[nav(Nav::Up), nav(Nav::Up), nav(Nav::Confirm)]), None);
}

#[test]
fn the_mouse_works_every_kind_of_row() {
    assert_eq!(operate(&[UiEvent::Click(vec2(50.0, 20.0))]), Some(MenuAction::Press('b')));
    assert_eq!(operate(&[UiEvent::Click(vec2(310.0, 70.0))]), Some(MenuAction::Step('c', -1)));
    let drag = [UiEvent::Click(vec2(400.0, 121.0)), UiEvent::Drag(vec2(900.0, 0.0))];
    assert_eq!(operate(&drag), Some(MenuAction::Slide('s', 1.0)));
    assert_eq!(operate(&[UiEvent::Click(vec2(700.0, 20.0))]), None);
}

#[test]
fn the_mouse_finds_the_page_in_a_window_of_any_shape() {
    for (window, corner) in
        [([1920, 1080], [0.0, 0.0]), ([2560, 1080], [320.0, 0.0]), ([640, 480], [0.0, 60.0])]
    {
        let point = page_point(&Canvas::new(window[0], window[1]), corner.into());
        assert!(point.length() < 0.01, "{window:?} puts the corner at {point}");
    }
}
