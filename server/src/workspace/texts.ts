import { existsSync } from "node:fs";
import { LIMITS } from "../model/limits";
import type { SourceFile } from "../model/span";
import { load, loadAscii, TOO_LARGE, type Loaded, type Sieve } from "./disk";

/** The text of each file: an editor's buffer where there is one, and else the disk's. */
export class Texts {
  private readonly buffers = new Map<string, Loaded>();
  private readonly kept = new Map<string, Loaded>();

  /** Whether an editor holds changes to a file that the disk does not. */
  isUnsaved(file: string): boolean {
    const buffer = this.buffers.get(file)?.text;
    return buffer !== undefined && buffer.trim() !== load(file)?.text?.trim();
  }

  /** Whether the disk still has what was kept of a file, or still lacks it. */
  isCurrent(file: string): boolean {
    if (this.isOpen(file)) return true;
    const kept = this.kept.get(file);
    return kept ? kept.text === load(file)?.text : !existsSync(file);
  }

  setBuffer(file: string, loaded: Loaded): void {
    const { text } = loaded;
    // Some editors send the byte-order mark. A space in its place keeps their offsets.
    const clean = text?.startsWith("\uFEFF") ? { text: ` ${text.slice(1)}` } : loaded;
    this.buffers.set(file, (text?.length ?? 0) > LIMITS.fileBytes ? { error: TOO_LARGE } : clean);
  }

  dropBuffer(file: string): void {
    this.buffers.delete(file);
  }

  isOpen(file: string): boolean {
    return this.buffers.has(file);
  }

  openFiles(): string[] {
    return [...this.buffers.keys()];
  }

  keptFiles(): string[] {
    return [...this.kept.keys()];
  }

  forget(file: string): void {
    this.kept.delete(file);
  }

  /** The text, without keeping it. */
  peek(file: string, sieve?: Sieve): Loaded | undefined {
    return this.buffers.get(file) ?? this.kept.get(file) ?? load(file, sieve);
  }

  /** A text that is only right in its ASCII, which is enough for a search and spares the decoding. */
  glance(file: string): string {
    return (this.buffers.get(file) ?? this.kept.get(file))?.text ?? loadAscii(file);
  }

  /** Keeps a text that spans point into, so that they stay true until the file is known to change. */
  keep(file: string, loaded: Loaded): void {
    if (!this.isOpen(file)) this.kept.set(file, loaded);
  }

  source(file: string): SourceFile | undefined {
    const loaded = this.peek(file);
    if (loaded?.text === undefined) return undefined;
    this.keep(file, loaded);
    return { file, text: loaded.text };
  }
}
