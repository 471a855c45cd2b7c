//! Runs prost-build and tonic on a descriptor set: `generate SET FOLDER`.

use prost::Message;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let set = std::fs::read(&arguments[1]).unwrap();
    let services = tonic_prost_build::configure()
        .generate_default_stubs(true)
        // Services are slow to compile, and most drivers call none.
        .client_mod_attribute(".", "#[cfg(services)]")
        .server_mod_attribute(".", "#[cfg(services)]")
        .service_generator();
    prost_build::Config::new()
        .out_dir(&arguments[2])
        .include_file("lib.rs")
        .enable_type_names()
        // In key order, as in Python, so that `Debug` texts compare exactly.
        .btree_map(["."])
        .service_generator(services)
        .compile_fds(prost_types::FileDescriptorSet::decode(&set[..]).unwrap())
        .unwrap();
}
