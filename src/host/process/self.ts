/**
 * Starts this same binary again in one of its hidden roles, which `main.ts` lists.
 *
 * The child's input is a descriptor of its own. Bun streams to a child's standard
 * input with a socket call, which a sandbox without network refuses. Input that is
 * whole at the start needs none of this: on Linux, Bun hands it over as a memory file.
 */
import { systemCode } from "../../model/errors.ts";

export const CHILD_INPUT = 3;

export interface Child {
  process: Bun.Subprocess<"ignore", "pipe", "ignore">;
  /** Never blocks. A dead child shows itself by not answering, so a failed write is dropped. */
  send(bytes: Uint8Array): void;
}

const running = new Set<Child["process"]>();

export function selfCommand(role: string): string[] {
  return [process.execPath, `--role=${role}`];
}

export function spawnSelf(role: string, variables: Record<string, string> = {}): Child {
  const env = { ...process.env, ...variables };
  const child = Bun.spawn(selfCommand(role), { env, stdio: ["ignore", "pipe", "ignore", "pipe"] });
  // Loaded only now, since the child takes longer to start than anything here.
  const { closeSync, writeSync } = process.getBuiltinModule("node:fs");
  let input = child.stdio[CHILD_INPUT] ?? undefined;
  running.add(child);
  void child.exited.then(() => {
    running.delete(child);
    if (input !== undefined) closeSync(input);
    input = undefined;
  });
  const unsent: Uint8Array[] = [];
  async function sendAll(): Promise<void> {
    for (let bytes; (bytes = unsent[0]) && input !== undefined;) {
      try {
        const count = writeSync(input, bytes);
        if (count < bytes.length) unsent[0] = bytes.subarray(count);
        else unsent.shift();
      } catch (error) {
        if (systemCode(error) !== "EAGAIN") return;
        await Bun.sleep(1);
      }
    }
  }
  return { process: child, send: (bytes) => void (unsent.push(bytes) === 1 && sendAll()) };
}

export function killChildren(): void {
  for (const child of running) {
    child.ref();
    child.kill("SIGKILL");
  }
}

/** They are waited for, since the first process of a container may never do so, and each would keep its id for good. */
export async function endChildren(): Promise<void> {
  killChildren();
  for (const child of running) await child.exited;
}

export function processorCount(): number {
  return navigator.hardwareConcurrency;
}
