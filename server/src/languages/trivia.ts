/** Close enough for any of the languages. Strings are matched so that `//` inside one is passed over. */
export const STRING_OR_COMMENT =
  /r(#+)"[^]*?"\1|(["'])(?:\\[^]|(?!\2)[^\\\n])*\2|`(?:\\[^]|[^\\`])*`|\/\/[^\r\n]*|\/\*[^]*?\*\//g;
