//! How many bytes of uploads an HTTP/2 client may send ahead of what we have read.
//!
//! An upload that waits for memory reads nothing, and fills its window. The connection's window
//! must outlast those, or the uploads that do have memory would starve. So the uploads divide one
//! half of it between them. The other half is for what was sent before they heard of their shares.

use std::sync::Arc;

use bytes::Bytes;
use h2::server::Connection;

use crate::budget::{Budget, KIB, Lease, MIB};
use crate::server::socket::SharedSocket;

/// The connection's window, unless more can be spared.
pub(super) const INBOX_BYTES: usize = 128 * KIB;

/// A distant client sends one window per round trip, so it is faster with this one.
const WIDEST: usize = 4 * MIB;

#[derive(Default)]
pub(super) struct Windows {
    /// A window cannot be taken back, so this is kept as long as the connection is.
    wide: Option<Lease>,
    share: usize,
}

impl Windows {
    pub fn share(
        &mut self,
        uploads: usize,
        h2: &mut Connection<SharedSocket<'_>, Bytes>,
        budget: &Arc<Budget>,
    ) {
        if uploads == 0 {
            return;
        }
        if self.wide.is_none() {
            self.wide = budget.spare(2 * INBOX_BYTES..=WIDEST);
        }
        let whole = self.wide.as_ref().map_or(INBOX_BYTES, Lease::bytes);
        let share = whole / 2 / uploads.next_power_of_two();
        // This fails until the client has acknowledged the last change, and is then tried again.
        if share != self.share && h2.set_initial_window_size(share as u32).is_ok() {
            self.share = share;
            h2.set_target_window_size(whole as u32);
        }
    }
}
