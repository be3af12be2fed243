"""The pictures, models and sounds that a definition names: finding them, and checking them before they are needed."""

import os
from collections.abc import Iterator
from pathlib import Path

from engine.assets import load_model
from engine.assets.images import UnusableImageError, checked_pixels
from engine.assets.model import MATERIAL_MAPS
from engine.assets.stamps import stamp_of
from engine.core.errors import UserError
from engine.core.files import cache_path
from engine.input.script import read_script
from engine.rules.attributes import File
from engine.rules.definition import Definition, parse_definition
from engine.rules.elements import Element
from engine.rules.scope import quoted, suggestion
from engine.rules.vocabulary import looks
from engine.rules.vocabulary.cues import Sound
from engine.rules.vocabulary.stage import Prop, Stage
from game.arcade.wording import Translations

LONGEST_SOUND, ALL_SOUNDS, ALL_PIXELS = 300, 900, 2**27  # seconds, seconds and pixels
MOST_LAYERS = 16
BARE = b'<game version="1"><stage/><level>%b</level></game>' % (b"\n..........." * 7)
_MAPS = (*MATERIAL_MAPS, "emission_map", "opacity_map")


def stage_of(definition: Definition) -> Stage:
    """Its last `<stage>`, or else one with every default."""
    return (definition.game.each(Stage) or parse_definition(BARE, definition.path).game.each(Stage))[-1]


def found(file: File | None) -> Path | None:
    """The file's path, if it is there. A recording may be watched where its game's files are not."""
    return file.path if file and os.path.isfile(file.path) else None  # noqa: PTH113


def check_assets(definition: Definition) -> None:
    """Raise a `UserError` at the line that names the first file that cannot be used."""
    Translations(definition.folder)
    for outfit in (*definition.looks, *stage_of(definition).each(Prop)):
        if len(outfit.children) > MOST_LAYERS:
            cause = f"a <{outfit.tag}> has more than {MOST_LAYERS} layers"
            raise UserError(cause, "Make them one model", definition.path, outfit.line)
    seconds, pixels = dict[Path, float](), dict[Path, int]()
    for element, field, path in _files_in(definition.game):
        try:
            if isinstance(element, looks.Model):
                _check_model(element, definition.folder)
            elif isinstance(element, Sound) or field in ("music", "won", "lost"):
                seconds[path] = _seconds_of(path)
            elif field == "demo":
                read_script(path)
            else:
                pixels[path] = _pixels_of(path)
        except UserError as error:
            raise UserError(
                f"{quoted(path.name)} {error.cause}", error.cure, definition.path, element.line
            ) from None
        if sum(seconds.values()) > ALL_SOUNDS or sum(pixels.values()) > ALL_PIXELS:
            cause = f"the game has over {ALL_SOUNDS} seconds of sound or {ALL_PIXELS:,} pixels of pictures"
            raise UserError(cause, "Use fewer or smaller files", definition.path, element.line)


def _files_in(element: Element) -> Iterator[tuple[Element, str, Path]]:
    """Those of our own elements. A plug-in's files are its own affair."""
    if isinstance(element, looks.Placed | Sound | Stage):
        files = ((field, found(value)) for field, value in vars(element).items() if isinstance(value, File))
        yield from ((element, field, path) for field, path in files if path)
    for child in element.children:
        yield from _files_in(child)


def _check_model(layer: looks.Model, folder: Path) -> None:
    model = load_model(layer.file.path)
    if not model.parts:
        raise UserError("has no triangles", "Export it with its mesh")
    if layer.clip and layer.clip not in (clips := [clip.name for clip in model.clips]):
        raise UserError(f"has no clip {quoted(layer.clip)}", suggestion(layer.clip, clips))
    allowed = (
        folder.resolve(),
        cache_path("images").resolve(),
    )  # pictures within a model are unpacked into the cache
    for picture in filter(None, (getattr(part.material, name) for part in model.parts for name in _MAPS)):
        if not any(map(picture.resolve().is_relative_to, allowed)):
            raise UserError("uses a picture outside the game's folder", "Copy the picture beside the model")


def _seconds_of(path: Path) -> float:
    import soundfile

    try:
        sound = soundfile.info(path)
    except soundfile.LibsndfileError:
        raise UserError("cannot be read as a sound", "Save it as Ogg Vorbis or WAV") from None
    if not (
        0 < sound.duration <= LONGEST_SOUND and sound.channels <= 2 and 4000 <= sound.samplerate <= 96_000
    ):
        cure = f"Use one of up to {LONGEST_SOUND} seconds, mono or stereo, at 4 to 96 kHz"
        raise UserError("is empty, too long or too fine", cure)
    return float(sound.duration)


def _pixels_of(path: Path) -> int:
    try:
        return checked_pixels(path, stamp_of(str(path)))
    except UnusableImageError as error:
        raise UserError(str(error), "Save it again as PNG, JPEG or WebP") from None
