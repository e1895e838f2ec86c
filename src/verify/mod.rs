//! Checks anyone's list of moves, and gives a verdict only where the text has one meaning.
//!
//! Two rules shape it. A move may stand anywhere in a line. And a line that is not understood is
//! never simply ignored: if it may be a move, the answer is refused.
//!
//! The first 2 MiB of a body, the *document*, go through seven stages. Each has a folder, and
//! hands plain data to the next. `document.rs` runs `lines`, `classify` and `group` line by line.
//! If `learn` then finds anything in the lines without moves, those three run again.
//!
//! | stage | takes | gives |
//! |---|---|---|
//! | `texts` | the body | the texts in it, without JSON, colours or finished thinking |
//! | `lines` | a text | its lines, each with its section, mark and fence |
//! | `learn` | the lines that hold no known move | a `Grammar`: the writer's own names and wordings |
//! | `classify` | one line | its moves, or what else it is |
//! | `group` | classified lines | lists of moves, each with the lines around its moves |
//! | `play` | a list | how it counts pegs and disks, and where it ends up |
//! | `decide` | the played lists | a verdict, or an objection |
//!
//! Past the document, `stream.rs` follows the one list that is under way.
//!
//! | word | meaning |
//! |---|---|
//! | mark | what announces the answer, such as `<answer>` or `moves = [` |
//! | label | a peg as it is written: `A`, `0`, `left` |
//! | aside | a line that holds no move |
//! | opening | how a line begins: its bullet, its step and its first word |
//! | echo | a move that is told again, in other words, right below |
//! | scenery | a drawing, or an aside that recurs along a list |

// The stages.
mod classify;
mod decide;
mod group;
mod learn;
mod lines;
mod play;
mod texts;

// What the stages share.
mod grammar;
mod task;

// What runs them.
mod document;
mod reader;
mod stream;
mod verifier;

// What a caller gives and gets.
mod options;
mod refusal;
mod report;

#[cfg(test)]
mod testing;

pub use options::{FirstDisk, FirstPeg, VerifyOptions, VerifyOptionsError, WhichList};
pub use refusal::{Refusal, Unclear};
pub use report::{Fault, Reading, Report, Verdict};
pub use verifier::Verifier;
