"""What the generated code costs when it runs."""
