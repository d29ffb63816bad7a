import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

const LIBRARY = {
  "shop/__init__.py": "from .store import open_store\n",
  "shop/store.py": "def open_store(): ...\ndef helper(): ...\ndef _hidden(): ...\n",
};

test("a library's entrypoints are its public functions", () => {
  expect(project(LIBRARY).kerf("graph").json.entrypoints).toEqual(["shop/store.py#open_store", "shop/store.py#helper"]);
});

test("a program's are the declared ones, and what its package offers by name", () => {
  const here = project({ ...LIBRARY, "shop/web.py": '@app.route("/")\ndef index(): ...\n' });
  expect(here.kerf("graph").json.entrypoints).toEqual(["shop/store.py#open_store", "shop/web.py#index"]);
});
