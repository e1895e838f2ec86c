use std::time::Duration;

use axum::http::Request;
use bytes::Bytes;
use h2::client::{Builder, Connection, SendRequest};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::server::{PATIENCE, Server};

async fn connect(server: &Server, window: u32) -> (SendRequest<Bytes>, Connection<TcpStream>) {
    let stream = TcpStream::connect(server.address).await.unwrap();
    stream.set_nodelay(true).unwrap();
    Builder::new().initial_window_size(window).handshake(stream).await.unwrap()
}

async fn get(client: &mut SendRequest<Bytes>, path: &str) -> Result<h2::RecvStream, h2::Error> {
    let request = Request::get(format!("http://test{path}")).body(()).unwrap();
    let response = client.clone().ready().await?.send_request(request, true)?.0.await?;
    assert_eq!(response.status(), 200);
    Ok(response.into_body())
}

/// Opens the window again after each frame and a `pause`.
async fn read(mut body: h2::RecvStream, mut pause: impl FnMut() -> Duration) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.data().await {
        let frame = frame.unwrap();
        bytes.extend_from_slice(&frame);
        sleep(pause()).await;
        body.flow_control().release_capacity(frame.len()).unwrap();
    }
    bytes
}

#[tokio::test]
async fn moves_go_both_ways_on_one_connection_of_at_most_32_streams() {
    let server = Server::start(&[]);
    let (mut client, connection) = connect(&server, 65_535).await;
    tokio::spawn(connection);
    let moves = read(get(&mut client, "/hanoi/14").await.unwrap(), Duration::default).await;
    assert!(moves == server.get("/hanoi/14").body);
    assert_eq!(client.current_max_send_streams(), 32);

    let (response, mut upload) = client
        .send_request(Request::post("http://test/verify/14").body(()).unwrap(), false)
        .unwrap();
    upload.send_data(moves.into(), true).unwrap();
    let answer = read(response.await.unwrap().into_body(), Duration::default).await;
    assert!(answer.starts_with(br#"{"verdict":"optimal""#));
}

#[tokio::test]
async fn an_idle_connection_is_dropped_though_it_pings() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let (mut client, mut connection) = connect(&server, 65_535).await;
    let mut pings = connection.ping_pong().unwrap();
    tokio::spawn(connection);
    drop(get(&mut client, "/count/3").await.unwrap());
    let pinging = async {
        while pings.ping(h2::Ping::opaque()).await.is_ok() {
            sleep(Duration::from_millis(100)).await;
        }
    };
    assert!(timeout(PATIENCE, pinging).await.is_ok());
}

#[tokio::test]
async fn a_withheld_window_is_dropped_though_other_streams_are_busy() {
    let server = Server::start(&["--idle-timeout", "1"]);
    // Short bodies too, whose only chunk has left the handler.
    for path in ["/hanoi/32", "/hanoi/8"] {
        let (mut client, connection) = connect(&server, 1000).await;
        tokio::spawn(connection);
        let _stalled = get(&mut client, path).await.unwrap();
        let busy = async {
            while get(&mut client, "/healthz").await.is_ok() {
                sleep(Duration::from_millis(100)).await;
            }
        };
        assert!(timeout(PATIENCE, busy).await.is_ok());
    }
    server.await_metric("hanoi_streams_active", 0.0);
}

#[tokio::test]
async fn a_small_but_steady_window_is_never_cut() {
    let server = Server::start(&["--idle-timeout", "2"]);
    let (mut client, connection) = connect(&server, 1000).await;
    tokio::spawn(connection);
    let mut pauses = std::iter::repeat_n(Duration::from_millis(200), 20);
    let body = get(&mut client, "/hanoi/15?format=arrow").await.unwrap();
    assert_eq!(read(body, || pauses.next().unwrap_or_default()).await.len(), 8 * ((1 << 15) - 1));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reset_stream_gives_its_slot_back() {
    let server = Server::start(&[]);
    let (mut client, connection) = connect(&server, 1000).await;
    tokio::spawn(connection);
    drop(get(&mut client, "/hanoi/32").await.unwrap());
    server.await_metric("hanoi_streams_aborted_total", 1.0);
    assert!(get(&mut client, "/count/3").await.is_ok());
}
