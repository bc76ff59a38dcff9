"""A flib as a state diagram, in DOT and through Graphviz in SVG."""

import math
import threading

import pygraphviz

from service.errors import ApiError
from service.web.labels import printable

# The layered layout reads best, but its time grows steeply. Larger flibs stand in a ring.
_MOST_LAYERED = 64
_MOST_DRAWN = 2048

_WRONG = ', color="#c0392b", fontcolor="#c0392b"'
_UNUSED = ', color="#b0b0b0", fontcolor="#8a8a8a", style=dashed'
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})

_drawing = threading.Lock()  # Graphviz is not thread-safe


def _symbol(symbol: str) -> str:
    return printable(symbol.replace(" ", "␣"), 24).translate(_ESCAPES)


def to_dot(transitions: list[dict[str, str]], uses: list[int], misses: list[int]) -> str:
    states = list(dict.fromkeys(transition["state"] for transition in transitions))
    lines = [
        "digraph flib {",
        "  graph [rankdir=LR, pad=0.2];",
        '  node [shape=circle, style=filled, fillcolor="#eaf3fa", color="#0072b2", '
        'fontname="Helvetica"];',
        '  edge [color="#444444", fontname="Helvetica", fontsize=11, arrowsize=0.7];',
        '  "A" [shape=doublecircle];',
    ]
    if len(transitions) > _MOST_LAYERED:
        lines += ["  layout=neato;", *_ring(states)]
    for transition, used, missed in zip(transitions, uses, misses, strict=True):
        label = f"{_symbol(transition['input'])} → {_symbol(transition['output'])}"
        label += f"\\n{missed:,} of {used:,} wrong" if missed else ""
        look = _WRONG if missed else "" if used else _UNUSED
        lines.append(
            f'  "{transition["state"]}" -> "{transition["next"]}" [label="{label}"{look}];'
        )
    return "\n".join([*lines, "}\n"])


def _ring(states: list[str]) -> list[str]:
    radius = max(5, len(states) / 6)
    angles = (2 * math.pi * number / len(states) for number in range(len(states)))
    return [
        f'  "{state}" [pos="{radius * math.sin(angle):.2f},{radius * math.cos(angle):.2f}!"];'
        for state, angle in zip(states, angles, strict=True)
    ]


def to_svg(dot: str, arrows: int) -> bytes:
    if arrows > _MOST_DRAWN:
        detail = (
            f"The flib has {arrows:,} arrows, and {_MOST_DRAWN:,} can be drawn. Use machine.dot."
        )
        raise ApiError(409, "too_large_to_draw", detail)
    with _drawing:
        layout = "dot" if arrows <= _MOST_LAYERED else "neato"
        return bytes(pygraphviz.AGraph(string=dot).draw(format="svg", prog=layout))
