//! What the routes read from a request: its parameters, its headers and its body.

pub(super) mod accept;
pub(super) mod checker;
pub(super) mod conditional;
pub(super) mod params;
pub(super) mod puzzle;
pub(super) mod upload;
