//! A file for each route.

pub(super) mod count;
pub(super) mod hanoi;
pub(super) mod position;
pub(super) mod service_info;
pub(super) mod spellings;
pub(super) mod verify;
