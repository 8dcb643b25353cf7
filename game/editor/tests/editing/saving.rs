//! Saving, beside a text editor.

use std::fs;
use std::path::PathBuf;

use hindsight_data::DataSource;
use tempfile::TempDir;

use super::*;

const JAB: &str = "[moves.jab] # é\ninput = \"5L\"\nstartup = 4.0\nactive = 2\nrecovery = 7\n";

/// A data folder with a boxer in it, and an editor of that.
struct Desk {
    folder: TempDir,
    file: PathBuf,
    editor: Editor,
}

impl Desk {
    fn new(bytes: impl AsRef<[u8]>) -> Desk {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("Fighters/Boxer/Moves.TOML");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, bytes).unwrap();
        let editor = Editor::new(&files_in(&folder), Some(folder.path()), "boxer").unwrap();
        Desk { folder, file, editor }
    }

    /// With the jab's startup changed to 6, and not saved.
    fn edited() -> Desk {
        let mut desk = Desk::new(JAB);
        set_number(&mut desk.editor, "jab", "startup", 6.0).unwrap();
        desk
    }

    fn on_disk(&self) -> String {
        fs::read_to_string(&self.file).unwrap()
    }

    fn refusal(&mut self) -> String {
        self.editor.save().unwrap_err().to_string()
    }
}

fn files_in(folder: &TempDir) -> Files {
    DataSource::new(shipped().files().clone(), Some(folder.path().into())).files().unwrap()
}

#[test]
fn a_file_comes_back_in_its_encoding_with_its_line_ends_and_undo_works_after_a_save() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replacen("7\n", "7\r\n", 1).into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let mut desk = Desk::new(encode(JAB));
        set_number(&mut desk.editor, "jab", "startup", 6.0).unwrap();
        set_number(&mut desk.editor, "jab", "hitstun", 20.0).unwrap();
        assert_eq!(desk.editor.save().unwrap(), [desk.file.clone()]);
        let expected = JAB.replace("4.0", "6") + "hitstun = 20\n";
        // In the file with mixed line ends, the new line takes the old one's place before the CR.
        let expected = encode(&expected).into_iter().filter(|&byte| byte != b'\r');
        let saved = fs::read(&desk.file).unwrap();
        assert!(saved.iter().copied().filter(|&byte| byte != b'\r').eq(expected));

        desk.editor.reload(&files_in(&desk.folder)).unwrap();
        desk.editor.undo().unwrap();
        desk.editor.save().unwrap();
        assert_eq!(fs::read(&desk.file).unwrap(), encode(&JAB.replace("4.0", "6")));
        desk.editor.undo().unwrap();
        desk.editor.save().unwrap();
        assert_eq!(fs::read(&desk.file).unwrap(), encode(JAB));
    }
}

#[test]
fn edits_to_different_values_merge_and_undo_takes_back_only_ours() {
    for is_noticed in [false, true] {
        let mut desk = Desk::edited();
        let theirs = format!("# notes\n{}", JAB.replace('7', "9"));
        fs::write(&desk.file, &theirs).unwrap();
        if is_noticed {
            desk.editor.reload(&files_in(&desk.folder)).unwrap();
            assert_eq!(desk.editor.sheet("jab").unwrap().built().total(), 16);
        }
        desk.editor.save().unwrap();
        assert_eq!(desk.on_disk(), theirs.replace("4.0", "6"));
        desk.editor.undo().unwrap();
        desk.editor.save().unwrap();
        assert_eq!(desk.on_disk(), theirs.replace("4.0", "4"));
    }
}

#[test]
fn on_a_clash_the_files_value_stands_and_undo_brings_back_ours() {
    let mut desk = Desk::edited();
    set_number(&mut desk.editor, "jab", "recovery", 8.0).unwrap();
    let theirs = JAB.replace("4.0", "5");
    fs::write(&desk.file, &theirs).unwrap();
    assert!(desk.refusal().contains("`moves.jab.startup` is 5 in the file, and was 6 here"));
    assert_eq!(desk.on_disk(), theirs);
    desk.editor.save().unwrap();
    assert_eq!(desk.on_disk(), theirs.replace('7', "8"));
    desk.editor.undo().unwrap();
    assert_eq!(text(&desk.editor, BOXER), JAB.replace("4.0", "6").replace('7', "8"));
}

#[test]
fn a_broken_file_is_not_written_over_and_the_edits_wait_for_its_repair() {
    let cases = [
        (JAB.replace("= 7", "= "), "not valid TOML, at line 5"),
        (JAB.replace("active", "actve"), "unknown key `actve`"),
    ];
    for (broken, cause) in cases {
        let mut desk = Desk::edited();
        fs::write(&desk.file, &broken).unwrap();
        assert!(desk.refusal().contains(cause));
        assert_eq!(desk.on_disk(), broken);
        fs::write(&desk.file, JAB.replace('7', "9")).unwrap();
        desk.editor.save().unwrap();
        assert_eq!(desk.on_disk(), JAB.replace("4.0", "6").replace('7', "9"));
    }
}

#[test]
fn a_deleted_file_is_told_of_and_then_written_again() {
    let mut desk = Desk::edited();
    fs::remove_file(&desk.file).unwrap();
    assert!(desk.refusal().contains("has been deleted"));
    desk.editor.reload(&files_in(&desk.folder)).unwrap();
    let written = desk.editor.save().unwrap();
    assert_eq!(fs::read_to_string(&written[0]).unwrap(), JAB.replace("4.0", "6"));

    // With no edits to keep, the editor goes on with another fighter.
    fs::remove_file(&written[0]).unwrap();
    desk.editor.reload(&files_in(&desk.folder)).unwrap();
    assert!(desk.editor.fighter() != "boxer" && !desk.editor.can_undo());
}

#[test]
fn a_read_only_file_gives_the_cause_and_keeps_the_edits() {
    let mut desk = Desk::edited();
    let mut permissions = desk.file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&desk.file, permissions).unwrap();
    assert!(desk.refusal().ends_with("Moves.TOML cannot be written: it is read-only"));
    assert_eq!((desk.on_disk().as_str(), desk.editor.unsaved()), (JAB, vec![BOXER]));
}

#[test]
fn a_built_in_file_is_copied_to_the_folder_as_it_is_saved() {
    let (mut editor, folder) = (ember(), TempDir::new().unwrap());
    set_number(&mut editor, "jab", "damage", 320.0).unwrap();
    assert!(matches!(editor.save(), Err(EditError::NoFolder)));
    editor.use_folder(folder.path().into());
    editor.save().unwrap();
    let saved = Files::read(folder.path()).unwrap();
    assert_eq!(saved.iter().map(|(path, _)| path).collect::<Vec<_>>(), [EMBER]);
    let changed = built_in(EMBER).replacen("damage = 300", "damage = 320", 1);
    assert_eq!(saved.get(EMBER).unwrap().text(), changed);
}

#[test]
fn an_installed_fighter_is_copied_whole() {
    let (mut editor, folder) = (ember(), TempDir::new().unwrap());
    editor.installed = vec!["ember".into(), "gale".into()];
    editor.use_folder(folder.path().into());
    set_number(&mut editor, "jab", "damage", 320.0).unwrap();
    editor.save().unwrap();
    let texts = |files: &Files| -> Vec<String> {
        let own = files.iter().filter(|(path, _)| path.starts_with("fighters/ember/"));
        own.map(|(_, source)| source.text().into()).collect()
    };
    assert_eq!(texts(&Files::read(folder.path()).unwrap()), texts(&editor.files()));
    assert!(!folder.path().join("fighters/gale").exists());
}
