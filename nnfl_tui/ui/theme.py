"""An appearance as Textual's own widgets need it: a theme, and a filter for ASCII."""

from __future__ import annotations

from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from nnfl_tui.ui.appearance import Appearance


def theme(appearance: Appearance) -> Theme:
    """Each of these styles becomes three of the stylesheet's variables."""
    variables = {}
    for name in ("plain", "dim", "faint", "accent", "cursor", "tab", "band"):
        style = appearance.style(name)
        variables[f"{name}-color"] = _css(style.color)
        variables[f"{name}-background"] = _css(style.bgcolor)
        emphases = [word for word in ("bold", "reverse") if getattr(style, word)]
        variables[f"{name}-style"] = " ".join(emphases) or "none"
    # Textual's lists cannot reverse a line.
    variables["choice-style"] = variables["cursor-style"].replace("reverse", "bold underline")
    return Theme(
        name="light" if appearance.light else "dark",
        dark=not appearance.light,
        ansi=True,  # so that the terminal's own colours can be named
        primary=variables["accent-color"],
        foreground=variables["plain-color"],
        background=variables["plain-background"],
        surface=variables["plain-background"],
        panel=variables["plain-background"],
        variables={
            **variables,
            "ansi-background": "ansi_default",
            "ansi-foreground": "ansi_default",
        },
    )


def _css(colour: RichColor | None) -> str:
    if colour and colour.type is ColorType.EIGHT_BIT:
        return colour.get_truecolor().hex
    return f"ansi_{colour.name if colour else 'default'}"


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        glyphs = Appearance(ascii=True).glyphs
        return [Segment(glyphs(text), style, control) for text, style, control in segments]
