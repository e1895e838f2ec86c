//! hyper and axum with nothing to compute and no guards: what our figures cannot beat.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use axum::http::HeaderMap;
use axum::{Router, body::Body, extract::Path, response::Response, routing::get};
use bytes::Bytes;
use http_body::{Frame, SizeHint};
use hyper::{server::conn::http1::Builder, service::service_fn};
use hyper_util::rt::TokioIo;
use tower_service::Service;

#[tokio::main]
pub async fn serve(port: u16, header_lines: &str) {
    let headers: HeaderMap = (header_lines.lines().filter_map(|line| line.split_once(": ")))
        .filter(|(name, _)| !["connection", "content-length", "date"].contains(name))
        .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()))
        .collect();
    let headers: &HeaderMap = Box::leak(headers.into());
    // As large as the service's own chunks.
    let buffer: &[u8] = vec![b'x'; 1024 * 1024].leak();
    let constant = move |Path(left): Path<usize>| async move {
        let mut response = Response::new(Body::new(Constant { buffer, left }));
        *response.headers_mut() = headers.clone();
        response
    };
    let router: Router = Router::new().route("/constant/{bytes}", get(constant)).with_state(());
    let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await.unwrap();
    while let Ok((stream, _)) = listener.accept().await {
        stream.set_nodelay(true).unwrap();
        let router = router.clone();
        let service = service_fn(move |request| router.clone().call(request));
        tokio::spawn(Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

struct Constant {
    buffer: &'static [u8],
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
        Poll::Ready((len > 0).then(|| Ok(Frame::data(Bytes::from_static(&self.buffer[..len])))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.left as u64)
    }
}
