"""`python -m engine.rules [FOLDER]` writes the schema and the reference page.

With no folder it writes the project's own. Given one, it writes there those that include installed plug-ins.
"""

import argparse
from pathlib import Path

from engine.core.files import SOURCE_ROOT
from engine.rules.reference import reference_text
from engine.rules.schema import SCHEMA_FILE, load_plug_ins, schema_text, vocabulary

parser = argparse.ArgumentParser("python -m engine.rules", description=__doc__)
parser.add_argument("folder", nargs="?", type=Path)
if folder := parser.parse_args().folder:
    load_plug_ins()
    folder.mkdir(parents=True, exist_ok=True)
(folder / SCHEMA_FILE.name if folder else SCHEMA_FILE).write_bytes(schema_text(vocabulary()).encode())
((folder or SOURCE_ROOT / "docs") / "well-reference.md").write_bytes(reference_text(vocabulary()).encode())
