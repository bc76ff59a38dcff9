// Talking to the server.

import { $, fill } from "./dom.js";

export class Refusal extends Error {
  constructor(status, { detail, errors }) {
    super(detail ?? `The server answered ${status}.`);
    Object.assign(this, { status, faults: errors });
  }
}

async function send(method, path, body) {
  // A relative URL would inherit a user:token@ in the page's address, which fetch refuses.
  const response = await fetch(location.origin + path, { method, body }).catch(() => {
    throw new Refusal(503, { detail: "The server cannot be reached." });
  });
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => ({})));
  return response;
}

export const get = async (path) => (await send("GET", path)).json();
export const post = async (path, text) => (await send("POST", path, text)).json();
export const remove = (path) => send("DELETE", path);

/** A picture changes under the same URL, and an <img> would not fetch that again. */
export async function showPicture(id, path) {
  const svg = await (await send("GET", path)).text();
  Object.assign($(id), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, hidden: false });
}

/** Shows a refusal at the top of the page. Any other error is a bug, and is left to the console. */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  const faults = error.faults?.map((fault) => fault.detail);
  fill("trouble", faults?.join(" ") || error.message);
}
