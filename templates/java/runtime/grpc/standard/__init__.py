"""Ready-made services and interceptors, such as health and error details."""
