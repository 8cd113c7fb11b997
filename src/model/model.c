#include "model.h"

void model_free(model *self)
{
#define FREE(list) free(self->list.at);
    FOR_EACH_MODEL_LIST(FREE)
    free(self->sources.at);
    *self = (model){0};
}

const char *element_label(const model *self, uint32_t number)
{
    if (number == NONE) {
        return "the ground";
    }
    const element *which = &self->elements.at[number];
    return model_string(self, which->name != 0 ? which->name : which->id);
}

bool is_terrain(const model *self, const element *which)
{
    const bytes name = bytes_of(model_string(self, which->class_name));
    return bytes_equal(name, "IfcSite") || bytes_equal(name, "IfcGeographicElement");
}

size_t model_drawn_images(const model *self)
{
    size_t count = 0;
    for (size_t i = 0; i < self->images.count; i++) {
        if (self->images.at[i].is_drawn) {
            count++;
        }
    }
    return count;
}

size_t model_triangles(const model *self, role_set roles)
{
    size_t count = 0;
    for (size_t i = 0; i < self->instances.count; i++) {
        const instance *copy = &self->instances.at[i];
        if (has_role(copy, roles)) {
            count += self->meshes.at[copy->mesh].triangle_count;
        }
    }
    return count;
}

void model_pose_joints(const model *self, double seconds, transform *scratch, rw_pose *poses)
{
    for (size_t i = 0; i < self->motion.joints.count; i++) {
        const joint *which = &self->motion.joints.at[i];
        const rw_pose own = isnan(seconds) ? which->rest : joint_pose(&self->motion, which, seconds);
        scratch[i] = transform_within(which->parent == NONE ? &self->placement.from_file : &scratch[which->parent],
                                      transform_within(&which->offset, transform_of_pose(&own)));
        poses[i] = pose_of_transform(&scratch[i]);
    }
}

size_t model_defined_materials(const model *self)
{
    size_t count = 0;
    for (size_t i = 0; i < self->materials.count; i++) {
        count += self->materials.at[i].is_placeholder ? 0 : 1;
    }
    return count;
}
