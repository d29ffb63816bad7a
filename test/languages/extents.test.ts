import { expect, test } from "bun:test";
import { project } from "../support/project.ts";

function linesOf(path, text) {
  const { definitions } = project({ [path]: text }).kerf("outline", path, "--json").json.results[0];
  return definitions.map(({ start_line, end_line }) => `${start_line}-${end_line}`);
}

test("an indented body takes in its end marker, and leaves the next definition its comment", () => {
  const text = `object Store:
  def open(): Int =
    1
  end open

  def size(): Int =
    2
    // still the body

  /** Closes. */
  def close(): Int =
    3
end Store
`;
  expect(linesOf("store.scala", text)).toEqual(["1-13", "2-4", "6-8", "10-12"]);
});

test("the clauses of a function run from its documentation to the last of them", () => {
  const text = `defmodule App.Store do
  @doc "Saves."
  @spec save(term) :: :ok
  def save(nil), do: :ok

  def save(row) do
    :ok
  end
  def save(row, time), do: :ok
end
`;
  expect(linesOf("store.ex", text)).toEqual(["1-10", "2-8", "9-9"]);
});

test("a definition runs from its annotation and modifiers to the end of a body that stands beside it", () => {
  const text = `/// A shape.
sealed class Shape {
  @override
  String toString() {
    return '';
  }
}
final List<int>
    sizes = [];
`;
  expect(linesOf("shape.dart", text)).toEqual(["1-7", "3-6", "8-9"]);
});
