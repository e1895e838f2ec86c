//! The library through its public items, against methods that share nothing with it.

mod doubts;
mod listings;
mod oracle;
mod outputs;
mod positions;
mod replies;
mod searching;
mod seeded;
mod solutions;
mod spellings;
mod verifying;
mod wordings;
