//! Finds and runs the programs that the benchmark uses.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn hanoi() -> OsString {
    std::env::var_os("HANOI").unwrap_or_else(|| env!("CARGO_BIN_EXE_hanoi").into())
}

/// A file of this folder.
pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("benches/service")
        .join(name)
}

pub fn python(script: &str) -> Command {
    let mut command = Command::new("python3");
    command.arg(source(script));
    command
}

/// What the command prints. It must succeed.
pub fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success(),
        "{command:?}: {}\n{printed}",
        output.status
    );
    printed
}
