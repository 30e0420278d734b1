import {
  chmodSync,
  chownSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  type Stats,
} from "node:fs";

/**
 * Writes all of a text, or throws and leaves the file as it was. The libraries for this take a
 * short write, as on a full disk, for a whole one.
 */
export function save(file: string, text: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) replaceWhole(file, text);
  else if (!stats.isFile()) writeFileSync(file, text);
  else if (stats.nlink > 1) overwrite(file, Buffer.from(text));
  else replaceWhole(realpathSync(file), text, stats);
}

function replaceWhole(file: string, text: string, stats?: Stats): void {
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { flush: true, mode: stats?.mode });
    if (stats) chmodSync(draft, stats.mode);
    if (stats && process.getuid?.() === 0) chownSync(draft, stats.uid, stats.gid);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A new file would break a hard link. Writing over the old bytes keeps their room, so they can be put back. */
function overwrite(file: string, bytes: Buffer): void {
  const write = (content: Buffer): void => {
    writeFileSync(file, content, { flag: "r+" });
    truncateSync(file, content.length);
  };
  const original = readFileSync(file);
  try {
    write(bytes);
  } catch (error) {
    try {
      write(original);
    } catch {
      if (!readFileSync(file).equals(original)) throw new DamagedFile((error as Error).message);
    }
    throw error;
  }
}

/** A write failed halfway, and so did putting the old text back. */
export class DamagedFile extends Error {}
