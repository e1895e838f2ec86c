//! The same time and fields as tracing-subscriber writes, without a formatter for every piece. That
//! nearly halves the cost of a log line, which would be a quarter of a short answer's work.

use std::cell::RefCell;
use std::fmt::{self, Debug, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use tracing::field::{Field, Visit};
use tracing_subscriber::field::RecordFields;
use tracing_subscriber::fmt::time::{self, FormatTime};
use tracing_subscriber::fmt::{FormatFields, format::Writer};

/// Has the library write the date and time once a second, and adds the microseconds.
pub struct Clock;

thread_local! {
    /// A second since 1970, and its text up to the decimal point.
    static SECOND: RefCell<(u64, String)> = const { RefCell::new((0, String::new())) };
}

impl FormatTime for Clock {
    fn format_time(&self, out: &mut Writer<'_>) -> fmt::Result {
        let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        SECOND.with_borrow_mut(|(second, text)| {
            let mut time = now();
            // The library reads the clock itself, so a second may end between the readings.
            while *second != time.as_secs() || text.is_empty() {
                *second = time.as_secs();
                text.clear();
                time::SystemTime.format_time(&mut Writer::new(text))?;
                text.truncate(text.find('.').ok_or(fmt::Error)? + 1);
                time = now();
            }
            out.write_str(text)?;
            out.write_str(&itoa::Buffer::new().format(1_000_000 + time.subsec_micros())[1..])?;
            out.write_str("Z")
        })
    }
}

/// `message name="text" name=1`, without colours.
pub struct PlainFields;

impl FormatFields<'_> for PlainFields {
    fn format_fields<R: RecordFields>(&self, mut out: Writer<'_>, fields: R) -> fmt::Result {
        let mut text = Text(String::with_capacity(512));
        fields.record(&mut text);
        out.write_str(&text.0)
    }
}

struct Text(String);

impl Text {
    #[inline(always)]
    fn begin(&mut self, field: &Field) -> &mut String {
        if !self.0.is_empty() {
            self.0.push(' ');
        }
        if field.name() != "message" {
            self.0.push_str(field.name());
            self.0.push('=');
        }
        &mut self.0
    }
}

impl Visit for Text {
    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        // Writing to a string cannot fail.
        let _ = write!(self.begin(field), "{value:?}");
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.begin(field).push_str(itoa::Buffer::new().format(value));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
        if value.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            let text = self.begin(field);
            text.push('"');
            text.push_str(value);
            text.push('"');
        } else {
            self.record_debug(field, &value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_lies_between_two_of_the_library() {
        let read = |clock: &dyn FormatTime| {
            let mut text = String::new();
            clock.format_time(&mut Writer::new(&mut text)).unwrap();
            text
        };
        for _ in 0..1000 {
            let times = [read(&time::SystemTime), read(&Clock), read(&time::SystemTime)];
            assert!(times.is_sorted() && times[0].len() == times[1].len(), "{times:?}");
        }
    }
}
