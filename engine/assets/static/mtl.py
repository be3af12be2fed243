"""An OBJ file's material libraries, and the line-by-line syntax that the two formats share."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.assets.colours import Colour, as_colour, gloss_of
from engine.assets.model import STAND_IN, Material
from engine.assets.spelling import model_lines
from engine.assets.surroundings import Surroundings

_NUMBER = r"[-+]?[\d.]+(?:e[-+]?\d+)?"
_MAP_OPTION = re.compile(rf"-(?:(?:o|s|t|mm)(?:\s+{_NUMBER}){{1,3}}|[a-z]+\s+\S+)\s+", re.IGNORECASE)


def statements(contents: bytes, file: str) -> Iterator[tuple[str, str]]:
    """Each line's first word in lower case, and the rest of it, without comments."""
    continued: list[str] = []
    for line in (*model_lines(contents, file), ""):
        if line.endswith("\\") and not line.startswith("#"):
            continued.append(line[:-1])
            continue
        if continued:
            line, continued = " ".join((*continued, line)), []
        keyword, _, rest = line.replace("\t", " ").replace("\N{NO-BREAK SPACE}", " ").strip().partition(" ")
        yield keyword.lower(), rest.partition(" # ")[0].strip()


def read_libraries(surroundings: Surroundings, libraries: list[str], used: set[str]) -> dict[str, Material]:
    """The `used` materials that the files of each `mtllib` line define. The others get a warning."""
    materials, all_found = {}, True
    for line in dict.fromkeys(libraries):
        # A line lists several files, or one with spaces in its name.
        whole = surroundings.file(line.strip('"'), surroundings.name)
        files = [whole] if whole else [surroundings.file(word, surroundings.name) for word in line.split()]
        if None in files:
            all_found = False
            surroundings.warn(f"the material library {line} is not in the model's folder")
        for file, contents in filter(None, files):
            for name, entries in _definitions(contents, surroundings.label(file)).items():
                if name in used:
                    materials[name] = _Definition(surroundings, file, name, entries).material()
    if all_found:
        for name in sorted(used - materials.keys() - {""}):
            surroundings.warn(f"material {name} is not defined, and is drawn plain")
    return materials


def _definitions(contents: bytes, file: str) -> dict[str, dict[str, str]]:
    definitions: dict[str, dict[str, str]] = {}
    entries: dict[str, str] = {}
    for keyword, rest in statements(contents, file):
        if keyword == "newmtl":
            entries = definitions[rest] = {}
        elif rest:
            entries[keyword] = rest
    return definitions


class _Definition:
    def __init__(self, surroundings: Surroundings, file: str, name: str, entries: dict[str, str]) -> None:
        self._surroundings, self._file, self._name, self._entries = surroundings, file, name, entries

    def material(self) -> Material:
        colour_map, emission_map, opacity_map = map(self._map, ("map_kd", "map_ke", "map_d"))
        bump = self._map("norm") or self._map("map_bump") or self._map("bump")
        if bump and not self._surroundings.is_normal_map(bump):
            self._surroundings.warn(f"material {self._name} has a bump map of heights, which is left out")
            bump = None
        # Exporters write a grey or black Kd beside a map that they mean to show as it is.
        material = Material(
            self._name,
            (1.0, 1.0, 1.0) if colour_map else self._numbers("kd", STAND_IN.colour[0]),
            colour_map=colour_map,
            normal_map=bump,
            gloss=gloss_of(self._numbers("ns", 1)[0]) if any(self._numbers("ks", 0)) else 0.0,
            two_sided=True,
            emission=(1.0, 1.0, 1.0) if emission_map else self._numbers("ke", 0),
            emission_map=emission_map,
            # A material that could not be seen at all has the two ends the wrong way round.
            opacity=min(max(self._numbers("d", 1 - self._numbers("tr", 0)[0])[0], 0), 1) or 1.0,
            wrap=("clamp", "clamp") if "-clamp on" in self._entries.get("map_kd", "") else STAND_IN.wrap,
        )
        in_alpha = bool(opacity_map and self._surroundings.uses_alpha(opacity_map))
        if in_alpha or opacity_map != colour_map:
            return replace(material, opacity_map=opacity_map, opacity_in_alpha=in_alpha)
        return material

    def _numbers(self, keyword: str, otherwise: float) -> Colour:
        words = re.findall(_NUMBER, self._entries.get(keyword, "").replace(",", "."), re.IGNORECASE)
        return as_colour(np.array(words or [otherwise], float))

    def _map(self, keyword: str) -> Path | None:
        if (rest := self._entries.get(keyword)) is None:
            return None
        while option := _MAP_OPTION.match(rest):
            name, *values = option[0].split()
            if name in ("-s", "-o") and any(float(value) != (name == "-s") for value in values[:2]):
                self._surroundings.warn(f"material {self._name} scales or shifts a map, which is left out")
            rest = rest[option.end() :]
        return self._surroundings.image(rest.strip('"'), self._file)
