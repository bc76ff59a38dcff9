// JSON for people to edit and to read.

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

/** A number that keeps its digits, however many. Other text stays text, for the server to judge. */
export const exact = (text) => (NUMBER.test(text) ? JSON.rawJSON(text) : text);

export const parseExactly = (text) =>
  JSON.parse(text, (_, value, { source }) => (typeof value === "number" ? exact(source) : value));

export const pretty = (value) => JSON.stringify(value, null, 2);

export const clip = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** A spec may hold megabytes of sequence or genomes. */
export function abridged(value) {
  const most = 24;
  const shorten = (_, inner) => {
    if (typeof inner === "string") return clip(inner, 200);
    if (!Array.isArray(inner) || inner.length <= most) return inner;
    return [...inner.slice(0, most - 1), `… ${inner.length - most + 1} more`];
  };
  return JSON.stringify(value, shorten, 2);
}

export const isObject = (value) => value?.constructor === Object;

export const valueAt = (root, path) => path.reduce((value, name) => value?.[name], root);

/** A copy with `value` at `path`. Undefined removes it, and any object that this leaves empty. */
export function withValue(root, [name, ...rest], value) {
  const copy = isObject(root) ? { ...root } : {};
  copy[name] = rest.length ? withValue(copy[name], rest, value) : value;
  if (copy[name] === undefined) delete copy[name];
  return Object.keys(copy).length ? copy : undefined;
}
