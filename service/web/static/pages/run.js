import { $, dotted, fill, link } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { follow, offerActions } from "../parts/resource.js";
import { describe, tagLinks } from "../parts/rows.js";
import { offerContinuation } from "../run/continuation.js";
import { showEvolution } from "../run/evolution.js";
import { showSolution } from "../run/solution.js";
import { showWorkers } from "../run/workers.js";

const ENDINGS = {
  target_fitness: "reached its target fitness",
  stagnation: "stopped improving",
  max_generations: "used all its generations",
  max_evaluations: "used all its evaluations",
  max_seconds: "used all its time",
  extinct: "had no valid individual left",
  exhausted: "tried every possibility",
  history_full: "filled the space for its history",
};

const about = ({ spec, created_at, stop_reason, parent_id, sweep_id }, cell) =>
  dotted([
    spec.problem.type,
    moment(created_at),
    ENDINGS[stop_reason],
    parent_id && link(`/runs/${parent_id}`, "continues an earlier run"),
    sweep_id && link(`/sweeps/${sweep_id}`, "its sweep"),
    sweep_id && cell,
    ...tagLinks(spec),
  ]);

function note({ status, generations, error, candidates, best, finished_at, compiling }) {
  if (status === "failed") return `The run failed: ${error}`;
  if (generations) return best ? "" : `No candidate ${finished_at ? "could be" : "has been"} scored.`;
  if (status === "cancelled") return "It was cancelled before its first generation.";
  if (compiling) return "Compiling the search for this processor. That takes some seconds, and happens once.";
  if (candidates) return "Waiting for workers to score the first generation.";
  return status === "queued" ? "Waiting for its turn." : "Working on the first generation.";
}

offerActions("Delete this run and its whole history?");
follow(async (run) => {
  const { name, status } = await describe(run);
  fill("status", status);
  fill("about", ...about(run, name));
  fill("note", note(run));
  $("individuals-csv").hidden = run.spec.history === "summary";
  await showWorkers(run);
  if (!run.best) return;
  offerContinuation(run);
  await Promise.all([showSolution(run), showEvolution(run)]);
});
