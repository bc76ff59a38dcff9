"""Starting runs and sweeps."""

import json
import re

import pytest
from playwright.sync_api import expect

from genepool.service.problems import VIEWS
from tests.specs import FLIB, MIXED, lasting, own

DAYS = ["sun", "sun", "light rain"] * 6


@pytest.mark.parametrize("problem", VIEWS)
def test_each_job_has_an_example_with_evolution_in_it(user, problem):
    user.open("/")
    user.press("Watch an example", user.page.get_by_role("region", name=VIEWS[problem].job.title))
    run = user.arrives()
    assert (run["spec"]["problem"]["type"], run["status"]) == (problem, "completed")
    improvements = user.server.all(f"{run['links']['generations']}?improved=true")
    assert len(improvements) >= 3
    user.sees("#play", "Pause")
    user.sees("#frame-title", re.compile(r"generation [1-9]$"))
    expect(user("#answer")).not_to_be_empty()
    expect(user("#tree")).to_be_visible(visible=VIEWS[problem].history == "lineage")


def test_every_example_fills_its_form_and_hides_nothing(user):
    for kind, titles in (("runs", "examples"), ("sweeps", "sweep_examples")):
        for problem, view in VIEWS.items():
            for title in getattr(view, titles):
                user.open(f"/{kind}/new/{problem}?example={title}")
                expect(user("#preview p").first).to_be_visible()
                expect(user("#preview")).not_to_contain_text("Fill in")
                expect(user("#faults, #unlisted")).to_have_text(["", ""])


def test_words_get_a_choice_and_back_keeps_what_was_typed(anyone):
    anyone.open("/")
    anyone.follow("Try your own")
    anyone.type("Sequence", "sun sun rain")
    anyone.type("Repeat", "8")
    anyone.press("Start run")
    anyone.sees("#faults", "Sequence: 'sun' could be one symbol or several. Set “Split into” to")
    anyone.press("Split into: words")
    anyone.sees("#preview", "Read as 3 symbols of 2 kinds, played 8 times")
    run = anyone.start()
    assert run["spec"]["problem"]["sequence"] == ["sun", "sun", "rain"]
    expect(anyone("#answer span")).to_have_text((["sun", "sun", "rain"] * 3)[:8])
    anyone.sees_at_once("#answer")
    anyone.sees_at_once("#verdict")
    anyone.page.go_back()
    expect(anyone.field("Sequence")).to_have_value("sun sun rain")
    expect(anyone.field("Split into")).to_have_value("words")


def test_new_text_is_not_read_by_an_examples_setting(user):
    user.open("/runs/new/flib")
    user.follow("the weather, with a holdout")
    expect(user.field("Split into")).to_be_visible()
    user.sees("#preview", "365 symbols of 3 kinds")
    user.type("Sequence", "HHTHTTHT")
    user.sees("#preview", "8 symbols of 2 kinds")
    user.type("Sequence", ">gene\nACGT\nacgt\n")
    expect(user("#preview .symbols span")).to_have_text([*"ACGTACGT"])


def test_a_file_is_previewed_and_run_and_survives_back(user, tmp_path):
    rows = "".join(f"{day};{weather}\n" for day, weather in enumerate(DAYS))
    (tmp_path / "days.csv").write_text(f"day;weather\n{rows}")
    user.open("/runs/new/flib")
    user.field("Choose a file").set_input_files(tmp_path / "days.csv")
    user.press("Column: weather")
    user.sees("#preview", "18 symbols of 2 kinds")
    user.unfold("As JSON and curl")
    user.sees("#curl", "-F 'file=@\"days.csv\"'")
    assert user.start()["spec"]["problem"]["sequence"] == DAYS
    user.page.go_back()
    user.sees("#preview", "18 symbols of 2 kinds")
    user.press("Remove days.csv")
    user.sees("#preview", "Fill in “Sequence”")
    (tmp_path / "long.txt").write_bytes(bytes(65 * 2**20))
    user.field("Choose a file").set_input_files(tmp_path / "long.txt")
    user.sees("#file-note", "files of up to 67,108,864 bytes")


def test_an_edited_run_takes_new_defaults_and_keeps_what_was_chosen(anyone):
    problem = {"type": "flib", "sequence": DAYS}
    anyone.open(anyone.server.run({"problem": problem, "ga": {"population_size": 30}}))
    anyone.follow("Edit and run again")
    expect(anyone.field("Sequence")).to_have_value("\n".join(DAYS))
    expect(anyone.field("Population")).to_have_value("30")
    anyone.type("Sequence", "0001" * 6)
    spec = anyone.start()["spec"]
    assert (spec["problem"]["alphabet"], spec["problem"]["states"]) == (["0", "1"], 3)
    assert (spec["ga"]["population_size"], spec["history"]) == (30, "lineage")


@pytest.mark.parametrize(
    "spec",
    [
        *(view.examples[view.job.showcase] for view in VIEWS.values()),
        lasting(3, {"type": "expression", "target": "3/8"}, preset="classic", tags=["a, b"]),
        lasting(3, FLIB | {"sequence": [" a", "b,c", "1"]}),
        own(MIXED, 30, objectives=[{"formula": "rate * k[0]"}], data={"k": [1.5, 2]}),
    ],
)
def test_a_run_that_is_not_edited_runs_again_the_same(user, spec):
    first = user.server.run(spec)
    user.open(f"/runs/new/{spec['problem']['type']}?from={first['id']}")
    expect(user("#preview p").first).to_be_visible()
    again = user.start()
    assert again["id"] != first["id"]
    assert [again[name] for name in ("best", "evaluations")] == [
        first["best"],
        first["evaluations"],
    ]
    assert again["spec"].get("tags") == spec.get("tags")


def test_an_own_problem_is_described_in_rows(anyone):
    anyone.open("/runs/new/custom")
    variables, objectives = anyone.field("Variables"), anyone.field("Objectives")
    anyone.press("Add a variable")
    for row, name in enumerate("xy"):
        for label, text in (("Name", name), ("From", "-5"), ("To", "5")):
            anyone.type(variables.get_by_label(label, exact=True).nth(row), text)
    anyone.type(objectives.get_by_label("Formula"), "(x - 1)^2 + (z - 2)^2")
    anyone.sees("#faults", "Objectives, row 1, Formula:")
    anyone.type(objectives.get_by_label("Formula"), "(x - 1)^2 + (y - 2)^2")
    anyone.press("Add a constraint")
    anyone.type(anyone.field("Constraints").get_by_label("Formula"), "x + y <= 1")
    anyone.sees("#preview", "keeping to 1 constraint")
    assert anyone.start()["best"]["variables"] == pytest.approx({"x": 0, "y": 1}, abs=0.01)
    anyone.sees("#answer", "y = ")
    anyone.sees("#results", "kept")
    anyone.sees_at_once("#answer")


def test_a_pasted_table_is_previewed_and_gets_its_formula(anyone):
    rows = [
        f"plot {w},{w * d},{w},{d}"
        for w, d in zip(range(2, 10), (3, 9, 4, 7, 2, 8, 5, 6), strict=True)
    ]
    anyone.open("/runs/new/regression")
    anyone.type("Table", "\n".join(["name,area,width,depth", *rows]))
    anyone.type("Target", "area")
    anyone.sees("#preview", "Explain “area” from 2 columns, on 8 rows")
    anyone.sees("#preview", "Left out: the column “name”")
    assert anyone.start()["solved"]
    anyone.sees("#answer", re.compile("^area = (width·depth|depth·width)$"))
    anyone.sees_at_once("#verdict")
    anyone.sees("#formulas", "answer")
    expect(anyone("#fit")).to_be_visible()


def test_a_sweeps_form_picks_what_to_compare(anyone):
    anyone.open("/sweeps")
    anyone.follow("Make a number")
    anyone.type("Target", "2027")
    anyone.press("Add")
    anyone.choose("Add a setting to compare", "Population")
    anyone.press("Add")
    anyone.type("Values of Population", "1, 20")
    anyone.type("Seeds", "3")
    anyone.press("Start sweep")
    anyone.sees("#faults", "Population: ")
    anyone.type("Values of Population", "10, 20")
    anyone.unfold("When to stop")
    anyone.type("Most generations", "5")
    anyone.sees("#preview", "4 cells × 3 seeds = 12 runs")
    sweep = anyone.start("sweep")
    assert sweep["grid"] == {"preset": ["tuned", "classic"], "ga.population_size": [10, 20]}
    anyone.sees("#progress", "12 of 12")
    anyone.sees("#answer", "Preset: tuned")
    anyone.follow("Edit and run again")
    expect(anyone.field("Values of Population")).to_have_value("10, 20")


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("123456789012345679", "123456789012345679"),
        ("0.30000000000000001", f"{3 * 10**16 + 1}/{10**17}"),
    ],
)
def test_numbers_and_quotes_reach_curl_and_the_server_unchanged(user, typed, exact):
    name = 'it\'s $HOME `x` \\ "y"'
    user.open("/runs/new/expression?example=Expression: the classic algorithm")
    for title in ("When to stop", "Name and record", "As JSON and curl"):
        user.unfold(title)
    for label, text in (("Target", typed), ("Most generations", "0"), ("Name", name)):
        user.type(label, text)
    *command, body = user.curl_words()
    assert command == ["curl", f"{user.server.url}/v1/runs", "-d"]
    assert json.loads(body)["name"] == name
    assert f'"target":{typed}' in body
    assert user.start()["spec"]["problem"]["target"] == exact
    user.sees("#frame-title", "generation 0")


def test_faults_use_the_fields_labels(user):
    user.open("/runs/new/flib")
    user.unfold("As JSON and curl")
    user.type("Request as JSON", json.dumps({"problem": FLIB, "ga": {"elitism": 99}}))
    expect(user("#faults")).to_have_text("Elite: Must be less than “Population” (16).")
    expect(user.field("Elite")).to_have_attribute("aria-invalid", "true")
    user.type("Request as JSON", json.dumps({"problem": FLIB, "colour": "red"}))
    user.sees("#unlisted", "colour")
    expect(user("#faults")).to_have_text(re.compile("^colour: "))
