//! The size of every property test. `FUZZ_SCALE` multiplies its cases, and `FUZZ_SEED` changes them.

use proptest::test_runner::{Config, RngSeed};

pub fn setting(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

pub fn cases(usual: u32) -> u32 {
    usual * setting("FUZZ_SCALE", 1)
}

pub fn seed() -> u64 {
    setting("FUZZ_SEED", 0).into()
}

/// The same cases on every run.
pub fn seeded(usual: u32) -> Config {
    Config { cases: cases(usual), rng_seed: RngSeed::Fixed(seed() + 1), failure_persistence: None, ..Config::default() }
}
