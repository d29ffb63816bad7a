/** Argument labels, where they are part of a function's name: they come in order, and only defaults may be left out. */
import { indexIn, type Expr, type Parameter } from "../model/facts.ts";

function labelOf(argument: Expr | undefined): string {
  return typeof argument === "object" && argument?.[0] === "named" ? argument[1] : "";
}

/** A function written in place may follow the arguments, and then goes without its label. */
export function fitsLabels(parameters: readonly Parameter[], args: readonly Expr[]): boolean {
  const trailing = args.findLastIndex((argument) => indexIn(argument, "scope") === undefined) + 1;
  let next = 0;
  for (const { label, optional, rest } of parameters) {
    const isNext =
      next < args.length && (next >= trailing ? !optional && !rest : labelOf(args[next]) === (label ?? ""));
    if (!isNext && !optional && !rest) return false;
    if (isNext) next++;
    if (isNext && rest) while (next < trailing && labelOf(args[next]) === "") next++;
  }
  const spare = parameters.slice(trailing).filter(({ optional }) => optional).length;
  return next >= trailing && args.length - next <= spare;
}

/** The parameter for a function that is written after the arguments. */
export function trailingParameter(parameters: readonly Parameter[], position: number): Parameter | undefined {
  const functions = parameters.slice(position).filter(({ type }) => type?.[0] === "function");
  return functions.find(({ optional }) => !optional) ?? functions.at(-1) ?? parameters.at(-1);
}
