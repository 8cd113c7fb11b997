#include "overwriting.h"
#include "import/formats.h"
#include "platform/files.h"

static bool is_named_like_work(const char *path)
{
    return is_model_name(path) || is_material_name(path);
}

static bool is_replay(const options *chosen, const char *path)
{
    if (!chosen->replay || strcmp(path, "-") == 0) {
        return false;
    }
    return strcmp(chosen->replay, "-") == 0 ? file_is_standard_input(path) : files_are_one(path, chosen->replay);
}

static bool is_named_before(const options *chosen, int output_number)
{
    const char *path = chosen->outputs[output_number];
    for (int other = 0; other < output_number; other++) {
        if (chosen->outputs[other] && files_are_one(path, chosen->outputs[other])) {
            return true;
        }
    }
    for (size_t i = 0; i < chosen->model.files.count; i++) {
        if (files_are_one(path, path_list_at(&chosen->model.files, i))) {
            return true;
        }
    }
    return is_replay(chosen, path);
}

bool outputs_spare_arguments(const options *chosen)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = chosen->outputs[i];
        char target[PATH_SIZE];
        if (path && is_named_before(chosen, i)) {
            say("\"%s\" is named twice, and one use would overwrite the other; choose another file", path);
            return false;
        }
        if (path && (is_named_like_work(path) || (file_resolve(path, target) && is_named_like_work(target)))) {
            say("\"%s\" is named like a model or material, so no output may go there; was the output's own name left "
                "out?",
                path);
            return false;
        }
    }
    return true;
}

bool outputs_spare_sources(const options *chosen, const model *source, report *out)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = chosen->outputs[i];
        for (size_t file = 0; path && file < source->sources.count; file++) {
            if (files_are_one(path, model_string(source, source->sources.at[file]))) {
                return fail(out, "\"%.200s\" is one of its files, and an output would overwrite it; choose another",
                            path);
            }
        }
    }
    return true;
}
