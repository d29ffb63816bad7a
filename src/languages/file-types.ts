/** The types that `--type` takes. They have ripgrep's names and reach, so `js` takes in Vue and `c` takes in headers. */
import { KerfError } from "../model/errors.ts";
import { ownValue } from "./registry.ts";

const SHELL_START_UP = "{.,}{bashrc,profile,bash_profile,bash_login,bash_logout,zshrc,zshenv,zprofile,zlogin,zlogout}";

/** Globs for a file's name. */
const FILE_TYPES: Readonly<Record<string, string>> = {
  c: "*.{c,h,H,cats,c.in,h.in}",
  cmake: "{*.cmake,CMakeLists.txt}",
  config: "*.{cfg,conf,config,ini}",
  cpp: "*.{C,H,h,cc,hh,cpp,hpp,cxx,hxx,inl}{,.in}",
  csharp: "*.cs",
  css: "*.{css,scss}",
  csv: "*.csv",
  dart: "*.dart",
  docker: "*Dockerfile*",
  elixir: "*.{ex,exs,eex,heex,leex,livemd}",
  go: "*.go",
  gradle: "{*.gradle,*.gradle.kts,gradle.properties,gradle-wrapper.*,gradlew,gradlew.bat}",
  graphql: "*.graphql{,s}",
  h: "*.{h,hh,hpp}",
  html: "*.{html,htm,ejs}",
  java: "*.{java,jsp,jspx,properties}",
  jinja: "*.{jinja,jinja2,j2}",
  js: "*.{js,jsx,mjs,cjs,vue}",
  json: "{*.json,*.sarif,composer.lock}",
  kotlin: "*.{kt,kts}",
  less: "*.less",
  lock: "{*.lock,package-lock.json}",
  lua: "*.lua",
  make: "{[Mm]akefile,GNUmakefile,Makefile.*,*.mk,*.mak}",
  markdown: "*.{md,mdx,markdown,mdown,mdwn,mkd,mkdn}",
  php: "*.{php,php[34578],pht,phtml}",
  po: "*.po",
  protobuf: "*.proto",
  py: "*.{py,pyi}",
  rst: "*.rst",
  ruby: "{*.rb,*.rbw,*.rake,*.gemspec,Gemfile,Rakefile,config.ru,.irbrc}",
  rust: "*.rs",
  sass: "*.{sass,scss}",
  scala: "*.{scala,sbt}",
  sh: `{*.sh,*.bash,*.zsh,*.ksh,*.csh,*.tcsh,*.env,${SHELL_START_UP}}`,
  sql: "*.{sql,psql}",
  svelte: "*.{svelte,svelte.ts}",
  swift: "*.swift",
  tf: "*.{tf,tfvars}{,.json}",
  toml: "{*.toml,Cargo.lock}",
  ts: "*.{ts,tsx,mts,cts}",
  txt: "*.txt",
  vue: "*.vue",
  xml: "*.{xml,xml.dist,xhtml,xsd,xsl,xslt,dtd,rng,sch,xjb}",
  yaml: "*.{yaml,yml}",
};

const OTHER_NAMES: Readonly<Record<string, string>> = {
  cs: "csharp",
  javascript: "js",
  kt: "kotlin",
  md: "markdown",
  python: "py",
  rb: "ruby",
  rs: "rust",
  typescript: "ts",
  yml: "yaml",
};
/** ripgrep lacks these, and people type them all the same. */
const EXTENSIONS = ["jsx", "tsx", "scss"];

export function globOfType(type: string): string {
  if (EXTENSIONS.includes(type)) return `*.${type}`;
  const glob = ownValue(FILE_TYPES, ownValue(OTHER_NAMES, type) ?? type);
  if (glob !== undefined) return glob;
  throw new KerfError("invalid_argument", `there is no file type ${JSON.stringify(type)}`, {
    hint: `Use -g '*.EXTENSION', or one of: ${Object.keys(FILE_TYPES).join(" ")}`,
  });
}
