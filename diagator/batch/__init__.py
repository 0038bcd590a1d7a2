"""Converting many files at once: what to convert, under which names, on all cores."""
