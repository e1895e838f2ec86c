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
        let letters = Names::letters(&Position::unfilled(disks, pegs)?);
        Position::parse_named(text, disks, &letters)
    }

    /// As [`Position::parse`], for pegs that are called by `names` and not by their letters.
    pub(crate) fn parse_named(
        text: &str,
        disks: u8,
        names: &Names,
    ) -> Result<Position, PuzzleError> {
        let text = text.trim();
        let pegs = names.pegs();
        if Position::is_peg_name(text) {
            return Position::tower(disks, pegs, peg_named(text, names)?);
        }

        let mut position = Position::unfilled(disks, pegs)?;
        for (peg, stack) in position.each_peg().zip(split_stacks(text, pegs)?) {
            position.fill(peg, names.of(peg), stack)?;
        }

        if let Some(disk) = (1..=disks).find(|&disk| position.peg_of(disk).is_none()) {
            return Err(PuzzleError(format!(
                "disk {disk} is missing: a position holds each of 1 to {disks} once"
            )));
        }
        Ok(position)
    }

    /// Whether `text` is meant as one peg, since it has none of the marks of a list of stacks.
    pub(crate) fn is_peg_name(text: &str) -> bool {
        !text.is_empty() && !text.contains(['/', ',', '['])
    }

    /// Places the disks that `stack` lists, such as `3,2`, on `peg`.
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
            if let Some(below) = self.top(peg)
                && below < disk
            {
                return Err(PuzzleError(format!(
                    "disk {disk} is on the smaller disk {below} on stack {peg_name}: list a stack bottom first"
                )));
            }

            self.place(disk, peg);
        }
        Ok(())
    }

    fn disk_named(&self, name: &str, peg_name: &str) -> Result<u8, PuzzleError> {
        // `parse` takes a plus sign, which is no part of a disk's number.
        if let Ok(disk) = name.parse()
            && !name.starts_with('+')
            && (1..=self.disks()).contains(&disk)
        {
            return Ok(disk);
        }

        let found = shorten(name, 20);
        let known = match self.disks() {
            0 => "the puzzle has no disks".to_owned(),
            disks => format!("the disks are 1 to {disks}"),
        };
        Err(PuzzleError(format!(
            "stack {peg_name} holds an unknown disk '{found}': {known}"
        )))
    }
}

fn peg_named(name: &str, names: &Names) -> Result<Peg, PuzzleError> {
    names.find(name).ok_or_else(|| {
        PuzzleError(format!(
            "there is no peg {}: the {} pegs are {}",
            shorten(name, 40),
            names.pegs(),
            names.in_words()
        ))
    })
}

/// The list of disks for each of `pegs` pegs, from either way to write a position.
fn split_stacks(text: &str, pegs: u8) -> Result<Vec<&str>, PuzzleError> {
    let stacks = if text.starts_with('[') {
        json_stacks(text).ok_or_else(|| {
            PuzzleError("expected a JSON array of stacks, as in [[3,2],[1],[]]".to_owned())
        })?
    } else {
        text.split('/').collect()
    };

    let found = stacks.len();
    if found != usize::from(pegs) {
        let empty_stacks = "/".repeat(usize::from(pegs) - 2);
        let noun = if found == 1 { "stack" } else { "stacks" };
        return Err(PuzzleError(format!(
            "expected a peg, or {pegs} stacks as in 3,2/1{empty_stacks}, but found {found} {noun}"
        )));
    }
    Ok(stacks)
}

/// What stands inside each inner pair of brackets, if `text` is an array of arrays.
fn json_stacks(text: &str) -> Option<Vec<&str>> {
    let mut stacks = Vec::new();

    // Each piece ends at a closing bracket, so `[3,2],[1]` gives `[3,2]` and `,[1]`.
    for mut piece in inside_brackets(text)?.trim().split_inclusive(']') {
        if !stacks.is_empty() {
            piece = piece.trim_start().strip_prefix(',')?;
        }
        stacks.push(inside_brackets(piece)?);
    }
    Some(stacks)
}

fn inside_brackets(text: &str) -> Option<&str> {
    text.trim().strip_prefix('[')?.strip_suffix(']')
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for peg in self.each_peg() {
            if peg != Peg::A {
                f.write_str("/")?;
            }

            for (level, disk) in self.disks_on(peg).enumerate() {
                if level > 0 {
                    f.write_str(",")?;
                }
                f.write_str(itoa::Buffer::new().format(disk))?;
            }
        }
        Ok(())
    }
}
