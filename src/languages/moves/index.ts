/** The families of languages in which kerf can move a file. */
import type { Mover } from "./move.ts";

export const MOVERS: Readonly<Record<string, () => Promise<Mover>>> = {
  typescript: async () => (await import("./node.ts")).nodeMover,
  python: async () => (await import("./python.ts")).pythonMover,
  go: async () => (await import("./go.ts")).goMover,
  java: async () => (await import("./jvm.ts")).jvmMover,
  rust: async () => (await import("./rust.ts")).rustMover,
  php: async () => (await import("./php.ts")).phpMover,
  c: async () => (await import("./includes.ts")).includeMover,
};
