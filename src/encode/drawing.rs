//! A position drawn as text.

use crate::puzzle::Position;

const COLUMNS: usize = 80;

/// Upright towers where they fit a terminal. Otherwise each peg lies on its side, base on the left.
pub(crate) fn drawing(position: &Position) -> String {
    let (stacks, disks) = (position.stacks(), usize::from(position.disks()));
    let peg_width = 2 * disks + 3;
    let lines = if peg_width * stacks.len() <= COLUMNS {
        upright(&stacks, disks, peg_width)
    } else {
        sideways(&stacks)
    };
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn upright(stacks: &[Vec<u8>], disks: usize, peg_width: usize) -> Vec<String> {
    let cell = |disk: Option<&u8>| match disk {
        Some(&disk) => format!("{:^peg_width$}", format!("{disk:=^0$}", 2 * usize::from(disk) + 1)),
        None => format!("{:^peg_width$}", '|'),
    };
    let levels =
        (0..=disks).rev().map(|level| stacks.iter().map(|stack| cell(stack.get(level))).collect());
    let base = ('A'..).zip(stacks).map(|(name, _)| format!("{name:-^peg_width$}")).collect();
    levels.chain([base]).collect()
}

fn sideways(stacks: &[Vec<u8>]) -> Vec<String> {
    // A disk takes up to four columns, as does the margin.
    const DISKS_PER_LINE: usize = COLUMNS / 4 - 1;
    let mut lines = Vec::new();
    for (name, stack) in ('A'..).zip(stacks) {
        let mut rows = stack
            .chunks(DISKS_PER_LINE)
            .map(|row| row.iter().map(|disk| format!("{disk:>4}")).collect::<String>());
        lines.push(format!("{name} |{}", rows.next().unwrap_or_default()));
        lines.extend(rows.map(|row| format!("  |{row}")));
    }
    lines
}
