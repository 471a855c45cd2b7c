//! Runs prost-build on a descriptor set: `generate SET FOLDER`.

use prost::Message;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let set = std::fs::read(&arguments[1]).unwrap();
    prost_build::Config::new()
        .out_dir(&arguments[2])
        .include_file("lib.rs")
        .enable_type_names()
        // In key order, as in Python, so that `Debug` texts compare exactly.
        .btree_map(["."])
        .compile_fds(prost_types::FileDescriptorSet::decode(&set[..]).unwrap())
        .unwrap();
}
