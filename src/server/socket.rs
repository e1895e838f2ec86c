//! A client's TCP stream. hyper reads and writes through one handle, and we keep another.

use std::io::{self, ErrorKind, IoSlice};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use crate::budget::SEND_QUEUE_BYTES;

#[derive(Clone)]
pub(super) struct Socket(Arc<Mutex<TcpStream>>);

impl Socket {
    pub fn new(stream: TcpStream) -> Socket {
        let _ = stream.set_nodelay(true);
        let socket = Socket(Arc::new(Mutex::new(stream)));
        socket.limit_send_queue(SEND_QUEUE_BYTES);
        socket
    }

    /// Bounds the bytes that the kernel holds and has not sent yet. Only Linux can do that.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn limit_send_queue(&self, bytes: usize) {
        #[cfg(target_os = "linux")]
        let _ = SockRef::from(&*self.stream()).set_tcp_notsent_lowat(bytes as u32);
    }

    /// Whether the client has closed its side, and nothing is left to read.
    pub fn has_hung_up(&self) -> bool {
        match SockRef::from(&*self.stream()).peek(&mut [MaybeUninit::uninit()]) {
            Ok(len) => len == 0,
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        }
    }

    /// Makes closing a reset, so that the kernel lets go of what it has queued.
    pub fn reset_on_close(&self) {
        let _ = SockRef::from(&*self.stream()).set_linger(Some(Duration::ZERO));
    }

    fn stream(&self) -> MutexGuard<'_, TcpStream> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream()).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut *self.stream()).poll_write_vectored(cx, slices)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream()).poll_flush(cx)
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream()).poll_shutdown(cx)
    }
}
