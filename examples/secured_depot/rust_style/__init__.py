"""The secured depot, as it is written with tonic."""
