//! Settings for glibc's allocator.
//!
//! Left alone, it keeps what each thread has freed for that thread, so sixteen workers hold many
//! times what is in use. Safe Rust can change that only through the environment of a new program.

/// Replaces this process with a new run of the same program, unless the settings are in place. If
/// that fails, this run goes on.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn restart_with_one_arena() {
    use std::env;
    use std::os::unix::process::CommandExt;

    const SETTINGS: [(&str, &str); 3] = [
        ("MALLOC_ARENA_MAX", "1"),
        // Chunks are reused from the heap, since fresh pages would cost more than filling them.
        ("MALLOC_MMAP_THRESHOLD_", "2097152"),
        ("MALLOC_TRIM_THRESHOLD_", "4194304"),
    ];
    let mut missing =
        SETTINGS.into_iter().filter(|(name, _)| env::var_os(name).is_none()).peekable();
    let mut args = env::args_os();
    if let (Some(_), Ok(program), Some(name)) = (missing.peek(), env::current_exe(), args.next()) {
        let _ = std::process::Command::new(program).arg0(name).args(args).envs(missing).exec();
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn restart_with_one_arena() {}
