//! The library through its public items, against methods that share nothing with it.

mod disguises;
mod exact;
mod gathering;
mod listings;
mod long_texts;
mod oracle;
mod outputs;
mod positions;
mod replies;
mod searching;
mod seeded;
mod solutions;
mod spellings;
mod templates;
mod verifying;
mod wordings;
