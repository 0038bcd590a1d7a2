"""Text to sound. A child process renders it, and an open stream plays it, so any key can cut it off."""
