/**
 * Answers one MCP request, in either generation of the protocol.
 *
 * The older revisions open with `initialize`. The newer one has no handshake:
 * each request names its version. So nothing is remembered between requests,
 * and the request itself decides the shape of its result.
 */
import * as v from "valibot";
import { VERSION } from "../model/version.ts";

const HANDSHAKE_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const STATELESS_VERSION = "2026-07-28";
const VERSIONS = [STATELESS_VERSION, ...HANDSHAKE_VERSIONS];
const META = "io.modelcontextprotocol/";
const SERVER_INFO = { name: "kerf", version: VERSION };
/** The tools change only with the binary. */
const CACHING = { ttlMs: 3_600_000, cacheScope: "public" };

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
const UNSUPPORTED_VERSION = -32022;

export type RpcResponse = { result: object } | { error: { code: number; message: string; data?: object } };

export interface ToolResult {
  texts: string[];
  isError: boolean;
}

export interface Toolbox<Name extends string = string> {
  instructions: string;
  names: readonly Name[];
  list(): Promise<object[]>;
  call(name: Name, args: unknown): Promise<ToolResult>;
}

const paramsSchema = v.nullish(v.looseObject({ _meta: v.nullish(v.record(v.string(), v.unknown()), {}) }), {});
type Params = v.InferOutput<typeof paramsSchema>;

export function refusal(code: number, message: string, data?: object): RpcResponse {
  return { error: { code, message, data } };
}

function versionRefusal(meta: Params["_meta"]): RpcResponse | undefined {
  const requested = meta[`${META}protocolVersion`];
  if (typeof requested !== "string") return refusal(INVALID_PARAMS, `_meta needs ${META}protocolVersion`);
  if (!VERSIONS.includes(requested))
    return refusal(UNSUPPORTED_VERSION, "Unsupported protocol version", { supported: VERSIONS, requested });
  if (requested === STATELESS_VERSION && !v.is(v.object({}), meta[`${META}clientCapabilities`]))
    return refusal(INVALID_PARAMS, `_meta needs ${META}clientCapabilities`);
  return undefined;
}

async function respond(toolbox: Toolbox, method: string, params: Params, stateless: boolean): Promise<RpcResponse> {
  const offer = { capabilities: { tools: {} }, instructions: toolbox.instructions };
  switch (method) {
    case "initialize": {
      const protocolVersion = HANDSHAKE_VERSIONS.find((known) => known === params.protocolVersion);
      return {
        result: { protocolVersion: protocolVersion ?? HANDSHAKE_VERSIONS[0], serverInfo: SERVER_INFO, ...offer },
      };
    }
    case "server/discover":
      return { result: { supportedVersions: VERSIONS, ...offer, ...CACHING } };
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools: await toolbox.list(), ...(stateless ? CACHING : {}) } };
    case "tools/call": {
      const name = toolbox.names.find((known) => known === params.name);
      if (name === undefined) return refusal(INVALID_PARAMS, `Unknown tool; the tools are ${toolbox.names.join(", ")}`);
      // Text alone: given structured content as well, some clients show the model nothing else.
      const { texts, isError } = await toolbox.call(name, params.arguments ?? {});
      return { result: { content: texts.map((text) => ({ type: "text", text })), isError } };
    }
    default:
      return refusal(METHOD_NOT_FOUND, `Method not found: ${method.slice(0, 100)}`);
  }
}

export async function answer(toolbox: Toolbox, method: string, rawParams: unknown): Promise<RpcResponse> {
  const parsed = v.safeParse(paramsSchema, rawParams);
  if (!parsed.success) return refusal(INVALID_PARAMS, "params and its _meta must be objects");
  const { _meta: meta } = parsed.output;
  const discovering = method === "server/discover";
  const versioned = discovering || `${META}protocolVersion` in meta || `${META}clientCapabilities` in meta;
  const refused = versioned ? versionRefusal(meta) : undefined;
  if (refused) return refused;
  const stateless = discovering || meta[`${META}protocolVersion`] === STATELESS_VERSION;
  const given = await respond(toolbox, method, parsed.output, stateless);
  if (!stateless || !("result" in given)) return given;
  return { result: { resultType: "complete", ...given.result, _meta: { [`${META}serverInfo`]: SERVER_INFO } } };
}
