/** A rename with many uses, beside the two steps that it replaces: finding them, and writing their files. */
import * as v from "valibot";
import { outputOf, race, type Job } from "./measure.ts";
import { timingReport, type Report } from "./report.ts";
import type { Stage } from "./stage.ts";

const SYMBOL = "src/Function.ts#dual";
const UNLIMITED = ["--budget", "10000000"];

const refsSchema = v.object({
  references: v.array(
    v.object({ file: v.string(), line: v.number(), tag: v.string(), text: v.string(), via: v.optional(v.string()) }),
  ),
});

export async function rename(stage: Stage): Promise<Report> {
  const root = stage.repository("effect");
  const listed = v.parse(refsSchema, JSON.parse(outputOf(stage.kerf(root, "refs", SYMBOL, "--json", ...UNLIMITED))));
  const uses = listed.references.filter(({ via }) => !via);
  const files = [...Map.groupBy(uses, ({ file }) => file).values()].flatMap((own) => own[0] ?? []);
  // Each round writes new text, so that no cache knows the result.
  let count = 0;
  const edits = (name: string): string =>
    files
      .map(
        ({ file, tag, line, text }) => `@@ [${file}#${tag}]\n@@ replace ${line}\n${text.split("\n")[0]} // ${name}\n`,
      )
      .join("");
  const restored = (job: Job): Job => (stage.restore(root), job);
  const { refs, write, whole } = await race(stage.rounds(5), {
    refs: () => restored(stage.kerf(root, "refs", SYMBOL, ...UNLIMITED)),
    write: () => restored({ ...stage.kerf(root, "write"), stdin: edits(`edit ${count++}`) }),
    whole: () => restored(stage.kerf(root, "rename", SYMBOL, `dual${count++}`, "--sure-only")),
  });
  stage.restore(root);
  return timingReport(
    [
      [`effect: \`kerf refs\`, ${uses.length} places`, refs],
      [`\`kerf write\`, one line in each of their ${files.length} files`, write],
      ["`kerf rename`", whole],
    ],
    [{ what: "rename / refs and write", measured: whole.wallMs / (refs.wallMs + write.wallMs), most: 2 }],
  );
}
