import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";

/** Set by the build: a bundle beside this file, whose name holds a hash of its content. */
declare const BUNDLE: string;

/**
 * Starts a bundle from V8's compiled code of an earlier run, which cuts a third off the time to the first
 * answer. Node 22 has this built in as `module.enableCompileCache`.
 */
const filename = join(__dirname, BUNDLE);
const tag = cachedDataVersionTag();
const cacheFile = `${filename}.${tag}.cache`;

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    // With no cache, or a folder that cannot be written, the start is only slower.
    return undefined;
  }
}

const cachedData = attempt(() => readFileSync(cacheFile));
const source = `(function (require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
const script = new Script(source, { filename, cachedData });

function saveCache(): void {
  process.off("exit", saveCache);
  // Code that was compiled under other flags would be turned down next time.
  if (cachedDataVersionTag() !== tag) return;
  attempt(() => {
    writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
    renameSync(`${cacheFile}.${process.pid}`, cacheFile);
  });
}

if (!cachedData || script.cachedDataRejected) {
  process.once("exit", saveCache);
  setTimeout(saveCache, 1000).unref();
}

(script.runInThisContext() as (...args: unknown[]) => void)(require, __filename, __dirname);
