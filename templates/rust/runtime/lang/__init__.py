"""What Rust and its crates give to all types: `Debug`, errors, buffers, times."""
