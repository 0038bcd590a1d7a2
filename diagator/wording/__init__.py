"""Announcements as sentences, in English or Thai."""
