/**
 * The loop: send, verify, expand once, and else escalate.
 *
 * It is written out and not as a loop, so that a third request cannot happen.
 * A rejected reply is never sent back for repair: a worker that is told which
 * citation failed learns to pass the check, not to be right.
 */
import { errorData, KerfError, type ErrorData } from "../../model/errors.ts";
import type { Packet } from "../slice/packet.ts";
import type { Reply } from "./reply.ts";
import type { Verification } from "./verify.ts";

export const ESCALATION_REASONS = ["rejected", "cannot_answer", "expansion_failed", "still_needs_context"] as const;

export interface Escalation {
  reason: (typeof ESCALATION_REASONS)[number];
  message: string;
  /** Why the expansion failed. */
  error?: ErrorData;
}

export interface Steps {
  /** Asks a worker that has seen nothing before, and checks its reply. */
  attempt(packet: Packet): Promise<Verification>;
  expand(packet: Packet, reply: Reply): Promise<Packet>;
}

export interface Delegation extends Verification {
  /** The last one sent. */
  packet: Packet;
  escalation: Escalation | null;
}

function escalationOf({ verdict, reply }: Verification): Escalation | null {
  if (!verdict.accepted || !reply)
    return { reason: "rejected", message: `the reply was rejected: ${verdict.problems[0]?.message}` };
  if (reply.status === "cannot_answer") return { reason: "cannot_answer", message: "the worker cannot answer" };
  if (reply.status === "complete") return null;
  return { reason: "still_needs_context", message: "the worker still needs context after the one expansion" };
}

export async function runDelegation(packet: Packet, { attempt, expand }: Steps): Promise<Delegation> {
  const first = await attempt(packet);
  if (!first.verdict.accepted || first.reply?.status !== "needs_context")
    return { ...first, packet, escalation: escalationOf(first) };
  let expanded: Packet;
  try {
    expanded = await expand(packet, first.reply);
  } catch (error) {
    if (!(error instanceof KerfError)) throw error;
    const message = `what the worker asked for cannot be added: ${error.message}`;
    return { ...first, packet, escalation: { reason: "expansion_failed", message, error: errorData(error) } };
  }
  const second = await attempt(expanded);
  return { ...second, packet: expanded, escalation: escalationOf(second) };
}
