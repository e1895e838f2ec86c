//! The library through its public items, against methods that share nothing with it.

mod listings;
mod oracle;
mod positions;
mod searching;
mod seeded;
mod solutions;
mod spellings;
mod verifying;
