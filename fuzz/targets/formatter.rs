#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| puz::internals::fuzz::formatter(input));
