/**
 * What the three HTTP APIs share: the address, retries and failures.
 *
 * Only a server that says "not now" is asked again, and never sooner than it
 * asked or past the time limit. A dropped connection is not retried, since the
 * request may have been served and paid for.
 */
import * as v from "valibot";
import { postJson, type HttpResponse } from "../host/process/http.ts";
import { KerfError } from "../model/errors.ts";
import { VERSION } from "../model/version.ts";
import { flooded, isTransient, quoted, statusFailure, timedOut, unreachable } from "./failures.ts";
import { ANTHROPIC_TOKEN_VARIABLE } from "./keys.ts";
import { MAX_REPLY_BYTES, type ServerWorker } from "./worker.ts";

export const MAX_RETRIES = 3;
const FIRST_BACKOFF_MS = 500;
const MAX_WAIT_MS = 60_000;
/** An Azure deployment has its version in the query, and takes its key in a header of its own. */
const AZURE_DEPLOYMENT = /\/openai\/deployments\/[^/]+/;

export interface ServerCall {
  worker: ServerWorker;
  /** On the clock of `performance.now()`. */
  deadline: number;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined; // The caller's schema reports it.
  }
}

/** People paste a base with or without its `/v1`, or the whole endpoint, and all should work. */
function endpoint({ url, kind }: ServerWorker): URL {
  const path = url.pathname.replace(/\/+$/, "");
  const full = new URL(url);
  if (kind === "ollama") full.pathname = `${path.replace(/\/(v1|api|api\/chat)$/, "")}/api/chat`;
  else if (kind === "anthropic") full.pathname = `${path.replace(/\/v1(\/messages)?$/, "")}/v1/messages`;
  else if (path.endsWith("/chat/completions")) full.pathname = path;
  else if (AZURE_DEPLOYMENT.test(path)) full.pathname = `${path}/chat/completions`;
  else full.pathname = `${path}${/\/v\d\w*(\/|$)/.test(path) ? "" : "/v1"}/chat/completions`;
  return full;
}

function keyHeader({ kind, url, key, keyVariable }: ServerWorker): Record<string, string> {
  if (key === undefined) return {};
  if (kind === "anthropic" && keyVariable !== ANTHROPIC_TOKEN_VARIABLE) return { "x-api-key": key };
  // Azure's other credential, an Entra ID token, is a JSON web token and goes as a bearer token.
  if (AZURE_DEPLOYMENT.test(url.pathname) && !key.startsWith("eyJ")) return { "api-key": key };
  return { authorization: `Bearer ${key}` };
}

function headersFor(worker: ServerWorker): Record<string, string> {
  const version = worker.kind === "anthropic" && { "anthropic-version": "2023-06-01" };
  return { "user-agent": `kerf/${VERSION}`, ...version, ...keyHeader(worker) };
}

const errorBody = v.union([
  v.pipe(
    v.object({ error: v.object({ message: v.string() }) }),
    v.transform(({ error }) => error.message),
  ),
  v.pipe(
    v.object({ error: v.string() }),
    v.transform(({ error }) => error),
  ),
  v.pipe(
    v.object({ message: v.string() }),
    v.transform(({ message }) => message),
  ),
]);

const BAD_GATEWAY = 502;
const errorStatus = v.pipe(v.number(), v.minValue(400), v.maxValue(599));
const statusError = v.object({ code: v.fallback(errorStatus, BAD_GATEWAY), message: v.string() });
const UNEXPLAINED_ERROR = { code: BAD_GATEWAY, message: "the model ended with an error" };

/** OpenRouter sends status 200 before the model has run, so a later failure and its status are in the body. */
const lateFailure = v.union([
  v.pipe(
    v.object({
      choices: v.looseTuple([
        v.object({ finish_reason: v.literal("error"), error: v.fallback(statusError, UNEXPLAINED_ERROR) }),
      ]),
    }),
    v.transform(({ choices: [{ error }] }) => error),
  ),
  v.pipe(
    v.object({ error: v.object({ ...statusError.entries, code: errorStatus }) }),
    v.transform(({ error }) => error),
  ),
]);

/** The response as it would have been, had the server known of the failure in time. */
function withLateFailure(response: HttpResponse): HttpResponse {
  const late = v.safeParse(lateFailure, response.status < 300 ? parseJson(response.text) : undefined);
  return late.success
    ? { ...response, status: late.output.code, text: JSON.stringify({ error: late.output }) }
    : response;
}

function responseFailure(worker: ServerWorker, { status, headers, text }: HttpResponse): KerfError {
  if (status >= 300 && status < 400) {
    const target = quoted(worker, headers.get("location")?.split("?")[0] ?? "");
    return new KerfError(
      "worker_failed",
      `${worker.label} answered with a redirect, which kerf never follows${target}`,
      {
        hint: "If you trust that address, give it as the worker's URL",
        details: { status },
      },
    );
  }
  const said = v.safeParse(errorBody, parseJson(text));
  return statusFailure(worker, status, said.success ? said.output : text, text.slice(0, 4000));
}

function askedWaitMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const readings = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function mayRetry({ status, headers, text }: HttpResponse, { code }: KerfError): boolean {
  const advice = headers.get("x-should-retry");
  if (advice === "true" || advice === "false") return advice === "true";
  return isTransient(status) && !text.includes("insufficient_quota") && code !== "prompt_too_large";
}

function parseResponse<T>(worker: ServerWorker, response: HttpResponse, shape: v.GenericSchema<unknown, T>): T {
  const json = parseJson(response.text);
  const parsed = v.safeParse(shape, json);
  if (parsed.success) return parsed.output;
  if (v.is(errorBody, json)) throw responseFailure(worker, response);
  const message = `${worker.label} did not answer as the ${worker.kind} API does${quoted(worker, response.text)}`;
  throw new KerfError("worker_failed", message, { hint: "Check the base URL and --worker-api" });
}

export async function callServer<T>(call: ServerCall, body: object, shape: v.GenericSchema<unknown, T>): Promise<T> {
  const { worker, deadline } = call;
  const request = { url: endpoint(worker), headers: headersFor(worker), body, maxBytes: MAX_REPLY_BYTES };
  for (let tries = 1; ; tries++) {
    const outcome = await postJson({ ...request, timeoutMs: deadline - performance.now() });
    if (outcome.kind === "unreachable") throw unreachable(worker, worker.url.origin, outcome.cause);
    if (outcome.kind !== "response") throw outcome.kind === "timeout" ? timedOut(worker) : flooded(worker);
    const response = withLateFailure(outcome);
    if (response.status < 300) return parseResponse(worker, response, shape);
    const failure = responseFailure(worker, response);
    if (!mayRetry(response, failure)) throw failure;
    const asked = askedWaitMs(response.headers);
    const wait = asked ?? FIRST_BACKOFF_MS * 2 ** (tries - 1);
    if (tries > MAX_RETRIES || wait > Math.min(MAX_WAIT_MS, deadline - performance.now())) {
      const seconds = asked ? Math.ceil(asked / 1000) : undefined;
      throw new KerfError(failure.code, `${failure.message} (gave up after try ${tries})`, {
        hint: seconds ? `The server asks for a wait of ${seconds} s; try again then` : failure.extras.hint,
        details: { ...failure.extras.details, tries, retry_after_seconds: seconds },
      });
    }
    await Bun.sleep(wait);
  }
}

/** Whether the server turned a request down over one of its fields. */
export function rejectsField(error: unknown, field: RegExp): boolean {
  if (!(error instanceof KerfError) || error.code !== "worker_failed") return false;
  return [400, 422].includes(Number(error.extras.details?.status)) && field.test(error.message);
}

export const SCHEMA_NOT_TAKEN = "the server does not take a reply schema, so it was asked again without one";

export const tokenCount = v.fallback(v.optional(v.number()), undefined);
