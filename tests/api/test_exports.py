import csv
import http.client
import io
import itertools
import json
import signal
import socket
import uuid

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genepool.service.exports.cells import as_text
from genepool.service.exports.tables import to_csv
from tests.specs import COUNTDOWN, FLIB, FORTY_TWO, lasting, slow


def frame(server, path):
    return pandas.read_csv(io.BytesIO(server.request("GET", path).body))


def lines(server, path):
    return [json.loads(line) for line in server.request("GET", path).body.splitlines()]


def events(response):
    """Each server-sent event, as it arrives."""
    fields = {}
    for line in response:
        name, _, value = line.decode().rstrip("\n").partition(": ")
        fields[name] = value
        if line == b"\n":
            if "event" in fields:
                yield fields["event"], fields.get("id"), json.loads(fields["data"])
            fields = {}


@pytest.mark.parametrize("problem", [FLIB, FORTY_TWO, COUNTDOWN, FLIB | {"states": 40}])
def test_a_history_is_the_same_in_every_form(server, problem):
    url = server.run(lasting(700, problem, size=51))["links"]["self"]
    rows = server.all(f"{url}/generations?limit=10000")
    assert lines(server, f"{url}/history.ndjson") == rows
    table = frame(server, f"{url}/history.csv")
    assert list(table.best_genome.str.removeprefix("'")) == [row["best_genome"] for row in rows]
    assert list(table.mean_fitness) == pytest.approx([row["mean_fitness"] for row in rows])
    everyone = lines(server, f"{url}/history.ndjson?individuals=true")
    places = [(one.pop("generation"), one.pop("individual")) for one in everyone]
    assert places == list(itertools.product(range(701), range(51)))
    assert everyone[-51:] == server.all(f"{url}/generations/700/population")
    table = frame(server, f"{url}/history.csv?individuals=true")
    assert list(table.genome.str.removeprefix("'")) == [one["genome"] for one in everyone]


def test_exports_across_runs_follow_the_filters(server):
    tag = str(uuid.uuid4())
    runs = [server.run(lasting(3, p, size=60, tags=[tag])) for p in (FLIB, FORTY_TWO, COUNTDOWN)]
    table = frame(server, f"/v1/runs.csv?tag={tag}")
    assert list(table.id) == [run["id"] for run in reversed(runs)]
    assert list(table["ga.population_size"]) == [60] * 3
    assert list(table["problem.target"][:2]) == [952, 42]
    for name in runs[1]["spec"]["problem"].keys() - {"type"}:
        assert f"problem.{name}" in table
    assert lines(server, f"/v1/runs.ndjson?tag={tag}") == server.all(f"/v1/runs?tag={tag}")
    history = frame(server, f"/v1/history.csv?tag={tag}&type=flib")
    assert list(zip(history.run_id, history.generation, strict=True)) == [
        (runs[0]["id"], generation) for generation in range(4)
    ]
    assert len(lines(server, f"/v1/history.ndjson?tag={tag}")) == 12
    assert frame(server, "/v1/runs.csv?tag=nobody").empty


def test_formulas_stay_text_in_a_spreadsheet(server):
    spec = lasting(0, FORTY_TWO | {"length": 4}, name="=1+1", tags=[str(uuid.uuid4())])
    spec["ga"] |= {"population_size": 3, "initial_population": ["+3*4", "12/3", "3*14"]}
    url = server.run(spec)["links"]["self"]
    genomes = frame(server, f"{url}/history.csv?individuals=true").genome
    assert list(genomes) == ["'+3*4", "'12/3", "3*14"]
    text = server.request("GET", f"/v1/runs.csv?tag={spec['tags'][0]}").text
    assert next(csv.DictReader(io.StringIO(text)))["name"] == "'=1+1"


@pytest.mark.parametrize(
    "text",
    [
        *("-1", "@x", " =1", "\t1", "'a", "007", "1-2-2020", "1e5", "12:30", "(5)", "$5", "5 €"),
        *("1 Jan", "SEPT2", "Mon, March 3 2027", "9:30 pm", "1 1/2", "1,000.5", "TRUE", "#N/A"),
    ],
)
def test_what_a_spreadsheet_would_change_is_escaped(text):
    assert as_text([text, 1, None, text]) == [f"'{text}", 1, None, f"'{text}"]


@pytest.mark.parametrize(
    "text", ["May", "3*14", "1A0A", "run 5", "true love", "2027-01-02T09:00:00Z"]
)
def test_plain_text_is_left_alone(text):
    assert as_text([text]) == [text]


VALUES = (
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text('a1 ,"\r\né', max_size=4)
)


@given(st.lists(st.lists(st.tuples(VALUES, VALUES), max_size=4), max_size=3))
def test_csv_is_what_the_standard_library_writes(batches):
    expected = io.StringIO()
    csv.writer(expected).writerows([("a", 'b,"'), *itertools.chain(*batches)])
    assert b"".join(to_csv(["a", 'b,"'], batches, [])).decode() == expected.getvalue()


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.none(), min_size=1))
def test_csv_keeps_numbers_exactly(numbers):
    written = b"".join(to_csv(["place", "number"], [enumerate(numbers)], [])).decode()
    cells = [row["number"] for row in csv.DictReader(io.StringIO(written))]
    assert [float(cell) if cell else None for cell in cells] == numbers


def test_events_resume_without_a_gap_or_a_repeat(server):
    url, seen = server.submit(slow(400)), []
    for _ in range(3):
        headers = {"Last-Event-ID": seen[-1][1]} if seen else {}
        with server.open("GET", f"{url}/events", headers=headers) as response:
            seen += itertools.islice(events(response), 150)
    *generations, finished = seen
    assert [data for _, _, data in generations] == server.all(f"{url}/generations")
    assert [number for _, number, _ in generations] == [str(number) for number in range(401)]
    assert finished == ("finished", "401", server.get(url))
    assert server.request("GET", f"{url}/events", headers={"Last-Event-ID": "401"}).status == 204
    again = server.open("GET", f"{url}/events", headers={"Last-Event-ID": "400"})
    assert [*events(again)] == [finished]


@pytest.mark.parametrize("query", ["every=1000", "improved=true", "after=59990"])
def test_events_take_the_generation_filters(server, query):
    url = server.submit(lasting(60_000))
    *generations, _ = events(server.open("GET", f"{url}/events?{query}"))
    assert [data for _, _, data in generations] == server.all(f"{url}/generations?{query}") != []


def test_an_export_that_loses_its_run_does_not_look_complete(server):
    url = server.run(lasting(30_000, size=100))["links"]["self"]
    response = server.open("GET", f"{url}/history.csv?individuals=true")
    response.read(1000)
    server.request("DELETE", url)
    with pytest.raises(http.client.IncompleteRead) as cut:
        response.read()
    assert cut.value.partial.splitlines()[-1].startswith(b'"INCOMPLETE: There is no run')
    with pytest.raises(pandas.errors.ParserError):
        pandas.read_csv(io.BytesIO(cut.value.partial.partition(b"\n")[2]))


@pytest.mark.parametrize("accident", ["delete", "kill", None])
def test_a_proxy_can_tell_a_cut_export_from_a_whole_one(start_server, accident):
    server = start_server(token="t")
    url = server.run(lasting(5000, size=100))["links"]["self"]
    request = f"GET {url}/history.csv?individuals=true HTTP/1.0\r\nAuthorization: Bearer t\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), 30) as proxy:
        proxy.sendall(request.encode())
        answer = proxy.makefile("rb")
        answer.read(1000)
        if accident is None:
            assert answer.read().splitlines()[-1].startswith(b"5000,99,")
            return
        server.request("DELETE", url) if accident == "delete" else server.stop(signal.SIGKILL)
        with pytest.raises(ConnectionResetError):
            answer.read()
