// bench_export MODEL COPIES FILE.obj FILE.mtl: writes what is seen of a model, in metres with Y up and without
// textures, so that a peer which cannot read it can draw it. The copies stand side by side along X.
#include "app/load.h"
#include "import/import.h"

static void write_materials(const model *source, FILE *file)
{
    for (size_t i = 0; i < source->materials.count; i++) {
        const float *colour = source->materials.at[i].colour;
        fprintf(file, "newmtl m%zu\nKd %f %f %f\nd %f\n", i, (double)colour[0], (double)colour[1], (double)colour[2],
                (double)colour[3]);
    }
    fprintf(file, "newmtl m%u\nKd 0.8 0.8 0.8\n", NONE);
}

// `numbers` is by vertex, and holds its number in the file once it has been written.
static void write_instance(const scene *opened, size_t number, rw_vec3 shift, uint32_t *numbers, uint32_t *written,
                           FILE *file)
{
    const face_run run = opened->merged.runs[number];
    for (size_t face = 0; face < instance_faces(&opened->source, number); face++) {
        const uint32_t *vertices = opened->merged.triangles[run.first + face].corner;
        rw_vec3 corners[3];
        instance_corners(&opened->source, &opened->merged, number, face, corners);
        for (int i = 0; i < 3; i++) {
            if (numbers[vertices[i]] == NONE || run.is_shared) {
                const rw_vec3 at = v3_add(corners[i], shift);
                fprintf(file, "v %.4f %.4f %.4f\n", at.x, at.y, at.z);
                numbers[vertices[i]] = ++*written;
            }
        }
        fprintf(file, "f %u %u %u\n", numbers[vertices[0]], numbers[vertices[1]], numbers[vertices[2]]);
    }
}

// All copies of one material come together, so that a peer has as few things to draw as can be.
static void write_faces(const scene *opened, long copies, FILE *file)
{
    const model *source = &opened->source;
    const double spacing = 1.05 * (source->bounds.max.x - source->bounds.min.x);
    uint32_t written = 0;
    for (uint32_t used = NONE; used + 1 <= source->materials.count; used++) {
        fprintf(file, "usemtl m%u\n", used);
        for (long copy = 0; copy < copies; copy++) {
            const rw_vec3 shift = v3_along(source->placement.origin, IDENTITY.x, spacing * (double)copy);
            uint32_t *numbers = list_of_none(opened->merged.vertex_count);
            for (size_t i = 0; numbers && i < source->instances.count; i++) {
                const instance *next = &source->instances.at[i];
                if (has_role(next, SEEN_ROLES) && source->meshes.at[next->mesh].material == used) {
                    write_instance(opened, i, shift, numbers, &written, file);
                }
            }
            free(numbers);
        }
    }
}

int main(int argc, char **argv)
{
    import_run_if_child(argc, argv);
    options chosen;
    scene *opened = argc == 5 && options_parse(2, argv, &chosen) ? load_now(&chosen, &chosen.model, FOR_LISTING) : NULL;
    FILE *faces = opened ? fopen(argv[3], "w") : NULL;
    FILE *materials = faces ? fopen(argv[4], "w") : NULL;
    if (!materials) {
        return 1;
    }
    fprintf(faces, "mtllib %s\n", path_base_name(argv[4]));
    write_faces(opened, strtol(argv[2], NULL, 10), faces);
    write_materials(&opened->source, materials);
    return fclose(faces) != 0 || fclose(materials) != 0;
}
