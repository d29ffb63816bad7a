/**
 * The only place where kerf opens the network: one JSON request to a URL that the user chose.
 *
 * A redirect is handed back and never followed, since following it would send
 * the source and the key to a place that the user did not name.
 */

export interface HttpRequest {
  url: URL;
  headers: Record<string, string>;
  body: unknown;
  timeoutMs: number;
  maxBytes: number;
}

export interface HttpResponse {
  kind: "response";
  status: number;
  headers: Headers;
  text: string;
}

export type HttpOutcome = HttpResponse | { kind: "timeout" | "overflow" } | { kind: "unreachable"; cause: string };

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

export async function postJson({ url, headers, body, timeoutMs, maxBytes }: HttpRequest): Promise<HttpOutcome> {
  const signal = AbortSignal.timeout(Math.max(1, Math.ceil(timeoutMs)));
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
      redirect: "manual",
      signal,
      // A local model may think for longer than the runtime's own idle limit.
      timeout: false,
      // What is meant for this machine must not travel through HTTP_PROXY.
      ...(isLoopback(url) ? { proxy: false } : {}),
    });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > maxBytes) return { kind: "overflow" };
      chunks.push(chunk);
    }
    const text = Buffer.concat(chunks).toString();
    return { kind: "response", status: response.status, headers: response.headers, text };
  } catch (error) {
    if (signal.aborted) return { kind: "timeout" };
    if (!(error instanceof Error)) throw error;
    return { kind: "unreachable", cause: "code" in error ? String(error.code) : error.message };
  }
}
