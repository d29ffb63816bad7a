/**
 * What some code needs in order to be understood: the constants, fields, enum members and imports that it names, the
 * constructor that sets those fields, and the fields of the types that it takes.
 *
 * None of these is an edge of the graph, so they come from the occurrences within the code's own lines.
 */
import { mayRun } from "../../analysis/walk.ts";
import type { NameInFile } from "../../graph/graph.ts";
import { isResolved, type GraphNode } from "../../model/graph.ts";
import { isCallable, isType } from "../../model/outline.ts";
import { LineIndex } from "../../text/line-index.ts";
import type { Slicer } from "./anchors.ts";
import { inTurn, isValue, readerOf, type PacketPlan, type ReadingCode, type UnitGroup } from "./plan.ts";
import { isLarge } from "./units.ts";

interface Named extends NameInFile {
  reader: ReadingCode;
  line: number;
  importLine: number | undefined;
}

const MAX_BASE_DEPTH = 4;
/** The fields of a type that run to more lines wait for the neighbours. */
const MAX_SHAPE_LINES = 80;

/** The code in these plans whose reads are wanted. */
export function readersOf({ isAbridged }: Slicer, plans: readonly PacketPlan[]): ReadingCode[] {
  return isAbridged ? [] : plans.flatMap(({ readers = [] }) => readers);
}

const namesRead = new WeakMap<ReadingCode, Promise<Named[]>>();

/** Each reader's are looked up once, so they may be asked for early, while other files are being parsed. */
export async function namesIn({ graph }: Slicer, readers: readonly ReadingCode[]): Promise<Named[]> {
  const named = [...Map.groupBy(readers, ({ file }) => file)].flatMap(([file, own]) => {
    const lines = new LineIndex(graph.source(file)?.text ?? "");
    const lineOf = (at: number | undefined): number | undefined => (at === undefined ? at : lines.lineAt(at));
    const lookUp = async (reader: ReadingCode): Promise<Named[]> => {
      const span = { start: lines.startOf(reader.start), end: lines.startOf(reader.end + 1) };
      const names = await graph.namesIn(file, span);
      return names.map((name) => ({
        ...name,
        reader,
        line: lines.lineAt(name.at),
        importLine: lineOf(name.importedAt),
      }));
    };
    return own.map((reader) => namesRead.getOrInsertComputed(reader, lookUp));
  });
  return (await Promise.all(named)).flat();
}

/** A value that no outline has is declared by a statement, such as `self.size = 1` or the key of an object. */
async function valueGroups({ graph, units }: Slicer, node: GraphNode): Promise<UnitGroup[]> {
  if (node.definition) return inTurn(node, [units.whole(node, "read")], units.excerpt(node, [], "read"));
  const around = await graph.nodeAt(node.file, node.startLine);
  if (!around) return [];
  const statement = { ...units.statement(around, node.startLine, "read"), symbol: node.id };
  const header = isCallable(around.kind) ? units.excerpt(around, [node.startLine], "read") : [];
  return [{ units: [statement, ...header], nodes: [] }];
}

export async function constructorsIn({ graph, units }: Slicer, types: readonly GraphNode[]): Promise<GraphNode[]> {
  const facts = await graph.facts(types.map(({ file }) => file));
  return types.flatMap((type) => {
    const { bindings = [], outline } = facts.get(type.file) ?? {};
    const written = bindings.flatMap(({ constructs, definition = -1 }) =>
      constructs ? [outline?.definitions[definition]] : [],
    );
    return units.members(type).filter(({ definition }) => written.includes(definition));
  });
}

/** The types that hold both one of these fields and the code that reads it. */
function ownersOf(fields: readonly GraphNode[], readers: readonly ReadingCode[]): GraphNode[] {
  const holdsReader = ({ file, startLine, endLine }: GraphNode): boolean =>
    readers.some((reader) => reader.file === file && startLine <= reader.start && reader.end <= endLine);
  const types = new Set(fields.flatMap(({ parent }) => (parent && isType(parent.kind) ? [parent] : [])));
  return [...types].filter(holdsReader);
}

/** Some types, and then what they inherit from. */
export async function withBases({ graph, units }: Slicer, types: readonly GraphNode[]): Promise<GraphNode[]> {
  const all = new Set(types);
  for (let level = [...all], depth = 0; level.length > 0 && depth < MAX_BASE_DEPTH; depth++) {
    const edges = (await graph.bases(level)).filter(isResolved);
    level = edges.flatMap(({ kind, target }) => (kind === "inherits" && !all.has(target) ? [target] : []));
    for (const base of level) all.add(base);
  }
  await units.load([...all]);
  return [...all];
}

/** A small type follows whole if there is room, since its methods may be what validates it. */
function takenGroups({ units }: Slicer, type: GraphNode): UnitGroup[] {
  const reason = "parameter type";
  const whole = units.whole(type, reason);
  if (!units.isContainer(type)) return inTurn(type, [whole], units.excerpt(type, [], reason));
  const fields = units.members(type).filter(isValue);
  const shape = [
    ...units.header(type, reason),
    ...fields.map((field) => ({ ...whole, start: field.startLine, end: field.endLine })),
  ];
  const isLong = shape.reduce((sum, { start, end }) => sum + end - start + 1, 0) > MAX_SHAPE_LINES;
  const rest = isLarge(whole) ? [] : [{ units: [whole], nodes: [], spare: true, late: true }];
  return [{ units: shape, nodes: [], late: isLong }, ...rest];
}

/** A variable outside any function, or a field whose name is in capitals. */
function isConstant({ kind, name, definition }: GraphNode): boolean {
  if (!definition || definition.local) return false;
  return kind === "variable" || (kind === "field" && name === name.toUpperCase());
}

/** The constants that some code reads, and then those from which they are made. */
export async function constantsOf(slicer: Slicer, code: readonly GraphNode[]): Promise<GraphNode[]> {
  const readBy = async (readers: readonly GraphNode[]): Promise<GraphNode[]> =>
    (await namesIn(slicer, readers.map(readerOf))).flatMap(({ symbols }) => symbols).filter(isConstant);
  const near = [...new Set(await readBy(code))];
  const all = [...new Set([...near, ...(await readBy(near))])];
  await slicer.units.load(all);
  return all;
}

/** `reached` are nodes that are offered for another reason already. */
export async function planReads(
  slicer: Slicer,
  readers: readonly ReadingCode[],
  reached: ReadonlySet<GraphNode>,
): Promise<UnitGroup[]> {
  const { graph, units } = slicer;
  const names = await namesIn(slicer, readers);
  const isElsewhere = ({ file, startLine }: GraphNode): boolean =>
    !readers.some((reader) => reader.file === file && reader.start <= startLine && startLine <= reader.end);
  const symbolsOf = (some: readonly Named[]): GraphNode[] =>
    [...new Set(some.flatMap(({ symbols }) => symbols))].filter(isElsewhere);
  const uses = names.filter(({ usage, isKeyword }) => usage !== "import" && !isKeyword);
  const values = symbolsOf(uses).filter(isValue);
  const getters = symbolsOf(uses.filter(({ usage }) => usage === "read")).filter(
    (node) => isCallable(node.kind) && !reached.has(node),
  );
  const taken = symbolsOf(uses.filter(({ line, reader }) => line <= (reader.headerEnd ?? 0))).filter(
    ({ kind, definition }) => isType(kind) && definition,
  );
  // A constant may stand for a function that it names, as `User = Annotated[Row, Depends(signed_in)]` does.
  const constants = values.filter(({ kind, definition }) => kind === "variable" && definition);
  const named = (await graph.sureOutgoing(constants)).filter(mayRun);
  const behind = [...new Set(named.map(({ target }) => target))];
  await units.load([...values, ...getters, ...behind, ...(await graph.nodesIn(readers.map(({ file }) => file)))]);

  const groups: UnitGroup[][] = [];
  for (const node of [...values, ...getters]) groups.push(await valueGroups(slicer, node));
  for (const type of await withBases(slicer, taken)) if (isElsewhere(type)) groups.push(takenGroups(slicer, type));
  const imports = new Map(names.map((name) => [`${name.reader.file} ${name.importLine}`, name]));
  for (const { reader, importLine } of imports.values())
    if (importLine !== undefined) groups.push([{ units: [units.imported(reader.file, importLine)], nodes: [] }]);
  for (const node of (await constructorsIn(slicer, ownersOf(values, readers))).filter(isElsewhere))
    groups.push(inTurn(node, [units.whole(node, "constructor")], []));
  for (const node of behind.filter((each) => isElsewhere(each) && !reached.has(each)))
    groups.push([{ units: units.at(node, undefined, "referenced (distance 2)"), nodes: [], spare: true, late: true }]);
  return groups.flat();
}
