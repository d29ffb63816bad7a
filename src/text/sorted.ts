/** Binary search in sorted texts and numbers. */

/** The place of the last number that is no greater than this one, or 0 if there is none. */
export function lastUpTo(sorted: ArrayLike<number>, number: number): number {
  let low = 0;
  for (let high = sorted.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) <= number) low = middle;
    else high = middle;
  }
  return low;
}

/** The place of the first text that does not sort before this one. */
export function firstFrom(sorted: readonly string[], text: string): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) < text) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** -1 if it is not there. */
export function placeIn(sorted: readonly string[], text: string): number {
  const place = firstFrom(sorted, text);
  return sorted[place] === text ? place : -1;
}

/** `placeIn` for each of some texts, which are sorted too. */
export function placesIn(sorted: readonly string[], texts: readonly string[]): Int32Array {
  const places = new Int32Array(texts.length);
  for (let [index, next] = [0, 0]; index < texts.length; index++) {
    const text = texts[index] as string;
    const place = (places[index] = sorted[next] === text ? next : placeIn(sorted, text));
    if (place >= 0) next = place + 1;
  }
  return places;
}

export function startingWith(sorted: readonly string[], prefix: string): string[] {
  return sorted.slice(firstFrom(sorted, prefix), firstFrom(sorted, `${prefix}\uffff`));
}
