/** Names the common kinds of binary file by their first bytes. */

const SIGNATURES: readonly [RegExp, string][] = [
  [/^89504e47/, "PNG image"],
  [/^ffd8ff/, "JPEG image"],
  [/^47494638/, "GIF image"],
  [/^52494646.{8}57454250/, "WebP image"],
  [/^25504446/, "PDF document"],
  [/^504b0304/, "ZIP archive"],
  [/^1f8b/, "gzip archive"],
  [/^7f454c46/, "ELF program"],
  [/^cffaedfe/, "Mach-O program"],
  [/^0061736d/, "WebAssembly module"],
  [/^53514c697465/, "SQLite database"],
  [/^774f46(?:46|32)/, "web font"],
];

export function binaryFormat(bytes: Buffer): string | undefined {
  const opening = bytes.toString("hex", 0, 12);
  return SIGNATURES.find(([signature]) => signature.test(opening))?.[1];
}
