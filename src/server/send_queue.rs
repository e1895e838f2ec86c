//! How many unsent bytes the kernel may hold for one client.
//!
//! Left alone, it queues megabytes for a client that does not read, and a slow client must drain
//! much of that before we see it move. So the queue is short. A long one is faster, and the few
//! readers that have proved fast get one, under a lease.

use std::sync::Arc;

use tokio::net::TcpStream;

use crate::budget::{Budget, KIB, Lease, MIB};

const SHORT_BYTES: usize = 4 * KIB;

#[derive(Default)]
pub(super) struct SendQueue {
    lease: Option<Lease>,
    is_long: bool,
}

impl SendQueue {
    pub fn new(stream: &TcpStream) -> SendQueue {
        limit(stream, SHORT_BYTES);
        SendQueue::default()
    }

    pub fn set_long(&mut self, is_long: bool, stream: &TcpStream, budget: &Arc<Budget>) {
        if std::mem::replace(&mut self.is_long, is_long) != is_long {
            if is_long {
                self.lease = self.lease.take().or_else(|| budget.spare(256 * KIB..=MIB));
            }
            limit(
                stream,
                self.lease.as_ref().filter(|_| is_long).map_or(SHORT_BYTES, Lease::bytes),
            );
        }
    }

    /// The kernel takes bytes only once its queue is within the limit.
    pub fn note_write(&mut self) {
        if !self.is_long {
            self.lease = None;
        }
    }
}

/// Other kernels, and some sandboxes, lack the option.
fn limit(_stream: &TcpStream, _bytes: usize) {
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(_stream).set_tcp_notsent_lowat(_bytes as u32);
}
