//! The same HTTP stack with nothing to compute and no guards: what our figures cannot beat.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::Pin;
use std::task::{Context, Poll};

use axum::{Router, body::Body, extract::Path, routing::get};
use axum_server::accept::NoDelayAcceptor;
use bytes::Bytes;
use http_body::{Frame, SizeHint};

#[tokio::main]
pub async fn serve(port: u16) {
    // As large as the service's own chunks.
    let buffer = Bytes::from(vec![b'x'; 1024 * 1024]);
    let router = Router::new()
        .route(
            "/constant/{bytes}",
            get(|Path(left): Path<usize>| async move { Body::new(Constant { buffer, left }) }),
        )
        .route("/bare", get(|| async { "18446744073709551615\n" }));
    let server =
        axum_server::bind(SocketAddr::from(([127, 0, 0, 1], port))).acceptor(NoDelayAcceptor);
    server.serve(router.into_make_service()).await.unwrap();
}

struct Constant {
    buffer: Bytes,
    left: usize,
}

impl http_body::Body for Constant {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let len = self.left.min(self.buffer.len());
        self.left -= len;
        Poll::Ready((len > 0).then(|| Ok(Frame::data(self.buffer.slice(..len)))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.left as u64)
    }
}
