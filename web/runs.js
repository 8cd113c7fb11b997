// A run is the program with one command line, in a worker of its own. So the page never freezes, a model that is open
// can be walked while the next loads, and ending a run gives all its memory back.

/** @param {string} id */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** This page before anything has changed it, and with no model. */
const blankPage = (() => {
    const copy = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    const blank = Object.assign(document.createElement("script"), { id: "model", type: "text/plain" });
    copy.querySelector("#model")?.replaceWith(blank);
    return copy;
})();

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

class Run {
    /**
     * @param {Walk} asked
     * @param {(run: Run, news: Partial<Facts>) => void} listener
     * @param {boolean} writesPage
     */
    constructor(asked, listener, writesPage = false) {
        this.asked = asked;
        /** @type {Partial<Facts>} */
        this.facts = {};
        /** @type {string[]} */
        this.said = [];
        this.canvas = document.createElement("canvas");
        const source = URL.createObjectURL(new Blob([element("worker").textContent ?? ""], { type: "text/javascript" }));
        this.worker = new Worker(source);
        URL.revokeObjectURL(source);
        const hear = (/** @type {Partial<Facts>} */ news) => {
            Object.assign(this.facts, news);
            this.said.push(...(news.said ? [news.said] : []));
            listener(this, news);
        };
        this.worker.onmessage = ({ data }) => hear(data);
        this.start(writesPage).catch(() => {
            hear({ said: "this browser is too old; try a recent Chrome, Edge, Firefox or Safari" });
            hear({ ended: 1 });
        });
    }

    /** @param {boolean} writesPage */
    async start(writesPage) {
        compiling ??= unpack(element("program").textContent ?? "", "gzip").then((code) => WebAssembly.compile(code));
        const canvas = this.canvas.transferControlToOffscreen();
        /** @type {Start} */
        const start = {
            ...this.asked,
            program: await compiling,
            canvas,
            blankPage: writesPage ? `<!doctype html>\n${blankPage.outerHTML}` : "",
        };
        this.worker.postMessage(start, [/** @type {any} */ (canvas)]);
    }

    /** @param {Call} call */
    call(...call) {
        this.worker.postMessage(call);
    }

    /** @param {HTMLElement} stage */
    fit(stage) {
        const pixels = (/** @type {number} */ units) => Math.max(Math.round(units * devicePixelRatio), 1);
        this.call("resize", pixels(stage.clientWidth), pixels(stage.clientHeight), devicePixelRatio);
    }

    stop() {
        this.worker.onmessage = null;
        this.worker.terminate();
        this.canvas.remove();
    }
}
