"""The dashboard in Chromium: from asking for a page until the last of its parts shows."""

import shutil
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.features.inputs import STORED, draw, stored, sweep, table

# Playwright's own waits look too seldom to time anything. A picture shows once it has loaded.
_SHOWN = """selectors => selectors.every(selector => {
    const part = document.querySelector(selector);
    return part?.checkVisibility() && part.naturalWidth !== 0;
})"""
_OF_EVERY_RUN = ("#answer:not(:empty)", "#curves canvas", "#individuals td")
PICTURES = {
    "flib": (),
    "lineage": ("#tree",),
    "machine": (),
    "custom": ("#front",),
    "regression": ("#fit", "#residuals", "#front"),
}


def pages(server):
    """Each row's name, the parts to wait for, and its address."""
    for name, pictures in PICTURES.items():
        yield (
            f"a run: {STORED[name][0]}",
            [*_OF_EVERY_RUN, *pictures],
            lambda times, name=name: stored(server, name, times)["links"]["dashboard"],
        )
    yield (
        "two runs compared: 2,000 and 200 generations",
        ["#curves canvas", "#differences td"],
        lambda times: (
            "/compare?"
            + "&".join(f"run={stored(server, name, times)['id']}" for name in ("flib", "lineage"))
        ),
    )
    yield (
        "a search: 200 runs",
        ["#runs td"],
        lambda times: f"/runs?sweep_id={sweep(server, times)['id']}&q=trial",
    )
    yield (
        "a sweep: 200 runs",
        ["#ranking td", "#plot"],
        lambda times: sweep(server, times)["links"]["dashboard"],
    )


def rows(server):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(base_url=server.url)

        def visit(parts, address):
            page.goto(address, wait_until="commit")
            page.wait_for_function(_SHOWN, arg=[*parts])

        def preview(problem, text):
            page.goto("about:blank")  # or the form would bring back its last file
            visit(["#settings:enabled"], f"/runs/new/{problem}")
            file = {"name": "data.txt", "mimeType": "text/plain", "buffer": text.encode()}
            page.get_by_label("Choose a file").set_input_files(file)
            page.wait_for_function(_SHOWN, arg=["#preview :is(.symbols, table)"])

        # A new browser is slow over its first page.
        visit(_OF_EVERY_RUN, stored(server, "flib", 1)["links"]["dashboard"])
        for name, parts, address in pages(server):
            yield name, partial(visit, parts), address
        yield (
            "a form's preview of a file: 50,000 symbols",
            partial(preview, "flib"),
            lambda times: "".join(draw.choices("acgt", k=50_000 * times)),
        )
        yield (
            "a form's preview of a file: 5,000 rows",
            partial(preview, "regression"),
            lambda times: table(5000 * times),
        )
