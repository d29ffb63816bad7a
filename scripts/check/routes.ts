/**
 * Compares the routes that kerf finds with a framework's own list.
 *
 *     bun scripts/check/routes.ts FOLDER LIST FILE...
 *
 * LIST has a line such as `GET /users/:id` for each route, and the FILEs are those that register them.
 */
import { readFileSync } from "node:fs";
import { allowsMethod, parseRouteName, routeName, shapeOf, type RouteName } from "../../src/model/routes.ts";
import { KERF } from "../write/bench.ts";

const [folder, list, ...files] = process.argv.slice(2);
if (!folder || !list) throw new Error("usage: bun scripts/check/routes.ts FOLDER LIST FILE...");
const names = (lines: string[]): RouteName[] => [...new Set(lines)].flatMap((line) => parseRouteName(line) ?? []);

const outlines: { results: { definitions?: { routes?: string[] }[] }[] } = JSON.parse(
  Bun.spawnSync([KERF, "outline", "--json", "--budget", "1000000", ...files], { cwd: folder }).stdout.toString(),
);
const found = names(outlines.results.flatMap(({ definitions = [] }) => definitions.flatMap((it) => it.routes ?? [])));
const listed = names(readFileSync(list, "utf8").split("\n"));
const lacking = (some: RouteName[], others: RouteName[]): string[] =>
  some
    .filter(({ method, path }) => !others.some((it) => allowsMethod(it, method) && shapeOf(it.path) === shapeOf(path)))
    .map(routeName);
const [missed, extra] = [lacking(listed, found), lacking(found, listed)];
for (const name of missed) console.log(`missed ${name}`);
for (const name of extra) console.log(`not listed ${name}`);
console.log(`${listed.length - missed.length} of ${listed.length} found, and ${extra.length} that are not listed`);
