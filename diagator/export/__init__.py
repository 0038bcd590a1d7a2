"""Hand-outs, one module for each format."""
