// What passes between the page and a worker.

/** The built-in room has no files and no name. A page's own model is packed: compressed, in base64. */
interface Model {
    name: string;
    files: File[];
    packed?: string;
}

/** A model, the options that it is opened with, and a view to go on from, which may be empty. */
interface Walk {
    model: Model;
    line: string;
    view: string;
}

/** A worker's first message. */
interface Start extends Walk {
    program: WebAssembly.Module;
    canvas: OffscreenCanvas;
    blankPage: string;
}

/** Each later one: the name of a function in src/app/browser.h, or "resize", and its arguments. */
type Call = [string, ...(string | number | boolean)[]];

/** What a worker tells the page, one fact to a message. Truth is 0 or 1. */
interface Facts {
    /** The options that bring back the view, and whether some did not fit. */
    view: string;
    viewIsCut: number;
    title: string;
    /** That is on the screen. */
    message: string;
    fullscreen: number;
    plan: number;
    list: number;
    copied: number;
    idle: number;
    busy: number;
    percent: number;
    /** The first picture has been drawn. */
    ready: number;
    /** A line of standard error. */
    said: string;
    saved: { name: string; content: Blob };
    /** The exit status, or "lost" if the WebGL context was. */
    ended: number | "lost";
}

// Debian's TypeScript does not know these yet.
interface OffscreenCanvas extends EventTarget {
    width: number;
    height: number;
    getContext(kind: "webgl2", attributes?: WebGLContextAttributes): WebGL2RenderingContext | null;
}
interface HTMLCanvasElement {
    transferControlToOffscreen(): OffscreenCanvas;
}
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
    constructor(format: "gzip" | "deflate");
}

// Emscripten's.
interface Program {
    ccall(name: string, result: "number", types: string[], values: (string | number | boolean)[]): number;
    FS: {
        mkdirTree(path: string): void;
        chdir(path: string): void;
        writeFile(path: string, content: string | Uint8Array, options?: { canOwn: boolean }): void;
    };
}
declare function createProgram(settings: object): Promise<Program>;
declare function mergeInto(library: object, more: object): void;
declare function UTF8ToString(address: number): string;
declare const LibraryManager: { library: object };
declare const HEAPU8: Uint8Array, HEAP32: Int32Array;
declare const GL: { registerContext(context: WebGL2RenderingContext, attributes: object): number; makeContextCurrent(handle: number): void };
