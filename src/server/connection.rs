//! One connection, from its first byte to its end.
//!
//! A connection that is silent holds no lease. Once it has something to say, it waits for the
//! lease that its protocol needs. An HTTP/1 connection gives that back between requests.

use std::future::poll_fn;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::task::coop::unconstrained;
use tokio::time::timeout;

use super::roster::Place;
use super::socket::{SharedSocket, Socket};
use super::watchdog::{Dismissal, Wait, Watchdog};
use super::{Server, http1, http2};
use crate::budget::{Lease, Tier};

/// How much of a request is read without a lease.
const OPENING_BYTES: usize = 768;

const HTTP2_PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

/// A refused client that has been silent this long is taken to have sent all it will.
const LINGER: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(super) struct Client<'a> {
    pub server: &'a Server,
    pub watchdog: &'a Arc<Watchdog>,
    pub socket: SharedSocket<'a>,
    pub peer: SocketAddr,
}

/// What becomes of a connection once its protocol's buffers are freed.
#[derive(PartialEq, Eq)]
pub(super) enum Next {
    AwaitRequest,
    /// Close it, though the client may still be sending.
    Linger,
    Close,
}

pub(super) struct Connection {
    socket: Mutex<Socket>,
    peer: SocketAddr,
    place: Place,
}

impl Connection {
    pub fn new(stream: TcpStream, peer: SocketAddr, place: Place) -> Connection {
        let socket = Mutex::new(Socket::new(stream, Wait::new(&place.watchdog)));
        Connection { socket, peer, place }
    }

    /// Waits for the first request, and answers it if it is instant. `None` if that was all.
    pub async fn greet(self) -> Option<Connection> {
        let client = self.client();
        let goes_on = client.await_opening().await
            && (!client.is_instant() || client.serve_unleased().await == Next::AwaitRequest);
        goes_on.then_some(self)
    }

    pub async fn serve(self) {
        let client = self.client();
        while client.await_opening().await {
            match client.serve_requests().await {
                Next::AwaitRequest => {}
                Next::Linger => return client.linger().await,
                Next::Close => return,
            }
        }
    }

    fn client(&self) -> Client<'_> {
        let Place { server, watchdog, .. } = &self.place;
        Client { server, watchdog, socket: SharedSocket(&self.socket), peer: self.peer }
    }
}

/// Polls `work` a last time. What it can say without waiting is said.
pub(super) async fn poll_once<T>(mut work: impl FnMut(&mut Context<'_>) -> Poll<T>) -> Poll<T> {
    poll_fn(|cx| Poll::Ready(work(cx))).await
}

impl Client<'_> {
    async fn await_opening(&self) -> bool {
        self.watchdog.guard(poll_fn(|cx| self.poll_opening(cx))).await == Some(true)
    }

    fn is_refused(&self) -> bool {
        self.watchdog.status().dismissal == Some(Dismissal::Refused)
    }

    fn is_instant(&self) -> bool {
        http1::is_instant(&self.socket.get().ahead, &self.server.routes)
    }

    /// Tokio must not end the turn, since the request has only this one poll.
    async fn serve_unleased(&self) -> Next {
        Box::pin(unconstrained(http1::serve_unleased(*self))).await
    }

    /// Reads until the client has sent a whole head, or enough to need a lease. False if it will not.
    fn poll_opening(&self, cx: &mut Context<'_>) -> Poll<bool> {
        let mut socket = self.socket.get();
        while socket.ahead.len() < OPENING_BYTES && !http1::is_worth_parsing(&socket.ahead)
            || HTTP2_PREFACE[..HTTP2_PREFACE.len() - 1].starts_with(&socket.ahead)
        {
            let most = OPENING_BYTES - socket.ahead.len();
            match socket.poll_read_ahead(cx, most) {
                Poll::Pending if self.watchdog.status().draining => return Poll::Ready(false),
                Poll::Pending => return Poll::Pending,
                Poll::Ready(true) => {}
                Poll::Ready(false) => return Poll::Ready(false),
            }
        }
        Poll::Ready(true)
    }

    async fn serve_requests(&self) -> Next {
        let is_http2 = self.socket.get().ahead.starts_with(HTTP2_PREFACE);
        let bytes = if is_http2 { http2::CONNECTION_BYTES } else { http1::CONNECTION_BYTES };
        let lease = self.server.budget.ask(Tier::Connection, bytes);
        if !lease.is_granted() && self.is_instant() {
            drop(lease);
            return self.serve_unleased().await;
        }

        let lease = self.await_turn(lease).await;
        if lease.is_none() && !self.is_refused() {
            return Next::Close;
        }
        // A refused connection is served for one poll, to tell it so. The boxes keep the protocols'
        // state out of the task of a silent connection.
        self.watchdog.note_holds_memory(true);
        let next = match is_http2 {
            true => Box::pin(http2::serve(*self, lease)).await,
            false => Box::pin(http1::serve(*self, lease)).await,
        };
        self.watchdog.note_holds_memory(false);
        if self.is_refused() { Next::Linger } else { next }
    }

    async fn await_turn(&self, mut lease: Lease) -> Option<Lease> {
        if !lease.is_granted() {
            self.watchdog
                .guard(poll_fn(|cx| self.watchdog.note_queue(lease.poll_granted(cx))))
                .await?;
        }
        Some(lease)
    }

    /// Closing on unread bytes resets the connection, and a client that reads only after it has
    /// sent all would never see why it was refused. So what it still sends is discarded.
    async fn linger(&self) {
        self.socket.get().shut_sending_side();
        self.socket.get().ahead = Default::default();
        let discard = |cx: &mut Context<'_>| {
            let mut socket = self.socket.get();
            let is_open =
                !self.watchdog.status().draining && ready!(socket.poll_read_ahead(cx, usize::MAX));
            socket.ahead = Default::default();
            Poll::Ready(is_open)
        };
        let discard_all = async { while timeout(LINGER, poll_fn(discard)).await == Ok(true) {} };
        if self.is_refused() {
            // Its time with the watchdog is up already.
            let _ = Box::pin(timeout(LINGER, discard_all)).await;
        } else {
            Box::pin(self.watchdog.guard(discard_all)).await;
        }
    }
}
