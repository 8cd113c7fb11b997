// The functions of src/platform/host.h. Emscripten copies them into the worker, where they see what worker.js declares.
mergeInto(LibraryManager.library, {
    host_start_webgl__deps: ["$GL"],
    host_start_webgl: function () {
        // The program has framebuffers of its own, and only copies finished pictures to this one.
        context = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: false });
        if (!context || !(extension("EXT_color_buffer_float") || extension("EXT_color_buffer_half_float"))) {
            return false;
        }
        extension("WEBGL_debug_renderer_info");
        GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, enableExtensionsByDefault: false }));
        return true;
    },

    /** @param {number} name */
    host_has_extension: function (name) {
        return Boolean(extension(UTF8ToString(name)));
    },

    /** @type {(origin: number, depth: number) => void} */
    host_clip_control: function (origin, depth) {
        extension("EXT_clip_control").clipControlEXT(origin, depth);
    },

    /** @type {(mode: number, counts: number, type: number, offsets: number, count: number) => void} */
    host_draw_many: function (mode, counts, type, offsets, count) {
        var many = extension("WEBGL_multi_draw");
        var sizes = HEAP32.subarray(counts / 4, counts / 4 + count);
        var starts = HEAP32.subarray(offsets / 4, offsets / 4 + count);
        if (many) {
            many.multiDrawElementsWEBGL(mode, sizes, 0, type, starts, 0, count);
        }
        for (var i = 0; context && !many && i < count; i++) {
            context.drawElements(mode, sizes[i], type, starts[i]);
        }
    },

    /** @type {(name: number, content: number, size: number) => void} */
    host_save: function (name, content, size) {
        postMessage({ saved: { name: UTF8ToString(name), content: new Blob([HEAPU8.subarray(content, content + size)]) } });
    },

    /** @type {(name: number, text: number) => void} */
    host_tell_text: function (name, text) {
        tell(UTF8ToString(name), UTF8ToString(text));
    },

    /** @type {(name: number, number: number) => void} */
    host_tell_number: function (name, number) {
        tell(UTF8ToString(name), number);
    },
});
