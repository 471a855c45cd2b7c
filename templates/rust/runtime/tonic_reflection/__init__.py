"""Server reflection, as the crate tonic-reflection has it."""
