/**
 * Finds what looks like a credential in text.
 *
 * A value counts when its issuer marks it with a prefix, or when it both stands
 * where a credential goes and looks generated. A name alone is not enough, since
 * ordinary code is full of `token` and `password`. Finding none proves nothing.
 */

export interface Secret {
  /** As a phrase, such as "a private key". */
  kind: string;
  /** It never spans lines: each line of a private key is a secret of its own. */
  value: string;
}

const ENV_FILE = /(?:^|\/)(?:\.env(?:rc|[._-][^/]*)?|[^/]*\.env|\.dev\.vars)$/i;
/** A template holds no values, and `.env.ts` is code. Both are still searched like any other text. */
const NO_VALUES =
  /[._-](?:example|sample|template|dist|schema)(?:\.env)?$|(?:^|\/)(?:example|sample|template)\.env$|\.[cm]?[jt]s$/i;
const CREDENTIALS_FILE =
  /(?:^|\/)(?:[._]netrc|\.pgpass|\.pypirc|\.htpasswd|\.git-credentials|\.aws\/credentials|id_(?:rsa|dsa|ecdsa|ed25519))$|\.ppk$/i;

/** Whether a file exists to hold credentials, so that any line of it may be one. */
export function isSecretFile(path: string): boolean {
  return CREDENTIALS_FILE.test(path) || (ENV_FILE.test(path) && !NO_VALUES.test(path));
}

/** A stand-in, or a reference such as `${TOKEN}`, `$(cat key)`, `%(token)s` or `<token>`. */
const PLACEHOLDER =
  /example|placeholder|changeme|your[_-]|xxxx|\*{4}|\.\.\.|\{[\w.:-]*\}|\{\{|^\$[(A-Z_]\w*\)?$|^%\(?\w*\)?s$|^<.*>$/i;

const MIN_GENERATED_LENGTH = 16;

/** A name in any case style, such as `parseUtf8Header` or `MAX_RETRY_2`, is mostly words: long runs that can be spoken. */
function looksGenerated(value: string): boolean {
  if (value.length < MIN_GENERATED_LENGTH || !/[a-z]/i.test(value)) return false;
  if (/^[\da-f-]+$/i.test(value)) return /\d/.test(value);
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const isWord = (run: string): boolean => run.length >= 3 && /[aeiouy]/i.test(run) && !/[^aeiouy]{5}/i.test(run);
  const noise = runs.filter((run) => !isWord(run));
  return noise.length >= (/\d/.test(value) ? 4 : 7) && noise.join("").length * 4 >= value.length;
}

/** People choose passwords, so those are shorter, and mix three classes of character. */
function looksLikePassword(value: string): boolean {
  const classes = [/[a-z]/, /[A-Z]/, /\d/, /[!#$%&*+?@^~]/].filter((each) => each.test(value));
  return looksGenerated(value) || (value.length >= 8 && classes.length >= 3);
}

interface Shape {
  kind: string;
  /** The secret is the last group that took part, or else the whole match. */
  pattern: RegExp;
  accepts?: (value: string) => boolean;
}

/** An issuer's mark counts where no word runs into it. An escape such as `\n` is no word. */
function issued(kind: string, body: RegExp, accepts?: Shape["accepts"]): Shape {
  return {
    kind,
    pattern: new RegExp(String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))(?:${body.source})`, "g"),
    accepts,
  };
}

/**
 * The value given to a name that ends in one of `names`: `"api_key": "…"`, `const apiKey: string = "…"`, `API_KEY=…`,
 * `<apiKey>…`, `#define API_KEY "…"` or `getenv("API_KEY", "…")`. A bare value ends its line, unlike most expressions.
 */
function assigned(kind: string, names: RegExp, accepts: (value: string) => boolean): Shape {
  const name = String.raw`(?:${names.source})(?:[_-]?(?:key|base|value|prod|live|\d))?`;
  const sign = String.raw`(?:\\?["'\]]){0,2}(?:[ \t]*:[ \t]*[\w&' ]{1,20}(?==))?[ \t]*(?::=|=>|[:=,( ])\s{0,40}`;
  const quoted = String.raw`${sign}[bru@]?\\?["'\x60]([^\s"'\x60\\]{8,4096})\\?["'\x60]`;
  const bare = String.raw`["']?[ \t]*[:=][ \t]*([\w+/=!#$%&*?@^~-]{8,4096})(?=[ \t]*$|[ \t]+[#\\]|["'])`;
  const pattern = new RegExp(String.raw`${name}(?:${quoted}|${bare}|>([^\s<]{8,4096})</)`, "gim");
  return { kind, pattern, accepts: (value) => !PLACEHOLDER.test(value) && accepts(value) };
}

const hasDigitOrCapital = (value: string): boolean => /[\dA-Z]/.test(value);

const SHAPES: readonly Shape[] = [
  issued("an AWS access key", /(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/),
  issued("a GitHub token", /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,}/),
  issued("a GitLab token", /gl(?:pat|rt|dt|ptt)-[\w-]{20,}(?:\.[\w-]+)*/),
  issued("a Slack token", /(?:xox[abeprs]|xapp)-[\w-]{10,}/),
  issued(
    "a webhook's secret",
    /hooks\.slack\.com\/services\/([\w/]{24,})|discord(?:app)?\.com\/api\/webhooks\/\d+\/([\w-]{40,})/,
  ),
  issued("a Google key", /AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{30,}/),
  issued(
    "a package registry's token",
    /npm_[A-Za-z\d]{36,}|pypi-AgE[\w-]{40,}|rubygems_[\da-f]{48}|dckr_pat_[\w-]{24,}/,
  ),
  issued("an API key", /(?<![_-])sk-[\w-]{20,}/, hasDigitOrCapital),
  issued(
    "an API key",
    /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|(?:whsec|hf|gsk|r8|shp(?:at|ss)|do[opr]_v1)_[A-Za-z\d]{32,}/,
  ),
  issued("an API key", /SG\.[\w-]{22}\.[\w-]{43}|xai-[A-Za-z\d]{60,}|hvs\.[\w-]{24,}/, hasDigitOrCapital),
  issued("a private key", /AGE-SECRET-KEY-1[A-Z\d]{50,}/),
  issued("a signed web token", /(?<![_-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/),
  {
    kind: "a password in a URL",
    pattern: /:\/\/[^\s:/@"'`]{0,100}:([^\s/@"'`]{6,200})@[\w[]/g,
    accepts: (value) => !PLACEHOLDER.test(value) && /\d|[a-z][A-Z]|^[a-z]{12,}$/.test(value) && !/[{}]/.test(value),
  },
  {
    kind: "an authorization header",
    pattern: /\b(?:Bearer|Basic|[Tt]oken) ([\w+/=.~-]{16,})/g,
    accepts: looksGenerated,
  },
  {
    kind: "a key",
    pattern: /(?:[?&](?:key|sig|(?:access_)?token|api_?key)|(?:Account|SharedAccess)Key)=([\w+/=%-]{16,})/g,
    accepts: looksGenerated,
  },
  assigned(
    "a key",
    /secret|(?<!publickey)token|credentials?|auth|(?<!(?:public|pub|cache|primary)[_-]?)key/,
    looksGenerated,
  ),
  assigned("a password", /pass(?:word|wd|phrase)|[_-]pass|pwd/, looksLikePassword),
];

const PRIVATE_KEY_MARKER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_PRIVATE_KEY_CHARACTERS = 20_000;
/** Room for what stands between two lines of a key: indentation, quotes, or headers such as `Proc-Type`. */
const MAX_GAP_CHARACTERS = 200;
/** A long run of base64, or a short one that is padded or comes last. */
const BASE64_RUN = /(?<![A-Za-z\d+/])(?:[A-Za-z\d+/]{16,}=*|[A-Za-z\d+/]{4,}(?:=+|(?=[^\w()]{0,80}$)))/g;

/** Over half of base64 is capitals and digits, which tells it from a name or a path. */
function looksLikeBase64(run: string): boolean {
  return /^[^/]{48,}$/.test(run) || run.replaceAll(/[^A-Z\d]/g, "").length * 4 >= run.length;
}

/** The lines that follow a marker, however the code quotes and joins them. Code that only names a marker has none. */
function keyLines(following: string): string[] {
  const [body = ""] = following.split(/-----(?:END|BEGIN) /, 1);
  const lines: string[] = [];
  let end = 0;
  for (const { 0: run, index } of body.replaceAll(/\\[nr]/g, "\n").matchAll(BASE64_RUN)) {
    if (index - end > MAX_GAP_CHARACTERS) break;
    if (!looksLikeBase64(run) || (lines.length === 0 && run.length < 16)) continue;
    lines.push(run);
    end = index + run.length;
  }
  return lines;
}

function privateKeysIn(text: string): Secret[] {
  return [...text.matchAll(PRIVATE_KEY_MARKER)]
    .map(({ 0: marker, index }) => index + marker.length)
    .flatMap((start) => keyLines(text.slice(start, start + MAX_PRIVATE_KEY_CHARACTERS)))
    .map((value) => ({ kind: "a private key", value }));
}

/** Each value once, under the most exact kind that fits it. */
export function secretsIn(text: string): Secret[] {
  const found = new Map(privateKeysIn(text).map((secret) => [secret.value, secret]));
  for (const { kind, pattern, accepts } of SHAPES) {
    for (const match of text.matchAll(pattern)) {
      const value = match.findLast((group) => group !== undefined) ?? "";
      if (!found.has(value) && (accepts?.(value) ?? true)) found.set(value, { kind, value });
    }
  }
  return [...found.values()];
}
