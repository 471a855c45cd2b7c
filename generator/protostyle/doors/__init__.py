"""The ways in: the command line and the protoc plugin."""
