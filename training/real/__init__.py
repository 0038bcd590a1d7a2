"""Real pictures, made into what the networks learn from."""
