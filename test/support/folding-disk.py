"""Usage: folding-disk.py STORE MOUNT. Shows STORE as a disk that keeps a name's spelling but ignores its case and Unicode form.

Each flush and rename is appended to STORE.log. If STORE.saves holds {"when": NAME, "files": {NAME: TEXT}}, those files are
saved as soon as something is renamed to `when`, as another program might save them in the middle of a write.
"""
import json
import os
import sys
import unicodedata
from pathlib import Path

import fusepy

store, mount = map(Path, sys.argv[1:])


def key(name):
    return unicodedata.normalize("NFC", name.casefold())


def stored(path):
    if path == Path("/"):
        return store
    folder = stored(path.parent)
    spellings = {key(name): name for name in os.listdir(folder)}
    return folder / spellings.get(key(path.name), path.name)


def log(*words):
    with store.with_suffix(".log").open("a") as file:
        print(*words, file=file)


class FoldingDisk(fusepy.Operations):
    def __call__(self, operation, path, *arguments):
        if operation in ("fsync", "fsyncdir"):
            return log("flush", path)
        if operation in ("chmod", "chown", "mkdir", "readlink", "rmdir", "unlink"):
            return getattr(os, operation)(stored(Path(path)), *arguments)
        return super().__call__(operation, path, *arguments)

    def init(self, _):
        print("mounted", flush=True)

    def getattr(self, path, _=None):
        status = stored(Path(path)).lstat()
        return {name: getattr(status, name) for name in ("st_mode", "st_ino", "st_nlink", "st_uid", "st_gid", "st_size", "st_mtime")}

    def readdir(self, path, _):
        return os.listdir(stored(Path(path)))

    def create(self, path, mode, _=None):
        stored(Path(path)).touch(mode)
        return 0

    def read(self, path, size, offset, _):
        return stored(Path(path)).read_bytes()[offset : offset + size]

    def write(self, path, data, offset, _):
        with stored(Path(path)).open("r+b") as file:
            file.seek(offset)
            return file.write(data)

    def truncate(self, path, size, _=None):
        os.truncate(stored(Path(path)), size)

    def link(self, path, original):
        os.link(stored(Path(original)), stored(Path(path)))

    def symlink(self, path, text):
        stored(Path(path)).symlink_to(text)

    def rename(self, old, new):
        stored(Path(old)).replace(stored(Path(new)))
        log("rename", new)
        saves = store.with_suffix(".saves")
        plan = json.loads(saves.read_text()) if saves.exists() else {}
        if plan.get("when") == Path(new).name:
            saves.unlink()
            for name, text in plan["files"].items():
                stored(Path(new).parent / name).write_text(text)


uncached = {"attr_timeout": 0, "entry_timeout": 0, "negative_timeout": 0}
fusepy.FUSE(FoldingDisk(), str(mount), foreground=True, nothreads=True, use_ino=True, hard_remove=True, **uncached)
