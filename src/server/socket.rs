//! A client's socket. The protocol's library reads from it only as much as we allow, since
//! whatever a library reads it also keeps in memory.

use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};

use bytes::Buf;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;

use super::send_queue::SendQueue;
use super::watchdog::Wait;
use crate::budget::{Budget, KIB};

pub(super) struct Socket {
    stream: TcpStream,
    /// Bytes that we have read, and the library has not.
    pub ahead: bytes::BytesMut,
    /// How many more bytes the library may read. No one is woken when this is raised.
    pub quota: usize,
    queue: SendQueue,
    writing: Wait,
    /// Whether `has_client_left` has sent the first byte of the next response.
    sent_first_byte: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, writing: Wait) -> Socket {
        // Otherwise the end of a small streamed response waits 40 ms for an acknowledgement.
        let _ = stream.set_nodelay(true);
        let queue = SendQueue::new(&stream);
        Socket {
            stream,
            ahead: Default::default(),
            quota: 0,
            queue,
            writing,
            sent_first_byte: false,
        }
    }

    pub fn set_long_queue(&mut self, is_long: bool, budget: &Arc<Budget>) {
        self.queue.set_long(is_long, &self.stream, budget);
    }

    /// Whether the last write found the kernel's queue full.
    pub fn is_blocked(&self) -> bool {
        self.writing.is_waiting()
    }

    /// Adds up to `most` bytes to `ahead`. False if the client sends no more.
    pub fn poll_read_ahead(&mut self, cx: &mut Context<'_>, most: usize) -> Poll<bool> {
        let read =
            read_up_to(most, &mut self.stream, cx, |bytes| self.ahead.extend_from_slice(bytes));
        read.map(|read| read.is_ok_and(|count| count > 0))
    }

    /// Whether an HTTP/1 client that awaits a response is gone. A client that has only shut its
    /// sending side looks the same until it is sent something. So it is sent the `H` that every
    /// response begins with, which a client that is gone answers with a reset.
    pub fn has_client_left(&mut self, cx: &mut Context<'_>) -> bool {
        if !self.sent_first_byte && !self.is_blocked() && self.stream.poll_read_ready(cx).is_ready()
        {
            let readiness = pin!(self.stream.ready(Interest::READABLE)).poll(cx);
            if matches!(readiness, Poll::Ready(Ok(ready)) if ready.is_read_closed()) {
                match self.stream.try_write(b"H") {
                    Ok(sent) => self.sent_first_byte = sent == 1,
                    Err(error) => return error.kind() != io::ErrorKind::WouldBlock,
                }
            }
        }
        self.sent_first_byte && !matches!(self.stream.take_error(), Ok(None))
    }

    pub fn shut_sending_side(&self) {
        let _ = socket2::SockRef::from(&self.stream).shutdown(std::net::Shutdown::Write);
    }

    fn poll_read(&mut self, cx: &mut Context<'_>, out: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let (most, before) = (self.quota.min(out.remaining()), out.filled().len());
        if self.quota == 0 {
            return Poll::Pending;
        } else if !self.ahead.is_empty() {
            let taken = most.min(self.ahead.len());
            out.put_slice(&self.ahead[..taken]);
            self.ahead.advance(taken);
            if self.ahead.is_empty() {
                self.ahead = Default::default();
            }
        } else if most == out.remaining() {
            ready!(Pin::new(&mut self.stream).poll_read(cx, out))?;
        } else {
            ready!(read_up_to(most, &mut self.stream, cx, |bytes| out.put_slice(bytes)))?;
        }
        self.quota -= out.filled().len() - before;
        Poll::Ready(Ok(()))
    }

    fn poll_write(
        &mut self,
        cx: &mut Context<'_>,
        bytes: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if std::mem::take(&mut self.sent_first_byte) {
            return Poll::Ready(Ok(1));
        }
        let written =
            ready!(self.writing.note(Pin::new(&mut self.stream).poll_write_vectored(cx, bytes)));
        self.queue.note_write();
        Poll::Ready(written)
    }
}

/// Reads by way of the stack, which need not be zeroed first as a part of a buffer must.
fn read_up_to(
    most: usize,
    stream: &mut TcpStream,
    cx: &mut Context<'_>,
    keep: impl FnOnce(&[u8]),
) -> Poll<io::Result<usize>> {
    let mut space = [MaybeUninit::uninit(); 16 * KIB];
    let mut space = ReadBuf::uninit(&mut space[..most.min(16 * KIB)]);
    ready!(Pin::new(stream).poll_read(cx, &mut space))?;
    keep(space.filled());
    Poll::Ready(Ok(space.filled().len()))
}

impl Drop for Socket {
    fn drop(&mut self) {
        if self.is_blocked() && self.writing.watchdog.status().dismissal.is_some() {
            // A reset frees what the kernel still holds for a client that will not take it.
            let _ = self.stream.set_zero_linger();
        }
    }
}

/// The socket as a library uses it. We share it with the library, on one task.
#[derive(Clone, Copy)]
pub(super) struct SharedSocket<'a>(pub &'a Mutex<Socket>);

impl<'a> SharedSocket<'a> {
    pub fn get(self) -> MutexGuard<'a, Socket> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AsyncRead for SharedSocket<'_> {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.get().poll_read(cx, out)
    }
}

impl AsyncWrite for SharedSocket<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.get().poll_write(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.get().poll_write(cx, slices)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// The connection is closed once the library is done with it.
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
