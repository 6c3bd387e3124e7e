/** A fence may name only these languages, since another word in that place could be a move. */
const MARKDOWN_FENCE = /^ *```(text|plaintext|txt|csv|json|python)? *$/gim;

/**
 * Takes away what copying adds to a text: odd forms of characters, invisible ones, and the fences
 * round a block of Markdown.
 * @param {string} text
 */
export function asTyped(text) {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(MARKDOWN_FENCE, "");
}
