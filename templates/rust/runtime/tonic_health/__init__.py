"""The standard health service, as the crate tonic-health has it."""
