//! Positions from a list of each disk's peg.

/// The text of the position that has disk `i + 1` on peg `homes[i]`.
pub fn position_text(homes: &[u8], pegs: u8) -> String {
    let mut stacks = vec![Vec::new(); pegs.into()];
    for (index, &peg) in homes.iter().enumerate().rev() {
        stacks[usize::from(peg)].push((index + 1).to_string());
    }

    let stacks: Vec<String> = stacks.iter().map(|stack| stack.join(",")).collect();
    stacks.join("/")
}
