#include "instances.h"

rw_vec3 centre_on_grid(rw_box box)
{
    static const double GRID = 256;
    const rw_vec3 cells = v3_scale(v3_add(box.min, box.max), 0.5 / GRID);
    return v3_scale(v3(round(cells.x), round(cells.y), round(cells.z)), GRID);
}

static void put_in_place(model_builder *builder, const mesh *shape, const transform *to_file)
{
    const transform for_normals = transform_for_normals(to_file);
    for (size_t i = shape->first_vertex; i < shape->first_vertex + shape->vertex_count; i++) {
        builder->points.at[i] = transform_point(to_file, builder->points.at[i]);
        if (builder->normals.count > 0) {
            const rw_vec3 n = v3_unit(transform_direction(&for_normals, v3_of(builder->normals.at[i].xyz)));
            builder->normals.at[i] = (unit_normal){{(float)n.x, (float)n.y, (float)n.z}};
        }
    }
    triangle *faces = builder->triangles.at + shape->first_triangle;
    for (size_t i = 0; transform_mirrors(to_file) && i < shape->triangle_count; i++) {
        faces[i] = triangle_flipped(faces[i]);
    }
}

// A shared mesh may itself lie at survey coordinates. Returns how far it was moved to be near zero.
static rw_vec3 centre_shared_mesh(model_builder *builder, mesh *shape)
{
    rw_vec3 *points = builder->points.at + shape->first_vertex;
    rw_box bounds = NO_BOX;
    for (size_t i = 0; i < shape->vertex_count; i++) {
        bounds = box_with(bounds, points[i]);
    }
    // A mesh within a few of its own sizes of zero loses nothing there.
    const rw_vec3 centre = centre_on_grid(bounds);
    if (v3_length(centre) < 4 * v3_length(v3_sub(bounds.max, bounds.min))) {
        shape->bounds = bounds;
        return v3(0, 0, 0);
    }
    shape->bounds = (rw_box){v3_sub(bounds.min, centre), v3_sub(bounds.max, centre)};
    for (size_t i = 0; i < shape->vertex_count; i++) {
        points[i] = v3_sub(points[i], centre);
    }
    return centre;
}

typedef struct {
    uint32_t instances;
    bool is_centred;
    rw_vec3 centre;
} mesh_use;

bool settle_instances(model_builder *builder)
{
    model *draft = &builder->draft;
    mesh_use *uses = calloc(draft->meshes.count, sizeof *uses);
    if (!uses) {
        return fail_memory(builder->out);
    }
    for (size_t i = 0; i < draft->instances.count; i++) {
        uses[draft->instances.at[i].mesh].instances++;
    }
    for (instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        if (copy->transform == NONE) {
            continue;
        }
        mesh_use *use = &uses[copy->mesh];
        transform *to_file = &draft->transforms.at[copy->transform];
        if (use->instances == 1) {
            put_in_place(builder, &draft->meshes.at[copy->mesh], to_file);
            copy->transform = NONE;
            continue;
        }
        if (!use->is_centred) {
            use->centre = centre_shared_mesh(builder, &draft->meshes.at[copy->mesh]);
            use->is_centred = true;
        }
        to_file->origin = transform_point(to_file, use->centre);
    }
    free(uses);
    return true;
}
