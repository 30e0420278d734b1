import type { Language } from "../languages/language";
import { escapeName } from "../languages/text";
import { remember } from "../model/collections";

/** Whether a text calls a function, decorates with it, or imports it under another name. */
export function usesFunction(text: string, name: string): boolean {
  return (
    text.includes(name) &&
    new RegExp(String.raw`\b${escapeName(name)}(\s*[(<]| as |(?<=@[\w.]+)\s)`).test(text)
  );
}

/** The functions of the workspace whose calls declare tools. */
export class Wrappers {
  /** Goes up with each new one, whose calls may be in files that a scan has passed over. */
  count = 0;
  private readonly names = new Map<Language, Set<string>>();

  /** Gives whether it is new. */
  add(name: string, language: Language): boolean {
    const names = remember(this.names, language, () => new Set());
    if (names.has(name)) return false;
    names.add(name);
    this.count++;
    return true;
  }

  usedIn(text: string, language: Language): string[] {
    return [...(this.names.get(language) ?? [])].filter((name) => usesFunction(text, name));
  }
}
