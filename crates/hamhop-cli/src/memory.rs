//! How much memory this process may still use.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that are free, within the limits of any container or job that the process is in.
pub fn free_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let machine = system.available_memory().saturating_add(system.free_swap());
    // The limits of the process itself take in nested groups, as Slurm and systemd make them.
    let limits = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    // A group's own figure for free memory counts cached files as used.
    limits.map_or(machine, |limits| machine.min(limits.total_memory.saturating_sub(limits.rss)))
}
