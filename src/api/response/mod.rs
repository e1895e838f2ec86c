//! What the routes answer with: JSON, errors, and streamed moves.

pub(super) mod download;
pub(super) mod json;
pub(super) mod problem;
