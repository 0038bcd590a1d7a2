"""Typed values out of JSON that anyone may have written."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from diagator.errors import BadFileError
from diagator.model.geometry import Box, Point

T = TypeVar("T")
Default = TypeVar("Default")

_FARTHEST = 10_000_000  # pixels; keeps every coordinate within what Qt and OpenCV can hold


@dataclass(frozen=True, slots=True)
class Record:
    """One JSON object. In another program's file a field's name may mean something else, so there
    (strict is false) an optional field that makes no sense is passed over."""

    data: Any
    name: str
    strict: bool

    def __post_init__(self) -> None:
        if not isinstance(self.data, dict):
            raise BadFileError(f"The graph is malformed: {self.name} is not an object.")

    def required(self, key: str, parse: Callable[[Any], T]) -> T:
        if self.data.get(key) is None:
            raise BadFileError(f'The graph is malformed: {self.name} has no "{key}".')
        try:
            return parse(self.data[key])
        except (TypeError, ValueError) as error:
            raise BadFileError(
                f'The graph is malformed: "{key}" of {self.name} cannot be {self.data[key]!r:.40}.'
            ) from error

    def optional(self, key: str, parse: Callable[[Any], T], default: Default) -> T | Default:
        if self.data.get(key) is None:
            return default
        try:
            return self.required(key, parse)
        except BadFileError:
            if self.strict:
                raise
            return default

    def records(self, key: str, noun: str) -> list["Record"]:
        items = self.optional(key, as_list, list[Any]())
        return [Record(item, f"{noun} {number}", self.strict) for number, item in enumerate(items, 1)]


def _of_type(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def as_list(value: Any) -> list[Any]:
    return _of_type(value, list)


def as_flag(value: Any) -> bool:
    return _of_type(value, bool)


def _whole(value: Any) -> Any:
    """JSON, and networkx too, take 1.0 and 1 for the same number."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_integer(value: Any) -> int:
    return _of_type(_whole(value), int)


def as_text(value: Any) -> str:
    """networkx allows numbers and tuples as ids, and numbers are common as labels."""
    if isinstance(value, dict):
        raise TypeError(value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode()  # JSON can spell half a surrogate pair


def as_id(value: Any) -> str:
    return as_text(_whole(value))


def as_ids(value: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(as_id, as_list(value))))


def _coordinate(value: Any) -> float:
    if not isinstance(value, int | float) or not abs(value) <= _FARTHEST:
        raise ValueError(value)
    return value


def as_box(value: Any) -> Box:
    left, top, right, bottom = map(_coordinate, as_list(value))
    return Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom))


def as_points(value: Any) -> tuple[Point, ...]:
    return tuple((_coordinate(x), _coordinate(y)) for x, y in map(as_list, as_list(value)))


def as_bytes(value: Any) -> bytes:
    return base64.b64decode(_of_type(value, str), validate=True)
