#include "scenes.h"
#include "app/load.h"
#include "base/unicode.h"

static bool open_scan(double cell, bench_scene *made)
{
    uint64_t seed = 1;
    made->scan = mesh_scan(&seed, cell, 0.005);
    made->mesh = mesh_view(&made->scan);
    made->home = v3(2, 0.01, 3);
    snprintf(made->label, sizeof made->label, "scan_%gcm", cell * 100);
    const bool is_built = rw_world_create(made->mesh, &made->scan_world) == RW_OK;
    made->world = made->scan_world;
    return is_built;
}

// For the peers. The benchmark's models have no shared meshes.
static bool copy_solid_faces(bench_scene *made)
{
    const model *source = &made->model->source;
    const geometry *merged = &made->model->merged;
    made->faces = malloc(merged->triangle_count * sizeof(triangle));
    size_t count = 0;
    for (size_t i = 0; made->faces && i < source->instances.count; i++) {
        if (has_role(&source->instances.at[i], BLOCKING_ROLES) && !merged->runs[i].is_shared) {
            memcpy(made->faces + count, merged->triangles + merged->runs[i].first,
                   instance_faces(source, i) * sizeof(triangle));
            count += instance_faces(source, i);
        }
    }
    made->mesh = (rw_mesh){merged->positions->xyz, merged->vertex_count, (const uint32_t *)made->faces, count};
    return made->faces != NULL;
}

bool bench_scene_open(const char *name, bench_scene *made)
{
    *made = (bench_scene){0};
    if (strncmp(name, "scan:", 5) == 0) {
        return open_scan(greater(strtod(name + 5, NULL), 0.002), made);
    }
    options chosen;
    options_parse(5, (char *[]){"", "--mode", "walk", "--ground", "none", NULL}, &chosen);
    if (strcmp(name, "room") != 0) {
        path_list_add(&chosen.model.files, name);
    }
    made->model = load_now(&chosen, &chosen.model, FOR_WALKING);
    if (!made->model || !copy_solid_faces(made)) {
        return false;
    }
    const bytes stem = path_stem(name);
    snprintf(made->label, sizeof made->label, "%.*s", (int)stem.size, stem.at);
    make_printable(made->label);

    made->world = made->model->visitor.start.world;
    made->home = rw_walker_state(made->model->visitor.walker).body.feet;
    return true;
}

void bench_scene_close(bench_scene *self)
{
    rw_world_destroy(self->scan_world);
    mesh_free(&self->scan);
    free(self->faces);
    scene_destroy(self->model);
}
