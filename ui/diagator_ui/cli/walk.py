"""`diagator walk`: the sentences of the window, printed."""

import argparse
import re

from diagator.batch.gathering import gather
from diagator.batch.open_lesson import OpenLesson
from diagator.batch.pool import attempt
from diagator.errors import DiagatorError, NoDiagramError, naming
from diagator.importers.opening import read_item
from diagator.navigation.keys import parse_key
from diagator.navigator import Navigator
from diagator.wording.translation import Translator
from diagator_ui.cli import output

_NOT_A_DIAGRAM = "This is not a node-link diagram: no joined nodes were found in it."
_PAGE_KEYS = {"pagedown": 1, "pageup": -1}
_KEY = re.compile(r"""(\w+=)(["'])(.*?)\2(?![^\s,])|([^\s,]+)""")


def keys_in(text: str) -> list[str]:
    """Spaces and commas part them, but not within a quoted argument. The prime of route=q' is no quote."""
    return [name + argument + plain for name, _, argument, plain in _KEY.findall(text)]


def run(args: argparse.Namespace) -> int:
    keys = keys_in(args.keys)
    for key in keys:  # a misspelt key is refused before a picture is recognised
        if key.lower() not in _PAGE_KEYS:
            parse_key(key)
    opened = gather([args.file])
    walk = _Walk(opened, args.lang or "en")
    if navigator := walk.turn(1):
        output.say(navigator.opening)
        for key in keys:
            if step := _PAGE_KEYS.get(key.lower()):
                turned = walk.turn(step)
                navigator = turned or navigator
                output.say(turned.opening if turned else walk.end(step))
            else:
                output.say(navigator.press(key))
    elif not opened.failures:
        with naming(args.file):
            raise DiagatorError("There is no figure in it.")
    failures = [*opened.failures, *opened.stood_in.values()]
    for failure in failures:
        output.complain(output.failure_line(failure))
    return int(bool(failures))


class _Walk:
    """A figure is read only when it is reached."""

    def __init__(self, opened: OpenLesson, language: str) -> None:
        self._opened, self._tr = opened, Translator(language)
        self._keys = [figure.key for figure in opened.lesson.figures]
        self._index = -1
        self._failed: set[str] = set()

    def end(self, step: int) -> str:
        return self._tr("This is the last figure." if step > 0 else "This is the first figure.")

    def turn(self, step: int) -> Navigator | None:
        """To the nearest figure that opens, that way."""
        for index in range(self._index + step, len(self._keys) if step > 0 else -1, step):
            if (key := self._keys[index]) in self._failed:
                continue
            navigator = attempt(self._navigator_at, index)
            if isinstance(navigator, Navigator):
                self._index = index
                return navigator
            self._failed.add(key)
            self._opened.fail(key, navigator)
        return None

    def _navigator_at(self, index: int) -> Navigator:
        key, total = self._keys[index], len(self._keys)
        if not self._opened.figure(key).is_read:
            self._read(key)
        number = (index + 1, total) if total > 1 else None
        return Navigator(self._opened.load(key), language=self._tr.language, number=number)

    def _read(self, key: str) -> None:
        item, is_alone = self._opened.item(key), len(self._keys) == 1
        found = attempt(read_item, item)
        if isinstance(found, DiagatorError):
            if is_alone or item.format == "picture":
                raise found
            return self._opened.stand_in(key, found)
        if is_alone and not any((found.nodes, found.texts, found.notes, found.caption, found.alt_text)):
            raise NoDiagramError(output.why_unread(found) or _NOT_A_DIAGRAM)  # nothing to walk, or to say
        self._opened.hold(key, found)
