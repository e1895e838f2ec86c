//! Where a line ends.

/// Ends a line without counting as a line break. `texts` puts it after each item of a JSON array.
pub(in crate::verify) const END_OF_ITEM: char = '\x1e';

/// A longer line is read in parts, since its tokens take many times its room.
const LONGEST_LINE: usize = 8 << 10;

/// The most bytes in an object or a bracket that is spread over several lines.
const LONGEST_ITEM: usize = 512;

/// Reading one line never looks at more bytes than this. A few are for its closing symbols.
pub(in crate::verify) const LOOKAHEAD: usize = LONGEST_LINE + LONGEST_ITEM + 8;

/// What may stand between the items of a list on one line, the surest first. A long line is cut
/// after the first character of one.
const SEPARATORS: [&str; 10] = [
    "}, {", "},{", "], [", "],[", "), (", "),(", "; ", ", ", ". ", "\t",
];

/// LF, CR, and CR LF each count once.
pub(in crate::verify) fn count_line_breaks(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(ends_line)
        .count() as u64
}

/// A place within the first `most` bytes of `text` at which a line ends, or else an item.
pub(in crate::verify) fn end_of_whole_lines(text: &str, most: usize) -> usize {
    let head = prefix(text, most);

    // Reading from the start of a line finds items that are spread over several.
    let far_enough = prefix(head, head.len().saturating_sub(2 * LOOKAHEAD));
    let start = far_enough.rfind('\n').map_or(0, |end| end + 1);

    let mut rest = &head[start..];
    while rest.len() > LOOKAHEAD {
        rest = split_item(rest).1;
    }
    head.len() - rest.len()
}

/// The first line of `text`, and what follows its line break.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let start = prefix(text, LONGEST_LINE);
    let Some(end) = memchr::memchr3(b'\n', b'\r', END_OF_ITEM as u8, start.as_bytes()) else {
        let is_whole = start.len() == text.len();
        return text.split_at(if is_whole {
            text.len()
        } else {
            place_to_cut(start)
        });
    };

    let break_len = if text[end..].starts_with("\r\n") {
        2
    } else {
        1
    };
    (&text[..end], &text[end + break_len..])
}

/// As `split_line`, but an item that is spread over several lines stays whole.
pub(super) fn split_item(text: &str) -> (&str, &str) {
    let (line, rest) = split_line(text);
    let Some(len) = end_of_object(text, line).or_else(|| end_of_bracket(text, line)) else {
        return (line, rest);
    };

    // The comma after the item goes with it.
    let after = text[len..].strip_prefix(',').unwrap_or(&text[len..]);
    let item = &text[..text.len() - after.len()];
    (item, after)
}

/// Whether the lines below may belong to this one, as they do to `{"from": "A",`.
pub(in crate::verify) fn leaves_item_open(line: &str) -> bool {
    let is_open = |pair: [char; 2]| {
        line.rfind(pair)
            .is_some_and(|at| line[at..].starts_with(pair[0]))
    };
    is_open(['{', '}']) || is_open(['[', ']'])
}

/// `{⏎ "from": "A",⏎ "to": "C"⏎ }`
fn end_of_object(text: &str, first_line: &str) -> Option<usize> {
    let (inside, end) = left_open(text, first_line, ['{', '}'])?;
    let has_members = inside.contains(':') && !inside.contains(';');
    has_members.then_some(end)
}

/// `[⏎ 1,⏎ 0,⏎ 2⏎ ]`
fn end_of_bracket(text: &str, first_line: &str) -> Option<usize> {
    let (inside, end) = left_open(text, first_line, ['[', ']'])?;
    let is_value = |value: &str| {
        value
            .trim()
            .trim_matches(['"', '\''])
            .chars()
            .all(char::is_alphanumeric)
    };
    inside.split(',').all(is_value).then_some(end)
}

/// If `first_line` leaves a bracket of this kind open, and it is soon closed with no other within
/// it: what stands inside, and where it ends in `text`.
fn left_open<'a>(text: &'a str, first_line: &str, pair: [char; 2]) -> Option<(&'a str, usize)> {
    let [opening, closing] = pair;
    let start = first_line.rfind(pair)?;
    let after_opening = prefix(text[start..].strip_prefix(opening)?, LONGEST_ITEM);

    let len = after_opening.find(pair)?;
    let is_closed = after_opening[len..].starts_with(closing);
    is_closed.then_some((&after_opening[..len], start + len + 2))
}

/// Where to end a part of a line that is too long. A cut through a move leaves two halves that
/// are no moves, so the list is then refused and not misjudged.
fn place_to_cut(line: &str) -> usize {
    let separator = SEPARATORS
        .iter()
        .find_map(|separator| line.rfind(separator));
    let place = separator
        .or_else(|| line.rfind(','))
        .or_else(|| space_between_moves(line))
        .or_else(|| line.rfind(' '));
    place.map_or(line.len(), |at| at + 1)
}

/// The middle space in `A -> C B -> A` or `A to C Move`, which has a capital or digit on each side.
fn space_between_moves(line: &str) -> Option<usize> {
    let stands_out = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    let is_gap = |three: &[u8]| stands_out(three[0]) && three[1] == b' ' && stands_out(three[2]);
    line.as_bytes()
        .windows(3)
        .rposition(is_gap)
        .map(|at| at + 1)
}

/// The start of `text`, of at most `most` bytes.
pub(super) fn prefix(text: &str, most: usize) -> &str {
    let mut ends = (0..=most.min(text.len())).rev();
    ends.find_map(|end| text.get(..end)).unwrap_or_default()
}
