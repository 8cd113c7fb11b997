#include "project.h"
#include "base/unicode.h"
#include "formats.h"
#include "platform/files.h"

#include <ctype.h>
#include <stdio.h>

enum {
    SEARCH_DEPTH = 2,  // as in materials/textures
    MAX_FOLDERS = 300, // that one search opens, for a model that lies among thousands
};

static const char *const ASSET_FOLDERS[] = {
    "assets",   "bin",       "bitmaps", "buffers", "data", "image",     "images", "img",     "maps",    "mat",
    "material", "materials", "media",   "mtl",     "res",  "resources", "tex",    "texture", "textures"};

void project_free(project *files)
{
    free(files->paths.at);
    index_free(&files->listed);
    index_free(&files->entries);
    index_free(&files->own);
    free(files->stand_ins.at);
}

// Such as "Textures", or for house.obj, "house_textures".
static bool is_asset_folder(const project *files, bytes name)
{
    const bytes stem = path_stem(files->model_path);
    const bool has_stem = name.size > stem.size + 1 && memcmp(name.at, stem.at, stem.size) == 0;
    const bytes rest = has_stem ? (bytes){name.at + stem.size + 1, name.size - stem.size - 1} : name;
    for (size_t i = 0; i < COUNT_OF(ASSET_FOLDERS); i++) {
        if (word_is(name, ASSET_FOLDERS[i]) || word_is(rest, ASSET_FOLDERS[i])) {
            return true;
        }
    }
    return false;
}

static bytes first_component(const char *path)
{
    return (bytes){path, strcspn(path, "/")};
}

// Keeps the first path that has this key in folded case.
static void remember(project *files, name_index *index, const char *key, const char *path)
{
    char *folded = fold_case(key);
    string_id stored = 0;
    if (folded && index_find(index, bytes_of(folded)) == NONE && pool_add(&files->paths, bytes_of(path), &stored)) {
        (void)index_set(index, bytes_of(folded), stored);
    }
    free(folded);
}

static bool recall(const project *files, const name_index *index, const char *key, char found[PATH_SIZE])
{
    char *folded = fold_case(key);
    const uint32_t stored = folded ? index_find(index, bytes_of(folded)) : NONE;
    free(folded);
    if (stored != NONE) {
        snprintf(found, PATH_SIZE, "%s", pool_string(&files->paths, stored));
    }
    return stored != NONE;
}

typedef struct {
    project *files;
    const char *folder;
    int depth; // how many more levels of folders to open
    int *folders_left;
    bool has_model;
} folder_visit;

typedef void entry_visitor(void *context, const char *name, bool is_folder);

// Returns whether the visitor met a model.
static bool visit_inner_folder(const folder_visit *outer, const char *name, entry_visitor *visit)
{
    char path[PATH_SIZE];
    if (outer->depth == 0 || name[0] == '.' || *outer->folders_left == 0 ||
        !path_join(outer->folder, bytes_of(name), path)) {
        return false;
    }
    --*outer->folders_left;
    folder_visit inner = {outer->files, path, outer->depth - 1, outer->folders_left, false};
    folder_list(path, visit, &inner);
    return inner.has_model;
}

static void note_entry(void *context, const char *name, bool is_folder)
{
    (void)is_folder;
    const folder_visit *visit = context;
    char path[PATH_SIZE];
    if (path_join(visit->folder, bytes_of(name), path)) {
        remember(visit->files, &visit->files->entries, path, path);
    }
}

// Goes from the folder `reached` to one of its entries, in any letter case.
static bool step_into(project *files, char reached[PATH_SIZE], bytes name)
{
    char path[PATH_SIZE];
    if (!path_join(reached, name, path)) {
        return false;
    }
    if (file_kind_of(path) != FILE_ABSENT) {
        memcpy(reached, path, strlen(path) + 1);
        return true;
    }
    if (index_find(&files->listed, bytes_of(reached)) == NONE && index_set(&files->listed, bytes_of(reached), 0)) {
        folder_list(reached, note_entry, &(folder_visit){.files = files, .folder = reached});
    }
    return recall(files, &files->entries, path, reached);
}

static bool follow_path(project *files, const char *folder, const char *name, char found[PATH_SIZE])
{
    snprintf(found, PATH_SIZE, "%s", folder);
    for (name += strspn(name, "/"); *name; name += strspn(name, "/")) {
        const bytes component = first_component(name);
        if (!step_into(files, found, component)) {
            return false;
        }
        name += component.size;
    }
    return file_kind_of(found) == FILE_REGULAR;
}

typedef enum { PERCENT_IS_LITERAL, PERCENT_IS_ESCAPE } percent_rule;

static void tidy_name(const char *name, percent_rule rule, char tidy[PATH_SIZE])
{
    static const char PADDING[] = " \t\"'";
    static const char SCHEME[] = "file://";
    name += strspn(name, PADDING);
    if (strlen(name) >= strlen(SCHEME) && word_is((bytes){name, strlen(SCHEME)}, SCHEME)) {
        name += strlen(SCHEME);
    }
    size_t length = 0;
    for (; *name && length < PATH_SIZE - 1; name++) {
        char c = *name;
        if (rule == PERCENT_IS_ESCAPE && c == '%' && isxdigit((unsigned char)name[1]) &&
            isxdigit((unsigned char)name[2])) {
            c = (char)strtol((char[]){name[1], name[2], 0}, NULL, 16);
            name += 2;
        }
        tidy[length++] = (char)(c == '\\' ? '/' : c);
    }
    while (length > 0 && strchr(PADDING, tidy[length - 1])) {
        length--;
    }
    tidy[length] = 0;
}

static bool find_packed(const project *files, const char *owner, const char *tidy, char found[PATH_SIZE])
{
    char folder[PATH_SIZE];
    path_folder(strcmp(owner, files->model_path) == 0 ? files->packed_model : owner, folder);
    const uint32_t number = path_join(folder, bytes_of(tidy), found)
                                ? archive_find(files->packed, strcmp(folder, ".") == 0 ? tidy : found)
                                : NONE;
    return number != NONE && snprintf(found, PATH_SIZE, "%s", archive_name(files->packed, number)) > 0;
}

const char *project_read(const project *files, const char *path, report *out, bytes *content)
{
    return files->packed ? archive_read(files->packed, archive_find(files->packed, path), content)
                         : file_read(path, out, content);
}

bool project_find_as_named(project *files, const char *owner, const char *name, char found[PATH_SIZE])
{
    char folder[PATH_SIZE];
    char tidy[PATH_SIZE];
    path_folder(owner, folder);
    for (percent_rule rule = PERCENT_IS_LITERAL; rule <= PERCENT_IS_ESCAPE; rule++) {
        tidy_name(name, rule, tidy);
        if (files->packed
                ? find_packed(files, owner, tidy, found)
                : follow_path(files, folder, tidy, found) || (tidy[0] == '/' && follow_path(files, "/", tidy, found))) {
            return true;
        }
    }
    return false;
}

static void look_for_model(void *context, const char *name, bool is_folder)
{
    folder_visit *visit = context;
    if (!visit->has_model) {
        visit->has_model = is_folder ? visit_inner_folder(visit, name, look_for_model) : is_model_name(name);
    }
}

static void note_own_file(void *context, const char *name, bool is_folder)
{
    const folder_visit *visit = context;
    char path[PATH_SIZE];
    if (!is_folder && path_join(visit->folder, bytes_of(name), path)) {
        remember(visit->files, &visit->files->own, name, path);
    } else if (is_folder &&
               (is_asset_folder(visit->files, bytes_of(name)) || !visit_inner_folder(visit, name, look_for_model))) {
        visit_inner_folder(visit, name, note_own_file);
    }
}

static void note_asset_folder(void *context, const char *name, bool is_folder)
{
    const folder_visit *visit = context;
    if (is_folder && is_asset_folder(visit->files, bytes_of(name))) {
        visit_inner_folder(visit, name, note_own_file);
    }
}

static bool find_namesake(project *files, const char *tidy, char found[PATH_SIZE])
{
    char folder[PATH_SIZE];
    char parent[PATH_SIZE];
    path_folder(files->model_path, folder);
    if (!path_join(folder, bytes_of(".."), parent)) {
        return false;
    }
    // The longest end of the name that still fits tells a/diffuse.png from b/diffuse.png.
    for (const char *slash = strchr(tidy, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *tail = slash + 1;
        if (follow_path(files, folder, tail, found) ||
            (is_asset_folder(files, first_component(tail)) && follow_path(files, parent, tail, found))) {
            return true;
        }
    }
    if (!files->is_surveyed) {
        files->is_surveyed = true;
        folder_list(folder, note_own_file, &(folder_visit){files, folder, SEARCH_DEPTH, &(int){MAX_FOLDERS}, false});
        folder_list(parent, note_asset_folder,
                    &(folder_visit){files, parent, SEARCH_DEPTH, &(int){MAX_FOLDERS}, false});
    }
    return recall(files, &files->own, path_base_name(tidy), found) && file_kind_of(found) == FILE_REGULAR;
}

bool project_find(project *files, const char *owner, const char *name, char found[PATH_SIZE])
{
    // Some exporters name a texture from its material file, and some from the model.
    if (project_find_as_named(files, owner, name, found) ||
        (strcmp(owner, files->model_path) != 0 && project_find_as_named(files, files->model_path, name, found))) {
        return true;
    }
    char tidy[PATH_SIZE];
    tidy_name(name, PERCENT_IS_ESCAPE, tidy);
    stand_in used = {0};
    return !files->packed && find_namesake(files, tidy, found) && pool_add(&files->paths, bytes_of(name), &used.name) &&
           pool_add(&files->paths, bytes_of(found), &used.path) && list_add(&files->stand_ins, used);
}

// The rest of the path after the folder; null if it is not in there. Both have been resolved.
static const char *path_within(const char *path, const char *folder)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool folder_holds_data(const project *files, const char *folder, const char *path)
{
    char parent[PATH_SIZE];
    path_folder(folder, parent);
    const char *beside = path_within(path, parent);
    return path_within(path, folder) ||
           (beside && is_asset_folder(files, first_component(beside)) && path_has_extension(path, ".bin"));
}

bool project_holds_data(const project *files, const char *path)
{
    char real_path[PATH_SIZE];
    char named[PATH_SIZE];
    char folder[PATH_SIZE];
    if (files->packed) {
        return true;
    }
    path_folder(files->model_path, named);
    if (!file_resolve(path, real_path) || !file_resolve(named, folder)) {
        return false;
    }
    if (folder_holds_data(files, folder, real_path)) {
        return true;
    }
    // A model that is opened through a link may have its data linked from the same place.
    if (!file_resolve(files->model_path, named)) {
        return false;
    }
    path_folder(named, folder);
    return folder_holds_data(files, folder, real_path);
}

void project_say_stand_ins(const project *files)
{
    name_index counts = {0};
    char folder[PATH_SIZE];
    const stand_in *end = list_end(&files->stand_ins);
    for (const stand_in *used = files->stand_ins.at; used < end; used++) {
        path_folder(pool_string(&files->paths, used->path), folder);
        (void)index_count_up(&counts, bytes_of(folder));
    }
    for (const stand_in *used = files->stand_ins.at; used < end; used++) {
        const char *path = pool_string(&files->paths, used->path);
        path_folder(path, folder);
        const uint32_t count = index_find(&counts, bytes_of(folder));
        char others[64] = "";
        if (count > 1 && count != NONE) {
            snprintf(others, sizeof others, ", and likewise %u more in that folder", count - 1);
        }
        if (count > 0) {
            say("%s: \"%.200s\" is not where the model says, so using %s%s", files->model_path,
                pool_string(&files->paths, used->name), path, others);
            (void)index_set(&counts, bytes_of(folder), 0);
        }
    }
    index_free(&counts);
}
