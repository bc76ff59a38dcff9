// Previous and Next buttons for anything that comes in pages.

import { report } from "./api.js";
import { $ } from "./dom.js";

/** `show(place)` draws a page and gives the place of the next, or null after the last. */
export function pager(id, show) {
  const [back, label, forward] = $(id).children;
  let places = [];
  let next = null;
  let busy = false;

  // One page loads at a time. Of those asked for meanwhile, only the last follows.
  async function turnTo(wanted) {
    [places, next] = [wanted, null];
    if (busy) return;
    busy = true;
    try {
      next = await show(wanted.at(-1));
    } catch (error) {
      report(error);
    } finally {
      busy = false;
    }
    if (places !== wanted) return turnTo(places);
    // A button that is really disabled would drop the keyboard's focus.
    back.ariaDisabled = places.length === 1;
    forward.ariaDisabled = next === null;
    label.textContent = `Page ${places.length}`;
    $(id).hidden = places.length === 1 && next === null;
  }

  back.addEventListener("click", () => places.length > 1 && turnTo(places.slice(0, -1)));
  forward.addEventListener("click", () => next !== null && turnTo([...places, next]));
  return { open: (first) => turnTo([first]), redraw: () => turnTo(places.length ? places : [0]) };
}

/** Pages through an array that may be replaced. Gives the function that replaces it. */
export function arrayPager(id, size, draw) {
  let items = [];
  const pages = pager(id, (start) => {
    draw(items.slice(start, start + size), start);
    return start + size < items.length ? start + size : null;
  });
  return (newItems) => {
    items = newItems;
    return pages.redraw();
  };
}
