/** The flags that choose a packet, which `slice` and `delegate` share. */
import * as v from "valibot";
import {
  DEFAULT_PACKET_TOKENS,
  FORMATS,
  MIN_PACKET_TOKENS,
  MODES,
  type SliceRequest,
} from "../features/slice/packet.ts";
import type { ErrorCode } from "../model/errors.ts";
import { BUDGET_FLAG, oneOf, wholeNumber, type Flag } from "./command.ts";

export const SLICE_FLAGS: Readonly<Record<string, Flag>> = {
  symbol: { value: "SYMBOL", repeat: true, help: "An anchor: an address, or a name that only one definition has" },
  "line-range": { value: "FILE:START-END", repeat: true, help: "An anchor of exactly these lines" },
  mode: { value: "MODE", choices: MODES, help: "What to add to the anchors; neighborhood by default" },
  peer: { value: "SYMBOL", help: "Where the paths of path mode end" },
  depth: { value: "N", help: "Follow at most this many calls: 3 upstream and downstream, 20 along paths" },
  entrypoint: { value: "SYMBOL", repeat: true, help: "Count this as an entrypoint too" },
  budget: { ...BUDGET_FLAG, help: `The most that the packet may cost; ${DEFAULT_PACKET_TOKENS} by default` },
  language: { value: "NAMES", help: "Analyse only these languages, parted by commas; auto by default" },
  format: { value: "FORMAT", choices: FORMATS, help: "The form of the packet; json by default" },
};

const texts = v.optional(v.array(v.string()), []);

/** Spread these into the command's input. A positional `[address...]` fills `addresses`. */
export const SLICE_ENTRIES = {
  addresses: texts,
  symbol: texts,
  line_range: texts,
  mode: v.optional(oneOf(MODES), "neighborhood"),
  peer: v.optional(v.string()),
  depth: v.optional(wholeNumber(1)),
  entrypoint: texts,
  budget: v.optional(wholeNumber(MIN_PACKET_TOKENS), DEFAULT_PACKET_TOKENS),
  language: v.optional(v.string(), "auto"),
  format: v.optional(oneOf(FORMATS), "json"),
};

export const SLICE_ERROR_CODES: Readonly<Record<string, ErrorCode>> = { depth: "invalid_depth" };

export type SliceInput = v.InferOutput<v.ObjectSchema<typeof SLICE_ENTRIES, undefined>>;

export function sliceRequest(input: SliceInput): SliceRequest {
  const { mode, peer, depth, language, budget, format } = input;
  return {
    addresses: [...input.symbol, ...input.addresses],
    lineRanges: input.line_range,
    entrypoints: input.entrypoint,
    mode,
    peer,
    depth,
    language,
    budget,
    format,
  };
}
