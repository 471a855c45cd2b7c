"""The Rust style: the APIs of prost and google-cloud-rust, joined."""
