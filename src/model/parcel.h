// A builder as one block of bytes: how a model gets from Assimp's process to ours, and into a page. Its lists are
// copied as they lie in memory, which is the same in WebAssembly. So only the build that wrapped a parcel may unwrap
// it, and a page carries its own program.
#ifndef MODEL_PARCEL_H
#define MODEL_PARCEL_H

#include "builder.h"

// What has been judged of a model, so that it need not be judged again.
typedef struct {
    reading units;
    rw_box focus; // in the file's coordinates; empty if that is all of it
    bool is_in_quake_map;
} parcel_label;

// Each moves `size` bytes, and is false if it cannot.
typedef bool byte_sink(void *context, const void *from, size_t size);
typedef bool byte_source(void *context, void *to, size_t size);

bool parcel_send(const model_builder *builder, parcel_label label, byte_sink *send, void *context);
// Into an empty builder. If the source fails, the report says nothing.
bool parcel_receive(model_builder *builder, parcel_label *label, byte_source *receive, void *context);

// The same in memory. Free `wrapped->at` even after a failure.
bool parcel_wrap(const model_builder *builder, parcel_label label, string_pool *wrapped);
bool parcel_unwrap(bytes wrapped, model_builder *builder, parcel_label *label);

#endif
