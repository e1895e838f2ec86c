//! Moves to bytes, and how many bytes they make. No HTTP and no async.

mod chunks;
mod copier;
mod drawing;
mod format;
mod line;
mod listing;
mod pen;
mod printer;
mod steps;
mod template;

pub use chunks::Chunks;
pub(crate) use drawing::drawing;
pub use format::{Format, Layout};
pub use listing::{Listing, ListingError};
pub(crate) use template::Piece;
pub use template::{Template, TemplateError};
