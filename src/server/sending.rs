//! An HTTP/1 response's body. It keeps its request in flight, and notices a fast reader.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use axum::body::Body;
use bytes::Bytes;
use http_body::{Body as HttpBody, Frame, SizeHint};

use super::request::InFlight;
use crate::budget::MIB;

/// A reader is fast while it takes each lap's bytes within that time.
const LAP_BYTES: usize = 8 * MIB;
const FAST_LAP: Duration = Duration::from_millis(100);

pub(super) struct Sending {
    body: Body,
    in_flight: InFlight,
    lap_start: Option<Instant>,
    lap_bytes: usize,
}

impl Sending {
    pub fn new(body: Body, in_flight: InFlight) -> Sending {
        Sending { body, in_flight, lap_start: None, lap_bytes: 0 }
    }

    /// The last lap never counts as fast, so that a long queue has drained when the response ends.
    fn count(&mut self, bytes: usize) {
        let lap_start = *self.lap_start.get_or_insert_with(Instant::now);
        self.lap_bytes += bytes;
        if self.lap_bytes >= LAP_BYTES {
            let has_far_to_go = self.body.size_hint().lower() > (LAP_BYTES + MIB) as u64;
            let reads_fast = has_far_to_go && lap_start.elapsed() < FAST_LAP;
            self.in_flight.watchdog.update(|status| status.reads_fast = reads_fast);
            (self.lap_start, self.lap_bytes) = (None, 0);
        }
    }
}

impl HttpBody for Sending {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        if let Some(Ok(frame)) = &frame
            && !self.body.is_end_stream()
        {
            self.count(frame.data_ref().map_or(0, Bytes::len));
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
