// The files that the user drops or chooses. They never leave this computer.

/** A copy, since a browser refuses to read a file again once it has been saved anew. @type {(file: File, path: string) => Promise<ChosenFile>} */
async function copyOf(file, path) {
    return { path, content: new Blob([await file.arrayBuffer()]) };
}

/** @type {(entry: FileSystemEntry) => Promise<ChosenFile[]>} */
async function filesIn(entry) {
    if (entry.isFile) {
        const file = await new Promise((found, failed) => /** @type {FileSystemFileEntry} */ (entry).file(found, failed));
        return [await copyOf(file, entry.fullPath.slice(1))];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const files = [];
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const some = await new Promise((found, failed) => reader.readEntries(found, failed));
        if (some.length === 0) {
            return files;
        }
        files.push(...(await Promise.all(some.map(filesIn))).flat());
    }
}

/** @param {(files: Promise<ChosenFile[]>) => void} open */
function listenForFiles(open) {
    const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
    chooser.addEventListener("change", () => {
        open(Promise.all(Array.from(chooser.files ?? [], (file) => copyOf(file, file.name))));
        chooser.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        const dropped = Array.from(event.dataTransfer?.items ?? [], async (item) => {
            const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
            if (entry?.isDirectory) {
                return filesIn(entry);
            }
            return file ? [await copyOf(file, file.name)] : [];
        });
        open(Promise.all(dropped).then((lists) => lists.flat()));
    });
}
