//! The size of the memory budget and where it comes from, and what a container leaves the kernel.

use hanoi::Limits;

const UNITS: [(char, u32); 3] = [('G', 30), ('M', 20), ('K', 10)];

/// A container's limit also counts what the kernel holds for our sockets. That gets a quarter of
/// the limit, and at least this much.
const LEAST_FOR_THE_KERNEL: u64 = 16 << 20;

/// What Linux queues for a socket that is not being read, unless it is told otherwise.
const USUAL_RECEIVE_QUEUE: u64 = 128 << 10;

/// A smaller queue would make uploads slow even from nearby.
const LEAST_RECEIVE_QUEUE: u64 = 20 << 10;

pub fn parse_size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let with_unit = UNITS
        .iter()
        .find_map(|&(unit, bits)| Some((text.strip_suffix(unit)?, bits)));
    let (digits, bits) = with_unit.unwrap_or((&text, 0));
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("it must be a whole number of bytes, or of K, M or G, as in 64M".to_owned());
    }
    match digits
        .parse::<u64>()
        .ok()
        .and_then(|number| number.checked_mul(1 << bits))
    {
        Some(bytes) if bytes >= Limits::LEAST_MEMORY => Ok(bytes),
        Some(_) => Err(format!(
            "it must be at least {}",
            size(Limits::LEAST_MEMORY)
        )),
        None => Err("it must be less than 2^64 bytes".to_owned()),
    }
}

pub struct Fit {
    /// For the start-up line.
    pub description: String,
    /// The most that the kernel may queue of each client's bytes, where that must be bounded.
    pub receive_queue: Option<u64>,
}

/// Lowers the limits to what a `container` of so many bytes allows. A budget that was given stays.
pub fn fit(limits: &mut Limits, container: Option<u64>) -> Fit {
    let container = container.unwrap_or(u64::MAX);
    let our_part = container
        .saturating_sub(LEAST_FOR_THE_KERNEL.max(container / 4))
        .max(Limits::LEAST_MEMORY);
    let source = if limits.max_memory.is_some() {
        "from --max-memory".to_owned()
    } else if our_part < limits.memory_budget() {
        limits.max_memory = Some(our_part);
        format!("from the container's cgroup limit of {}", size(container))
    } else {
        "the default for these limits".to_owned()
    };
    let description = format!("memory budget {} ({source})", size(limits.memory_budget()));

    // Clients that wait for their turn go on sending, into the kernel's queues. All of those, full,
    // must fit in the container's margin, or a crowd would get it killed.
    let margin = container
        .saturating_sub(limits.memory_budget())
        .max(LEAST_FOR_THE_KERNEL / 2);
    let for_queues = margin / 8 * 5;
    let share = for_queues / u64::from(limits.max_connections);
    if share >= USUAL_RECEIVE_QUEUE {
        return Fit {
            description,
            receive_queue: None,
        };
    }
    let queue = LEAST_RECEIVE_QUEUE.max(share >> 10 << 10);
    let connections = u64::from(limits.max_connections).min(for_queues / queue);
    limits.max_connections = connections as u32;
    let description = format!(
        "{description}, at most {connections} connections with receive queues of {}",
        size(queue)
    );
    Fit {
        description,
        receive_queue: Some(queue),
    }
}

/// In the largest unit that gives a whole number.
fn size(bytes: u64) -> String {
    let unit = UNITS
        .iter()
        .find(|&&(_, bits)| bytes.trailing_zeros() >= bits);
    unit.map_or(bytes.to_string(), |(unit, bits)| {
        format!("{}{unit}", bytes >> bits)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_container_lowers_only_a_budget_that_was_not_given() {
        for (given, container, budget) in [
            (None, 20, 16),
            (None, 128, 96),
            (None, 1024, 128),
            (Some(64), 32, 64),
        ] {
            let mut limits = Limits::default();
            limits.max_memory = given.map(|mib: u64| mib << 20);
            fit(&mut limits, Some(container << 20));
            assert_eq!(limits.memory_budget(), budget << 20);
        }
    }

    #[test]
    fn full_receive_queues_fit_beside_the_budget_whichever_flags_are_set() {
        for (max_memory, max_connections) in [(None, 4096), (Some(16 << 20), 4096), (None, 9000)] {
            for container in [32 << 20, 64 << 20, 192 << 20, 512 << 20] {
                let mut limits = Limits::default();
                (limits.max_memory, limits.max_connections) = (max_memory, max_connections);
                let queue = fit(&mut limits, Some(container)).receive_queue.unwrap();
                let queues = queue * u64::from(limits.max_connections);
                assert!(
                    limits.memory_budget() + queues < container && limits.max_connections >= 512
                );
            }
        }
    }
}
