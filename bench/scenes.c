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

bool bench_scene_open(const char *name, bench_scene *made)
{
    *made = (bench_scene){0};
    if (strncmp(name, "scan:", 5) == 0) {
        return open_scan(greater(strtod(name + 5, NULL), 0.002), made);
    }
    options chosen;
    options_parse(3, (char *[]){"", "--mode", "walk", NULL}, &chosen);
    made->model = load_now(&chosen, model_defaults(strcmp(name, "room") == 0 ? NULL : name), FOR_WALKING);
    if (!made->model ||
        !select_faces(&made->model->source, &made->model->drawing.merged, BLOCKING_ROLES, &made->faces)) {
        return false;
    }
    const bytes stem = path_stem(name);
    snprintf(made->label, sizeof made->label, "%.*s", (int)stem.size, stem.at);
    make_printable(made->label);
    made->mesh = made->faces.mesh;
    made->world = made->model->visitor.start.world;
    made->home = rw_walker_state(made->model->visitor.walker).body.feet;
    return true;
}

void bench_scene_close(bench_scene *self)
{
    rw_world_destroy(self->scan_world);
    mesh_free(&self->scan);
    free(self->faces.copy);
    scene_destroy(self->model);
}
