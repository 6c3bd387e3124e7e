// What lib/tilebase/support/unicode.hpp declares, from JavaScript's own tables.

/** Each is an ASCII mark, and then what utf8proc lumps with it beyond what NFKC does. */
const LOOKALIKES = " \\p{Zs},-\\p{Pd}−,_\\p{Pc}ˍ,'‘’ʼˈ,/⁄∕,:∶,<‹〈,>›〉,\\∖,^˄ˆ‸⌃,`ˋ,|∣,~∼";

/** @param {number} code */
export const isControlOrFormat = (code) => /[\p{Cc}\p{Cf}]/u.test(String.fromCodePoint(code));

/**
 * @param {string} text
 * @param {boolean} isWord
 */
export function folded(text, isWord) {
  /** @type {(rest: string, marks: string) => string} */
  const lump = (rest, marks) => rest.replace(new RegExp(`[${marks.slice(1)}]`, "gu"), marks[0]);
  /** @type {(letter: string) => string} Going by the capital makes "ß" and "ss" alike. */
  const fold = (letter) => (/\p{M}/u.test(letter) ? "" : letter.toUpperCase().toLowerCase());
  const parts = text.replace(/\p{DI}/gu, "").normalize("NFKD");
  return (
    isWord ? parts.replace(/./gu, fold) : LOOKALIKES.split(",").reduce(lump, parts)
  ).normalize();
}
