// Shortens and numbers names, so that no two look alike.

const areDistinct = (names) => new Set(names).size === names.length;

/** Where each name, as a list of letters, first differs from the one that is most like it. */
function partings(names) {
  const shared = (a, b) => [...a, null].findIndex((letter, i) => letter !== b[i]);
  return names.map((name) => Math.max(0, ...names.filter((other) => other !== name).map((other) => shared(name, other))));
}

/** Cuts the long ones of some names, keeping the part that tells each from the rest. If that fails, none is cut. */
export function shorten(names, limit) {
  const letters = names.map((name) => [...name]);
  if (letters.every((name) => name.length <= limit)) return names;
  const head = Math.floor(limit / 3);
  const short = partings(letters).map((parting, i) => {
    const name = letters[i];
    if (name.length <= limit) return names[i];
    if (parting < limit - 1) return `${name.slice(0, limit - 1).join("")}…`;
    const from = Math.min(parting - head, name.length - (limit - head - 1));
    const end = from + limit - head - 1;
    return [...name.slice(0, head), "…", ...name.slice(from, end), end < name.length ? "…" : ""].join("");
  });
  return areDistinct(short) ? short : names;
}

/** Two letters for each name: its first two, or its first and the one that tells it apart, or else its number. */
export function initials(names) {
  const letters = names.map((name) => [...name]);
  const starts = letters.map((name) => name.slice(0, 2).join(""));
  const telling = partings(letters).map((parting, i) => letters[i][0] + (letters[i][Math.max(1, parting)] ?? ""));
  const isNumber = names.every((name) => /^-?\d+$/.test(name));
  return isNumber ? names : [starts, telling].find(areDistinct) ?? names.map((_, i) => String(i + 1));
}

/** Numbers each name that an earlier one has: "Map", "Map (2)". */
export function numbered(names) {
  const taken = new Set();
  return names.map((name) => {
    let unique = name;
    for (let n = 2; taken.has(unique); n++) unique = `${name} (${n})`;
    taken.add(unique);
    return unique;
  });
}
