"""A service with token authentication, health and error details, in each style."""
