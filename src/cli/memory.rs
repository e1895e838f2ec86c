//! Where the memory budget comes from: the flag, the container, or the other limits.

use hanoi::{Caps, Limits};

use super::size;

/// Lowers the budget to fit a `container` of so many bytes, unless a budget was given.
/// Returns where the budget came from, for the start-up line.
pub fn fit(limits: &mut Limits, container: Option<u64>) -> String {
    if limits.max_memory.is_some() {
        return "from --max-memory".to_owned();
    }

    if let Some(container) = container {
        let budget = Caps::budget_for_container(container);
        if budget < limits.memory_budget() {
            limits.max_memory = Some(budget);
            let container = size::display(container);
            return format!("from the container's cgroup limit of {container}");
        }
    }
    "the default for these limits".to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget_mib(given_mib: Option<u64>, container_mib: u64) -> u64 {
        let mut limits = Limits::default();
        limits.max_memory = given_mib.map(|mib| mib << 20);
        fit(&mut limits, Some(container_mib << 20));
        limits.memory_budget() >> 20
    }

    #[test]
    fn a_container_lowers_only_a_budget_that_was_not_given() {
        assert_eq!(budget_mib(None, 20), 16);
        assert_eq!(budget_mib(None, 64), 48);
        assert_eq!(budget_mib(None, 128), 96);
        assert_eq!(budget_mib(None, 1024), 128);
        assert_eq!(budget_mib(Some(64), 32), 64);
    }
}
