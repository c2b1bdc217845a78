//! Keeps the server's resident memory close to what its requests hold. The defaults suit a short run.

/// Pages of 2 MiB would lie half empty in the heaps of many threads.
pub fn decline_huge_pages() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}

/// By default it is kept for a second, in which large jobs can free 300 MiB.
pub fn return_freed_memory_at_once() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}
