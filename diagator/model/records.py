"""Dataclasses to JSON values and back, so that each saved field is written once, in its dataclass.

msgspec and cattrs refuse what people type by hand, and drop the fields that they do not know.
"""

import base64
import json
import re
from collections.abc import Callable, Collection
from dataclasses import MISSING, dataclass, field, fields
from enum import StrEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin

from diagator.errors import BadFileError
from diagator.model.geometry import Box, Point

Id = Annotated[str, "id"]

ALWAYS = {"always": True}  # a field's metadata: it is written even when it has its default
UNSAVED = {"unsaved": True}

_FARTHEST = 10_000_000  # pixels; keeps every coordinate within what Qt and OpenCV can hold


@dataclass(frozen=True, slots=True)
class Record:
    """Saved as one JSON object."""

    # The fields that this version does not know, as JSON text. They are saved again as they came.
    unknown: str = field(default="", kw_only=True, repr=False, metadata=UNSAVED)


R = TypeVar("R", bound=Record)
FieldReader = Callable[[Any], Any]


class _Field(NamedTuple):
    read: FieldReader
    default: Any
    always: bool


def written(value: Any, without: Collection[str] = ()) -> Any:
    """The JSON value. The fields named in `without` are left out at every depth."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Record):
        data = {
            name: written(own, without)
            for name, (_, default, always) in _fields_of(cast(type, type(value)), True).items()
            if name not in without and ((own := getattr(value, name)) != default or always)
        }
        return data if "unknown" in without else with_unknown(data, value.unknown)
    if isinstance(value, tuple | list):
        return [written(item, without) for item in value]
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if value is None or isinstance(value, bool):
        return value
    return int(value) if value == int(value) else float(value)  # recognition may leave NumPy's numbers


def with_unknown(data: dict[str, Any], unknown: str) -> dict[str, Any]:
    return data | json.loads(unknown) if unknown else data


def as_unknown(data: dict[str, Any]) -> str:
    return json.dumps(data) if data else ""


def read(kind: type[R], data: Any, part: str, strict: bool = True, **defaults: Any) -> R:
    """`part` names the object in errors.

    In another program's file a field's name may mean something else, so there (`strict` is false)
    an optional field that makes no sense is passed over.
    """
    if not isinstance(data, dict):
        raise BadFileError("The graph is malformed: {part} is not an object.", part=part)
    known, values, unknown = _fields_of(cast(type, kind), strict), defaults, {}
    for key, value in data.items():
        name = key if key in known or key.strip().lower() in data else key.strip().lower()
        if name not in known:
            unknown[key] = value
        elif value is not None:
            try:
                values[name] = known[name].read(value)
            except (TypeError, ValueError, BadFileError) as error:
                if strict or known[name].default is MISSING:
                    raise bad_value(part, key, value) from error
    for name, (_, default, _) in known.items():
        if default is MISSING and name not in values:
            raise BadFileError('The graph is malformed: {part} has no "{key}".', part=part, key=name)
    return kind(**values, unknown=as_unknown(unknown))


def read_value(kind: Any, value: Any, part: str, key: str) -> Any:
    try:
        return _reader(kind, True)(value)
    except (TypeError, ValueError) as error:
        raise bad_value(part, key, value) from error


def bad_value(part: str, key: str, value: Any) -> BadFileError:
    return BadFileError(
        'The graph is malformed: "{key}" of {part} cannot be {value}.',
        key=key,
        part=part,
        value=repr(value)[:40],
    )


@cache
def _fields_of(kind: type, strict: bool) -> dict[str, _Field]:
    return {
        each.name: _Field(_reader(each.type, strict), each.default, each.metadata == ALWAYS)
        for each in fields(kind)
        if each.metadata != UNSAVED
    }


def _reader(kind: Any, strict: bool) -> FieldReader:
    if kind in _PLAIN_READERS:
        return _PLAIN_READERS[kind]
    if get_origin(kind) in (Union, UnionType):
        (present,) = set(get_args(kind)) - {NoneType}
        return _reader(present, strict)
    if get_origin(kind) is tuple:
        read_item = _reader(get_args(kind)[0], strict)
        return lambda value: tuple(map(read_item, _of_type(value, list)))
    if issubclass(kind, StrEnum):
        return lambda value: kind(re.sub(r"[\s_]+", "-", _word(value)))
    return partial(read, kind, part=kind.__name__, strict=strict)


def _of_type(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _word(value: Any) -> str:
    return str(_of_type(value, str).strip().lower())


def _whole(value: Any) -> Any:
    """JSON, and networkx too, take 1.0 and 1 for the same number."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _flag(value: Any) -> bool:
    return value if isinstance(value, bool) else bool(("false", "true").index(_word(value)))


def _integer(value: Any) -> int:
    return int(value if isinstance(value, str) else _of_type(_whole(value), int))


def _text(value: Any) -> str:
    """networkx allows numbers and tuples as ids, and numbers are common as labels."""
    if isinstance(value, dict):
        raise TypeError(value)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode()  # JSON can spell half a surrogate pair


def _coordinate(value: Any) -> float:
    value = float(value) if isinstance(value, str) else value
    if not isinstance(value, int | float) or not abs(value) <= _FARTHEST:
        raise ValueError(value)
    return value


def _point(value: Any) -> Point:
    x, y = _of_type(value, list)
    return _coordinate(x), _coordinate(y)


def _box(value: Any) -> Box:
    left, top, right, bottom = map(_coordinate, _of_type(value, list))
    return Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom))


_PLAIN_READERS: dict[Any, FieldReader] = {
    str: _text,
    Id: lambda value: _text(_whole(value)),
    bool: _flag,
    int: _integer,
    float: _coordinate,
    bytes: lambda value: base64.b64decode(_of_type(value, str).strip(), validate=True),
    list: lambda value: _of_type(value, list),
    Point: _point,
    Box: _box,
}
