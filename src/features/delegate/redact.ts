/** The copy of a packet that a worker may see. Its lines keep their numbers, so a reply can cite a hidden one. */
import { join } from "node:path";
import { readProjectFile } from "../../host/fs/files.ts";
import { realLocation } from "../../host/fs/workspace.ts";
import { formatAddress, formatPath } from "../../model/address.ts";
import { HIDDEN_KEY, Redactor } from "../../text/redaction.ts";
import { isSecretFile } from "../../text/secrets.ts";
import { decodeText } from "../../text/decoding.ts";
import { linesOf, numberLines, type Format, type Packet, type Slice } from "../slice/packet.ts";
import { withCount } from "../slice/render.ts";

export interface RedactedPacket {
  packet: Packet;
  /** What was taken out and where, as phrases. */
  hidden: string[];
  /** Hides the same secrets in other text. */
  redactor: Redactor;
}

/** A link gives a `.env` another name. */
function leadsToSecretFile(root: string, path: string): boolean {
  return isSecretFile(path) || isSecretFile(realLocation(join(root, path)));
}

export function redactPacket(root: string, packet: Packet, format: Format): RedactedPacket {
  const files = [...new Set(packet.slices.map(({ file }) => file))];
  const redactor = new Redactor([
    ...files.map((file) => decodeText(readProjectFile(root, file))?.text ?? ""),
    // A file may have changed since it was cut.
    ...packet.slices.map((slice) => linesOf(slice)?.join("\n") ?? ""),
  ]);
  const hidden: string[] = [];
  const slices = packet.slices.map((slice): Slice => {
    const { file, start_line } = slice;
    const lines = linesOf(slice) ?? [];
    if (leadsToSecretFile(root, file)) {
      hidden.push(`the content of ${formatPath(file)}`);
      return {
        ...slice,
        numbered_source: numberLines(
          lines.map(() => HIDDEN_KEY),
          start_line,
        ),
      };
    }
    const kinds = lines.map((line) => redactor.find(line)[0]?.kind);
    for (const [index, kind] of kinds.entries()) {
      if (kind && kind !== kinds[index - 1])
        hidden.push(`${kind} at ${formatAddress(file, String(start_line + index))}`);
    }
    return slice;
  });
  return { packet: withCount(redactor.hideIn({ ...packet, slices }), format), hidden, redactor };
}
