// What a run's page and a sweep's share: the heading, cancelling, deleting, and staying current.

import { get, post, remove, report } from "../lib/api.js";
import { $, badge, fill } from "../lib/dom.js";
import { nameOf } from "../lib/format.js";
import { clip } from "../lib/json.js";

export const url = $("main").dataset.url;

const REST = 4; // times as long as an update took, so that large ones come seldom
const LONGEST_WAIT = 60;
const RETRY_SECONDS = 3;

const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

function showHeading(resource) {
  const name = clip(nameOf(resource), 120);
  document.title = `${name} · genepool`;
  fill("title", name);
  fill("status", badge(resource));
  $("resource").hidden = false;
  $("cancel").hidden = Boolean(resource.finished_at);
}

/** Calls `show` with each new state, one call at a time, until the resource has finished. */
export async function follow(show) {
  let troubled = false;
  for (let wait = 0; ; await sleep(0.2)) {
    try {
      const asked = performance.now();
      // The server ends this wait early when the resource finishes.
      const resource = await get(`${url}?wait=${wait.toFixed(1)}`);
      if (troubled) fill("trouble");
      troubled = false;
      showHeading(resource);
      await show(resource);
      if (resource.finished_at) return;
      const cost = (performance.now() - asked) / 1000 - wait;
      wait = Math.min(Math.max(0.4, REST * cost), LONGEST_WAIT);
    } catch (error) {
      if (error.status === 404) return showDeleted();
      report(error);
      troubled = true;
      await sleep(RETRY_SECONDS);
    }
    while (document.hidden) await sleep(0.5);
  }
}

function showDeleted() {
  $("resource").hidden = true;
  fill("trouble", "This has been deleted.");
}

export function offerActions(warning, afterDeletion) {
  async function cancel() {
    showHeading(await post(`${url}/cancel`));
    $("status").focus();
  }
  async function erase() {
    if (!confirm(warning)) return;
    await remove(url);
    location.replace(location.origin + afterDeletion);
  }
  $("cancel").addEventListener("click", () => cancel().catch(report));
  $("delete").addEventListener("click", () => erase().catch(report));
}
