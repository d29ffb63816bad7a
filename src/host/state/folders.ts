/**
 * What the folders of a tree hold, kept between commands so that a walk reads only those that have changed.
 *
 * A folder's time of change moves whenever a name in it comes or goes. Network and shared disks do not all keep that
 * promise, so it is relied on only where it is known to hold.
 */
import { lstatSync, statfsSync } from "node:fs";
import { unlessRefused } from "../../model/errors.ts";
import { contentHash } from "../../text/hash.ts";
import { readFolder, type FolderEntries } from "../fs/folder.ts";
import { isPastTick } from "../fs/stamps.ts";
import { readAsset } from "./assets.ts";
import { cachedEntry, cacheEntry } from "./cache.ts";

/** Linux's numbers for ext4, XFS, Btrfs and tmpfs. */
const LOCAL_DISKS = [0xef53, 0x58465342, 0x9123683e, 0x01021994];
/** Reading fewer again costs less than storing them all. */
const MIN_READ = { folders: 16, share: 1 / 32 };

type Known = [inode: number, changed: number, entries: FolderEntries];

export class StoredFolders {
  readonly #top: string;
  readonly #key: string;
  readonly #device: number;
  readonly #openedAt = Date.now();
  readonly #stored: Map<string, Known>;
  readonly #current: [folder: string, Known][] = [];
  #readCount = 0;

  private constructor(top: string) {
    this.#top = top;
    this.#key = contentHash(`folders ${readAsset("catalog-version")} ${top}`);
    this.#device = lstatSync(top).dev;
    this.#stored = new Map(JSON.parse(cachedEntry(this.#key)?.toString() ?? "[]"));
  }

  static open(top: string): StoredFolders | undefined {
    return unlessRefused(() => (LOCAL_DISKS.includes(statfsSync(top).type) ? new StoredFolders(top) : undefined));
  }

  /** `folder` is relative to the top. The top itself is always read, since a sandbox may forbid that and allow a stamp. */
  read(folder: string): FolderEntries {
    const absolute = `${this.#top}/${folder}`;
    const { dev, ino, ctimeMs } = lstatSync(absolute);
    if (folder === "" || dev !== this.#device || !isPastTick(ctimeMs, this.#openedAt)) return readFolder(absolute);
    let known = this.#stored.get(folder);
    if (known?.[0] !== ino || known[1] !== ctimeMs) {
      known = [ino, ctimeMs, readFolder(absolute)];
      this.#readCount++;
    }
    this.#current.push([folder, known]);
    return known[2];
  }

  /** After a walk of the whole tree. */
  save(): void {
    const goneCount = this.#stored.size - this.#current.length;
    if (Math.max(this.#readCount, goneCount) >= Math.max(MIN_READ.folders, this.#current.length * MIN_READ.share))
      cacheEntry(this.#key, Buffer.from(JSON.stringify(this.#current)));
  }
}
