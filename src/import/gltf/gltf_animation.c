#include "gltf_animation.h"

// Channels may share keyframes, so a small file can ask for any number.
enum { MAX_KEYFRAMES = 2000000 };

static track_kind kind_of_path(const char *path)
{
    static const char *const PATHS[TRACK_COUNT] = {"translation", "rotation", "scale"};
    track_kind kind = TRACK_POSITION;
    while (kind < TRACK_COUNT && strcmp(path, PATHS[kind]) != 0) {
        kind++;
    }
    return kind;
}

static bool read_value(const gltf_accessor *values, size_t item, size_t components, double value[4])
{
    bool is_finite = true;
    for (size_t i = 0; i < components; i++) {
        value[i] = gltf_number(values, item, i);
        is_finite &= isfinite(value[i]);
    }
    return is_finite;
}

static bool read_track(gltf_file *file, const cJSON *sampler, size_t components, track *made)
{
    animation *motion = &file->builder->draft.motion;
    const char *blend = json_text(sampler, "interpolation");
    const bool is_cubic = strcmp(blend, "CUBICSPLINE") == 0;
    gltf_accessor times;
    gltf_accessor values;
    if (!gltf_open_accessor(file, json_at(sampler, "input"), 1, 1, &times) ||
        !gltf_open_accessor(file, json_at(sampler, "output"), components, times.count * (is_cubic ? 3 : 1), &values) ||
        !times.data || !values.data || times.count > MAX_KEYFRAMES - motion->keyframes.count) {
        return false;
    }
    *made = (track){(uint32_t)motion->keyframes.count, (uint32_t)times.count,
                    strcmp(blend, "STEP") == 0 ? BLEND_STEP : BLEND_LINEAR, 0};
    if (is_cubic) {
        made->blend = BLEND_CUBIC;
    }
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < times.count; i++) {
        keyframe next = {.seconds = gltf_number(&times, i, 0)};
        is_sound = within(next.seconds, i > 0 ? made->period : -1e30, 1e30) &&
                   read_value(&values, is_cubic ? 3 * i + 1 : i, components, next.value) &&
                   (!is_cubic || (read_value(&values, 3 * i, components, next.slope_in) &&
                                  read_value(&values, 3 * i + 2, components, next.slope_out))) &&
                   list_add(&motion->keyframes, next);
        made->period = next.seconds;
    }
    return is_sound;
}

typedef struct {
    const cJSON *json;
} listed_sampler;

typedef struct {
    track *keys;
} listed_track;

// Where two animations move a node in the same way, the first one does.
static bool read_animation(gltf_file *file, const cJSON *json)
{
    LIST(listed_sampler) samplers = {0};
    LIST(listed_track) own = {0};
    bool is_sound = true;
    for (const cJSON *sampler = json_first(json, "samplers"); is_sound && sampler; sampler = sampler->next) {
        is_sound = list_add(&samplers, (listed_sampler){sampler});
    }
    double period = 0;
    for (const cJSON *channel = json_first(json, "channels"); is_sound && channel; channel = channel->next) {
        const cJSON *aim = json_at(channel, "target");
        const gltf_item *node = gltf_find(file, TABLE_NODES, json_at(aim, "node"));
        const track_kind kind = kind_of_path(json_text(aim, "path"));
        track *keys = node && kind < TRACK_COUNT ? &gltf_tracks(file, node)[kind] : NULL;
        if (keys && keys->count == 0) {
            const size_t number = json_size(channel, "sampler");
            is_sound = number < samplers.count &&
                       read_track(file, samplers.at[number].json, kind == TRACK_ROTATION ? 4 : 3, keys) &&
                       list_add(&own, (listed_track){keys});
            period = greater(period, keys->period);
        }
    }
    for (size_t i = 0; i < own.count; i++) {
        own.at[i].keys->period = period;
    }
    free(samplers.at);
    free(own.at);
    return is_sound;
}

void gltf_read_animations(gltf_file *file)
{
    const cJSON *first = json_first(file->root, "animations");
    if (!first) {
        return;
    }
    report *out = file->out;
    report trial = {.path = out->path};
    file->out = &trial;
    file->tracks = calloc(file->tables[TABLE_NODES].count + 1, TRACK_COUNT * sizeof *file->tracks);
    bool is_sound = file->tracks != NULL;
    for (const cJSON *json = first; is_sound && json; json = json->next) {
        is_sound = read_animation(file, json);
    }
    file->out = out;
    if (!is_sound) {
        free(file->tracks);
        file->tracks = NULL;
        note(out, "its animations are damaged or have over %d keyframes, so nothing will move", MAX_KEYFRAMES);
    }
}
