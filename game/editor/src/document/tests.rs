use proptest::test_runner::{Config, RngSeed};

use super::*;

#[track_caller]
fn edited(text: &str, edit: impl FnOnce(&mut Document) -> Result<(), EditError>) -> String {
    let mut document = Document::parse(text.into()).unwrap();
    edit(&mut document).unwrap();
    document.text
}

#[test]
fn only_the_numbers_that_differ_are_spelled_again() {
    let set = |file: &mut Document| file.set(&path!["box"], Value::numbers(&[30., 99., 16., 1e3]));
    assert_eq!(
        edited("box = [ 30.0,96 , 0x10, 1_000 ]  # why\r\n", set),
        "box = [ 30.0,99 , 0x10, 1_000 ]  # why\r\n"
    );
    assert_eq!(edited("at = 'active'", |file| file.set(&path!["at"], "7".into())), "at = '7'");
}

#[test]
fn a_new_key_goes_beside_its_kind_in_the_form_of_its_table() {
    let cases = [
        (
            "[moves.jab]\r\n  startup = 4 # fast\r\n  recovery = 7\r\n",
            "[moves.jab]\r\n  startup = 4 # fast\r\n  active = 2\r\n  recovery = 7\r\n",
        ),
        ("[moves.jab]\rstartup = 4\r", "[moves.jab]\rstartup = 4\ractive = 2\r"),
        (
            "moves.jab = { startup = 4, recovery = 7 }",
            "moves.jab = { startup = 4, active = 2, recovery = 7 }",
        ),
        (
            "[moves]\njab.startup = 4\nkick.startup = 9\njab.recovery = 7",
            "[moves]\njab.startup = 4\njab.active = 2\nkick.startup = 9\njab.recovery = 7",
        ),
        ("moves = { jab.startup = 4 }", "moves = { jab.startup = 4, jab.active = 2 }"),
        (
            "moves.jab = {\n  startup = 4 # fast\n}",
            "moves.jab = {\n  startup = 4, # fast\n  active = 2\n}",
        ),
        ("moves.jab = {}", "moves.jab = { active = 2 }"),
        ("[moves.jab] # new\n[moves.kick]", "[moves.jab] # new\nactive = 2\n[moves.kick]"),
        (
            "[moves.jab.throw]\nrange = 9",
            "[moves.jab.throw]\nrange = 9\n\n[moves.jab]\nactive = 2\n",
        ),
        ("", "[moves.jab]\nactive = 2\n"),
    ];
    for (before, after) in cases {
        let set =
            |file: &mut Document| file.set(&path!["moves", "jab", "active"], Value::Number(2.));
        assert_eq!(edited(before, set), after);
    }
}

#[test]
fn an_entry_is_added_in_the_form_of_its_list() {
    let cases = [
        ("l = []", 0, "l = [{ a = 2 }]"),
        ("l = [{}]", 0, "l = [{ a = 2 }, {}]"),
        ("l = [{}]", 1, "l = [{}, { a = 2 }]"),
        ("l = [\n  {}, # one\n]", 1, "l = [\n  {}, # one\n  { a = 2 },\n]"),
        ("l = [\n\t{}\n]", 0, "l = [\n\t{ a = 2 },\n\t{}\n]"),
        ("[[l]]\na = 1 # one\n\n[m]\n", 1, "[[l]]\na = 1 # one\n\n[[l]]\na = 2\n\n[m]\n"),
        ("[[l]]\n[l.m]\nb = 1\n", 1, "[[l]]\n[l.m]\nb = 1\n\n[[l]]\na = 2\n"),
    ];
    for (before, index, after) in cases {
        let entry = Value::table([("a", Value::Number(2.))]);
        assert_eq!(edited(before, |file| file.insert(&path!["l"], index, entry)), after);
    }
}

#[test]
fn a_removal_leaves_comments_and_no_stray_comma_or_line() {
    let cases = [
        ("l = [1, 2, 3]", path!["l", 1], "l = [1, 3]"),
        ("l = [1, 2]", path!["l", 1], "l = [1]"),
        ("l = [\r\n  1,\r\n  2,\r\n]", path!["l", 1], "l = [\r\n  1,\r\n]"),
        ("l = [\n  1, # one\n  2\n]", path!["l", 0], "l = [\n  # one\n  2\n]"),
        ("t = { a.x = 1, b = 2 }", path!["t", "a"], "t = { b = 2 }"),
        ("a.x = 1\nb = 2\na.y = 3 # why\n", path!["a"], "b = 2\n# why\n"),
        ("[[l]]\na = 1\n[[l]] # two\na = 2\n", path!["l", 1], "[[l]]\na = 1\n# two\n"),
        ("[t]\nb = 1\n[[t.l]]\na = 1\n", path!["t", "l", 0], "[t]\nb = 1\nl = []\n"),
    ];
    for (before, path, after) in cases {
        assert_eq!(edited(before, |file| file.remove(&path)), after);
    }
}

#[test]
fn an_edit_that_would_mean_something_else_is_refused() {
    let mut file = Document::parse("a.b = 1\n".into()).unwrap();
    let refusal = file.remove(&path!["a", "b"]).unwrap_err();
    assert!(refusal.to_string().contains("`a.b`"));
    assert_eq!(file.text(), "a.b = 1\n");
}

/// One meaning, in each of TOML's forms.
const FORMS: [&str; 4] = [
    "[m.a] # one\r\nx = 1\r\nl = [\r\n  { p = 1 }, # two\r\n  { p = 2 }\r\n]\r\n\r\n[m.b]\r\nx = 2",
    "m = { a = { x = 1, l = [{ p = 1 }, { p = 2 },] }, b.x = 2 } # one\n# two\n",
    "m.a.x = 1 # one\nm . 'b' . x = 2\n\tm.a.l = [ {p=1},{p=2} ] # two\n",
    "[m]\nb = {x=2} # one\n[[m.a.l]]\np = 1\n[m.a]\nx = 1 # two\n[[m.a.l]]\np = 2\n",
];

proptest::proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn edits_mean_the_same_in_every_form_and_keep_its_comments(
        edits in proptest::collection::vec((0..6, 0..3_usize, 0..9_u8), 1..8),
    ) {
        let mut files = FORMS.map(|text| Document::parse(text.into()).unwrap());
        for (kind, index, number) in edits {
            for file in &mut files {
                let (list, number) = (path!["m", "a", "l"], Value::Number(number.into()));
                let length = file.get(&list).and_then(Value::as_list).unwrap().len();
                let key = ["x", "y", "z"][index];
                match kind {
                    0 => file.set(&path!["m", "a", key], number),
                    1 => file.set(&path!["m", "b", "t", key], number),
                    2 if index < length => file.set(&path!["m", "a", "l", index, key], number),
                    3 => file.insert(&list, index.min(length), Value::table([("p", number)])),
                    4 => file.remove(&joined(&list, index)),
                    _ => file.remove(&path!["m", "a", key]),
                }
                .unwrap_or_else(|error| panic!("{error}, in\n{}", file.text));
            }
        }
        for file in &files {
            assert_eq!(file.value, files[0].value);
            assert!(file.text.contains("# one") && file.text.contains("# two"), "{}", file.text);
        }
        assert_eq!(files[0].text.matches('\n').count(), files[0].text.matches("\r\n").count());
    }
}
