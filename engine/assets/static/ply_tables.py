"""A PLY file's elements as columns. trimesh reads binary rows only if their lists are all of one length, so
faces are sorted into an element for each length first.
"""

import io
import re
from dataclasses import dataclass, replace

import numpy as np
from trimesh.exchange.ply import load_ply

from engine.assets import limits
from engine.assets.spelling import model_lines, plain_numbers
from engine.assets.surroundings import Surroundings
from engine.core.arrays import Array

Table = dict[str, Array]  # by property: `[rows, values]`, or an array of arrays where lists differ in length

_END_OF_HEADER = re.compile(rb"end_header[ \t\xc2\xa0]*(?:\r\n|\n|\r)")
_GLANCE = 16  # bytes
_NAMED_BYTES = {"char": 1, "short": 2, "int": 4, "float": 4, "double": 8}


@dataclass
class _Element:
    name: str
    rows: int
    properties: list[list[str]]  # a type and a name, or "list", two types and a name
    packed: bytes = b""

    def declaration(self, name: str) -> list[str]:
        return [f"element {name} {self.rows}", *(" ".join(("property", *words)) for words in self.properties)]


def read_tables(surroundings: Surroundings) -> tuple[str, Table, list[Table]]:
    """The header's text, the vertices, and the faces in any number of tables."""
    contents, file = surroundings.contents, str(surroundings.path)
    if (end := _END_OF_HEADER.search(contents)) is None:
        model_lines(contents[:_GLANCE], file)  # names the cause, if that is its encoding
        raise ValueError("its header does not end")
    header, body = contents[: end.start()].replace(b"\0", b""), contents[end.end() :]
    text = "\n".join(model_lines(header, file))
    encoding, elements = _declared(text)
    surroundings.check_size(sum(element.rows for element in elements if element.name == "face"), 1)
    if encoding == "ascii":
        body = plain_numbers("\n".join(filter(str.strip, model_lines(body, file)))).encode()
        if sum(element.rows for element in elements) > body.count(b"\n") + 1:
            raise ValueError("it is cut short")
    else:
        elements = _of_even_rows(elements, body, "big" in encoding, surroundings)
        body = b"".join(element.packed for element in elements)
    # Under other names, trimesh hands the elements over as they are, and cuts no concave face into a fan.
    lines = [line for at, element in enumerate(elements) for line in element.declaration(f"table{at}")]
    header = "\n".join(("ply", f"format {encoding} 1.0", *lines, "end_header\n")).encode()
    loaded = load_ply(io.BytesIO(header + body), skip_materials=True)["metadata"]["_ply_raw"]
    tables: dict[str, list[Table]] = {"vertex": [], "face": []}
    for at, element in enumerate(elements):
        if element.name in tables:
            tables[element.name].append(_columns(loaded[f"table{at}"]["data"], element.rows))
    return text, next(iter(tables["vertex"]), {}), tables["face"]


def _declared(header: str) -> tuple[str, list[_Element]]:
    """The encoding, and the elements that have any rows."""
    encoding, elements = "ascii", []
    for keyword, *words in filter(None, map(str.split, header.splitlines())):
        if keyword == "format":
            encoding = words[0].lower()
        elif keyword == "element":
            elements.append(_Element(words[0], int(words[1]), []))
        elif keyword == "property":
            elements[-1].properties.append(words)
    return encoding, [element for element in elements if element.rows > 0 and element.properties]


def _of_even_rows(
    elements: list[_Element], body: bytes, big_endian: bool, surroundings: Surroundings
) -> list[_Element]:
    """The elements with their bytes, each split so that its lists have one length."""
    even, start = [], 0
    for element in elements:
        groups = _rows_by_lengths(element, body, start, big_endian, surroundings)
        even += [replace(element, rows=rows, packed=packed) for rows, packed in groups]
        start += sum(len(packed) for _, packed in groups)
        if len(even) > limits.POLYGON_SIZES:
            raise surroundings.too_large(f"{limits.POLYGON_SIZES:,} sizes of polygon")
    return even


def _rows_by_lengths(
    element: _Element, body: bytes, start: int, big_endian: bool, surroundings: Surroundings
) -> list[tuple[int, bytes]]:
    """How many rows have each set of lists' lengths, and their bytes."""
    lists, last = _layout(element)
    groups: dict[tuple[int, ...], list[bytes]] = {}
    for row in range(element.rows):
        end, lengths = start, []
        length_bytes: list[int] = []
        for before, size, item in lists:
            end += before + size
            lengths.append(int.from_bytes(body[end - size : end], "big" if big_endian else "little"))
            length_bytes += range(end - size - start, end - start)
            end += lengths[-1] * item
        width = end + last - start
        if start + width > len(body) or (not lists and start + element.rows * width > len(body)):
            raise ValueError("it is cut short")
        if row == 0:
            if start + element.rows * width <= len(body):  # usually, all rows are like the first
                rows = np.frombuffer(body, np.uint8, element.rows * width, start).reshape(-1, width)
                if (rows.take(length_bytes, axis=1) == rows[0].take(length_bytes)).all():
                    return [(element.rows, rows.tobytes())]
            surroundings.check_size(element.rows, 1)
        groups.setdefault(tuple(lengths), []).append(body[start : start + width])
        start += width
    return [(len(alike), b"".join(alike)) for alike in groups.values()]


def _layout(element: _Element) -> tuple[list[tuple[int, int, int]], int]:
    """For each list, the bytes before it, of its length and of an item; and the bytes after the last list."""
    lists, plain = [], 0
    for words in element.properties:
        if words[0] == "list":
            lists.append((plain, _bytes_of(words[1]), _bytes_of(words[2])))
            plain = 0
        else:
            plain += _bytes_of(words[0])
    return lists, plain


def _bytes_of(kind: str) -> int:
    return _NAMED_BYTES.get(kind.removeprefix("u")) or np.dtype(kind).itemsize


def _columns(data: Table | Array, rows: int) -> Table:
    """trimesh gives text as a dictionary, and binary as records in which a list is its length and its items."""
    if not isinstance(data, dict):
        fields = {name: data[name] for name in data.dtype.names or ()}
        data = {name: values["f1"] if values.dtype.names else values for name, values in fields.items()}
    return {
        name: values if values.dtype == object else values.reshape(rows, -1) for name, values in data.items()
    }
