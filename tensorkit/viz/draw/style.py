"""The one visual language of all the pictures, in a light and a dark theme.

An axis keeps its text colour everywhere; a storage keeps its background. Colour is never the only
sign: axes also have numbers, storages have letters, and a chosen cell has a heavy border.
"""

from __future__ import annotations

from collections.abc import Collection

COLOURS = 6
_LIGHT, _DARK = 0, 1  # positions in each pair of colours

# class name: (light, dark)
_TEXT = {
    "muted": ("#59636e", "#a5aeb8"),
    "bad": ("#b3261e", "#ff9d94"),
    "axis0": ("#0a5fc2", "#79b8ff"),
    "axis1": ("#b34700", "#ffab5e"),
    "axis2": ("#0b7a4b", "#5fd6a0"),
    "axis3": ("#8a3fc7", "#d2a8ff"),
    "axis4": ("#bd1e6c", "#ff8fc4"),
    "axis5": ("#6b6400", "#dcd35a"),
}
_FILLS = {
    "tint0": ("#e3edfb", "#1f3350"),
    "tint1": ("#fbeadb", "#4a321c"),
    "tint2": ("#ddf3e6", "#1a3d2c"),
    "tint3": ("#efe4fa", "#3a2a52"),
    "tint4": ("#fbe2ee", "#4d2238"),
    "tint5": ("#ebebe0", "#3a3a2a"),
    "panel": ("#f6f8fa", "#1d2228"),
    "chosen": ("#ffe98a", "#665200"),
}
_INK = ("#1c2128", "#eef1f4")
_PAPER = ("#ffffff", "#111111")
_RULE = ("#8c96a1", "#77818c")

_SANS = '"Segoe UI","Noto Sans"'
_LOCAL_FONTS = {
    "ko": ',"Malgun Gothic","Apple SD Gothic Neo","Noto Sans KR","Noto Sans CJK KR"',
    "ja": ',"Yu Gothic","Hiragino Sans","Noto Sans JP","Noto Sans CJK JP"',
}


def axis(dim: int) -> str:
    return f"axis{dim % COLOURS}"


def tint(number: int) -> str:
    return f"tint{number % COLOURS}"


def cell_style(usual: str, *, is_chosen: bool, is_ghost: bool = False) -> str:
    """A chosen cell stands out. A ghost, which is not really stored, is dashed and has no tint."""
    if is_ghost:
        return "ghost chosen" if is_chosen else "ghost"
    return "chosen" if is_chosen else usual


def colours(root: str, theme: int, used: Collection[str] = (*_TEXT, *_FILLS)) -> str:
    """The colour rules of one theme, for everything under `root`."""
    ink, paper, rule = _INK[theme], _PAPER[theme], _RULE[theme]
    text = {name: pair[theme] for name, pair in _TEXT.items() if name in used}
    fills = {name: pair[theme] for name, pair in _FILLS.items() if name in used}
    rules = [
        ("text", f"fill:{ink}"),
        ("rect", f"fill:{paper};stroke:{rule}"),
        ("path", f"stroke:{ink}"),
        (".paper", "stroke:none"),
        *((f".{name}", f"fill:{colour};color:{colour}") for name, colour in text.items()),
        *((f"path.{name}", f"fill:none;stroke:{colour}") for name, colour in text.items()),
        *((f".{name} rect", f"fill:{colour}") for name, colour in fills.items()),
        (".chosen rect", f"stroke:{ink}"),
        (".ghost text", f"fill:{_TEXT['muted'][theme]}"),
    ]
    return "".join(f"{root} {selector}{{{body}}}" for selector, body in rules)


def stylesheet(language: str, used: Collection[str]) -> str:
    """What goes inside the SVG. A stored picture can know only the browser's theme, not JupyterLab's."""
    return (
        '.tk{font:15px Consolas,Menlo,"DejaVu Sans Mono",monospace}'
        f".tk:lang({language}) .prose{{font-family:{_SANS}{_LOCAL_FONTS.get(language, '')},Arial,sans-serif}}"
        ".tk text{white-space:pre}.tk .bold{font-weight:700}.tk .mid{text-anchor:middle}"
        ".tk .corner{font-size:11px;opacity:.75}.tk path{fill:none;stroke-width:1.5}"
        ".tk .dots{stroke-width:7;stroke-linecap:round}"
        ".tk .ghost rect{stroke-dasharray:3 3}.tk .chosen rect{stroke-width:2.5}"
        f"{colours('.tk', _LIGHT, used)}@media(prefers-color-scheme:dark){{{colours('.tk', _DARK, used)}}}"
    )


def live_stylesheet() -> str:
    """What the live widget adds: it follows JupyterLab's own theme, and it can light cells."""
    sheet = ""
    for theme, is_light in ((_LIGHT, "true"), (_DARK, "false")):
        root = f'body[data-jp-theme-light="{is_light}"] .tk-picture'
        sheet += colours(root, theme)
        sheet += f"{root} g.lit[data-spot] rect{{fill:{_FILLS['chosen'][theme]};stroke:{_INK[theme]}}}"
    return sheet
