"""Generates Python modules that read like Java or Rust protobuf bindings."""
