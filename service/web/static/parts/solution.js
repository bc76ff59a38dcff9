// A run's best individual.

import { $, el, fill } from "../lib/dom.js";
import { showFlib } from "./flib.js";

let shownGenome;

function showArithmetic({ best, spec, solved }) {
  const { target } = spec.problem;
  if (!best.valid) return fill("verdict", `No valid expression was found. ${best.flaw ?? ""}`);
  fill("verdict", solved ? "Exactly the target." : `${best.error} away from the target, ${target}.`);
  fill("equation", `${best.expression} = ${best.value}`);
  fill("steps", ...(best.steps ?? []).map((step) => el("li", {}, step)));
}

export async function showSolution(run) {
  if (run.best.genome === shownGenome) return;
  $("solution").hidden = false;
  await (run.best.type === "flib" ? showFlib : showArithmetic)(run);
  shownGenome = run.best.genome;
}
