//! HTTP/2 through the h2 crate, so that a test decides when each window opens.

use std::time::Duration;

use axum::http::{Request, Response, request};
use bytes::Bytes;
use h2::RecvStream;
use h2::client::{Builder, Connection, SendRequest};
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::server::Server;

/// `window` is how much of each answer the server may send before it is read.
pub async fn connect(server: &Server, window: u32) -> (SendRequest<Bytes>, Connection<TcpStream>) {
    let stream = TcpStream::connect(server.address).await.unwrap();
    stream.set_nodelay(true).unwrap();

    let handshake = Builder::new().initial_window_size(window).handshake(stream);
    handshake.await.unwrap()
}

pub async fn client(server: &Server) -> SendRequest<Bytes> {
    let (client, connection) = connect(server, 65_535).await;
    tokio::spawn(connection);
    client
}

/// Sends a request that has no body.
pub async fn ask(
    client: &mut SendRequest<Bytes>,
    request: request::Builder,
) -> Result<Response<RecvStream>, h2::Error> {
    let mut client = client.clone().ready().await?;
    let (response, _) = client.send_request(request.body(()).unwrap(), true)?;
    response.await
}

/// The unread body of a GET, which must get 200.
pub async fn get(client: &mut SendRequest<Bytes>, path: &str) -> Result<RecvStream, h2::Error> {
    let response = ask(client, Request::get(format!("http://test{path}"))).await?;
    assert_eq!(response.status(), 200);
    Ok(response.into_body())
}

pub async fn get_all(client: &mut SendRequest<Bytes>, path: &str) -> Vec<u8> {
    read(get(client, path).await.unwrap(), Duration::default).await
}

/// Sends each piece as one DATA frame or more, and announces no length.
pub async fn post(
    client: &mut SendRequest<Bytes>,
    path: &str,
    pieces: impl IntoIterator<Item = Bytes>,
) -> Vec<u8> {
    let request = Request::post(format!("http://test{path}"))
        .body(())
        .unwrap();
    let mut client = client.clone().ready().await.unwrap();
    let (response, mut upload) = client.send_request(request, false).unwrap();

    for piece in pieces {
        upload.send_data(piece, false).unwrap();
    }
    upload.send_data(Bytes::new(), true).unwrap();
    read(response.await.unwrap().into_body(), Duration::default).await
}

/// Opens the window again after each frame and a `pause`.
pub async fn read(mut body: RecvStream, mut pause: impl FnMut() -> Duration) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.data().await {
        let frame = frame.unwrap();
        bytes.extend_from_slice(&frame);

        let pause = pause();
        if !pause.is_zero() {
            sleep(pause).await;
        }
        body.flow_control().release_capacity(frame.len()).unwrap();
    }
    bytes
}

pub fn is_optimal(answer: &[u8]) -> bool {
    answer.starts_with(br#"{"verdict":"optimal""#)
}
