// Stepping through a run's generations.

import { get } from "../lib/api.js";
import { $, el, fill, fillTable } from "../lib/dom.js";
import { count, counted, fitness } from "../lib/format.js";
import { clip } from "../lib/json.js";
import { pager } from "../lib/pager.js";

const PAGE_SIZE = 12;

let run;
let chosenByReader = false;

const row = (label, genome, score) => [label, fitness(score), el("code", {}, clip(genome, 240))];

async function showIndividuals(path, start) {
  const { items, next } = await get(`${path}/population?limit=${PAGE_SIZE}&cursor=${start}`);
  fillTable("individuals", items.map((one, i) => row(count(start + i), one.genome, one.fitness)));
  return next && start + PAGE_SIZE;
}

const pages = pager("individual-pages", async ({ generation, start }) => {
  const path = `${run.links.generations}/${generation}`;
  const stored = await get(path);
  let next = null;
  if (run.spec.history === "full") next = await showIndividuals(path, start);
  else fillTable("individuals", [row("best", stored.best_genome, stored.best_fitness)]);
  fill(
    "statistics",
    `Generation ${count(generation)}: best ${fitness(stored.best_fitness)}, `,
    `mean ${fitness(stored.mean_fitness)}, worst ${fitness(stored.worst_fitness)}, `,
    `${counted(stored.distinct, "distinct genome")}.`,
  );
  return next && { generation, start: next };
});

function goTo(wanted) {
  const generation = Math.min(Math.max(Math.trunc(wanted), 0), run.generations - 1);
  $("generation").value = $("scrubber").value = generation;
  pages.open({ generation, start: 0 });
}

function choose(generation) {
  chosenByReader = true;
  goTo(generation);
}

/** It opens at the best's generation, and moves only once more by itself: when the run ends. */
export function showPopulation(latest) {
  const first = !run;
  run = latest;
  $("population").hidden = false;
  $("summary-only").hidden = run.spec.history === "full";
  $("generation").max = $("scrubber").max = run.generations - 1;
  if (first || (run.finished_at && !chosenByReader)) goTo(run.best.generation);
}

$("generation").addEventListener("change", ({ target }) => choose(target.value));
$("scrubber").addEventListener("input", ({ target }) => ($("generation").value = target.value));
$("scrubber").addEventListener("change", ({ target }) => choose(target.value));
$("earlier").addEventListener("click", () => choose(Number($("generation").value) - 1));
$("later").addEventListener("click", () => choose(Number($("generation").value) + 1));
