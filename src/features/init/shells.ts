/**
 * The short names of the common commands, and the shell code that defines them.
 *
 * They are functions, since a shell that is not interactive expands no alias.
 * Some harnesses load neither, so the binary also answers to these names.
 */

export const SHELLS = ["bash", "zsh", "fish"] as const;
export type Shell = (typeof SHELLS)[number];

/** Each short name, with the command that it stands for. */
export const SHORT_NAMES: ReadonlyMap<string, string> = new Map(
  ["read", "outline", "list", "search", "slice", "write"].map((command) => [`k${command}`, command]),
);

/** Kerberos has a `klist` and KDE a `kwrite`, so no installer links these, and no allow rule names them. */
export const CONTESTED_NAMES: readonly string[] = ["klist", "kwrite"];

/** The shell decides whether a name is free, since the script may be saved and loaded under another PATH. */
export function aliasScript(shell: Shell): string {
  const define = ([name, command]: [string, string]): string =>
    shell === "fish"
      ? `if not type -q ${name}; function ${name} --wraps 'kerf ${command}'; command kerf ${command} $argv; end; end\n`
      : `command -v ${name} >/dev/null || function ${name} { command kerf ${command} "$@"; }\n`;
  return [...SHORT_NAMES].map(define).join("");
}
