/** One word of a POSIX shell command, whatever the text holds. */
export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-][\w@%+=:,./#~-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
