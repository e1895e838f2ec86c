//! Checks anyone's list of moves, and gives a verdict only where the text has one meaning.
//!
//! | stage | files |
//! |---|---|
//! | bytes to texts | `verifier` decodes, and `json` takes a JSON body apart |
//! | text to moves | `reader` walks the `tokens`, and finds moves by a known `spelling`, as `rows`, or by a `pattern` that is given or that `learn` found |
//! | moves to lists | `lists` says where each `list` begins, and `likeness` which other lines look like moves |
//! | lists to a verdict | `replay` plays each under its `numbering`, and `choice` picks the answer |

mod choice;
mod json;
mod learn;
mod likeness;
mod list;
mod lists;
mod numbering;
mod options;
mod pattern;
mod pegs;
mod reader;
mod refusal;
mod replay;
mod report;
mod rows;
mod rules;
mod spelling;
mod tokens;
mod verifier;
mod written;

pub use options::{FirstDisk, FirstPeg, VerifyOptions, VerifyOptionsError, WhichList};
pub use refusal::{Refusal, Unclear};
pub use report::{Fault, Reading, Report, Verdict};
pub use verifier::Verifier;
