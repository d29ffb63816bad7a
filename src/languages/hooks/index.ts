/** The hooks that a descriptor can name. */
import type { Hooks } from "../../resolve/hooks.ts";
import type { Language } from "../registry.ts";
import { cppHooks } from "./cpp.ts";
import { csharpHooks } from "./csharp.ts";
import { goHooks } from "./go.ts";
import { javaHooks } from "./java.ts";
import { kotlinHooks } from "./kotlin.ts";
import { phpHooks } from "./php.ts";
import { pythonHooks } from "./python.ts";
import { razorHooks } from "./razor.ts";
import { rubyHooks } from "./ruby.ts";
import { rustHooks } from "./rust.ts";
import { swiftHooks } from "./swift.ts";
import { typescriptHooks } from "./typescript.ts";
import { vueHooks } from "./vue.ts";

const HOOKS: Readonly<Record<string, Hooks>> = {
  cpp: cppHooks,
  csharp: csharpHooks,
  go: goHooks,
  java: javaHooks,
  kotlin: kotlinHooks,
  php: phpHooks,
  python: pythonHooks,
  razor: razorHooks,
  ruby: rubyHooks,
  rust: rustHooks,
  swift: swiftHooks,
  typescript: typescriptHooks,
  vue: vueHooks,
};

const NONE: Hooks = {};

export function hooksOf({ name, hooks }: Language): Hooks {
  const found = hooks === undefined ? NONE : HOOKS[hooks];
  if (!found) throw new Error(`${name} names no known hooks`);
  return found;
}
