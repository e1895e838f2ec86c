//! Positions as text: `B`, `3,2/1/` and `[[3,2],[1],[]]`.

use std::fmt;

use super::{Names, Peg, Position, PuzzleError};
use crate::shorten::shorten;

impl Position {
    /// Reads a position of `disks` disks on `pegs` pegs: a peg's letter for a whole tower, or each
    /// peg's disks, bottom first, as `3,2/1/` or `[[3,2],[1],[]]`. Spaces and letter case are free.
    ///
    /// # Errors
    /// If a disk is missing, repeated, unknown or on a smaller one, if the peg does not exist, or
    /// if the number of stacks is not `pegs`.
    pub fn parse(text: &str, disks: u8, pegs: u8) -> Result<Position, PuzzleError> {
        Position::parse_named(
            text,
            disks,
            &Names::letters(&Position::unfilled(disks, pegs)?),
        )
    }

    /// As [`Position::parse`], for pegs that are called by `names` and not by their letters.
    pub(crate) fn parse_named(
        text: &str,
        disks: u8,
        names: &Names,
    ) -> Result<Position, PuzzleError> {
        let (text, pegs) = (text.trim(), names.pegs());
        let mut position = Position::unfilled(disks, pegs)?;
        if Position::is_peg_name(text) {
            let peg = names.find(text).ok_or_else(|| {
                let (found, all) = (shorten(text, 40), names.in_words());
                PuzzleError(format!(
                    "there is no peg {found}: the {pegs} pegs are {all}"
                ))
            })?;
            return Position::tower(disks, pegs, peg);
        }

        let stacks = if text.starts_with('[') {
            json_stacks(text)?
        } else {
            text.split('/').collect()
        };
        if stacks.len() != usize::from(pegs) {
            return Err(PuzzleError(format!(
                "expected a peg, or {pegs} stacks as in 3,2/1{}, but found {} stack{}",
                "/".repeat(usize::from(pegs) - 2),
                stacks.len(),
                if stacks.len() == 1 { "" } else { "s" },
            )));
        }
        for (peg, stack) in position.each_peg().zip(stacks) {
            position.fill(peg, names.of(peg), stack)?;
        }
        match (1..=disks).find(|&disk| position.peg_of(disk).is_none()) {
            Some(disk) => Err(PuzzleError(format!(
                "disk {disk} is missing: a position holds each of 1 to {disks} once"
            ))),
            None => Ok(position),
        }
    }

    /// Whether `text` is meant as one peg, since it has none of the marks of a list of stacks.
    pub(crate) fn is_peg_name(text: &str) -> bool {
        !text.is_empty() && !text.contains(['/', ',', '['])
    }

    fn fill(&mut self, peg: Peg, peg_name: &str, stack: &str) -> Result<(), PuzzleError> {
        if stack.trim().is_empty() {
            return Ok(());
        }
        for name in stack.split(',').map(str::trim) {
            let disk = self.disk_named(name, peg_name)?;
            if self.peg_of(disk).is_some() {
                return Err(PuzzleError(format!(
                    "disk {disk} is repeated on stack {peg_name}"
                )));
            }
            if let Some(below) = self.top(peg).filter(|&below| below < disk) {
                return Err(PuzzleError(format!(
                    "disk {disk} is on the smaller disk {below} on stack {peg_name}: list a stack bottom first"
                )));
            }
            self.place(disk, peg);
        }
        Ok(())
    }

    fn disk_named(&self, name: &str, peg_name: &str) -> Result<u8, PuzzleError> {
        match name.parse() {
            Ok(disk) if (1..=self.disks()).contains(&disk) && !name.starts_with('+') => Ok(disk),
            _ => {
                let known = match self.disks() {
                    0 => "the puzzle has no disks".to_owned(),
                    disks => format!("the disks are 1 to {disks}"),
                };
                Err(PuzzleError(format!(
                    "stack {peg_name} holds an unknown disk '{}': {known}",
                    shorten(name, 20)
                )))
            }
        }
    }
}

/// What stands inside each inner pair of brackets.
fn json_stacks(text: &str) -> Result<Vec<&str>, PuzzleError> {
    fn inside_brackets(text: &str) -> Option<&str> {
        text.trim().strip_prefix('[')?.strip_suffix(']')
    }
    let stacks = inside_brackets(text).and_then(|inner| {
        let pieces = inner.trim().split_inclusive(']').enumerate();
        pieces
            .map(|(index, piece)| match index {
                0 => inside_brackets(piece),
                _ => inside_brackets(piece.trim_start().strip_prefix(',')?),
            })
            .collect()
    });
    stacks.ok_or_else(|| {
        PuzzleError("expected a JSON array of stacks, as in [[3,2],[1],[]]".to_owned())
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for peg in self.each_peg() {
            f.write_str(if peg == Peg::A { "" } else { "/" })?;
            for (level, disk) in self.disks_on(peg).enumerate() {
                f.write_str(if level == 0 { "" } else { "," })?;
                f.write_str(itoa::Buffer::new().format(disk))?;
            }
        }
        Ok(())
    }
}
