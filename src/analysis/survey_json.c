#include "base/unicode.h"
#include "survey_files.h"

#include <cjson/cJSON.h>

// To a tenth of a millimetre, and never -0.
static double rounded(double value)
{
    return round(value * 1e4) / 1e4 + 0.0;
}

static bool add_number(cJSON *object, const char *key, double value)
{
    return cJSON_AddNumberToObject(object, key, rounded(value)) != NULL;
}

static bool add_text(cJSON *object, const char *key, const char *words)
{
    char copy[MESSAGE_SIZE];
    snprintf(copy, sizeof copy, "%s", words);
    make_printable(copy);
    return cJSON_AddStringToObject(object, key, copy) != NULL;
}

static bool add_point(cJSON *object, const char *key, const survey *self, rw_vec3 point)
{
    const rw_vec3 seen = v3_add(point, self->of.source->placement.origin);
    const double xyz[3] = {rounded(seen.x), rounded(seen.y), rounded(seen.z)};
    return object && cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray(xyz, 3));
}

static bool add_names(cJSON *object, const model *source, uint32_t number)
{
    const element *which = &source->elements.at[number];
    return add_text(object, "id", model_string(source, which->id)) &&
           add_text(object, "name", model_string(source, which->name)) &&
           add_text(object, "class", model_string(source, which->class_name)) &&
           add_text(object, "storey", which->storey == NONE ? "" : element_label(source, which->storey));
}

static cJSON *add_item(cJSON *array)
{
    cJSON *item = array ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, item);
    return item;
}

static bool add_body(cJSON *object, const survey *self)
{
    const rw_settings body = body_settings(self->of.body, RW_MODE_WALK);
    return add_text(object, "name", BODY_NAMES[self->of.body.kind]) && add_number(object, "width", 2 * body.radius) &&
           add_number(object, "height", body.height) && add_number(object, "step_height", body.step_height) &&
           add_number(object, "max_slope", body.max_slope);
}

static bool add_room(cJSON *object, const survey *self, size_t number)
{
    const room_result *result = &self->rooms[number];
    return add_names(object, self->of.source, self->of.named->rooms.at[number].element) &&
           cJSON_AddBoolToObject(object, "reached", result->is_reached) &&
           (result->narrowest == 0 || add_number(object, "narrowest", result->narrowest)) &&
           (result->turning == 0 || cJSON_AddBoolToObject(object, "can_turn", result->turning >= TURNING_CIRCLE)) &&
           (result->cause == NONE || add_number(object, "finding", result->cause));
}

static bool add_found(cJSON *object, const survey *self, const finding *which)
{
    return add_text(object, "kind", FINDING_NAMES[which->kind]) && add_point(object, "at", self, which->at) &&
           add_text(object, "text", which->text) &&
           (which->element == NONE ||
            add_names(cJSON_AddObjectToObject(object, "element"), self->of.source, which->element)) &&
           (!which->measure ||
            (add_text(object, "measure", which->measure) && add_number(object, "measured", which->measured) &&
             add_number(object, "needed", which->needed))) &&
           add_point(object, "start", self, which->view.eye) && add_number(object, "yaw", which->view.yaw) &&
           add_number(object, "pitch", which->view.pitch);
}

bool survey_write_json(FILE *file, const survey *self)
{
    cJSON *root = cJSON_CreateObject();
    bool is_whole = add_number(root, "area", self->area) && add_body(cJSON_AddObjectToObject(root, "body"), self);
    cJSON *rooms = cJSON_AddArrayToObject(root, "rooms");
    cJSON *findings = cJSON_AddArrayToObject(root, "findings");
    for (size_t i = 0; is_whole && i < self->of.named->rooms.count; i++) {
        is_whole = add_room(add_item(rooms), self, i);
    }
    for (size_t i = 0; is_whole && i < self->findings.count; i++) {
        is_whole = add_found(add_item(findings), self, &self->findings.at[i]);
    }
    char *words = is_whole && rooms && findings ? cJSON_Print(root) : NULL;
    if (words) {
        fprintf(file, "%s\n", words);
    }
    is_whole = words != NULL;
    cJSON_free(words);
    cJSON_Delete(root);
    return is_whole;
}
