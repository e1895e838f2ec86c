//! The bytes of an HTTP/2 upload that have arrived and are not yet read.
//!
//! They are copied out of h2 as they arrive, since there each frame costs memory of its own,
//! however small it is. The client's window opens again only once they are read.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::task::{Context, Poll};

use bytes::Bytes;
use h2::RecvStream;
use http_body::{Body, Frame, SizeHint};

/// The request's body. It needs no waker: its connection polls it after every delivery.
pub(super) struct Inbox(Arc<Mutex<Contents>>);

/// The connection's side of an inbox.
pub(super) struct Postman(Weak<Mutex<Contents>>);

struct Contents {
    stream: RecvStream,
    announced: Option<u64>,
    bytes: Vec<u8>,
    end: Option<Result<(), h2::Error>>,
}

impl Inbox {
    pub fn new(stream: RecvStream, announced: Option<u64>) -> (Inbox, Postman) {
        let end = stream.is_end_stream().then_some(Ok(()));
        let contents = Arc::new(Mutex::new(Contents { stream, announced, bytes: Vec::new(), end }));
        let postman = Postman(Arc::downgrade(&contents));
        (Inbox(contents), postman)
    }
}

impl Postman {
    pub fn deliver(&self, cx: &mut Context<'_>) {
        if let Some(contents) = self.0.upgrade() {
            open(&contents, |contents| contents.take_frames(cx));
        }
    }

    pub fn expects_more(&self) -> bool {
        self.0.upgrade().is_some_and(|contents| open(&contents, |contents| contents.end.is_none()))
    }
}

impl Contents {
    fn take_frames(&mut self, cx: &mut Context<'_>) {
        while self.end.is_none()
            && let Poll::Ready(frame) = self.stream.poll_data(cx)
        {
            match frame {
                Some(Ok(bytes)) => {
                    // Doubling would take more memory than the window allows for.
                    self.bytes.reserve_exact(bytes.len());
                    self.bytes.extend_from_slice(&bytes);
                }
                Some(Err(error)) => self.end = Some(Err(error)),
                None => self.end = Some(Ok(())),
            }
        }
    }

    fn read(&mut self) -> Poll<Option<Result<Bytes, h2::Error>>> {
        if !self.bytes.is_empty() {
            let bytes = std::mem::take(&mut self.bytes);
            let released = self.stream.flow_control().release_capacity(bytes.len());
            return Poll::Ready(Some(released.map(|()| bytes.into())));
        }
        match &mut self.end {
            Some(end) => Poll::Ready(std::mem::replace(end, Ok(())).err().map(Err)),
            None => Poll::Pending,
        }
    }
}

impl Body for Inbox {
    type Data = Bytes;
    type Error = h2::Error;

    fn poll_frame(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, h2::Error>>> {
        open(&self.0, Contents::read).map_ok(Frame::data)
    }

    fn is_end_stream(&self) -> bool {
        open(&self.0, |contents| contents.bytes.is_empty() && matches!(contents.end, Some(Ok(()))))
    }

    /// The length that was announced, which is asked for before any of it is read.
    fn size_hint(&self) -> SizeHint {
        open(&self.0, |contents| contents.announced).map(SizeHint::with_exact).unwrap_or_default()
    }
}

fn open<T>(contents: &Mutex<Contents>, look: impl FnOnce(&mut Contents) -> T) -> T {
    look(&mut contents.lock().unwrap_or_else(PoisonError::into_inner))
}
