//! What the system allows the server's process: open files, address space and memory.

use std::fs;
use std::path::Path;

/// Containers often start with a soft limit of 1,024, far under their hard one.
pub fn raise_open_file_limit() {
    // If it fails, the accept loop logs each connection that it cannot take.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
}

/// The allocator asks for pages of 2 MiB, which suit a short run. In a server's many heaps they lie half empty.
pub fn decline_huge_pages() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

/// glibc reserves 64 MiB of address space for each thread's own arena, however little the thread asks
/// of it. It reads the setting that stops this only as a process starts, so this starts it again.
pub fn share_one_malloc_arena() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if address_space() < usize::MAX && std::env::var_os("MALLOC_ARENA_MAX").is_none() {
        use std::os::unix::process::CommandExt;
        let Ok(program) = std::env::current_exe() else { return };
        let mut again = std::process::Command::new(program);
        let _ = again.args(std::env::args_os().skip(1)).env("MALLOC_ARENA_MAX", "1").exec();
    }
}

/// The cap that `ulimit -v` has set, in bytes.
pub fn address_space() -> usize {
    #[cfg(target_os = "linux")]
    if let Ok(cap) = rlimit::Resource::AS.get_soft() {
        return usize::try_from(cap).unwrap_or(usize::MAX);
    }
    usize::MAX
}

/// The lowest limit of the process's control groups, in bytes.
pub fn container_memory() -> usize {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    lowest_limit(Path::new("/sys/fs/cgroup"), &groups).unwrap_or(usize::MAX)
}

/// A group is also held to the limits of those above it. In a container, its own may be the root.
fn lowest_limit(root: &Path, groups: &str) -> Option<usize> {
    let limit = |line: &str| {
        let (folder, file, group) = match line.split_once(':')?.1.split_once(":/")? {
            ("", group) => ("", "memory.max", group),
            ("memory", group) => ("memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let files =
            Path::new(group).ancestors().map(|group| root.join(folder).join(group).join(file));
        files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_a_group_holds_in_either_version() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("pods/memory.max", "700\n"),
            ("pods/a/memory.max", "max\n"),
            ("pods/b/memory.max", "500\n"),
            ("memory/memory.limit_in_bytes", "900\n"),
        ] {
            fs::create_dir_all(root.path().join(file).with_file_name("")).unwrap();
            fs::write(root.path().join(file), limit).unwrap();
        }
        let groups = ["0::/pods/a", "0::/pods/b", "5:cpu:/\n4:memory:/docker/c\n0::/", "0::/", ""];
        let limits = groups.map(|groups| lowest_limit(root.path(), groups));
        assert_eq!(limits, [Some(700), Some(500), Some(900), None, None]);
    }
}
