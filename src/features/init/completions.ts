/** Writes each shell's completion script from one description of the commands. No script calls kerf as it runs. */
import { shellQuote } from "../../text/shell.ts";
import type { Shell } from "./shells.ts";

/** What may be typed in one place: one of some words, a path, or anything. */
export type Completion = readonly string[] | "file" | "directory" | "text";

export interface CompletedFlag {
  short?: string;
  name: string;
  help: string;
  /** Absent for a switch. */
  value?: Completion;
}

export interface CompletedCommand {
  name: string;
  summary: string;
  flags: readonly CompletedFlag[];
  /** Absent when the command takes flags alone. */
  operand?: Completion;
}

/** `common` holds the flags that may also stand before a command's name. */
type Writer = (commands: readonly CompletedCommand[], common: readonly CompletedFlag[]) => string;

function dashed(flags: readonly CompletedFlag[]): string[] {
  return flags.map(({ name }) => `--${name}`);
}

/** The common flags whose next word is their value, and so no command. */
function takingValue(common: readonly CompletedFlag[]): string[] {
  return dashed(common.filter(({ value }) => value));
}

/** With no reply, bash falls back on file names, which it quotes better than a script can. */
function bashOffer(completion: Completion | undefined): string {
  if (completion === "file") return ":";
  if (completion === "directory") return "compopt +o default -o dirnames 2>/dev/null";
  if (completion === "text" || completion === undefined) return "compopt +o default 2>/dev/null";
  return `words=${shellQuote(completion.join(" "))}`;
}

function bashCase(label: string, flags: readonly CompletedFlag[], operand: Completion | undefined): string {
  const values = flags.flatMap(({ name, short, value }) =>
    value ? [`        --${name}${short ? `|-${short}` : ""}) ${bashOffer(value)} ;;\n`] : [],
  );
  return `    ${label})
      case $previous in
${values.join("")}        *) if [[ $word == -* ]]; then ${bashOffer(dashed(flags))}; else ${bashOffer(operand)}; fi ;;
      esac ;;
`;
}

const bash: Writer = (commands, common) => {
  const names = commands.map(({ name }) => name);
  const cases = commands.map(({ name, flags, operand }) => bashCase(name, [...flags, ...common], operand));
  return `_kerf() {
  local word=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} command= words= i
  [[ $word == = ]] && word=
  [[ $previous == = ]] && previous=\${COMP_WORDS[COMP_CWORD-2]}
  for ((i = 1; i < COMP_CWORD; i++)); do
    case \${COMP_WORDS[i]} in
      ${takingValue(common).join("|")}) [[ \${COMP_WORDS[++i]} == = ]] && ((i++)) ;;
      -*) ;;
      *) command=\${COMP_WORDS[i]}; break ;;
    esac
  done
  case $command in
${bashCase("''", common, names)}${cases.join("")}  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _kerf kerf
`;
};

function zshAction(completion: Completion): string {
  if (typeof completion !== "string") return `(${completion.join(" ")})`;
  return { file: "_files", directory: "_files -/", text: " " }[completion];
}

function zshFlag({ name, short, help, value }: CompletedFlag): string {
  const description = `[${help.replace(/[\\[\]:]/g, "\\$&")}]`;
  const spelled = (typed: string, joiner: string): string =>
    shellQuote(value ? `*${typed}${joiner}${description}:${name}:${zshAction(value)}` : `${typed}${description}`);
  return [spelled(`--${name}`, "="), ...(short ? [spelled(`-${short}`, "")] : [])].join(" ");
}

const zsh: Writer = (commands, common) => {
  const cases = commands.map(({ name, flags, operand }) => {
    const rest = operand ? [shellQuote(`${typeof operand === "string" ? "*" : "1"}: :${zshAction(operand)}`)] : [];
    return `    ${name}) _arguments -S $common ${[...flags.map(zshFlag), ...rest].join(" \\\n      ")} ;;\n`;
  });
  return `#compdef kerf
_kerf() {
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a common=(${common.map(zshFlag).join("\n    ")})
  local -a names=(${commands.map(({ name, summary }) => shellQuote(`${name}:${summary}`)).join("\n    ")})
  _arguments -C $common '1: :{_describe command names}' '*:: :->rest' && return
  [[ $state == rest ]] || return
  case $words[1] in
${cases.join("")}  esac
}
if [[ $funcstack[1] == _kerf ]]; then _kerf "$@"; else compdef _kerf kerf; fi
`;
};

function fishQuote(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

function fishOffer(completion: Completion): string {
  if (typeof completion !== "string") return `-f -a ${fishQuote(completion.join(" "))}`;
  return { file: "-F", directory: "-f -a '(__fish_complete_directories)'", text: "-f" }[completion];
}

function fishFlag({ name, short, help, value }: CompletedFlag): string {
  return `${short ? `-s ${short} ` : ""}-l ${name}${value ? ` -r ${fishOffer(value)}` : ""} -d ${fishQuote(help)}`;
}

const fish: Writer = (commands, common) => {
  const rules = commands.flatMap(({ name, summary, flags, operand }) => [
    `-n '__kerf_command ""' -a ${name} -d ${fishQuote(summary)}`,
    ...[...flags.map(fishFlag), ...(operand ? [fishOffer(operand)] : [])].map(
      (rule) => `-n '__kerf_command ${name}' ${rule}`,
    ),
  ]);
  return `function __kerf_command --argument-names wanted
    set -l previous
    for word in (commandline -opc)[2..-1]
        if not string match -q -- '-*' $word; and not contains -- "$previous" ${takingValue(common).join(" ")}
            test "$word" = "$wanted"
            return
        end
        set previous $word
    end
    test -z "$wanted"
end
${["-f", ...common.map(fishFlag), ...rules].map((rule) => `complete -c kerf ${rule}\n`).join("")}`;
};

export const COMPLETION_WRITERS: Readonly<Record<Shell, Writer>> = { bash, zsh, fish };
