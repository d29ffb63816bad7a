/** JSON that no budget bounds, printed as it is made. */

/** Data whose lists are made only as they are printed. */
export type Streamed<Data> = { [Key in keyof Data]: Data[Key] extends (infer Item)[] ? Iterable<Item> : Data[Key] };

const ITEMS_PER_PIECE = 256;

/** `jsonText` in pieces, for data whose lists may take hundreds of megabytes. Those come as iterators. */
export function* jsonPieces(data: object): Generator<string> {
  let before = "{";
  for (const [key, value] of Object.entries(data)) {
    const isList = value instanceof Iterator;
    yield `${before}${JSON.stringify(key)}:${isList ? "[" : JSON.stringify(value)}`;
    before = ",";
    if (!isList) continue;
    let [items, comma] = [[] as unknown[], ""];
    for (const item of value) {
      if (items.length === ITEMS_PER_PIECE) {
        yield comma + JSON.stringify(items).slice(1, -1);
        [items, comma] = [[], ","];
      }
      items.push(item);
    }
    yield comma + JSON.stringify(items).slice(1);
  }
  yield "}\n";
}
