//! The memory limit of this process's cgroup, in version 2 or 1.

use std::fs::read_to_string;
use std::path::Path;

/// The lowest limit of our cgroup and those above it, by the files under `root`.
///
/// Many containers are told their cgroup's full path, yet see it mounted as the top. Looking at
/// every folder up to the top finds that too.
pub fn memory_limit(root: &Path) -> Option<u64> {
    let memberships = read_to_string(root.join("proc/self/cgroup")).ok()?;
    let limits = memberships.lines().filter_map(|line| limit_of(root, line));
    limits.min()
}

/// A membership is `0::/path` in version 2, and as in `4:memory:/path` in version 1.
fn limit_of(root: &Path, membership: &str) -> Option<u64> {
    let (_, rest) = membership.split_once(':')?;
    let (controllers, path) = rest.split_once(':')?;

    let (top, file) = if controllers.is_empty() {
        ("sys/fs/cgroup", "memory.max")
    } else if controllers.split(',').any(|name| name == "memory") {
        ("sys/fs/cgroup/memory", "memory.limit_in_bytes")
    } else {
        return None;
    };

    let folders = Path::new(path.trim_start_matches('/')).ancestors();
    let texts = folders.flat_map(|folder| read_to_string(root.join(top).join(folder).join(file)));
    // Version 2 writes "max" where there is no limit, and version 1 a huge number.
    texts.flat_map(|text| text.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn limit_given(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = std::env::temp_dir().join(format!("hanoi-cgroup-{}", std::process::id()));
        let in_cgroups = files
            .iter()
            .map(|&(path, text)| (format!("sys/fs/cgroup/{path}"), text));
        for (path, text) in in_cgroups.chain([("proc/self/cgroup".to_owned(), memberships)]) {
            fs::create_dir_all(root.join(&path).parent().unwrap()).unwrap();
            fs::write(root.join(path), format!("{text}\n")).unwrap();
        }
        let found = memory_limit(&root);
        fs::remove_dir_all(root).unwrap();
        found
    }

    #[test]
    fn the_lowest_limit_is_found_in_either_version() {
        assert_eq!(
            limit_given("0::/", &[("memory.max", "33554432")]),
            Some(33554432)
        );
        assert_eq!(limit_given("0::/", &[("memory.max", "max")]), None);
        let nested = [
            ("pod/memory.max", "500"),
            ("pod/app/memory.max", "max"),
            ("other/memory.max", "1"),
        ];
        assert_eq!(limit_given("0::/pod/app", &nested), Some(500));

        let version_1 = "5:cpu,cpuacct:/other\n4:memory:/docker/abc\n0::/";
        assert_eq!(
            limit_given(version_1, &[("memory/memory.limit_in_bytes", "700")]),
            Some(700)
        );
        let on_the_host = [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/docker/abc/memory.limit_in_bytes", "900"),
            ("memory/other/memory.limit_in_bytes", "1"),
        ];
        assert_eq!(limit_given(version_1, &on_the_host), Some(900));
    }
}
