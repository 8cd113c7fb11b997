// The page: which run is on the screen, what its facts mean for the browser, and the buttons.

const stage = element("stage");
const carried = element("model");
/** @type {Walk} */
const own = {
    model: { name: carried.dataset.name ?? "", files: [], packed: carried.textContent || undefined },
    line: carried.dataset.view ?? "",
    view: "",
};

/**
 * The run on the screen, and the one that is to take its place.
 * @type {{ shown?: Run, next?: Run }}
 */
const walks = {};
/**
 * Runs that write a file.
 * @type {Set<Run>}
 */
const errands = new Set();
/**
 * What the address asked for, if that is of a model which the user has yet to open.
 * @type {ReturnType<typeof readAddress> | undefined}
 */
let awaited;
/**
 * The files that were chosen last, while they are being read.
 * @type {Promise<File[]> | undefined}
 */
let choice;
let addressTimer = 0;
let noticeTimer = 0;
let lastLoss = -Infinity;

/** @type {Send} */
function send(...call) {
    walks.shown?.call(...call);
}

/**
 * It stays for as long as there is nothing else to see.
 * @param {string[]} lines
 */
function notify(...lines) {
    const NOTICE_MILLISECONDS = 12000;
    const MOST_LINES = 4;
    const notice = element("notice");
    notice.textContent = lines.slice(-MOST_LINES).join("\n");
    notice.hidden = lines.length === 0;
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => (notice.hidden ||= Boolean(walks.shown)), NOTICE_MILLISECONDS);
}

function showProgress() {
    const run = walks.next ?? [...errands][0] ?? (walks.shown?.facts.busy ? walks.shown : undefined);
    element("busy").hidden = !run && !choice;
    element("doing").textContent = run && run === walks.next ? `Opening ${run.asked.model.name || "the room"}` : "Working";
    const percent = run === walks.next && run?.facts.percent;
    if (percent) {
        element("progress").setAttribute("value", String(percent));
    } else {
        element("progress").removeAttribute("value");
    }
}

/** @param {Model} model */
function usualLine(model) {
    return model === own.model ? own.line : "";
}

function readAddress() {
    const parts = new URLSearchParams(location.hash.slice(1));
    return { name: parts.get("model") ?? own.model.name, line: parts.get("options"), view: parts.get("view") ?? "" };
}

function writeAddress() {
    clearTimeout(addressTimer);
    addressTimer = 0;
    const { asked, facts } = walks.shown ?? {};
    if (asked && facts?.view && !awaited) {
        const parts = new URLSearchParams(asked.model.name ? { model: asked.model.name } : {});
        if (asked.line !== usualLine(asked.model)) {
            parts.set("options", asked.line);
        }
        parts.set("view", facts.view);
        history.replaceState(null, "", `#${String(parts).replaceAll("%2C", ",")}`);
    }
}

/** @param {Facts["saved"]} file */
function download({ name, content }) {
    const KEEP_MILLISECONDS = 60000;
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MILLISECONDS);
}

/** @param {Walk} asked */
function walk(asked) {
    walks.next?.stop();
    walks.next = new Run(asked, hearWalk);
    walks.next.fit(stage);
    showProgress();
}

/** @param {Run} run */
function putOnScreen(run) {
    walks.shown?.stop();
    Object.assign(walks, { shown: run, next: undefined });
    if (run.asked.model.files.length > 0) {
        run.asked.model.name = run.facts.title?.replace("roomwalk - ", "") ?? "";
    }
    stage.prepend(run.canvas);
    document.exitPointerLock?.();
    if (run.said.length > 0) {
        notify(...run.said.filter((line) => !run.facts.message || !line.endsWith(run.facts.message)));
    }
    followFacts(run.facts);
}

/** @param {Partial<Facts>} news */
function followFacts(news) {
    // Safari allows the address to change a hundred times in thirty seconds.
    const ADDRESS_MILLISECONDS = 400;
    document.title = news.title || document.title;
    for (const name of /** @type {const} */ (["list", "plan"])) {
        document.body.classList.toggle(name, Boolean(walks.shown?.facts[name]));
    }
    if (news.plan) {
        document.exitPointerLock?.();
    }
    if (news.view) {
        addressTimer ||= setTimeout(writeAddress, ADDRESS_MILLISECONDS);
    }
    if (news.copied) {
        awaited = undefined;
        writeAddress();
        const copying = navigator.clipboard?.writeText(location.href) ?? Promise.reject();
        copying.catch(() => notify("this browser would not copy the link; copy the address instead"));
    }
    // Where a browser refuses, the picture still fills the page.
    if (news.fullscreen === 1) {
        stage.requestFullscreen?.().catch(() => {});
    } else if (news.fullscreen === 0 && document.fullscreenElement) {
        document.exitFullscreen();
    }
}

/**
 * A walk ends with its replay, or when it fails.
 * @param {Run} run
 */
function recover(run) {
    // A context that is lost again this soon would be lost for ever.
    const LOSS_MILLISECONDS = 5000;
    const isLost = run.facts.ended === "lost";
    const keepsLosing = isLost && performance.now() - lastLoss < LOSS_MILLISECONDS;
    lastLoss = isLost ? performance.now() : lastLoss;
    run.stop();
    walks[run === walks.shown ? "shown" : "next"] = undefined;
    if (keepsLosing) {
        notify("the browser keeps taking the graphics card away; close other tabs, or open a smaller model");
    } else if (isLost) {
        walk({ ...run.asked, view: run.facts.view ?? run.asked.view });
    } else if (run.facts.view && run.facts.ended !== 1) {
        walk({ model: run.asked.model, line: run.facts.view, view: "" });
    } else {
        notify(...run.said.slice(-1));
    }
    if (!walks.shown && !walks.next && !keepsLosing && run.asked !== own) {
        walk(own);
    }
}

/** @type {(run: Run, news: Partial<Facts>) => void} */
function hearWalk(run, news) {
    if (news.saved) {
        download(news.saved);
    } else if (news.ended !== undefined) {
        recover(run);
    } else if (news.ready) {
        putOnScreen(run);
    } else if (run === walks.shown) {
        followFacts(news);
    }
    showProgress();
}

/**
 * Runs the program again on the same model and view, to write a file.
 * @type {(option: string, suffix: string) => void}
 */
function save(option, suffix) {
    const { asked, facts } = walks.shown ?? {};
    if (!asked || facts?.viewIsCut) {
        notify(asked ? "too many elements are hidden to save this; show some again" : "no model is open");
        return;
    }
    const name = (asked.model.name.replace(/\.[^.]*$/, "") || "roomwalk") + suffix;
    /** @type {(run: Run, news: Partial<Facts>) => void} */
    const hear = (run, news) => {
        if (news.saved) {
            download({ ...news.saved, name });
        } else if (news.ended !== undefined) {
            notify(...(run.facts.saved ? [`saved ${name}`] : run.said.slice(-1)));
            run.stop();
            errands.delete(run);
        }
        showProgress();
    };
    errands.add(new Run({ ...asked, line: `${asked.line} ${option} output.html`, view: facts?.view ?? "" }, hear, option === "--page"));
    showProgress();
}

function followAddress() {
    const { name, line, view } = (awaited = readAddress());
    const model = [walks.shown?.asked.model, own.model].find((known) => known?.name === name);
    if (model) {
        awaited = undefined;
        walk({ model, line: line ?? usualLine(model), view });
        return;
    }
    notify(`this link is to a view of ${name}; open that file to see it`);
    if (!walks.shown) {
        walk(own);
    }
}

/** @param {Promise<File[]>} reading */
async function openFiles(reading) {
    choice = reading;
    showProgress();
    const files = await reading.catch(() => notify("that could not be read; choose files or a zip of under 2 GB, and no folder"));
    if (choice !== reading) {
        return;
    }
    choice = undefined;
    if (files && files.length > 0) {
        const link = files.some(({ name }) => name === awaited?.name) ? awaited : undefined;
        const model = { name: files.length > 1 ? `${files.length} files` : files[0].name, files };
        awaited = undefined;
        notify();
        walk({ model, line: link?.line ?? "", view: link?.view ?? "" });
    }
    showProgress();
}

/** @param {MouseEvent} event */
function pressButton({ target, detail }) {
    if (!(target instanceof HTMLElement)) {
        return;
    }
    const { key, does, shift } = target.dataset;
    /** @type {Record<string, () => void>} */
    const deeds = {
        open: () => element("chooser").click(),
        page: () => save("--page", ".html"),
        report: () => save("--survey", "-survey.html"),
    };
    if (key) {
        tapKey(send, key, shift !== undefined);
    }
    deeds[does ?? ""]?.();
    if (key || does) {
        element("more").removeAttribute("open");
    }
    // After a click, Space and Enter are for walking again.
    if (detail > 0) {
        target.blur();
    }
}

function fitToScreen() {
    walks.shown?.fit(stage);
    walks.next?.fit(stage);
}

function followPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
    fitToScreen();
}

element("invitation").hidden = Boolean(own.model.packed);
listenToKeys(send);
listenToMouse(stage, send);
listenToTouch(stage, send, () => Boolean(walks.shown?.facts.plan));
listenForFiles(openFiles);
element("buttons").addEventListener("click", pressButton);
for (const type of ["keydown", "mouseup", "touchmove", "click"]) {
    addEventListener(type, () => (element("hint").hidden ||= Boolean(walks.shown)));
}
document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && walks.shown?.facts.fullscreen) {
        send("leave_fullscreen");
    }
});
stage.addEventListener("pointerdown", () => element("more").removeAttribute("open"));
addEventListener("hashchange", followAddress);
new ResizeObserver(fitToScreen).observe(stage);
followPixelRatio();
followAddress();
