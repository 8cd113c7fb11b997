// Turns the browser's events into calls of src/app/browser.h, and takes the files that are dropped or chosen.

// As event_kind in src/ui/user_input.h.
const [PRESS, REPEAT, RELEASE] = [0, 1, 2];

/** @typedef {(...call: Call) => void} Send */

/** @type {Record<string, string>} */
const KEY_NAMES = { Escape: "Esc", BracketLeft: "[", BracketRight: "]", NumpadEnter: "Enter", ShiftLeft: "Shift", ShiftRight: "Shift" };

/** @type {(send: Send, name: string, hasShift?: boolean) => void} */
function tapKey(send, name, hasShift = false) {
    send("key", PRESS, name, "", hasShift);
    send("key", RELEASE, name, "", hasShift);
}

/**
 * Shortcuts, most function keys and the keys that work the buttons stay the browser's.
 * @param {KeyboardEvent} event
 */
function isForBrowser(event) {
    const hasShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const worksButtons = event.code === "Tab" ? event.shiftKey || event.target !== document.body
                                              : /Enter|Space/.test(event.code) && event.target !== document.body;
    return hasShortcut || worksButtons || /^F([24-9]|1[01])$/.test(event.code);
}

/** @param {Send} send */
function listenToKeys(send) {
    /** @type {(kind: number, event: KeyboardEvent) => void} */
    const sendKey = (kind, event) =>
        send("key", kind, KEY_NAMES[event.code] ?? event.code.replace(/^(Arrow|Key)/, ""), event.key, event.shiftKey);
    addEventListener("keydown", (event) => {
        if (isForBrowser(event)) {
            return;
        }
        event.preventDefault();
        sendKey(event.repeat ? REPEAT : PRESS, event);
        if ([...event.key].length === 1) {
            send("character", event.key.codePointAt(0) ?? 0);
        }
    });
    addEventListener("keyup", (event) => sendKey(RELEASE, event));
    addEventListener("blur", () => send("release_keys"));
}

/** @type {(stage: HTMLElement, send: Send) => void} */
function listenToMouse(stage, send) {
    const PIXELS_TO_A_NOTCH = 100;
    const LINES_TO_A_NOTCH = 3;
    let [x, y] = [0, 0];
    const isCaptured = () => document.pointerLockElement === stage;
    const move = (/** @type {MouseEvent} */ event) => {
        [x, y] = isCaptured() ? [x + event.movementX, y + event.movementY] : [event.clientX, event.clientY];
        send("pointer", x, y);
    };
    addEventListener("mousemove", move);
    stage.addEventListener("mousedown", (event) => {
        if (event.button === 0) {
            move(event);
            send("button", true);
        } else if (event.button === 2 && isCaptured()) {
            document.exitPointerLock();
        } else if (event.button === 2) {
            // A browser refuses for a moment after Esc has freed the mouse.
            Promise.resolve(stage.requestPointerLock()).catch(() => {});
        }
    });
    addEventListener("mouseup", (event) => event.button === 0 && send("button", false));
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    document.addEventListener("pointerlockchange", () => send("capture", isCaptured(), x, y));
    stage.addEventListener("wheel", (event) => {
        event.preventDefault();
        send("wheel", -event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? PIXELS_TO_A_NOTCH : LINES_TO_A_NOTCH));
    });
}

/**
 * A finger that lands on the left half is a stick, and one on the right half drags the view. On the plan, one finger
 * drags and two zoom. A finger that lifts without having moved is a click.
 * @type {(stage: HTMLElement, send: Send, showsPlan: () => boolean) => void}
 */
function listenToTouch(stage, send, showsPlan) {
    // In the page's units: the most that a tap moves, and the push for full speed.
    const TAP_SLOP = 10;
    const STICK_REACH = 55;
    // A thumb has less room than a mouse.
    const LOOK_GAIN = 2;
    const NOTCHES_TO_A_DOUBLING = 3;
    /** @typedef {{ x: number, y: number, fromX: number, fromY: number, role: "tap" | "stick" | "drag" | "pinch" }} Finger */
    /** @type {Map<number, Finger>} */
    const fingers = new Map();
    const thumb = element("thumb");
    const has = (/** @type {Finger["role"]} */ role) => [...fingers.values()].some((finger) => finger.role === role);
    const spread = () => {
        const [a, b] = fingers.values();
        return Math.hypot(a.x - b.x, a.y - b.y) + 1;
    };
    const press = (/** @type {Finger} */ finger) => {
        send("capture", false, finger.fromX, finger.fromY);
        send("button", true);
    };

    const chooseRole = (/** @type {Finger} */ finger) => {
        if (!showsPlan() && finger.fromX < stage.clientWidth / 2 && !has("stick")) {
            finger.role = "stick";
            Object.assign(thumb.style, { left: `${finger.fromX}px`, top: `${finger.fromY}px` });
            thumb.hidden = false;
        } else if (!has("drag")) {
            finger.role = "drag";
            press(finger);
        }
    };

    const move = (/** @type {Finger} */ finger) => {
        const [right, down] = [finger.x - finger.fromX, finger.y - finger.fromY];
        const length = Math.hypot(right, down);
        if (finger.role === "tap" && length > TAP_SLOP) {
            chooseRole(finger);
        }
        if (finger.role === "stick") {
            send("stick", right / Math.max(length, STICK_REACH), -down / Math.max(length, STICK_REACH));
        } else if (finger.role === "drag") {
            const gain = showsPlan() ? 1 : LOOK_GAIN;
            send("pointer", finger.fromX + gain * right, finger.fromY + gain * down);
        }
    };

    /** @type {(type: "touchstart" | "touchmove" | "touchend" | "touchcancel", take: (touch: Touch, finger?: Finger) => void) => void} */
    const on = (type, take) =>
        stage.addEventListener(type, (event) => {
            if (event.cancelable) {
                event.preventDefault(); // or the browser would act it out with the mouse too
            }
            Array.from(event.changedTouches, (touch) => take(touch, fingers.get(touch.identifier)));
        });

    on("touchstart", ({ identifier, clientX: x, clientY: y }) => {
        fingers.set(identifier, { x, y, fromX: x, fromY: y, role: "tap" });
        if (showsPlan() && fingers.size === 2) {
            const [a, b] = fingers.values();
            a.role = b.role = "pinch";
            send("capture", false, (a.x + b.x) / 2, (a.y + b.y) / 2);
        }
    });
    on("touchmove", (touch, finger) => {
        if (!finger) {
            return;
        }
        const before = finger.role === "pinch" && fingers.size === 2 ? spread() : 0;
        Object.assign(finger, { x: touch.clientX, y: touch.clientY });
        if (before > 0) {
            send("wheel", NOTCHES_TO_A_DOUBLING * Math.log2(spread() / before));
        }
        move(finger);
    });
    /** @type {(touch: Touch, finger: Finger | undefined, mayClick: boolean) => void} */
    const lift = (touch, finger, mayClick) => {
        fingers.delete(touch.identifier);
        if (finger?.role === "stick") {
            thumb.hidden = true;
            send("stick", 0, 0);
        } else if (finger?.role === "drag") {
            send("button", false);
        } else if (finger?.role === "tap" && mayClick && !has("drag")) {
            press(finger);
            send("button", false);
        }
    };
    on("touchend", (touch, finger) => lift(touch, finger, true));
    on("touchcancel", (touch, finger) => lift(touch, finger, false));
}


/** @param {(files: Promise<File[]>) => void} open */
function listenForFiles(open) {
    // Copies, since a browser refuses to read a file again once it has been saved anew.
    const take = (/** @type {FileList | null | undefined} */ files) =>
        open(Promise.all(Array.from(files ?? [], async (file) => new File([await file.arrayBuffer()], file.name))));
    const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
    chooser.addEventListener("change", () => {
        take(chooser.files);
        chooser.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        take(event.dataTransfer?.files);
    });
}
