"""Failures that a user can understand and act on."""


class DiagatorError(Exception):
    """Its message is one line that gives the cause and, where there is one, the cure."""

    exit_code = 1


class MissingPartError(DiagatorError):
    """A program, voice or library that the task needs is not installed."""


class NoDiagramError(DiagatorError):
    """The picture opened, but holds no node-link diagram."""


class TextTooSmallError(DiagatorError):
    """The picture holds text, but too small to read."""
