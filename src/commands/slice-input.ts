/** The flags that choose a packet, which `slice` and `delegate` share. */
import * as v from "valibot";
import {
  DEFAULT_PACKET_TOKENS,
  FORMATS,
  MIN_PACKET_TOKENS,
  MODES,
  type SliceRequest,
} from "../features/slice/packet.ts";
import {
  BUDGET,
  DEPTH_EXTRAS,
  oneOf,
  option,
  OPTIONAL_TEXT,
  positional,
  TEXTS,
  wholeNumber,
  type InputOf,
} from "./arguments.ts";

export const SLICE_ARGUMENTS = {
  addresses: positional("[address...]", TEXTS),
  symbol: option("SYMBOL", "An anchor: an address, or a name that only one definition has", TEXTS),
  line_range: option("FILE:START-END", "An anchor of exactly these lines", TEXTS),
  mode: option(
    "MODE",
    "What to add to the anchors; neighborhood by default",
    v.optional(oneOf(MODES), "neighborhood"),
    { short: "m" },
  ),
  peer: option("SYMBOL", "Where the paths of path mode end", OPTIONAL_TEXT),
  depth: option(
    "N",
    "Follow at most this many calls: 3 upstream and downstream, 20 along paths",
    v.optional(wholeNumber(1)),
    DEPTH_EXTRAS,
  ),
  entrypoint: option("SYMBOL", "Count this as an entrypoint too", TEXTS),
  budget: {
    ...BUDGET,
    help: `The most that the packet may cost; ${DEFAULT_PACKET_TOKENS} by default`,
    schema: v.optional(wholeNumber(MIN_PACKET_TOKENS), DEFAULT_PACKET_TOKENS),
  },
  language: option(
    "NAMES",
    "Analyse only these languages, parted by commas; auto by default",
    v.optional(v.string(), "auto"),
  ),
  format: option("FORMAT", "The form of the packet; json by default", v.optional(oneOf(FORMATS), "json")),
};

export type SliceInput = InputOf<typeof SLICE_ARGUMENTS>;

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
