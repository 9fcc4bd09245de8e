//! The data caches that the system reports.
//!
//! A processor may have fast cores and efficient cores, with different caches. A busy thread
//! usually runs on a fast core, so these are the caches of a fast core.

use std::cmp::Reverse;
use std::fs;
use std::process::Command;

/// The size in bytes and a label, such as `L1 32 KiB`, of each. Only Linux and macOS are asked.
pub fn caches() -> Vec<(f64, String)> {
    let system = std::env::consts::OS;
    caches_on(system, if system == "macos" { sysctl } else { sysfs })
}

/// `read` gives the value of one of the system's settings, if it has that setting.
fn caches_on(system: &str, read: impl Fn(&str) -> Option<String>) -> Vec<(f64, String)> {
    let found = match system {
        "macos" => on_macos(read),
        "linux" => on_linux(read),
        _ => Vec::new(),
    };
    let label = |level: u32, bytes: u64| match bytes % (1 << 20) {
        0 => format!("L{level} {} MiB", bytes >> 20),
        _ => format!("L{level} {} KiB", bytes >> 10),
    };
    let found = found.into_iter().filter(|&(_, bytes)| bytes > 0);
    found.map(|(level, bytes)| (bytes as f64, label(level, bytes))).collect()
}

/// Performance level 0 is the fastest kind of core. The names without a level describe the
/// efficient cores of Apple's processors, but an older macOS has no other names.
fn on_macos(read: impl Fn(&str) -> Option<String>) -> Vec<(u32, u64)> {
    let size = |name: String| read(&name)?.parse().ok();
    let cache = |(level, name)| {
        let of_fast_core = size(format!("hw.perflevel0.{name}cachesize"));
        Some((level, of_fast_core.or_else(|| size(format!("hw.{name}cachesize")))?))
    };
    (1..).zip(["l1d", "l2", "l3"]).filter_map(cache).collect()
}

/// On Arm, core 0 is often an efficient core. Linux gives a faster core a higher capacity.
fn on_linux(read: impl Fn(&str) -> Option<String>) -> Vec<(u32, u64)> {
    let capacity = |core: u32| read(&format!("cpu{core}/cpu_capacity"))?.parse::<u32>().ok();
    let cores = (0..).map_while(|core| Some((core, capacity(core)?)));
    let fastest = cores.min_by_key(|&(_, capacity)| Reverse(capacity));
    let core = fastest.map_or(0, |(core, _)| core);
    let cache = |index: u32| {
        let read = |name| read(&format!("cpu{core}/cache/index{index}/{name}"));
        read("type").filter(|kind| kind != "Instruction")?;
        let kib: u64 = read("size")?.strip_suffix('K')?.parse().ok()?;
        Some((read("level")?.parse().ok()?, kib << 10))
    };
    (0..8).filter_map(cache).collect()
}

fn sysfs(name: &str) -> Option<String> {
    let text = fs::read_to_string(format!("/sys/devices/system/cpu/{name}")).ok()?;
    Some(text.trim().to_owned())
}

fn sysctl(name: &str) -> Option<String> {
    let output = Command::new("sysctl").args(["-n", name]).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(system: &str, settings: &[(&str, &str)]) -> Vec<String> {
        let read = |wanted: &str| {
            settings.iter().find(|&&(name, _)| name == wanted).map(|&(_, value)| value.to_owned())
        };
        caches_on(system, read).into_iter().map(|(_, label)| label).collect()
    }

    /// The sizes are those that owners of an M1 and of an Intel Mac have published from `sysctl`.
    /// We have not read them from a Mac ourselves.
    #[test]
    fn macos_gives_the_caches_of_the_performance_cores_if_it_names_them() {
        let m1 = [
            ("hw.l1dcachesize", "65536"),
            ("hw.l2cachesize", "4194304"),
            ("hw.perflevel0.l1dcachesize", "131072"),
            ("hw.perflevel0.l2cachesize", "12582912"),
        ];
        assert_eq!(labels("macos", &m1), ["L1 128 KiB", "L2 12 MiB"]);
        let intel = [
            ("hw.l1dcachesize", "32768"),
            ("hw.l2cachesize", "262144"),
            ("hw.l3cachesize", "12582912"),
        ];
        assert_eq!(labels("macos", &intel), ["L1 32 KiB", "L2 256 KiB", "L3 12 MiB"]);
    }

    /// The processor is invented. The names and formats are those of Linux's sysfs.
    #[test]
    fn linux_gives_the_data_caches_of_the_fastest_core_or_else_of_the_first() {
        let caches = [
            ("cpu0/cache/index0/type", "Data"),
            ("cpu0/cache/index0/level", "1"),
            ("cpu0/cache/index0/size", "32K"),
            ("cpu1/cache/index0/type", "Instruction"),
            ("cpu1/cache/index0/level", "1"),
            ("cpu1/cache/index0/size", "96K"),
            ("cpu1/cache/index1/type", "Data"),
            ("cpu1/cache/index1/level", "1"),
            ("cpu1/cache/index1/size", "64K"),
        ];
        assert_eq!(labels("linux", &caches), ["L1 32 KiB"]);
        for (first, expected) in [("400", "L1 64 KiB"), ("1024", "L1 32 KiB")] {
            let capacities = [("cpu0/cpu_capacity", first), ("cpu1/cpu_capacity", "1024")];
            assert_eq!(labels("linux", &[&caches[..], &capacities].concat()), [expected]);
        }
    }
}
