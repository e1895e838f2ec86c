//! Checks anyone's list of moves, and gives a verdict only where the text has one meaning.

// Bytes to texts.
mod document;
mod json;
mod verifier;

// Text to moves.
mod lead;
mod learn;
mod pattern;
mod pegs;
mod reader;
mod records;
mod rows;
mod spelling;
mod tokens;
mod written;

// Moves to lists, and lists to a verdict.
mod candidate;
mod choice;
mod likeness;
mod list;
mod lists;
mod numbering;
mod outcome;
mod replay;
mod rules;

pub use outcome::{Fault, Reading, Refusal, Report, Unclear, Verdict};
pub use rules::{FirstDisk, FirstPeg, VerifyOptions, VerifyOptionsError, WhichList};
pub use verifier::Verifier;
