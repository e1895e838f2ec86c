//! Log lines on their way to standard output.
//!
//! One thread writes them, so an output that stalls stops no request. Lines that find the queue
//! full are dropped and counted. tracing-appender does the same, but when its queue is full at exit
//! it prints a complaint into the log, which is then no longer JSON.

use std::io::{self, BufWriter, Write};
use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// Lines are written this often, or as soon as the queue is half full. Waking the writer for each
/// line would cost more than a small request does.
const FLUSH_INTERVAL: Duration = Duration::from_millis(25);

/// How long the exit waits for an output that has stalled.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

/// A pipe takes a write of this size whole or not at all, so the exit never leaves half a line.
const ATOMIC_WRITE_BYTES: usize = 4096;

pub struct LogQueue {
    capacity: usize,
    backlog: Mutex<Backlog>,
    half_full: Condvar,
    batch_written: Condvar,
}

struct Backlog {
    lines: Vec<u8>,
    dropped: u64,
    /// Whether the writer has taken lines that it has not written yet.
    is_writing: bool,
}

impl LogQueue {
    /// Starts the thread that writes. At most `capacity` bytes wait for it.
    pub fn start(capacity: usize) -> io::Result<Arc<LogQueue>> {
        let queue = Arc::new(LogQueue {
            capacity,
            backlog: Mutex::new(Backlog {
                lines: Vec::with_capacity(capacity),
                dropped: 0,
                is_writing: false,
            }),
            half_full: Condvar::new(),
            batch_written: Condvar::new(),
        });

        let writer = queue.clone();
        let thread = thread::Builder::new().name("log".to_owned());
        thread.spawn(move || writer.write_forever())?;
        Ok(queue)
    }

    /// Waits until all lines are written, but not for long.
    pub fn finish(&self) {
        let is_busy = |backlog: &mut Backlog| backlog.is_writing || !backlog.lines.is_empty();
        let written = &self.batch_written;
        drop(written.wait_timeout_while(self.backlog(), EXIT_PATIENCE, is_busy));
    }

    fn write_forever(&self) {
        let mut output = BufWriter::with_capacity(ATOMIC_WRITE_BYTES, io::stdout());
        let mut batch = Vec::with_capacity(self.capacity);
        loop {
            let dropped = self.take_batch(&mut batch);
            if dropped > 0 {
                tracing::warn!(
                    dropped,
                    "log lines were dropped, since the output was too slow"
                );
            }

            // If the output is closed, there is nowhere to say so.
            for line in batch.split_inclusive(|&byte| byte == b'\n') {
                let _ = output.write_all(line);
            }
            let _ = output.flush();
            batch.clear();

            self.backlog().is_writing = false;
            self.batch_written.notify_all();
        }
    }

    /// Swaps the lines that wait for the empty `batch`, and tells how many were dropped after them.
    fn take_batch(&self, batch: &mut Vec<u8>) -> u64 {
        let has_room = |backlog: &mut Backlog| !self.is_half_full(backlog);
        let (mut backlog, _) = self
            .half_full
            .wait_timeout_while(self.backlog(), FLUSH_INTERVAL, has_room)
            .unwrap_or_else(PoisonError::into_inner);

        mem::swap(&mut backlog.lines, batch);
        backlog.is_writing = true;
        mem::take(&mut backlog.dropped)
    }

    fn is_half_full(&self, backlog: &Backlog) -> bool {
        backlog.lines.len() >= self.capacity / 2
    }

    fn backlog(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// tracing hands over each line in one call.
impl Write for &LogQueue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut backlog = self.backlog();
        if backlog.lines.len() + line.len() <= self.capacity {
            backlog.lines.extend_from_slice(line);
        } else {
            backlog.dropped += 1;
        }

        if self.is_half_full(&backlog) {
            self.half_full.notify_one();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
