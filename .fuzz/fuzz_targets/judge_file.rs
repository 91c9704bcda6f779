#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| puzzlerun::testing::judge_file(bytes));
