"""What Java adds to the well-known types, and their utility classes."""
