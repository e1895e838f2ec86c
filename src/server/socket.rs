//! A client's socket, which fails once its watchdog's time is up.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Sleep, sleep};

use super::watchdog::Watchdog;

pub(super) struct Socket {
    stream: TcpStream,
    watchdog: Arc<Watchdog>,
    next_check: Pin<Box<Sleep>>,
    write_closed: bool,
    _permit: OwnedSemaphorePermit,
}

impl Socket {
    pub fn new(
        stream: TcpStream,
        watchdog: Arc<Watchdog>,
        permit: OwnedSemaphorePermit,
    ) -> io::Result<Socket> {
        // Otherwise the end of a small streamed response waits 40 ms for an acknowledgement.
        stream.set_nodelay(true)?;
        // Otherwise the kernel queues megabytes for a client that does not read, and a slow
        // client must drain much of that before we see it move. Some sandboxes lack the option.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(4096);
        let next_check = Box::pin(sleep(watchdog.time_left()));
        Ok(Socket { stream, watchdog, next_check, write_closed: false, _permit: permit })
    }

    /// The stream, unless the time is up. The task is woken when it may be.
    fn live_stream(&mut self, cx: &mut Context<'_>) -> io::Result<Pin<&mut TcpStream>> {
        while self.next_check.as_mut().poll(cx).is_ready() {
            let time_left = self.watchdog.time_left();
            if time_left.is_zero() {
                if self.watchdog.has_requests() {
                    // A reset frees what the kernel still holds for a client that will not take it.
                    self.stream.set_zero_linger()?;
                }
                return Err(io::ErrorKind::TimedOut.into());
            }
            self.next_check.set(sleep(time_left));
        }
        Ok(Pin::new(&mut self.stream))
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.live_stream(cx)?.poll_read(cx, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.live_stream(cx)?.poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.live_stream(cx)?.poll_write_vectored(cx, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    /// Closing on an unread upload resets the connection, and a client that reads only after it
    /// has sent would never see why it was refused. So the rest is discarded while time is left.
    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.write_closed {
            ready!(Pin::new(&mut self.stream).poll_shutdown(cx))?;
            self.write_closed = true;
        }
        while self.watchdog.has_unread_upload() {
            let mut space = [0; 16 * 1024];
            let mut discarded = ReadBuf::new(&mut space);
            ready!(self.as_mut().poll_read(cx, &mut discarded))?;
            if discarded.filled().is_empty() {
                break;
            }
        }
        Poll::Ready(Ok(()))
    }
}
