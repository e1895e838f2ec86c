//! The size of the memory budget, and where it comes from.

use std::path::Path;

use hanoi::Limits;

use super::cgroup;

const UNITS: [(char, u32); 3] = [('G', 30), ('M', 20), ('K', 10)];

/// A container's limit also counts what the kernel holds for our sockets. That gets a quarter of
/// the limit, and at least this much.
const LEAST_FOR_THE_KERNEL: u64 = 16 << 20;

pub fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let with_unit = UNITS.iter().find_map(|&(unit, bits)| Some((text.strip_suffix(unit)?, bits)));
    let (digits, bits) = with_unit.unwrap_or((&text, 0));
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("it must be a whole number of bytes, or of K, M or G, as in 64M".to_owned());
    }
    match digits.parse::<u64>().ok().and_then(|number| number.checked_mul(1 << bits)) {
        Some(bytes) if bytes >= Limits::LEAST_MEMORY => Ok(bytes),
        Some(_) => Err(format!("it must be at least {}", size(Limits::LEAST_MEMORY))),
        None => Err("it must be less than 2^64 bytes".to_owned()),
    }
}

/// Lowers a budget that was not given to what the container allows, and describes it.
pub fn settle_budget(limits: &mut Limits) -> String {
    settle_within(limits, cgroup::memory_limit(Path::new("/")))
}

fn settle_within(limits: &mut Limits, container: Option<u64>) -> String {
    let our_part = |limit: u64| {
        limit.saturating_sub(LEAST_FOR_THE_KERNEL.max(limit / 4)).max(Limits::LEAST_MEMORY)
    };
    let source = match container {
        _ if limits.max_memory.is_some() => "from --max-memory".to_owned(),
        Some(limit) if our_part(limit) < limits.memory_budget() => {
            limits.max_memory = Some(our_part(limit));
            format!("from the container's cgroup limit of {}", size(limit))
        }
        _ if limits.memory_budget() == Limits::default().memory_budget() => {
            "the default".to_owned()
        }
        _ => "the default for the raised limits".to_owned(),
    };
    format!("{} ({source})", size(limits.memory_budget()))
}

/// In the largest unit that gives a whole number.
fn size(bytes: u64) -> String {
    let unit = UNITS.iter().find(|&&(_, bits)| bytes.trailing_zeros() >= bits);
    unit.map_or(bytes.to_string(), |(unit, bits)| format!("{}{unit}", bytes >> bits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_container_lowers_only_a_budget_that_was_not_given() {
        let settled = |given: Option<u64>, container_mib: u64| {
            let mut limits = Limits::default();
            limits.max_memory = given;
            let description = settle_within(&mut limits, Some(container_mib << 20));
            (limits.memory_budget() >> 20, description)
        };
        let from = |limit: &str| format!("(from the container's cgroup limit of {limit})");
        assert_eq!(settled(None, 20), (16, format!("16M {}", from("20M"))));
        assert_eq!(settled(None, 48), (32, format!("32M {}", from("48M"))));
        assert_eq!(settled(None, 128), (96, format!("96M {}", from("128M"))));
        assert_eq!(settled(None, 1024), (128, "128M (the default)".to_owned()));
        assert_eq!(settled(Some(1 << 30), 32), (1024, "1G (from --max-memory)".to_owned()));
    }
}
