// The list of runs. Its filters live in the page's address, so that a view can be linked to.

import { get } from "../lib/api.js";
import { $, badge, fill, fillTable, link, small } from "../lib/dom.js";
import { count, fitness, moment, nameOf, shortId } from "../lib/format.js";
import { clip } from "../lib/json.js";
import { pager } from "../lib/pager.js";
import { overlayBox } from "./overlay.js";

const PAGE_SIZE = 10;

const form = $("filters");
const filters = [...form.querySelectorAll("[name]")];

function row(run) {
  const { problem, preset, name, tags } = run.spec;
  const labels = (tags ?? []).map((tag) => `#${tag}`);
  const details = [...(name ? [problem.type, shortId(run)] : []), preset, ...labels].join(" · ");
  return [
    overlayBox(run),
    [link(run.links.dashboard, clip(nameOf(run), 80)), small(clip(details, 120))],
    badge(run),
    fitness(run.best?.fitness),
    count(run.generations),
    moment(run.created_at),
  ];
}

const pages = pager("run-pages", async (path) => {
  const { items, next } = await get(path);
  fillTable("runs", items.map(row));
  const none = location.search ? "No run matches." : "No runs yet. Start one with the form.";
  fill("runs-note", items.length ? "Tick runs to overlay their curves." : none);
  fill("trouble");
  return next;
});

function queryOf(read) {
  const given = filters.filter((filter) => filter.value);
  return new URLSearchParams(given.map((filter) => [filter.name, read(filter)]));
}

// A day starts at the reader's midnight, like the times in the list.
const forServer = ({ type, value }) => (type === "date" ? new Date(`${value}T00:00`).toJSON() : value);

function applyFilters() {
  const [typed, query] = [queryOf((filter) => filter.value), queryOf(forServer)];
  history.replaceState(null, "", typed.size ? `?${typed}` : location.pathname);
  $("runs-csv").href = `/v1/runs.csv?${query}`;
  $("histories-csv").href = `/v1/history.csv?${query}`;
  query.set("limit", PAGE_SIZE);
  pages.open(`/v1/runs?${query}`);
}

export function showArchive() {
  const asked = new URLSearchParams(location.search);
  for (const filter of filters) filter.value = asked.get(filter.name) ?? "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    applyFilters();
  });
  // The fields are emptied only after this event.
  form.addEventListener("reset", () => setTimeout(applyFilters));
  addEventListener("pageshow", applyFilters);
}
