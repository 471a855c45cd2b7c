"""What it costs to generate the code."""
