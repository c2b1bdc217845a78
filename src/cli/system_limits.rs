//! What the system allows the server's process: open files, address space and memory.

use std::fs;
use std::path::Path;

/// Containers often start with a soft limit of 1,024, far under their hard one. Gives the new limit.
pub fn raise_open_file_limit() -> usize {
    // If it fails, the accept loop still makes room whenever descriptors run out.
    let limit = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
    usize::try_from(limit).unwrap_or(usize::MAX)
}

/// The allocator asks for pages of 2 MiB, which suit a short run. In a server's many heaps they lie
/// half empty.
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
    let mut limits = Vec::new();
    for line in groups.lines() {
        let Some((_number, rest)) = line.split_once(':') else { continue };
        let Some((controller, group)) = rest.split_once(":/") else { continue };
        for group in Path::new(group).ancestors() {
            let folder = root.join(controller).join(group);
            match controller {
                "" => limits.extend(version_2_limit(&folder)),
                "memory" => limits.extend(version_1_limit(&folder)),
                _ => {}
            }
        }
    }
    limits.into_iter().min()
}

fn version_2_limit(group: &Path) -> Option<usize> {
    let limit = fs::read_to_string(group.join("memory.max")).ok()?;
    limit.trim().parse().ok()
}

/// It takes in the groups that a container cannot see, and on ECS a task's limit is in one of those.
fn version_1_limit(group: &Path) -> Option<usize> {
    let statistics = fs::read_to_string(group.join("memory.stat")).ok()?;
    let mut lines = statistics.lines();
    let limit = lines.find_map(|line| line.strip_prefix("hierarchical_memory_limit "))?;
    limit.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_a_group_holds_in_either_version() {
        let root = tempfile::tempdir().unwrap();
        for (file, content) in [
            ("pods/memory.max", "700\n"),
            ("pods/a/memory.max", "max\n"),
            ("pods/b/memory.max", "500\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/memory.stat", "cache 0\nhierarchical_memory_limit 900\ntotal_cache 0\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        for (groups, limit) in [
            ("0::/pods/a", Some(700)),
            ("0::/pods/b", Some(500)),
            ("5:cpu:/\n4:memory:/ecs/task/container\n0::/", Some(900)),
            ("0::/", None),
            ("", None),
        ] {
            assert_eq!(lowest_limit(root.path(), groups), limit, "{groups}");
        }
    }
}
