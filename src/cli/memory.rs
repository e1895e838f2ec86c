//! The size of the memory budget and where it comes from, and what a container leaves the kernel.

use hanoi::Limits;

use super::cgroup::Container;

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

pub struct Fit {
    /// For the start-up line.
    pub description: String,
    /// The most that the kernel may queue of each client's bytes, where that must be bounded.
    pub receive_queue: Option<u64>,
}

/// Lowers the limits to what the container allows, unless the budget was given.
pub fn fit(limits: &mut Limits, container: Option<Container>) -> Fit {
    let container = container.filter(|_| limits.max_memory.is_none());
    let source = lower_budget(limits, container);
    let mut description = format!("memory budget {} ({source})", size(limits.memory_budget()));
    let receive_queue = container.and_then(|container| bound_receive_queues(limits, container));
    if let Some(queue) = receive_queue {
        let connections = limits.max_connections;
        description +=
            &format!(", at most {connections} connections with receive queues of {}", size(queue));
    }
    Fit { description, receive_queue }
}

fn lower_budget(limits: &mut Limits, container: Option<Container>) -> String {
    let our_part = |limit: u64| {
        limit.saturating_sub(LEAST_FOR_THE_KERNEL.max(limit / 4)).max(Limits::LEAST_MEMORY)
    };
    match container {
        Some(Container { limit, .. }) if our_part(limit) < limits.memory_budget() => {
            limits.max_memory = Some(our_part(limit));
            format!("from the container's cgroup limit of {}", size(limit))
        }
        _ if limits.max_memory.is_some() => "from --max-memory".to_owned(),
        _ if limits.memory_budget() == Limits::default().memory_budget() => {
            "the default".to_owned()
        }
        _ => "the default for the raised limits".to_owned(),
    }
}

/// Clients that wait for their turn go on sending, into the kernel's queues. Where the container
/// pays for those, all of them full must fit in its margin, or a crowd would get it killed.
fn bound_receive_queues(limits: &mut Limits, container: Container) -> Option<u64> {
    let margin =
        container.limit.saturating_sub(limits.memory_budget()).max(LEAST_FOR_THE_KERNEL / 4);
    let for_queues = margin / 8 * 5;
    let share = for_queues / u64::from(limits.max_connections);
    if !container.counts_socket_queues || share >= USUAL_RECEIVE_QUEUE {
        return None;
    }
    let queue = LEAST_RECEIVE_QUEUE.max(share >> 10 << 10);
    // Someone who has raised the cap wants that many.
    if limits.max_connections <= Limits::default().max_connections {
        limits.max_connections = u64::from(limits.max_connections).min(for_queues / queue) as u32;
    }
    Some(queue)
}

/// In the largest unit that gives a whole number.
fn size(bytes: u64) -> String {
    let unit = UNITS.iter().find(|&&(_, bits)| bytes.trailing_zeros() >= bits);
    unit.map_or(bytes.to_string(), |(unit, bits)| format!("{}{unit}", bytes >> bits))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(change: fn(&mut Limits), mib: u64, counts_socket_queues: bool) -> (Limits, Fit) {
        let mut limits = Limits::default();
        change(&mut limits);
        let fit = fit(&mut limits, Some(Container { limit: mib << 20, counts_socket_queues }));
        (limits, fit)
    }

    #[test]
    fn a_container_lowers_only_a_budget_that_was_not_given() {
        for (container, budget) in [(20, 16), (48, 32), (128, 96)] {
            let (limits, fit) = fitted(|_| (), container, false);
            assert_eq!(limits.memory_budget(), budget << 20);
            let source = format!("from the container's cgroup limit of {container}M");
            assert_eq!(fit.description, format!("memory budget {budget}M ({source})"));
        }
        assert_eq!(fitted(|_| (), 1024, true).1.description, "memory budget 128M (the default)");
        let (_, given) = fitted(|limits| limits.max_memory = Some(1 << 30), 32, true);
        assert_eq!(given.description, "memory budget 1G (from --max-memory)");
    }

    #[test]
    fn full_receive_queues_fit_beside_the_budget() {
        for container in [32, 64, 192, 512] {
            let (limits, fit) = fitted(|_| (), container, true);
            let queues = fit.receive_queue.unwrap() * u64::from(limits.max_connections);
            assert!(
                limits.memory_budget() + queues < container << 20 && limits.max_connections >= 512
            );
        }
        assert_eq!(
            fitted(|limits| limits.max_connections = 9000, 32, true).0.max_connections,
            9000
        );
    }
}
