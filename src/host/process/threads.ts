/**
 * Shares batches of work among this thread and one more for each further core.
 *
 * Each thread claims the next batch from a shared counter. So a thread that starts late or never costs nothing, and the
 * caller need not be asynchronous. A batch that fails in another thread is done again here, where its error can be thrown.
 */
import { receiveMessageOnPort } from "node:worker_threads";
import { processorCount } from "./self.ts";

const MAX_THREADS = 8;
/** A thread that is silent for so long is taken for dead. */
const MAX_WAIT_MS = 10_000;
/** Places in `Order.counters`. */
const [CLAIMED, DELIVERED] = [0, 1];

interface Order<Job> {
  job: Job;
  batches: readonly string[];
  counters: Int32Array;
  /** Takes a `Delivery` for each batch that the thread claims. */
  port: MessagePort;
}

type Delivery<Result> = [index: number, result: Result | undefined];

let threads: Worker[] | undefined;

function* claims(batches: readonly string[], counters: Int32Array): Generator<[number, string]> {
  for (let index; (index = Atomics.add(counters, CLAIMED, 1)) < batches.length;) yield [index, batches[index] ?? ""];
}

/** The other threads' side. They run `main.ts`, which sends them here. */
export function serveThread<Job, Result>(work: (job: Job, batch: string) => Result): void {
  addEventListener("message", (event) => {
    const { job, batches, counters, port } = (event as MessageEvent<Order<Job>>).data;
    for (const [index, batch] of claims(batches, counters)) {
      try {
        port.postMessage([index, work(job, batch)] satisfies Delivery<Result>);
      } catch {
        port.postMessage([index, undefined] satisfies Delivery<Result>);
      }
      Atomics.add(counters, DELIVERED, 1);
      Atomics.notify(counters, DELIVERED);
    }
    port.close();
  });
}

/**
 * The other threads start on the batches at once. The function that is returned joins in with `work`, which must be
 * what they do, and gives one result per batch, in order.
 */
export function shareOut<Job, Result>(
  job: Job,
  batches: readonly string[],
): (work: (batch: string, index: number) => Result) => Result[] {
  const counters = new Int32Array(new SharedArrayBuffer(8));
  threads ??= Array.from(
    { length: Math.min(processorCount(), MAX_THREADS) - 1 },
    () => new Worker(Bun.main, { ref: false }),
  );
  const ports = threads.map((thread) => {
    const { port1, port2 } = new MessageChannel();
    thread.postMessage({ job, batches, counters, port: port2 } satisfies Order<Job>, [port2]);
    return port1;
  });
  return (work) => {
    const results = new Map<number, Result | undefined>();
    try {
      for (const [index, batch] of claims(batches, counters)) results.set(index, work(batch, index));
      for (let delivered; (delivered = Atomics.load(counters, DELIVERED)) < batches.length - results.size;)
        if (Atomics.wait(counters, DELIVERED, delivered, MAX_WAIT_MS) === "timed-out") break;
      for (const port of ports)
        for (let mail; (mail = receiveMessageOnPort(port));) results.set(...(mail.message as Delivery<Result>));
    } finally {
      Atomics.store(counters, CLAIMED, batches.length);
      for (const port of ports) port.close();
    }
    return batches.map((batch, index) => results.get(index) ?? work(batch, index));
  };
}
