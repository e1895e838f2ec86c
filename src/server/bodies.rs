//! A request's body and its response's, which note each bit of progress.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use bytes::{Buf, Bytes};
use http_body::{Body, Frame, SizeHint};
use hyper::body::Incoming;

use super::activity::{InFlight, WaitsFor};

type Polled<B> = Poll<Option<Result<Frame<<B as Body>::Data>, <B as Body>::Error>>>;

pub(super) struct Upload {
    body: Incoming,
    request: Arc<InFlight>,
    is_waiting: bool,
    has_ended: bool,
}

impl Upload {
    pub fn new(body: Incoming, request: Arc<InFlight>) -> Upload {
        Upload {
            has_ended: body.is_end_stream(),
            body,
            request,
            is_waiting: false,
        }
    }
}

impl Body for Upload {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled<Self> {
        let frame = Pin::new(&mut self.body).poll_frame(cx);
        if self.is_waiting != frame.is_pending() {
            self.is_waiting = frame.is_pending();
            self.request.moved(if self.is_waiting {
                WaitsFor::Upload
            } else {
                WaitsFor::Us
            });
        }
        self.has_ended |= matches!(frame, Poll::Ready(None));
        frame
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        if !self.has_ended {
            self.request.activity.state().has_unread_upload = true;
        }
    }
}

/// A response's body, or a chunk of it. hyper advances a chunk as the client takes its bytes.
pub(super) struct Sending<T> {
    pub inner: T,
    pub request: Arc<InFlight>,
}

impl Body for Sending<axum::body::Body> {
    type Data = Sending<Bytes>;
    type Error = axum::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Polled<Self> {
        let frame = Pin::new(&mut self.inner).poll_frame(cx);
        frame.map_ok(|frame| {
            frame.map_data(|inner| Sending {
                inner,
                request: self.request.clone(),
            })
        })
    }

    fn is_end_stream(&self) -> bool {
        self.inner.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.inner.size_hint()
    }
}

impl Buf for Sending<Bytes> {
    fn remaining(&self) -> usize {
        self.inner.remaining()
    }

    fn chunk(&self) -> &[u8] {
        self.inner.chunk()
    }

    fn advance(&mut self, count: usize) {
        self.inner.advance(count);
        self.request.moved(WaitsFor::Reader);
    }
}
