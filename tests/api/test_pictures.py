"""Plots and diagrams: that they are valid, keep peaks, and leave users' text as text."""

import io
import re
from xml.etree import ElementTree

import pygraphviz
import pytest
from matplotlib.image import imread

from tests.specs import FLIB, FORTY_TWO, lasting, random_bits

SVG = "{http://www.w3.org/2000/svg}"

# What is typed, and what a picture shows.
AWKWARD = {
    "<script>x</script>": "<script>x</script>",
    '"] a -> b ["': '"] a -> b ["',
    "\\N\\n\\": "\\N\\n\\",
    "$\\frac{a}$": "$\\frac{a}$",
    "&amp;'&#1;": "&amp;'&#1;",
    "a\x01\n\x7f": "a\\x01\\n\\x7f",
    "雨": "雨",
}


def fetch(server, resource, name, media_type):
    answer = server.request("GET", f"{resource['links']['self']}/{name}")
    assert (answer.status, answer.headers.get_content_type()) == (200, media_type), answer.body
    return answer.body


def svg(server, resource, name):
    root = ElementTree.fromstring(fetch(server, resource, f"{name}.svg", "image/svg+xml"))
    assert root.tag == f"{SVG}svg"
    assert root.find(f".//{SVG}script") is None
    return root


def dot(server, run):
    return pygraphviz.AGraph(string=fetch(server, run, "machine.dot", "text/vnd.graphviz").decode())


def texts(root):
    return [text.text for text in root.iter(f"{SVG}text")]


def pixels(server, resource, name):
    return imread(io.BytesIO(fetch(server, resource, f"{name}.png", "image/png")))


def noisy_flib(states, **more):
    return lasting(0, {"type": "flib", "sequence": random_bits(300), "states": states, **more})


@pytest.mark.parametrize("generations", [0, 12, 3000])
def test_fitness_is_plotted_as_svg_and_png(server, generations):
    run = server.run(lasting(generations))
    assert {"best", "mean", "worst", f"Run {run['id']}"} <= set(texts(svg(server, run, "fitness")))
    image = pixels(server, run, "fitness")
    assert image.shape[:2] == (675, 1200)
    assert (image[..., 2] - image[..., 0] > 0.5).any(), "the best is drawn in blue"


def test_thinning_keeps_the_peaks(server):
    spec = lasting(5000, {"type": "flib", "sequence": random_bits(2000), "states": 8}, size=4)
    spec["ga"] |= {"elitism": 0, "mutation_rate": 0.5}  # a peak then lasts one generation
    run = server.run(spec)
    history = server.all(f"{run['links']['generations']}?limit=10000")
    root = svg(server, run, "fitness")
    assert "generation (a point spans 7)" in texts(root)

    def heights(path):
        return [float(y) for y in re.findall(r"[ML] \S+ (\S+)", path.get("d"))]

    def line(colour):
        paths = (p for p in root.iter(f"{SVG}path") if f"stroke: {colour}" in p.get("style", ""))
        return max(map(heights, paths), key=len)

    ticks = [group for group in root.iter(f"{SVG}g") if group.get("id", "").startswith("ytick")]
    grid = {texts(tick)[0]: heights(tick.find(f".//{SVG}path"))[0] for tick in ticks}
    drawn = [min(line("#0072b2")), max(line("#d55e00"))]
    peaks = [max(g["best_fitness"] for g in history), min(g["worst_fitness"] for g in history)]
    scaled = [(y - grid["0.0"]) / (grid["1.0"] - grid["0.0"]) for y in drawn]
    assert scaled == pytest.approx(peaks, abs=1e-4)


@pytest.mark.parametrize("states", [1, 3, 16, 64])
def test_the_diagram_has_every_transition_and_marks_the_wrong_ones(server, states):
    run = server.run(noisy_flib(states))
    misses = server.post(f"{run['links']['self']}/predict")["misses"]
    expected = [
        (t["state"], t["next"], f"{t['input']} → {t['output']}", missed > 0)
        for t, missed in zip(run["best"]["transitions"], misses, strict=True)
    ]
    graph = dot(server, run)
    arrows = [
        (*edge, edge.attr["label"].split("\\n")[0], edge.attr["color"] == "#c0392b")
        for edge in graph.edges()
    ]
    assert sorted(arrows) == sorted(expected)
    groups = [group.get("class") for group in svg(server, run, "machine").iter(f"{SVG}g")]
    assert (groups.count("node"), groups.count("edge")) == (states, 2 * states)


def test_a_flib_too_large_to_draw_still_has_dot(server):
    run = server.run(noisy_flib(171, alphabet=["0", "1", "2"]))
    answer = server.request("GET", f"{run['links']['self']}/machine.svg")
    assert (answer.status, answer.json["code"]) == (409, "too_large_to_draw")
    assert len(dot(server, run).edges()) == 513


def test_only_a_flib_has_a_diagram(server):
    run = server.run({"problem": FORTY_TWO})
    answer = server.request("GET", f"{run['links']['self']}/machine.svg")
    assert (answer.status, answer.json["code"]) == (409, "not_a_flib")


@pytest.mark.parametrize(("name", "shown"), AWKWARD.items())
def test_a_name_stays_text(server, name, shown):
    assert shown in texts(svg(server, server.run(lasting(0, name=name)), "fitness"))


def test_symbols_stay_text(server):
    run = server.run(lasting(0, {"type": "flib", "sequence": [*AWKWARD], "states": 1}))
    shown = {typed: text.replace(" ", "␣") for typed, text in AWKWARD.items()}
    labels = {f"{shown[t['input']]} → {shown[t['output']]}" for t in run["best"]["transitions"]}
    assert labels <= set(texts(svg(server, run, "machine")))
    assert dot(server, run).nodes() == ["A"]


def test_a_sweep_is_plotted_with_its_cells_as_text(server):
    spec = {"preset": "classic", "problem": FLIB, "name": "<b>$x^$</b>"}
    sweep = server.post("/v1/sweeps", {"spec": spec, "grid": {"name": [*AWKWARD]}, "seeds": 2})
    legend = {f"name = {shown}" for shown in AWKWARD.values()}
    assert legend | {spec["name"]} <= set(texts(svg(server, sweep, "success")))
    assert pixels(server, sweep, "success").shape[1] == 1200
