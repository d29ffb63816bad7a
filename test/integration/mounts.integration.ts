/** The binary on real read-only and no-exec file systems, mounted in a namespace that lasts for one command. */
import { beforeAll, expect, test } from "bun:test";
import { copyOfBinary, firstRun, SHOP_SYMBOLS, SLICE, slicedSymbols } from "../runtime/support.ts";
import { CHECKOUT } from "../support/project.ts";

let kerf;
beforeAll(() => {
  kerf = copyOfBinary();
});

/** Empty file systems with these options cover the home and the temp folder, and another hides the checkout. */
function sliceWith(home, temp) {
  const { shop, env } = firstRun();
  const mounts = `mount -t tmpfs -o ${home} none "$HOME" && mount -t tmpfs -o ${temp} none "$TMPDIR"`;
  const script = `${mounts} && mount -t tmpfs none "$0" && exec "$@"`;
  return shop.run("unshare", "--map-root-user", "--mount", "sh", "-c", script, CHECKOUT, kerf, ...SLICE, { env });
}

test.each([
  ["rw", "rw"],
  ["ro", "rw"],
  ["rw", "noexec"],
  ["rw", "ro"],
])("with the checkout hidden, a %s home and a %s temp folder, kerf slices", (home, temp) => {
  expect(slicedSymbols(sliceWith(home, temp))).toEqual(SHOP_SYMBOLS);
});

test.each([
  ["noexec", "rw"],
  ["size=64k", "rw"],
  ["ro", "noexec"],
  ["noexec", "noexec"],
  ["ro", "ro"],
])("with a %s home and a %s temp folder, kerf slices or names the setting that would help", (home, temp) => {
  const done = sliceWith(home, temp);
  if (done.status === 0) {
    expect(slicedSymbols(done)).toEqual(SHOP_SYMBOLS);
  } else {
    expect(done.status).toBe(2);
    expect(done.stderr).toMatch(/^\{"schema_version".*KERF_CACHE_DIR.*\}\n$/);
  }
});

test("with nowhere at all to unpack a grammar, a large file is still read, and a slice names the setting", () => {
  const { shop, env } = firstRun();
  shop.write({ "large.py": "def f():\n    return 1\n".repeat(3000) });
  const mounts =
    'mkdir -p -m 700 /tmp/kerf-0; for place in "$HOME" "$TMPDIR" /tmp/kerf-0 /dev/shm; do mount -t tmpfs -o ro none "$place"; done';
  const sealed = (...words) =>
    shop.run("unshare", "--map-root-user", "--mount", "sh", "-ec", `${mounts}; exec "$0" "$@"`, kerf, ...words, {
      env,
    });
  expect(sealed("read", "large.py").stdout).toContain("1:def f():");
  expect(sealed("search", "return").stdout).toContain("return");
  expect(sealed(...SLICE).stderr).toMatch(/io_error.*KERF_CACHE_DIR/);
  expect(sealed("refs", "large.py#f", "--json").stderr).toMatch(/io_error.*KERF_CACHE_DIR/);
});
