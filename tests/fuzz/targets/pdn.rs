//! A PDN file.

#![no_main]

use papan::pdn::Reader;
use papan_fuzz::play_on;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Reader::new(bytes).take(8).for_each(play_on);
    Reader::new(bytes).with_rules("dam(preset=english)").unwrap().take(8).for_each(play_on);
});
