"""The standard details of a failed call, as the crate tonic-types has them."""
