/** Repositories with a change in the index. */
import { rmSync } from "node:fs";
import { project } from "./project.ts";

/** Commits `before`, then stages `after`, in which `null` deletes a file. */
export function staged(before, after) {
  const app = project(before, { git: true });
  for (const [path, content] of Object.entries(after)) {
    if (content === null) rmSync(app.path(path));
    else app.write({ [path]: content });
  }
  app.git("add", "-A");
  return app;
}

export function lines(count, line) {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
}
