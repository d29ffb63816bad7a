/** The encodings that kerf reads and writes, under the names that it prints. */

export const UNICODE_ENCODINGS = ["utf-8", "utf-16le", "utf-16be"] as const;

export const LEGACY_ENCODINGS = [
  "latin-1",
  "iso-8859-2",
  "iso-8859-5",
  "iso-8859-7",
  "iso-8859-15",
  "windows-874",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "windows-1257",
  "windows-1258",
  "koi8-r",
  "koi8-u",
  "ibm866",
  "shift_jis",
  "euc-jp",
  "gbk",
  "gb18030",
  "big5",
  "euc-kr",
] as const;

export type UnicodeEncoding = (typeof UNICODE_ENCODINGS)[number];
export type LegacyEncoding = (typeof LEGACY_ENCODINGS)[number];
export type Encoding = UnicodeEncoding | LegacyEncoding;
