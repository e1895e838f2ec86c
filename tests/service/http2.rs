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
    Builder::new()
        .initial_window_size(window)
        .handshake(stream)
        .await
        .unwrap()
}

pub async fn client(server: &Server) -> SendRequest<Bytes> {
    let (client, connection) = connect(server, 65_535).await;
    tokio::spawn(connection);
    client
}

pub async fn get_all(client: &mut SendRequest<Bytes>, path: &str) -> Vec<u8> {
    read(get(client, path).await.unwrap(), Duration::default).await
}

/// Sends each piece as one DATA frame or more.
pub async fn post(
    client: &mut SendRequest<Bytes>,
    path: &str,
    pieces: impl IntoIterator<Item = Bytes>,
) -> Vec<u8> {
    let request = Request::post(format!("http://test{path}"))
        .body(())
        .unwrap();
    let (response, mut upload) = client
        .clone()
        .ready()
        .await
        .unwrap()
        .send_request(request, false)
        .unwrap();
    pieces
        .into_iter()
        .for_each(|piece| upload.send_data(piece, false).unwrap());
    upload.send_data(Bytes::new(), true).unwrap();
    read(response.await.unwrap().into_body(), Duration::default).await
}

pub async fn get(client: &mut SendRequest<Bytes>, path: &str) -> Result<h2::RecvStream, h2::Error> {
    let request = Request::get(format!("http://test{path}")).body(()).unwrap();
    let response = client
        .clone()
        .ready()
        .await?
        .send_request(request, true)?
        .0
        .await?;
    assert_eq!(response.status(), 200);
    Ok(response.into_body())
}

/// Opens the window again after each frame and a `pause`.
pub async fn read(mut body: h2::RecvStream, mut pause: impl FnMut() -> Duration) -> Vec<u8> {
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

#[tokio::test]
async fn moves_go_both_ways_on_one_connection_of_32_streams() {
    let server = Server::start(&[]);
    let mut client = client(&server).await;
    let moves = get_all(&mut client, "/hanoi/14").await;
    assert!(moves == server.get("/hanoi/14").body);
    assert_eq!(client.current_max_send_streams(), 32);

    let moves = Bytes::from(moves);
    let lines = moves
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| moves.slice_ref(line));
    for frames in [vec![moves.clone()], lines.collect()] {
        assert!(
            post(&mut client, "/verify/14", frames)
                .await
                .starts_with(br#"{"verdict":"optimal""#)
        );
    }
}

#[tokio::test]
async fn answers_have_a_date_and_a_length_and_head_has_no_body() {
    let server = Server::start(&[]);
    let mut client = client(&server).await;
    for (method, path) in [
        ("GET", "/count/3"),
        ("GET", "/hanoi/9"),
        ("HEAD", "/hanoi/9"),
    ] {
        let request = Request::builder()
            .method(method)
            .uri(format!("http://test{path}"));
        let response = client
            .send_request(request.body(()).unwrap(), true)
            .unwrap()
            .0
            .await
            .unwrap();
        assert!(response.headers().contains_key("date"));
        assert_eq!(
            response.headers()["content-length"],
            server.get(path).length().to_string()
        );
        assert_eq!(response.body().is_end_stream(), method == "HEAD");
    }
}

#[tokio::test]
async fn a_stalled_upload_gets_408() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let request = Request::post("http://test/verify/3").body(()).unwrap();
    let (response, _upload) = client(&server).await.send_request(request, false).unwrap();
    assert_eq!(response.await.unwrap().status(), 408);
}

#[test]
fn an_idle_connection_is_closed_with_goaway() {
    use std::io::{Read, Write};

    let server = Server::start(&["--idle-timeout", "1"]);
    let (mut stream, mut received) = (server.connect(), Vec::new());
    stream
        .write_all(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0")
        .unwrap();
    stream.read_to_end(&mut received).unwrap();
    let goaway = [0, 0, 8, 7, 0, 0, 0, 0, 0];
    assert!(
        received.windows(goaway.len()).any(|frame| frame == goaway),
        "{received:?}"
    );
    server.await_metric(r#"hanoi_connections_dropped_total{reason="idle"}"#, 1.0);
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_stream_in_flight_finishes_during_the_drain() {
    let mut server = Server::start(&["--shutdown-timeout", "600"]);
    let mut client = client(&server).await;
    let body = get(&mut client, "/hanoi/17?format=arrow").await.unwrap();
    server.signal("TERM");
    server.await_log("draining");
    assert_eq!(
        read(body, Duration::default).await.len(),
        8 * ((1 << 17) - 1)
    );
    assert!(server.await_exit().success());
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
    assert_eq!(
        read(body, || pauses.next().unwrap_or_default()).await.len(),
        8 * ((1 << 15) - 1)
    );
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
