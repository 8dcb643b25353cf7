//! `extras`: the files that a desktop expects beside a program. The packages are made from these.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;
use super::files::write;

const ICON_SIDES: [u32; 3] = [48, 128, 256];
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/hindsight"),
    (Shell::Fish, "fish/vendor_completions.d/hindsight.fish"),
    (Shell::Zsh, "zsh/site-functions/_hindsight"),
];
const DESKTOP_ENTRY: &str = "\
[Desktop Entry]
Type=Application
Name=Hindsight
GenericName=Fighting Game
Comment=Fight a friend, online or on one sofa
Exec=hindsight %f
MimeType=application/x-hindsight-fighter;application/x-hindsight-replay;
Icon=hindsight
StartupWMClass=hindsight
Categories=Game;ActionGame;
Keywords=fighting;versus;rollback;multiplayer;
";
const MIME_TYPES: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hindsight-fighter">
    <comment>Hindsight fighter</comment>
    <sub-class-of type="application/zip"/>
    <icon name="hindsight"/>
    <glob pattern="*.hsfighter"/>
  </mime-type>
  <mime-type type="application/x-hindsight-replay">
    <comment>Hindsight replay</comment>
    <icon name="hindsight"/>
    <glob pattern="*.hsreplay"/>
  </mime-type>
</mime-info>
"#;

/// Write the menu entry, file types, icons, man pages and shell completions into a `share` folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hindsight extras ~/.local/share")]
pub(super) struct Extras {
    /// The folder
    dir: PathBuf,
}

impl Extras {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        write(&self.dir.join("applications/hindsight.desktop"), DESKTOP_ENTRY.as_bytes())?;
        write(&self.dir.join("mime/packages/hindsight.xml"), MIME_TYPES.as_bytes())?;
        for side in ICON_SIDES {
            let path = format!("icons/hicolor/{side}x{side}/apps/hindsight.png");
            write(&self.dir.join(path), &hindsight_client::icon(side).png())?;
        }
        for (shell, path) in COMPLETIONS {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hindsight", &mut script);
            write(&self.dir.join(path), &script)?;
        }
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        write_manuals(&command, &self.dir.join("man/man6"))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// A page for `command`, and one for each command under it, in the section for games.
fn write_manuals(command: &clap::Command, folder: &Path) -> anyhow::Result<()> {
    let source = concat!("Hindsight ", env!("CARGO_PKG_VERSION"));
    let manual = Man::new(command.clone()).section("6").source(source);
    let mut page = Vec::new();
    manual.render(&mut page)?;
    write(&folder.join(manual.get_filename()), &page)?;
    command.get_subcommands().try_for_each(|command| write_manuals(command, folder))
}
