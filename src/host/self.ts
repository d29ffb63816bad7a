/** Starts this same binary again in one of its hidden roles, which `main.ts` lists. */

export type Child = Bun.Subprocess<"pipe", "pipe", "ignore">;

export function spawnSelf(role: string, variables: Record<string, string> = {}): Child {
  const env = { ...process.env, ...variables };
  return Bun.spawn([process.execPath, `--role=${role}`], { env, stdin: "pipe", stdout: "pipe", stderr: "ignore" });
}

export function processorCount(): number {
  return navigator.hardwareConcurrency;
}
