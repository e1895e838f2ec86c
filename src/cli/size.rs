//! Sizes such as `64M`, read and written.

/// Each unit with its bytes, largest first.
const UNITS: [(char, u64); 3] = [('G', 1 << 30), ('M', 1 << 20), ('K', 1 << 10)];

pub fn parse(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let with_unit = UNITS
        .iter()
        .find_map(|&(letter, unit)| Some((text.strip_suffix(letter)?, unit)));
    let (digits, unit) = with_unit.unwrap_or((&text, 1));

    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !is_number {
        return Err("it must be a whole number of bytes, or of K, M or G, as in 64M".to_owned());
    }

    let number = digits.parse::<u64>().ok();
    let bytes = number.and_then(|number| number.checked_mul(unit));
    bytes.ok_or_else(|| "it must be less than 2^64 bytes".to_owned())
}

/// In the largest unit that gives a whole number.
pub fn display(bytes: u64) -> String {
    match UNITS.iter().find(|&&(_, unit)| bytes.is_multiple_of(unit)) {
        Some((letter, unit)) => format!("{}{letter}", bytes / unit),
        None => bytes.to_string(),
    }
}
