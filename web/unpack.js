/**
 * The program and a page's model are compressed, and in base64. The page and its workers both have this file.
 * @param {string} packed
 * @param {"gzip" | "deflate"} format
 */
function unpack(packed, format) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) {
        bytes[i] = text.charCodeAt(i);
    }
    return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream(format))).arrayBuffer();
}
