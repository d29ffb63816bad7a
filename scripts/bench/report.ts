/** Tables and a chart of what was measured, for docs/measurements.md. */
import type { Cost } from "./measure.ts";

export interface Bar {
  label: string;
  ms: number;
  ours: boolean;
}

export interface Report {
  markdown: string;
  /** The figures that `markdown` sums up, which are printed and not recorded. */
  details?: string;
  /** A table of ratios and their goals, which is printed and not recorded. */
  goals: string;
  missed: number;
  chart?: Bar[];
}

/** `subject` is what the work was done on, where a table has several. */
export type Timing = readonly [work: string, cost: Cost, subject?: string];

export interface Target {
  what: string;
  measured: number;
  most: number;
}

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  return [line(head), line(head.map((_, index) => (index === 0 ? "---" : "---:"))), ...rows.map(line)].join("\n");
}

function duration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 20 ? 1 : 0)} ms`;
}

/** A table of measurements, and the goals that they meet or miss. */
export function goalReport(measurements: string, targets: readonly Target[]): Report {
  const figure = (value: number): string => `${Number(value.toPrecision(3))}`;
  const goals = table(
    ["Goal", "Measured", "At most", "Met"],
    targets.map(({ what, measured, most }) => [
      what,
      figure(measured),
      figure(most),
      measured <= most ? "yes" : "**no**",
    ]),
  );
  return {
    markdown: measurements,
    goals,
    missed: targets.filter(({ measured, most }) => measured > most).length,
  };
}

/** CPU time is news only where it shows a second core at work. */
function costCell({ wallMs, cpuMs, peakMb }: Cost): string {
  const cpu = cpuMs > wallMs * 1.25 ? ` (CPU ${duration(cpuMs)})` : "";
  return `${duration(wallMs)}${cpu}, ${peakMb.toFixed(0)} MB`;
}

/** A row for each kind of work, and a column for each subject. */
export function timingReport(costs: readonly Timing[], targets: readonly Target[]): Report {
  const subjects = [...new Set(costs.map(([, , subject]) => subject))];
  const rows = [...Map.groupBy(costs, ([work]) => work)].map(([work, own]) => [
    work,
    ...subjects.map((subject) => own.flatMap(([, cost, on]) => (on === subject ? costCell(cost) : [])).join()),
  ]);
  return goalReport(table(["Work", ...subjects.map((subject) => subject ?? "Cost")], rows), targets);
}

/** Bars on one linear scale, on their own background so that they read in a dark theme too. */
export function chartSvg(title: string, bars: readonly Bar[]): string {
  const [left, span, top, step] = [300, 380, 44, 26];
  const longest = Math.max(...bars.map(({ ms }) => ms));
  const [width, height] = [left + span + 80, top + bars.length * step + 12];
  const rows = bars.flatMap(({ label, ms, ours }, index) => {
    const [y, length] = [top + index * step, Math.max(1, Math.round((ms / longest) * span))];
    return [
      `<text x="${left - 10}" y="${y + 14}" text-anchor="end">${Bun.escapeHTML(label)}</text>`,
      `<rect x="${left}" y="${y}" width="${length}" height="18" fill="${ours ? "#0969da" : "#8c959f"}"/>`,
      `<text x="${left + length + 6}" y="${y + 14}">${duration(ms)}</text>`,
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    `<title>${Bun.escapeHTML(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    `<text x="16" y="26" font-weight="bold">${Bun.escapeHTML(title)}</text>`,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
