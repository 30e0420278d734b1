import type { Language } from "../languages/language";
import { escapeName } from "../languages/text";
import { remember } from "../model/collections";

/** The functions of the workspace whose calls declare tools. */
export class Wrappers {
  /** Goes up with each new one, whose calls may be in files that a scan has passed over. */
  count = 0;
  private readonly calls = new Map<Language, Map<string, RegExp>>();

  /** Gives whether it is new. */
  add(name: string, language: Language): boolean {
    const calls = remember(this.calls, language, () => new Map());
    if (calls.has(name)) return false;
    calls.set(name, new RegExp(String.raw`\b${escapeName(name)}(\s*[(<]| as )`));
    this.count++;
    return true;
  }

  /** Those that a text calls, or imports under another name. */
  usedIn(text: string, language: Language): string[] {
    return [...(this.calls.get(language) ?? [])].flatMap(([name, call]) =>
      text.includes(name) && call.test(text) ? name : [],
    );
  }
}
