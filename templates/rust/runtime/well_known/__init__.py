"""What prost-types and google-cloud-wkt add to the well-known types."""
