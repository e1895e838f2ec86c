//! A position drawn as text.

use unicode_width::UnicodeWidthStr;

use crate::puzzle::{Names, Position};

/// The width of a terminal.
const COLUMNS: usize = 80;

/// In a drawing on its side, a disk takes a space and up to three digits.
const DISK_COLUMNS: usize = 4;

/// Upright towers where they fit a terminal. Otherwise each peg lies on its side, base on the left.
pub(crate) fn drawing(position: &Position, names: &Names) -> String {
    let stacks = position.stacks();
    let disks = usize::from(position.disks());
    let name_width = names.iter().map(str::width).max().unwrap_or(0);

    // A peg has a margin of one column on each side. `| 1` rounds its width up to an odd number,
    // so that the pole and the disks, whose widths are odd, stand exactly in its middle.
    let peg_width = (disk_width(disks).max(name_width) + 2) | 1;
    let lines = if peg_width * stacks.len() <= COLUMNS {
        upright(&stacks, names, disks, peg_width)
    } else {
        sideways(&stacks, names, name_width)
    };

    lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

fn upright(stacks: &[Vec<u8>], names: &Names, disks: usize, peg_width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for level in (0..=disks).rev() {
        let cells = stacks.iter().map(|stack| cell(stack.get(level), peg_width));
        lines.push(cells.collect());
    }

    let bases = names.iter().map(|name| {
        let length = padded_length(name, peg_width);
        format!("{name:-^length$}")
    });
    lines.push(bases.collect());
    lines
}

/// A disk such as `==2==`, or else the bare pole, in the middle of its peg.
fn cell(disk: Option<&u8>, peg_width: usize) -> String {
    let shape = match disk {
        Some(&disk) => format!("{disk:=^width$}", width = disk_width(disk.into())),
        None => "|".to_owned(),
    };
    format!("{shape:^peg_width$}")
}

fn disk_width(disk: usize) -> usize {
    2 * disk + 1
}

fn sideways(stacks: &[Vec<u8>], names: &Names, name_width: usize) -> Vec<String> {
    let disks_per_line = (COLUMNS - name_width - " |".len()) / DISK_COLUMNS;
    let mut lines = Vec::new();

    for (name, stack) in names.iter().zip(stacks) {
        let mut rows = stack.chunks(disks_per_line).map(row);

        let first_row = rows.next().unwrap_or_default();
        let length = padded_length(name, name_width);
        lines.push(format!("{name:length$} |{first_row}"));
        lines.extend(rows.map(|row| format!("{:name_width$} |{row}", "")));
    }
    lines
}

fn row(disks: &[u8]) -> String {
    let cells = disks.iter().map(|disk| format!("{disk:>DISK_COLUMNS$}"));
    cells.collect()
}

/// How many characters `name` must be padded to, so that it fills `columns`. `format!` pads by
/// characters, but a terminal gives some characters two columns, and some none.
fn padded_length(name: &str, columns: usize) -> usize {
    name.chars().count() + columns - name.width()
}
