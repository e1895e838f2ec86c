//! HTTP/2, spoken by the h2 crate. hyper would start every stream at once, as a task of its own.
//! Here they wait for memory, on the connection's task.
//!
//! A client may send a hundred requests and a window's worth of uploads without asking. So a
//! connection is read only while it has a lease for such a burst, which it gives back when idle.

mod inbox;
mod stream;
mod windows;

use std::future::poll_fn;
use std::task::{Context, Poll};

use bytes::Bytes;
use h2::Reason;
use h2::server::{Builder, Connection};
use tokio::task::coop::unconstrained;
use tokio::time::Instant;

use super::connection::{Client, Next, poll_once};
use super::socket::SharedSocket;
use super::watchdog::Dismissal;
use crate::budget::{KIB, Lease, Tier};
use stream::Stream;
use windows::Windows;

/// h2's buffers, and ours for reading ahead.
pub(super) const CONNECTION_BYTES: usize = 80 * KIB;

const MOST_STREAMS: u32 = 100;
const LONGEST_HEAD: u32 = 16 * 1024;

/// The heads of the most streams, if they are of the usual size.
const HEADS_BYTES: usize = 256 * KIB;

/// What h2 keeps for each stream that it once had room for.
const FORMER_STREAM_BYTES: usize = 1280;

/// A head may take this many times more memory than it did on the wire.
const HEAD_EXPANSION: usize = 128;

/// h2 reads this much, and then we take over what it has found. It counts many small frames that
/// lie untaken as an attack.
const SIP_BYTES: usize = KIB;

/// How many sips a connection gets before others have a turn.
const SIPS_PER_TURN: usize = 128;

/// How much of each response h2 may hold, which is also what it sends of each in one turn.
const SEND_BYTES: usize = 32 * KIB;

pub(super) async fn serve(client: Client<'_>, lease: Option<Lease>) -> Next {
    client.socket.get().quota = SIP_BYTES;
    let handshake = Builder::new()
        .max_concurrent_streams(MOST_STREAMS)
        .max_header_list_size(LONGEST_HEAD)
        // Each entry of that table would keep alive the whole buffer that it was read into.
        .header_table_size(0)
        .max_send_buffer_size(SEND_BYTES)
        .handshake(client.socket);
    let Some(Ok(h2)) = Box::pin(client.watchdog.guard(handshake)).await else { return Next::Close };
    // The client may have been waiting for our settings.
    client.watchdog.note_progress();

    let mut session = Session::new(client, h2, lease);
    // Our own limits end each turn. Tokio's would end it before the later streams were polled.
    let ended = client.watchdog.guard(unconstrained(poll_fn(|cx| session.poll(cx)))).await;
    if ended.is_some() {
        return Next::Linger;
    }
    // A stalled upload gets its 408, a refused request its 503, and everyone a GOAWAY.
    let farewell = poll_once(|cx| {
        if session.poll(cx).is_pending() {
            session.h2.abrupt_shutdown(Reason::NO_ERROR);
        }
        session.h2.poll_closed(cx)
    });
    let _ = unconstrained(farewell).await;
    Next::Close
}

struct Session<'a> {
    client: Client<'a>,
    h2: Connection<SharedSocket<'a>, Bytes>,
    streams: Vec<Stream<'a>>,
    windows: Windows,
    /// `None` if the connection is being refused.
    lease: Option<Lease>,
    /// With the time at which it was asked for.
    burst: Option<(Lease, Instant)>,
    most_streams_seen: usize,
    /// Bytes read since the last stream ended, which may be the start of a head.
    stray_bytes: usize,
    is_closing: bool,
}

/// The connection has ended.
struct Ended;

impl<'a> Session<'a> {
    fn new(
        client: Client<'a>,
        h2: Connection<SharedSocket<'a>, Bytes>,
        lease: Option<Lease>,
    ) -> Session<'a> {
        client.socket.get().quota = 0;
        Session {
            client,
            h2,
            streams: Vec::new(),
            windows: Windows::default(),
            lease,
            burst: None,
            most_streams_seen: 0,
            stray_bytes: 0,
            is_closing: false,
        }
    }

    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Ended> {
        self.take_turn(cx).map_or_else(Poll::Ready, |()| Poll::Pending)
    }

    fn take_turn(&mut self, cx: &mut Context<'_>) -> Result<(), Ended> {
        self.receive(cx)?;
        self.streams.iter_mut().for_each(|stream| stream.poll(cx));
        let uploads = self.streams.iter().filter(|stream| stream.is_uploading()).count();
        self.windows.share(uploads, &mut self.h2, &self.client.server.budget);
        if !self.is_closing && self.must_give_way() {
            self.is_closing = true;
            self.h2.graceful_shutdown();
        }
        self.exchange_frames(cx)?;

        // Until it is written, h2 holds what a stream has sent, and the stream's lease covers that.
        let streams = self.streams.len();
        if !self.client.socket.get().is_blocked() {
            self.streams.retain(|stream| !stream.has_ended());
        }
        if self.streams.is_empty() {
            self.stray_bytes = if streams > 0 { 0 } else { self.stray_bytes };
            self.return_burst();
            // A graceful end waits for the client to answer a ping, which a silent one never does.
            if self.client.watchdog.status().draining && !self.client.socket.get().is_blocked() {
                self.h2.abrupt_shutdown(Reason::NO_ERROR);
                return self.exchange_frames(cx);
            }
        }
        Ok(())
    }

    fn receive(&mut self, cx: &mut Context<'_>) -> Result<(), Ended> {
        let socket = self.client.socket;
        for _ in 0..SIPS_PER_TURN {
            let has_input = !socket.get().ahead.is_empty();
            if !has_input && socket.get().poll_read_ahead(cx, usize::MAX).is_pending()
                || !self.may_read(cx)
            {
                return Ok(());
            }
            socket.get().quota = SIP_BYTES;
            self.exchange_frames(cx)?;
            let sipped = SIP_BYTES - std::mem::take(&mut socket.get().quota);
            if sipped == 0 {
                return Ok(());
            }
            self.stray_bytes = self.stray_bytes.saturating_add(sipped);
            self.streams.iter_mut().for_each(|stream| stream.receive(cx));
        }
        cx.waker().wake_by_ref();
        Ok(())
    }

    fn may_read(&mut self, cx: &mut Context<'_>) -> bool {
        let Client { server, watchdog, .. } = self.client;
        if let Some(dismissal) = watchdog.status().dismissal {
            return dismissal == Dismissal::Refused;
        }
        let ask = || server.budget.ask(Tier::Burst, HEADS_BYTES + windows::INBOX_BYTES);
        let (burst, _) = self.burst.get_or_insert_with(|| (ask(), Instant::now()));
        watchdog.note_queue(burst.poll_granted(cx)).is_ready()
    }

    /// Lets h2 write what it has and read its quota, and takes over the new streams.
    fn exchange_frames(&mut self, cx: &mut Context<'_>) -> Result<(), Ended> {
        while let Poll::Ready(accepted) = self.h2.poll_accept(cx) {
            let Some(Ok((request, mut respond))) = accepted else { return Err(Ended) };
            let head_bytes = stream::head_bytes(&request);
            let all_heads = head_bytes + self.streams.iter().map(|s| s.head_bytes).sum::<usize>();
            let fits = all_heads <= HEADS_BYTES
                || (self.burst.as_mut()).is_some_and(|(burst, _)| {
                    burst.is_granted() && burst.try_cover(all_heads + windows::INBOX_BYTES)
                });
            if fits {
                self.streams.push(Stream::new(self.client, request, respond, head_bytes));
                self.most_streams_seen = self.most_streams_seen.max(self.streams.len());
            } else {
                // This tells the client that it may safely send the request again.
                respond.send_reset(Reason::REFUSED_STREAM);
            }
        }
        Ok(())
    }

    /// A connection that is never idle would keep its leases for ever. So after a long turn it is
    /// asked to close if others wait, well before their patience ends.
    fn must_give_way(&self) -> bool {
        let Client { server, watchdog, .. } = self.client;
        let is_turn_over = |(burst, since): &(Lease, Instant)| {
            burst.is_granted() && since.elapsed() > server.limits.idle_timeout / 2
        };
        watchdog.status().draining
            || server.budget.is_short() && self.burst.as_ref().is_some_and(is_turn_over)
    }

    /// What an idle connection still holds must first be covered by its own lease.
    fn return_burst(&mut self) {
        let resting_bytes = CONNECTION_BYTES
            + FORMER_STREAM_BYTES * self.most_streams_seen
            + HEAD_EXPANSION * self.stray_bytes.min(SIP_BYTES);
        if self.burst.as_ref().is_some_and(|(burst, _)| burst.is_granted())
            && self.lease.as_mut().is_some_and(|lease| lease.try_cover(resting_bytes))
        {
            self.burst = None;
        }
    }
}
