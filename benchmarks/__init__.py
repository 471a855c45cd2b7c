"""Times protostyle beside the other generators. See docs/performance.md."""
