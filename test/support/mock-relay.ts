/** Runs a command in a network of its own, where one loopback port leads to the mock through its socket file. */
import { connect, createServer } from "node:net";

const [port, socket, ...words] = process.argv.slice(2);

createServer((inside) => {
  const outside = connect(socket);
  inside.on("error", () => outside.destroy());
  outside.on("error", () => inside.destroy());
  inside.pipe(outside).pipe(inside);
}).listen(Number(port), "127.0.0.1", async () => {
  process.exit(await Bun.spawn(words, { stdio: ["inherit", "inherit", "inherit"] }).exited);
});
