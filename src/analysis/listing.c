#include "listing.h"
#include "base/report.h"
#include "base/unicode.h"

// Rounding and then adding zero keeps "-0.000000" from being printed.
static double shown(double metres)
{
    return (round(metres * 1e6) + 0.0) / 1e6;
}

void write_position(FILE *file, const model *source, rw_vec3 point)
{
    const rw_vec3 seen = v3_add(point, source->placement.origin);
    fprintf(file, "%.6f,%.6f,%.6f", shown(seen.x), shown(seen.y), shown(seen.z));
}

void write_model_facts(FILE *file, const model *source, const geometry *merged)
{
    fprintf(file, "triangles: %zu\npassable: %zu\nvertices: %zu\nmaterials: %zu\ntextures: %zu\nmin: ",
            model_triangles(source, PRESENT_ROLES), model_triangles(source, PASSABLE_ROLES), merged->vertex_count,
            model_defined_materials(source), model_drawn_images(source));
    write_position(file, source, source->bounds.min);
    fputs("\nmax: ", file);
    write_position(file, source, source->bounds.max);
    char up[UP_NAME_SIZE];
    name_up(source->placement.units.up, up);
    fprintf(file, "\nscale: %.9g\nup: %s\n", source->placement.units.scale, up);
}

typedef struct {
    double area;
    rw_box own, inner; // round its own faces, and round those of all that lies within it
} element_size;

static void measure_elements(const model *source, const geometry *merged, element_size *sizes)
{
    for (size_t i = 0; i < source->elements.count; i++) {
        sizes[i] = (element_size){0, NO_BOX, NO_BOX};
    }
    for (size_t i = 0; i < source->instances.count; i++) {
        element_size *size = &sizes[source->instances.at[i].element];
        for (size_t face = 0; face < instance_faces(source, i); face++) {
            rw_vec3 corners[3];
            instance_corners(source, merged, i, face, corners);
            size->area += v3_length(area_normal(corners)) / 2;
            size->own = box_union(size->own, box_round(corners));
        }
    }
    for (size_t i = source->elements.count; i-- > 0;) {
        const uint32_t parent = source->elements.at[i].parent;
        if (parent != NONE) {
            sizes[parent].inner = box_union(sizes[parent].inner, box_union(sizes[i].own, sizes[i].inner));
        }
    }
}

// A storey with nothing on it is still a row.
static void place_empty_storeys(const model *source, element_size *sizes)
{
    for (size_t i = 0; i < source->storeys.count; i++) {
        const storey *which = &source->storeys.at[i];
        if (box_is_empty(sizes[which->element].inner) && source->elements.at[which->element].role != ROLE_LEFT_OUT) {
            sizes[which->element].inner = box_with(NO_BOX, place_point(&source->placement, which->datum));
        }
    }
}

// A tab or a line break in a name would otherwise start another cell.
static void write_cell(FILE *file, const model *source, string_id words)
{
    char copy[MESSAGE_SIZE];
    snprintf(copy, sizeof copy, "%s", model_string(source, words));
    make_printable(copy);
    fprintf(file, "%s\t", copy);
}

bool write_element_list(FILE *file, const model *source, const geometry *merged)
{
    element_size *sizes = malloc(source->elements.count * sizeof *sizes);
    if (!sizes) {
        return false;
    }
    measure_elements(source, merged, sizes);
    place_empty_storeys(source, sizes);
    fputs("id\tclass\tname\tstorey\tarea\tmin\tmax\n", file);
    for (size_t i = 0; i < source->elements.count; i++) {
        const element *which = &source->elements.at[i];
        const rw_box bounds = box_is_empty(sizes[i].own) ? sizes[i].inner : sizes[i].own;
        if (box_is_empty(bounds)) {
            continue;
        }
        write_cell(file, source, which->id);
        write_cell(file, source, which->class_name);
        write_cell(file, source, which->name);
        write_cell(file, source, which->storey == NONE ? 0 : source->elements.at[which->storey].name);
        fprintf(file, "%.6f\t", sizes[i].area);
        write_position(file, source, bounds.min);
        fputc('\t', file);
        write_position(file, source, bounds.max);
        fputc('\n', file);
    }
    free(sizes);
    return true;
}
