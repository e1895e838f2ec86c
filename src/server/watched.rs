//! Reports each request's progress to its connection's watchdog.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::{BoxError, body::Body, extract::Request, response::Response};
use bytes::{Buf, Bytes};
use http_body::{Body as HttpBody, Frame, SizeHint};
use tower_service::Service;

use super::Routes;
use super::watchdog::{Progress, Watchdog};

#[derive(Clone)]
pub(super) struct WatchedService {
    pub routes: Routes,
    pub watchdog: Arc<Watchdog>,
}

impl<B> Service<Request<B>> for WatchedService
where
    B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Unpin + Send + 'static,
{
    type Response = Response<WatchedDownload>;
    type Error = Infallible;
    type Future = Pin<Box<dyn Future<Output = Result<Self::Response, Infallible>> + Send>>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Service::<Request>::poll_ready(&mut self.routes, cx)
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        let progress = self.watchdog.begin_request();
        let response = self.routes.call(request.map(|body| match body.is_end_stream() {
            true => Body::empty(),
            false => Body::new(WatchedUpload { body, progress: progress.clone(), ended: false }),
        }));
        Box::pin(async move { Ok(response.await?.map(|body| WatchedDownload { body, progress })) })
    }
}

struct WatchedUpload<B> {
    body: B,
    progress: Arc<Progress>,
    ended: bool,
}

impl<B: HttpBody + Unpin> HttpBody for WatchedUpload<B> {
    type Data = B::Data;
    type Error = B::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<B::Data>, B::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(cx));
        self.progress.note();
        self.ended = frame.is_none();
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl<B> Drop for WatchedUpload<B> {
    fn drop(&mut self) {
        if !self.ended {
            self.progress.note_unread_upload();
        }
    }
}

pub(super) struct WatchedDownload {
    body: Body,
    progress: Arc<Progress>,
}

impl HttpBody for WatchedDownload {
    type Data = Chunk;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Chunk>, axum::Error>>> {
        let frame = Pin::new(&mut self.body).poll_frame(cx);
        frame.map_ok(|frame| {
            frame.map_data(|bytes| Chunk { bytes, progress: self.progress.clone() })
        })
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

/// Notes progress whenever the socket takes part of it, so that a client which needs longer than
/// the timeout for one whole chunk is still seen to be reading.
pub(super) struct Chunk {
    bytes: Bytes,
    progress: Arc<Progress>,
}

impl Buf for Chunk {
    fn remaining(&self) -> usize {
        self.bytes.remaining()
    }

    fn chunk(&self) -> &[u8] {
        self.bytes.chunk()
    }

    fn advance(&mut self, count: usize) {
        self.bytes.advance(count);
        self.progress.note();
    }
}
