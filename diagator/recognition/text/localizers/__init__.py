"""The two papers' ways of locating text: by GLCM-contrast texture, and by blobs."""
