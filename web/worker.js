// Runs the program for one command line: gives it its files, passes on the page's calls, and asks it for frames.

const RUNNING = -1;
const IDLE_MILLISECONDS = 100;

/** @type {OffscreenCanvas} */
let canvas;
/** @type {WebGL2RenderingContext | null} */
let context = null;
/** @type {Program | undefined} */
let program;
let picture = { width: 1, height: 1, ratio: 1, isDamaged: true };
/** The timer for the next frame, while the program is idle. */
let idling = 0;
/** @type {Map<string, string | number>} */
const told = new Map();
/** @type {Map<string, any>} */
const extensions = new Map();

/** @type {(name: string, value: string | number) => void} */
function tell(name, value) {
    if (told.get(name) !== value) {
        told.set(name, value);
        postMessage({ [name]: value });
    }
}

/** @param {string} name */
function extension(name) {
    if (!extensions.has(name)) {
        extensions.set(name, context?.getExtension(name));
    }
    return extensions.get(name);
}

/** @param {Call} call */
function call([name, ...values]) {
    const types = values.map((value) => typeof value);
    return program?.ccall(`browser_${name}`, "number", types, values) ?? RUNNING;
}

/** @param {number} status */
function end(status) {
    program = undefined;
    tell("ended", context?.isContextLost() ? "lost" : status);
}

/** @param {unknown} error */
function crash(error) {
    const isMemory = error instanceof RangeError || /memory|allocat|abort/i.test(String(error));
    postMessage({ said: isMemory ? "there is too little memory for this model" : `the program has stopped (${error})` });
    end(1);
}

function frame() {
    idling = 0;
    if (picture.isDamaged) {
        canvas.width = picture.width;
        canvas.height = picture.height;
    }
    const status = call(["frame", picture.width, picture.height, picture.ratio, picture.isDamaged]);
    picture.isDamaged = false;
    if (status !== RUNNING) {
        end(status);
    } else if (told.get("idle")) {
        idling = setTimeout(frame, IDLE_MILLISECONDS);
    } else if (program) {
        requestAnimationFrame(frame);
    }
}

/** @param {Start} start */
async function begin({ program: compiled, model, line, view, blankPage }) {
    const made = await createProgram({
        printErr: (/** @type {string} */ said) => postMessage({ said: said.replace(/^roomwalk: /, "") }),
        /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
        instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done),
    });
    for (const folder of ["/bin", "/share/roomwalk", "/files"]) {
        made.FS.mkdirTree(folder);
    }
    made.FS.writeFile("/share/roomwalk/roomwalk.html", blankPage);
    made.FS.chdir("/files");
    for (const file of model.files) {
        made.FS.writeFile(file.name, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
    }
    if (model.packed) {
        const parcel = await unpack(model.packed, "deflate").catch((error) => {
            throw error instanceof RangeError ? error : "the model in this page is damaged; get the page again";
        });
        made.FS.writeFile("/parcel", new Uint8Array(parcel), { canOwn: true });
    }
    program = made;
    const paths = model.packed ? [model.name] : model.files.map((file) => file.name);
    paths.forEach((path, i) => call(["offer", path, i === paths.length - 1]));
    const status = call(["start", `roomwalk ${line}`, view && `roomwalk ${view}`, model.packed ? "/parcel" : ""]);
    if (status !== RUNNING) {
        end(status);
        return;
    }
    frame();
    if (program) {
        tell("ready", 1);
    }
}

onmessage = (/** @type {MessageEvent<Start | Call>} */ { data }) => {
    if (!Array.isArray(data)) {
        canvas = data.canvas;
        canvas.addEventListener("webglcontextlost", () => end(1));
        begin(data).catch(crash);
        return;
    }
    if (data[0] === "resize") {
        picture = { width: Number(data[1]), height: Number(data[2]), ratio: Number(data[3]), isDamaged: true };
    } else {
        call(data);
    }
    if (idling) {
        clearTimeout(idling);
        idling = 0;
        requestAnimationFrame(frame);
    }
};

addEventListener("error", (event) => {
    event.preventDefault();
    crash(event.error);
});
