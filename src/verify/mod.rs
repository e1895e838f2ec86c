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
mod rows;
mod spelling;
mod tokens;
mod written;

// Moves to lists.
mod likeness;
mod list;
mod lists;

// Lists to a verdict.
mod choice;
mod judge;
mod numbering;
mod options;
mod refusal;
mod replay;
mod report;
mod rules;

pub use options::{FirstDisk, FirstPeg, VerifyOptions, VerifyOptionsError, WhichList};
pub use refusal::{Refusal, Unclear};
pub use report::{Fault, Reading, Report, Verdict};
pub use verifier::Verifier;
