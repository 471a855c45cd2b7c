"""What clients and servers share: statuses, metadata, contexts and methods."""
