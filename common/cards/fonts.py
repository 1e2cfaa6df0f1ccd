"""The Noto fonts that come with the install, so that a card looks the same on every machine."""

from functools import cache, lru_cache
from importlib.resources import files

import regex
import uharfbuzz as hb

EM = 1000
LATIN, EMOJI, SYMBOLS = "NotoSans[wght].ttf", "NotoEmoji[wght].ttf", "NotoSansSymbols[wght].ttf"

_PICTURE = regex.compile(r"[\p{Emoji_Presentation}\ufe0f]")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


@cache
def _faces() -> dict[str, hb.Face]:
    """In order of preference. The files are mapped, so only the glyphs in use take memory."""
    paths = [
        path
        for package in ("manimgx_fonts", "manimgx_fonts_cjk")
        for path in sorted(files(package).iterdir(), key=lambda path: path.name)
        if path.name.endswith((".ttf", ".ttc")) and "Italic" not in path.name
    ]
    paths.sort(key=lambda path: {LATIN: -1, EMOJI: 1, SYMBOLS: 2}.get(path.name, 0))
    return {path.name: hb.Face(hb.Blob.from_file_path(str(path))) for path in paths}


@cache
def font(name: str, weight: int = 400) -> hb.Font:
    made = hb.Font(_faces()[name])
    made.scale = (EM, EM)
    made.set_variations({"wght": weight})
    return made


@lru_cache(maxsize=4096)
def font_for(grapheme: str) -> str | None:
    """The first font that has all of it: a letter and its marks must be shaped together."""
    points = [ord(character) for character in _INVISIBLE.sub("", grapheme)]
    names = [EMOJI, *_faces()] if _PICTURE.search(grapheme) else _faces()
    return next((name for name in names if all(map(font(name).get_nominal_glyph, points))), None)
