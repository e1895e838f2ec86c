//! Checks anyone's list of moves. No HTTP and no async.
//!
//! A text passes through these stages, one way and in constant memory:
//!
//! | stage | job |
//! |---|---|
//! | `text` | line ends, a body that is a JSON string, and the tags that split it into passages |
//! | `reader` | walks a passage; its `finder` reads a known `spelling`, or a given or learned `wording` |
//! | `shapes` | takes a record that looks like an earlier one without reading it again |
//! | `lists` | picks the `list`, by answer tags, labels and fences |
//! | `replay` | plays it as a `game` under the `rules`, for the verdict |
//! | `doubt` | says why the text may mean something else |

mod characters;
mod doubt;
mod finder;
mod game;
mod json_string;
mod likeness;
mod list;
mod lists;
mod no_moves;
mod options;
mod reader;
mod replay;
mod report;
mod rules;
mod shapes;
mod spelling;
#[cfg(test)]
mod tests;
mod text;
mod verifier;
mod vocabulary;
mod wording;
mod written;

pub use no_moves::NoMoves;
pub use options::{VerifyOptions, VerifyOptionsError};
pub use report::{Fault, FirstPeg, Reading, Reason, Report, Verdict};
pub use verifier::Verifier;
