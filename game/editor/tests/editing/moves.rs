//! Where a change to a move goes in its file.

use hindsight_editor::{MoveChange::*, NewPart};
use hindsight_sim::data::Window as Frames;

use super::*;

#[track_caller]
fn lines_after(id: &str, made: MoveChange) -> Vec<String> {
    let mut editor = ember();
    change(&mut editor, id, made).unwrap();
    new_lines(&editor, EMBER)
}

#[test]
fn each_kind_of_box_is_written_in_its_own_key() {
    let cases = [
        ("jab", Part::Hit(0), [30., 99., 108., 150.], "hitbox = [30, 99, 108, 150]"),
        (
            "jab",
            Part::Limb(0),
            [30., 80., 108., 150.],
            r#"limbs = [{ during = "active-1..active+5", box = [30, 80, 108, 150] }]"#,
        ),
        (
            "jab",
            Part::Body(1),
            [-20., 36., 0., 180.],
            r#"hurtbox = [{ during = "all", box = [-20, 36, 0, 180] }]"#,
        ),
        (
            "throw_forward",
            Part::Throw,
            [0., 60., 0., 90.],
            "throw = { range = 30, height = 90, recovery = 32 }",
        ),
        ("flashpoint_m", Part::Projectile, [70., 106., 95., 121.], "size = [36, 26]"),
        (
            "phoenix_flight",
            Part::Hit(4),
            [0., 130., 50., 260.],
            r#"  { during = "60..63", launch = [1.8, 11], hitbox = [0, 130, 50, 260] },"#,
        ),
    ];
    for (id, part, area, line) in cases {
        assert_eq!(lines_after(id, Area(part, area)), [line]);
    }
}

#[test]
fn a_window_keeps_its_phases_and_a_default_one_gets_its_key() {
    let frames = |first, last| Frames { first, last };
    assert_eq!(
        lines_after("stand_heavy", Window(Part::Hurtbox(0), frames(8, 19))),
        [r#"hurtbox = [{ during = "active-2..active+6", box = [-52, 30, 0, 172] }]"#]
    );
    assert_eq!(
        lines_after("jab", Window(Part::Cancel, frames(4, 11))),
        [r#"cancel_during = "active..active+5""#]
    );
    assert_eq!(
        lines_after("uppercut_m", Window(Part::Motion(1), frames(9, 9))),
        [r#"  { at = "active+3", speed = { L = [1.2, 10], M = [1.6, 12], H = [2, 14] } },"#]
    );
    let knee = shipped().fighter("ember").unwrap().find_move("flare_knee").unwrap();
    assert_eq!(
        lines_after("overhead", Window(Part::FollowUp(knee), frames(21, 30))),
        [r#"after_during = "active+1..active+8""#]
    );
}

#[test]
fn a_version_changes_alone_if_it_has_its_own_value_or_is_split_off() {
    let cases = [
        ("startup", false, "startup = { L = 16, M = 20, H = 13 }", "Only version M"),
        ("hitstun", false, "hitstun = 20", "One value serves L, M, H"),
        ("hitstun", true, "hitstun = { L = 27, M = 20, H = 27 }", "Only version M"),
    ];
    for (label, splits, line, note) in cases {
        let mut editor = ember();
        editor.splits = splits;
        let sheet = editor.sheet("fireball_m").unwrap();
        let number = sheet.numbers(None).into_iter().find(|number| number.label == label).unwrap();
        assert!(sheet.number_notes(&number).join(" ").contains(note));
        set_number(&mut editor, "fireball_m", label, 20.0).unwrap();
        assert_eq!(new_lines(&editor, EMBER), [line]);
    }
}

#[test]
fn splitting_a_default_writes_out_each_versions_own() {
    let mut editor = boxer("moves.kick = { input = '236L/M/H', startup = 9, recovery = 9 }");
    editor.splits = true;
    set_number(&mut editor, "kick_l", "hitstun", 12.0).unwrap();
    change(&mut editor, "kick_l", Area(Part::Hit(0), [0., 9., 0., 9.])).unwrap();
    let edited = text(&editor, BOXER);
    assert!(edited.contains("hitstun = { L = 12, M = 20, H = 25 }"), "{edited}");
    assert!(
        edited.contains("hitbox = { L = [0, 9, 0, 9], M = [30, 102, 99, 144], H = [30,"),
        "{edited}"
    );
    assert!(editor.library().warnings().is_empty());
}

#[test]
fn an_inherited_value_is_overridden_and_the_other_move_is_left_alone() {
    let mut editor = ember();
    set_number(&mut editor, "fireball_ex", "hitstun", 30.0).unwrap();
    assert_eq!(new_lines(&editor, EMBER), ["hitstun = 30"]);
    change(&mut editor, "uppercut_ex", Window(Part::Motion(0), Frames { first: 2, last: 4 }))
        .unwrap();
    let copied = r#"motion = [{ during = "startup+1..startup", speed = [2.5, 0] }, { at = "active+2", speed = [2, 14] }]"#;
    assert!(new_lines(&editor, EMBER).iter().any(|line| line == copied));
    for id in ["fireball_h", "uppercut_h"] {
        let built = |editor: &Editor| format!("{:?}", editor.sheet(id).unwrap().built());
        assert_eq!(built(&editor), built(&ember()));
    }

    let parent = editor.sheet("fireball_h").unwrap();
    assert!(parent.window_notes(Part::Cancel).join(" ").contains("changes fireball_ex too"));
}

#[test]
fn a_shared_move_is_changed_in_the_shared_file() {
    let mut editor = ember();
    change(&mut editor, "parry", Window(Part::Parry, Frames { first: 2, last: 10 })).unwrap();
    assert_eq!(editor.unsaved(), ["shared-moves.toml"]);
    assert_eq!(
        new_lines(&editor, "shared-moves.toml"),
        [r#"parry = { during = "active..active+2" }"#]
    );
}

#[test]
fn every_way_to_write_a_move_can_be_edited() {
    let files = [
        "moves.jab = { input = '5L', startup = 4.0, recovery = 7, hurtbox = [{ during = 'all', box = [0, 9, 0, 9] }] } # fast\n",
        "[moves]\njab.input = '5L'\njab.startup = 4.0 # fast\njab.recovery = 7\n\"jab\" . hurtbox = [{ during = 'all', box = [0, 9, 0, 9] }]\n",
        "[moves.jab]\ninput = '5L'\nstartup = 4.0 # fast\nrecovery = 7\n[[moves.jab.hurtbox]]\nduring = 'all'\nbox = [0, 9, 0, 9]",
    ];
    for file in files {
        let mut editor = boxer(file);
        set_number(&mut editor, "jab", "active", 4.0).unwrap();
        change(&mut editor, "jab", Area(Part::Hurtbox(0), [0., 20., 0., 9.])).unwrap();
        for kind in [NewPart::Hit, NewPart::Hurtbox, NewPart::Limb, NewPart::Armor] {
            change(&mut editor, "jab", Add(kind, 5)).unwrap();
        }
        change(&mut editor, "jab", Remove(Part::Hurtbox(1))).unwrap();
        let sheet = editor.sheet("jab").unwrap();
        let built = sheet.built();
        assert_eq!((built.active, built.hits.len(), built.limbs.len()), (4, 2, 2));
        assert_eq!(sheet.view(Part::Hurtbox(0)).unwrap().area, Some([0., 20., 0., 9.]));
        assert!(built.armor.is_some() && sheet.view(Part::Hurtbox(1)).is_none());
        let edited = text(&editor, BOXER);
        assert!(edited.contains("startup = 4.0") && edited.contains("# fast"), "{edited}");
    }
}

#[test]
fn a_removed_box_does_not_come_back_as_a_default_or_from_another_move() {
    let cases =
        [("jab", Part::Hit(0)), ("jab", Part::Limb(0)), ("flashpoint_ex", Part::Invulnerable(0))];
    for (id, part) in cases {
        let mut editor = ember();
        change(&mut editor, id, Remove(part)).unwrap();
        assert_eq!(editor.sheet(id).unwrap().view(part), None);
    }
    let refusal = change(&mut ember(), "fireball_ex", Remove(Part::Projectile)).unwrap_err();
    assert!(refusal.to_string().contains("from fireball"));
}

#[test]
fn what_the_loader_refuses_is_not_applied_and_its_cause_is_given() {
    let mut editor = ember();
    let refusal = set_number(&mut editor, "spin_kick_l", "active", 2.0).unwrap_err();
    assert!(refusal.to_string().contains("3 hits do not fit in 2 active frames"));
    assert!(editor.unsaved().is_empty() && !editor.can_undo());
}

#[test]
fn a_drag_is_one_step_and_one_that_ends_where_it_began_is_none() {
    let mut editor = ember();
    let drag = |editor: &mut Editor, fronts: &[f64]| {
        for &front in fronts {
            let area = Area(Part::Hit(0), [30., front, 108., 150.]);
            editor.preview("jab", &Change::Move(area)).unwrap();
            assert_eq!(editor.sheet("jab").unwrap().built().hits[0].area.right, front);
        }
        editor.commit().unwrap()
    };
    assert!(!drag(&mut editor, &[99., 96.]));
    assert!(drag(&mut editor, &[99., 110., 120.]));
    editor.show_fighter("gale").unwrap();
    assert_eq!(editor.undo().unwrap().unwrap().move_id.unwrap(), "jab");
    assert!(editor.fighter() == "ember" && editor.unsaved().is_empty() && !editor.can_undo());
    editor.redo().unwrap();
    assert_eq!(new_lines(&editor, EMBER), ["hitbox = [30, 120, 108, 150]"]);
}
