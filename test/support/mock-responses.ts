/** A recording stand-in for the Responses API on loopback, which is what the real `codex` CLI speaks. */
import { eventStream, serveMock } from "./mock-model.ts";

function itemOf(step, index) {
  if (typeof step === "string")
    return { type: "message", role: "assistant", id: `msg_${index}`, content: [{ type: "output_text", text: step }] };
  const { tool: name, namespace, input } = step;
  if (typeof input === "string") return { type: "custom_tool_call", call_id: `call_${index}`, name, input };
  return { type: "function_call", call_id: `call_${index}`, name, namespace, arguments: JSON.stringify(input) };
}

/**
 * `script` goes from `(body, index)` to a text, or to a call `{ tool, namespace?, input }`. An `input` that is text
 * is for a free-form tool. `requests` holds the bodies. It can be given to `runWithMock`.
 */
export function mockResponses(script) {
  const requests = [];
  async function answer(incoming) {
    if (incoming.method !== "POST" || new URL(incoming.url).pathname !== "/v1/responses")
      return new Response("no route", { status: 404 });
    const body = await incoming.json();
    const index = requests.push(body) - 1;
    const id = `resp_${index}`;
    const events = [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: itemOf(script(body, index), index) },
      { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ];
    return eventStream(events);
  }
  return { ...serveMock(answer), requests };
}
