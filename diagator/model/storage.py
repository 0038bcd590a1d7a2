"""The saved graph: networkx's node-link JSON, described in docs/file-format.md."""

import base64
import json
from collections.abc import Iterable
from os import PathLike
from typing import Any

from diagator.errors import BadFileError, naming
from diagator.files import read_whole, write_atomically
from diagator.limits import MAX_JSON_OBJECTS, MAX_JSON_VALUES, check_limit
from diagator.model.diagram import (
    Arrow,
    Diagram,
    Doubt,
    DoubtedPlace,
    Edge,
    Kind,
    Node,
    Role,
    Shape,
    Text,
    Unexplained,
)
from diagator.model.fields import (
    Record,
    as_box,
    as_bytes,
    as_flag,
    as_id,
    as_ids,
    as_integer,
    as_list,
    as_points,
    as_text,
)
from diagator.model.layout import laid_out
from diagator.model.validity import check, check_size

FORMAT = "diagator"
VERSION = 1


def load(path: str | PathLike[str]) -> Diagram:
    """Opens a saved graph or a plain networkx file. Every node of the result has a box."""
    with naming(path):
        return from_json(read_whole(path))


def save(diagram: Diagram, path: str | PathLike[str]) -> None:
    with naming(path):
        check(diagram)  # never replace a good file with one that cannot be opened
        write_atomically(path, to_json(diagram))


def from_json(content: bytes) -> Diagram:
    # Parsed JSON takes up to thirty times its size in memory.
    check_limit(content.count(b"{"), MAX_JSON_OBJECTS, "nodes, edges and texts")
    check_limit(content.count(b","), MAX_JSON_VALUES, "values")
    try:
        return laid_out(from_data(json.loads(content)))
    except json.JSONDecodeError as error:
        raise BadFileError(f"The graph is cut off or is not valid JSON, at line {error.lineno}.") from error
    except UnicodeDecodeError as error:
        raise BadFileError("This is not a saved graph: it is not text in UTF-8.") from error
    except (RecursionError, ValueError) as error:
        raise BadFileError("The graph is malformed: a value is too long or nested too deeply.") from error


def to_json(diagram: Diagram) -> bytes:
    """One line for each node and edge, which suits both a screen reader and a diff."""

    def spelled(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n  " + ",\n  ".join(map(spelled, value)) + "]"
        return json.dumps(value, ensure_ascii=False)

    fields = ",\n ".join(f'"{key}": {spelled(value)}' for key, value in to_data(diagram).items())
    return f"{{{fields}}}\n".encode(errors="replace")


def to_data(diagram: Diagram) -> dict[str, Any]:
    graph = {
        "format": FORMAT,
        "version": VERSION,
        "title": diagram.title,
        "kind": str(diagram.kind),
        "checked": diagram.checked,
        "texts": [_text_data(text) for text in diagram.texts],
        "doubts": [{"doubt": str(place.doubt), "box": _numbers(place.box)} for place in diagram.doubts],
    } | _those_set(
        description=diagram.description,
        notes=[_text_data(note) for note in diagram.notes],
        picture=diagram.picture and base64.b64encode(diagram.picture).decode(),
    )
    if diagram.start is not None:
        graph["start"] = diagram.start
    return {
        "directed": True,
        "multigraph": True,
        "nodes": [_node_data(node) for node in diagram.nodes],
        "edges": [_edge_data(edge) for edge in diagram.edges],
        "graph": graph,  # last, since the picture makes it very long
    }


def _those_set(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value or value == 0}


def _numbers(values: Iterable[float]) -> list[float]:
    """Plain numbers, where recognition may have left NumPy's."""
    return [int(value) if value == int(value) else float(value) for value in values]


def _text_data(text: Text) -> dict[str, Any]:
    return {"text": text.text} | _those_set(box=text.box and _numbers(text.box))


def _node_data(node: Node) -> dict[str, Any]:
    return {"id": node.id, "label": node.label, "shape": str(node.shape)} | _those_set(
        box=node.box and _numbers(node.box),
        role=node.role and str(node.role),
        members=list(node.members),
        doubt=node.doubt and str(node.doubt),
        other_reading=node.other_reading,
    )


def _edge_data(edge: Edge) -> dict[str, Any]:
    always = {"source": edge.source, "target": edge.target, "label": edge.label, "arrow": str(edge.arrow)}
    return always | _those_set(
        order=edge.order,
        doubt=edge.doubt and str(edge.doubt),
        other_reading=edge.other_reading,
        path=[_numbers(point) for point in edge.path],
    )


def from_data(data: Any) -> Diagram:
    """The inverse of to_data. It lays nothing out."""
    if not isinstance(data, dict) or "nodes" not in data:
        raise BadFileError('This is not a saved graph: it has no "nodes".')
    graph = _graph_record(data.get("graph"))
    whole = Record(data, "the file", strict=True)
    edges_key = "edges" if "edges" in data else "links"
    if edges_key not in data and ("adjacency" in data or graph.strict):
        raise BadFileError('The graph is malformed: the file has no "edges". It must be node-link JSON.')
    nodes, edges = whole.required("nodes", as_list), whole.optional(edges_key, as_list, list[Any]())
    check_size(len(nodes), len(edges))
    arrow = Arrow.FORWARD if whole.optional("directed", as_flag, True) else Arrow.NONE
    diagram = Diagram(
        nodes=tuple(_node(Record(node, f"node {n}", graph.strict)) for n, node in enumerate(nodes, 1)),
        edges=tuple(_edge(Record(edge, f"edge {n}", graph.strict), arrow) for n, edge in enumerate(edges, 1)),
        title=graph.optional("title", as_text, graph.optional("name", as_text, "")),
        description=graph.optional("description", as_text, ""),
        kind=graph.optional("kind", Kind, Kind.GRAPH),
        start=graph.optional("start", as_id, None),
        checked=graph.optional("checked", as_flag, False),
        texts=tuple(map(_text, graph.records("texts", "text"))),
        notes=tuple(map(_text, graph.records("notes", "note"))),
        doubts=tuple(map(_place, graph.records("doubts", "doubted place"))),
        picture=graph.optional("picture", as_bytes, None),
    )
    check(diagram)
    return diagram


def _graph_record(data: Any) -> Record:
    ours = isinstance(data, dict) and data.get("format") == FORMAT
    graph = Record(data or {}, '"graph"', strict=ours)
    if ours and (version := graph.optional("version", as_integer, VERSION)) > VERSION:
        raise BadFileError(
            f"A newer Diagator saved this graph, in version {version} of the format. Update Diagator."
        )
    return graph


def _node(record: Record) -> Node:
    node_id = record.required("id", as_id)
    return Node(
        id=node_id,
        label=record.optional("label", as_text, node_id),
        shape=record.optional("shape", Shape, Shape.OTHER),
        box=record.optional("box", as_box, None),
        role=record.optional("role", Role, None),
        members=record.optional("members", as_ids, ()),
        doubt=record.optional("doubt", Doubt, None),
        other_reading=record.optional("other_reading", as_text, ""),
    )


def _edge(record: Record, usual_arrow: Arrow) -> Edge:
    return Edge(
        source=record.required("source", as_id),
        target=record.required("target", as_id),
        label=record.optional("label", as_text, ""),
        # A direction is never guessed, whoever wrote the file.
        arrow=usual_arrow if record.data.get("arrow") is None else record.required("arrow", Arrow),
        path=record.optional("path", as_points, ()),
        order=record.optional("order", as_integer, None),
        doubt=record.optional("doubt", Doubt, None),
        other_reading=record.optional("other_reading", as_text, ""),
    )


def _text(record: Record) -> Text:
    return Text(record.required("text", as_text), record.optional("box", as_box, None))


def _place(record: Record) -> DoubtedPlace:
    return DoubtedPlace(record.required("doubt", Unexplained), record.required("box", as_box))
