#include "gltf_deform.h"
#include "import/skinning.h"
#include <stdio.h>

static bool open_targets(gltf_file *file, const cJSON *node, const cJSON *primitive, size_t count, deformation *opened)
{
    const cJSON *owner = json_at(node, "weights") ? node : gltf_find(file, TABLE_MESHES, json_at(node, "mesh"))->json;
    const cJSON *weight = json_first(owner, "weights");
    for (const cJSON *json = json_first(primitive, "targets"); json && weight;
         json = json->next, weight = weight->next) {
        morph_target added = {.weight = weight->valuedouble};
        if (added.weight != 0 && !(gltf_open_accessor(file, json_at(json, "POSITION"), 3, count, &added.points) &&
                                   gltf_open_accessor(file, json_at(json, "NORMAL"), 3, count, &added.normals) &&
                                   (list_add(&opened->targets, added) || fail_memory(file->out)))) {
            return false;
        }
    }
    return true;
}

static bool open_bones(gltf_file *file, const cJSON *skin, deformation *opened)
{
    gltf_accessor binds;
    const size_t count = (size_t)cJSON_GetArraySize(json_at(skin, "joints"));
    if (!gltf_open_accessor(file, json_at(skin, "inverseBindMatrices"), MATRIX_NUMBERS, count, &binds)) {
        return false;
    }
    for (const cJSON *number = json_first(skin, "joints"); number; number = number->next) {
        const gltf_item *node = gltf_find(file, TABLE_NODES, number);
        if (!node) {
            return gltf_damaged(file, "a skin's joint does not exist");
        }
        double matrix[MATRIX_NUMBERS] = {[0] = 1, [5] = 1, [10] = 1};
        for (size_t i = 0; binds.data && i < MATRIX_NUMBERS; i++) {
            matrix[i] = gltf_number(&binds, opened->bones.count, i);
        }
        const transform *place = &file->node_places[node - file->tables[TABLE_NODES].at];
        if (!list_add(&opened->bones, transform_within(place, transform_of_matrix(matrix)))) {
            return fail_memory(file->out);
        }
    }
    return true;
}

bool deformation_open(gltf_file *file, const cJSON *node, const cJSON *primitive, size_t count, deformation *opened)
{
    const gltf_item *skin = gltf_find(file, TABLE_SKINS, json_at(node, "skin"));
    const cJSON *attributes = json_at(primitive, "attributes");
    bool is_open =
        open_targets(file, node, primitive, count, opened) && (!skin || open_bones(file, skin->json, opened));
    for (int set = 0; is_open && skin && set < MAX_JOINT_SETS; set++) {
        char keys[2][24];
        snprintf(keys[0], sizeof *keys, "JOINTS_%d", set);
        snprintf(keys[1], sizeof *keys, "WEIGHTS_%d", set);
        is_open = gltf_open_accessor(file, json_at(attributes, keys[0]), 4, count, &opened->joints[set]) &&
                  gltf_open_accessor(file, json_at(attributes, keys[1]), 4, count, &opened->weights[set]);
    }
    return is_open;
}

void deformation_free(deformation *self)
{
    free(self->targets.at);
    free(self->bones.at);
}

void deform_vertex(const deformation *self, size_t index, rw_vec3 *point, rw_vec3 *normal)
{
    for (const morph_target *morph = self->targets.at; morph < list_end(&self->targets); morph++) {
        if (morph->points.data) {
            *point = v3_along(*point, gltf_vector(&morph->points, index), morph->weight);
        }
        if (morph->normals.data) {
            *normal = v3_along(*normal, gltf_vector(&morph->normals, index), morph->weight);
        }
    }
    skin_blend blend = {0};
    for (int set = 0; set < MAX_JOINT_SETS && self->joints[set].data && self->weights[set].data; set++) {
        for (size_t i = 0; i < 4; i++) {
            const double bone = gltf_number(&self->joints[set], index, i);
            if (within(bone, 0, (double)self->bones.count - 1)) {
                skin_add(&blend, &self->bones.at[(size_t)bone], gltf_number(&self->weights[set], index, i));
            }
        }
    }
    skin_apply(&blend, point, normal);
}
