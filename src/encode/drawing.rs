//! A position drawn as text.

use unicode_width::UnicodeWidthStr;

use crate::puzzle::{Names, Position};

const COLUMNS: usize = 80;

/// Upright towers where they fit a terminal. Otherwise each peg lies on its side, base on the left.
pub(crate) fn drawing(position: &Position, names: &Names) -> String {
    let (stacks, disks) = (position.stacks(), usize::from(position.disks()));
    let name_width = names.iter().map(str::width).max().unwrap_or(0);
    // An odd width keeps each pole in the middle of its disks.
    let peg_width = (2 * disks + 3).max((name_width + 2) | 1);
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
    let cell = |disk: Option<&u8>| match disk {
        Some(&disk) => format!(
            "{:^peg_width$}",
            format!("{disk:=^0$}", 2 * usize::from(disk) + 1)
        ),
        None => format!("{:^peg_width$}", '|'),
    };
    let levels = (0..=disks)
        .rev()
        .map(|level| stacks.iter().map(|stack| cell(stack.get(level))).collect());
    let base = names
        .iter()
        .map(|name| format!("{name:-^0$}", padded_length(name, peg_width)));
    levels.chain([base.collect()]).collect()
}

fn sideways(stacks: &[Vec<u8>], names: &Names, name_width: usize) -> Vec<String> {
    // A disk takes up to four columns.
    let disks_per_line = (COLUMNS - name_width - " |".len()) / 4;
    let mut lines = Vec::new();
    for (name, stack) in names.iter().zip(stacks) {
        let mut rows = stack.chunks(disks_per_line).map(|row| {
            row.iter()
                .map(|disk| format!("{disk:>4}"))
                .collect::<String>()
        });
        let (first_row, length) = (
            rows.next().unwrap_or_default(),
            padded_length(name, name_width),
        );
        lines.push(format!("{name:length$} |{first_row}"));
        lines.extend(rows.map(|row| format!("{:name_width$} |{row}", "")));
    }
    lines
}

/// `format!` pads to a number of characters, but a terminal gives some two columns and some none.
fn padded_length(name: &str, columns: usize) -> usize {
    name.chars().count() + columns - name.width()
}
