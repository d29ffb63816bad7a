/** The top modules of Python's standard library, from `sys.stdlib_module_names` of 3.11 to 3.14. */

function names(text: string): ReadonlySet<string> {
  return new Set(text.split(/\s+/));
}

/** Compiled into the interpreter or loaded before any program, so that no file can take their place. */
export const PRELOADED_MODULES = names(
  `_thread abc builtins codecs encodings errno gc io itertools marshal os posix site stat sys time`,
);

/** The rest, which come after a script's own folder on `sys.path`, and before what is installed. */
export const STANDARD_MODULES = names(
  `__future__ aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
  binascii bisect bz2 cProfile calendar cgi cgitb chunk cmath cmd code codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
  datetime dbm decimal difflib dis distutils doctest email ensurepip enum faulthandler fcntl filecmp fileinput
  fnmatch fractions ftplib functools genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac
  html http idlelib imaplib imghdr imp importlib inspect ipaddress json keyword lib2to3 linecache locale logging
  lzma mailbox mailcap math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath
  nturl2path numbers opcode operator optparse ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform
  plistlib poplib posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri
  random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal
  smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl statistics string
  stringprep struct subprocess sunau symtable sysconfig syslog tabnanny tarfile telnetlib tempfile termios
  textwrap this threading timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo
  types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref
  xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`,
);

/** `_socket` and the like, which lie behind a standard module, and what only a run or a type checker has. */
export function isInternalModule(name: string): boolean {
  return name === "__main__" || name === "_typeshed" || STANDARD_MODULES.has(/^_([^_]+)/.exec(name)?.[1] ?? "");
}
