#include "obj_groups.h"
#include "mtl_reader.h"
#include "platform/files.h"

#include <stdio.h>

obj_groups obj_groups_begin(model_builder *builder, project *files)
{
    return (obj_groups){.builder = builder, .files = files, .object = NONE, .material = NONE, .has_changed = true};
}

void obj_groups_free(obj_groups *groups)
{
    index_free(&groups->libraries);
    index_free(&groups->materials);
    index_free(&groups->groups);
}

static void add_library(obj_groups *groups, const char *path, bytes content)
{
    model_builder *builder = groups->builder;
    const size_t first = builder->draft.materials.count;
    report library = {.path = path};
    if (!read_mtl(content, builder, &library) && library.error[0]) {
        say("%s; the rest of its materials are drawn plain", library.error);
        groups->has_warned = true;
    }
    bool has_memory = index_set(&groups->libraries, bytes_of(path), 0) && builder_add_source(builder, path);
    for (size_t i = first; has_memory && i < builder->draft.materials.count; i++) {
        const char *name = model_string(&builder->draft, builder->draft.materials.at[i].name);
        has_memory = index_set(&groups->materials, bytes_of(name), (uint32_t)i);
    }
    if (!has_memory) {
        (void)fail_memory(builder->out);
    }
}

// False if the library is not to be had.
static bool try_library(obj_groups *groups, bytes file_name)
{
    report *out = groups->builder->out;
    char spelled[PATH_SIZE];
    char path[PATH_SIZE];
    snprintf(spelled, sizeof spelled, "%.*s", (int)(file_name.size < PATH_SIZE ? file_name.size : 0), file_name.at);
    if (!project_find(groups->files, out->path, spelled, path)) {
        return false;
    }
    if (index_find(&groups->libraries, bytes_of(path)) != NONE) {
        return true;
    }
    bytes content = {0};
    if (project_read(groups->files, path, out, &content)) {
        return false;
    }
    add_library(groups, path, content);
    file_free(content);
    return true;
}

// The line is one name with blanks in it, or several names.
bool obj_read_libraries(obj_groups *groups, text *in)
{
    text words = *in;
    const bytes whole = text_rest(in);
    bool is_found = whole.size == 0 || try_library(groups, whole);
    const bool is_one_name = is_found;
    for (bytes word; !is_one_name && (word = text_word(&words)).size > 0;) {
        is_found |= try_library(groups, word);
    }
    if (!is_found && !groups->lacks_library) {
        say("%s:%zu: the material file \"%.*s\" is missing, so its surfaces are drawn plain; put it beside the model",
            in->out->path, in->line, WORD(whole));
        groups->lacks_library = groups->has_warned = true;
    }
    return !in->out->error[0];
}

static uint32_t find_material(obj_groups *groups, const text *in, bytes name)
{
    const uint32_t found = index_find(&groups->materials, name);
    if (found != NONE || name.size == 0) {
        return found;
    }
    if (groups->libraries.count > 0 && !groups->has_warned) {
        say("%s:%zu: no material is called \"%.*s\", so its surfaces are drawn plain", in->out->path, in->line,
            WORD(name));
        groups->has_warned = true;
    }
    // Its name still counts, for globs and for a level's conventions.
    material added = default_material();
    added.is_placeholder = true;
    const uint32_t number = (uint32_t)groups->builder->draft.materials.count;
    return builder_add_material(groups->builder, name, added) && index_set(&groups->materials, name, number) ? number
                                                                                                             : NONE;
}

void obj_read_grouping(obj_groups *groups, text *in, bytes keyword)
{
    const bytes name = text_rest(in);
    groups->has_changed = true;
    if (word_is(keyword, "usemtl")) {
        groups->material = find_material(groups, in, name);
    } else if (word_is(keyword, "g")) {
        groups->group_name = name;
    } else if (word_is(keyword, "o")) {
        groups->object_name = name;
        groups->group_name = (bytes){0};
        groups->object = NONE;
        index_free(&groups->groups);
    }
}

static bool find_element(obj_groups *groups, uint32_t *found)
{
    model_builder *builder = groups->builder;
    const bytes object = groups->object_name;
    const bytes group = groups->group_name;
    const bool is_whole_object =
        group.size == 0 || (group.size == object.size && memcmp(group.at, object.at, group.size) == 0);
    if (groups->object == NONE && (is_whole_object || object.size > 0) &&
        !builder_add_element(builder, object, NONE, &groups->object)) {
        return false;
    }
    *found = is_whole_object ? groups->object : index_find(&groups->groups, group);
    return *found != NONE || (builder_add_element(builder, group, object.size > 0 ? groups->object : NONE, found) &&
                              (index_set(&groups->groups, group, *found) || fail_memory(builder->out)));
}

bool obj_begin_faces(obj_groups *groups)
{
    groups->has_changed = false;
    uint32_t owner = NONE;
    return find_element(groups, &owner) && builder_begin_faces(groups->builder, groups->material, owner);
}
