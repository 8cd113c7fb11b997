// Reads the products in batches. In each, every processor first finds bodies; then each item that is new becomes a
// shape, and every processor builds shapes; then they go to the builder in the file's order, so no result depends on
// timing.
#include "bodies.h"
#include "import/readers.h"
#include "losses.h"
#include "platform/task.h"
#include "products.h"
#include "styles.h"

enum { BATCH_SIZE = 2048 };
// The whole file may take as much work as this many elements may.
enum { WORK_FOR_FILE = 16 };

typedef struct {
    body whole;
    shaper finder;
    size_t first_use; // of the batch's uses of shapes: one for each piece, or with openings, one for all
} product_job;

// An item in one paint, or a whole body with its openings cut.
typedef struct {
    const product_job *owner; // these two only until it is built
    const piece *source;      // null for a whole body
    uint32_t paint;
    uint32_t next; // the same item in another paint
    shaded_solid built;
    shaper maker;
    uint32_t first_mesh, mesh_count; // in the builder
    size_t triangles;
} shape;

typedef struct {
    ifc_file file;
    model_builder *builder;
    uint32_t *added; // by entity: its element, its property set, or an item's newest shape
    name_index materials;
    LIST(product_job) batch;
    LIST(uint32_t) uses;
    LIST(shape) shapes;
    size_t first_new_shape;
    loss_list losses;
    double triangles;
    atomic_size_t work;
    atomic_bool is_refused;
} ifc_reader;

static bool may_work(const ifc_reader *ifc)
{
    return !ifc->is_refused && !ifc->builder->out->is_cancelled;
}

static void count_work(ifc_reader *ifc, shaper *done, entity product)
{
    if (atomic_fetch_add(&ifc->work, done->work) + done->work > WORK_FOR_FILE * work_allowed(&ifc->file)) {
        refuse(done, REFUSAL_TOO_MUCH, product);
    }
    if (done->refusal != REFUSAL_NONE) {
        ifc->is_refused = true;
    }
}

static bool heed_refusal(const ifc_reader *ifc, const shaper *done)
{
    report *out = ifc->builder->out;
    switch (done->refusal) {
    case REFUSAL_NONE:
        return report_may_continue(out);
    case REFUSAL_CYCLE:
        return fail_cycle(out, done->flaw);
    case REFUSAL_TOO_MUCH:
        return fail(out,
                    "#%llu, an %.*s, is repeated out of all proportion to the file, which is past the limit; the file "
                    "is damaged, so export it again",
                    (unsigned long long)done->flaw->id, (int)done->flaw->name_length, step_name(done->flaw).at);
    default:
        return fail_memory(out);
    }
}

static void find_job(void *context, size_t index, size_t worker)
{
    (void)worker;
    ifc_reader *ifc = context;
    product_job *job = &ifc->batch.at[index];
    if (may_work(ifc)) {
        find_body(&job->finder, job->whole.product, &job->whole);
        count_work(ifc, &job->finder, job->whole.product);
    }
}

static void build_job(void *context, size_t index, size_t worker)
{
    (void)worker;
    ifc_reader *ifc = context;
    shape *next = &ifc->shapes.at[ifc->first_new_shape + index];
    if (!may_work(ifc)) {
        return;
    }
    if (next->source) {
        build_piece(&next->maker, next->source, &next->built);
    } else {
        build_cut_body(&next->maker, &next->owner->whole, &next->built);
    }
    count_work(ifc, &next->maker, next->owner->whole.product);
}

// `source` is null for the whole body.
static bool use_shape(ifc_reader *ifc, const product_job *job, const piece *source)
{
    uint32_t unshared = NONE;
    // A flawed file may give a product or a property set as an item, and those have other uses for their entries.
    const bool is_shared = source && kind_of(source->item) >= IFC_MAPPED_ITEM;
    uint32_t *newest = is_shared ? &ifc->added[number_of(&ifc->file, source->item)] : &unshared;
    uint32_t found = *newest;
    while (found != NONE && ifc->shapes.at[found].paint != source->paint) {
        found = ifc->shapes.at[found].next;
    }
    if (found == NONE) {
        found = (uint32_t)ifc->shapes.count;
        if (!list_add(&ifc->shapes, (shape){job, source, source ? source->paint : NO_PAINT, *newest,
                                            .maker = shaper_for(&ifc->file)})) {
            return fail_memory(ifc->builder->out);
        }
        *newest = found;
    }
    return list_add(&ifc->uses, found) || fail_memory(ifc->builder->out);
}

static size_t use_count(const body *whole)
{
    return whole->openings.count > 0 ? 1 : whole->pieces.count;
}

static bool choose_shapes(ifc_reader *ifc)
{
    ifc->first_new_shape = ifc->shapes.count;
    ifc->uses.count = 0;
    for (product_job *job = ifc->batch.at; job < list_end(&ifc->batch); job++) {
        job->first_use = ifc->uses.count;
        bool is_chosen = heed_refusal(ifc, &job->finder);
        for (size_t i = 0; is_chosen && i < use_count(&job->whole); i++) {
            is_chosen = use_shape(ifc, job, job->whole.openings.count > 0 ? NULL : &job->whole.pieces.at[i]);
        }
        if (!is_chosen) {
            return false;
        }
    }
    return true;
}

static bool add_meshes(ifc_reader *ifc, shape *built)
{
    built->first_mesh = (uint32_t)ifc->builder->draft.meshes.count;
    built->mesh_count = (uint32_t)built->built.meshes.count;
    built->triangles = built->built.triangles.count;
    bool is_added = heed_refusal(ifc, &built->maker);
    for (size_t i = 0; is_added && i < built->mesh_count; i++) {
        uint32_t material_number = NONE;
        is_added = material_for_paint(&ifc->file, built->built.meshes.at[i].paint, ifc->builder, &ifc->materials,
                                      &material_number) &&
                   builder_add_shaded(ifc->builder, &built->built, i, material_number);
    }
    shaded_solid_free(&built->built);
    return is_added;
}

static bool add_instances(ifc_reader *ifc, const product_job *job)
{
    model_builder *builder = ifc->builder;
    const body *whole = &job->whole;
    const uint32_t owner = ifc->added[number_of(&ifc->file, whole->product)];
    element_role *role = &builder->draft.elements.at[owner].role;
    if (whole->is_reference && *role != ROLE_ROOM) {
        *role = ROLE_ABSTRACT;
    }
    entity flaw = job->finder.flaw;
    for (size_t i = 0; i < use_count(whole); i++) {
        const shape *used = &ifc->shapes.at[ifc->uses.at[job->first_use + i]];
        const transform to_file =
            transform_within(&whole->to_file, whole->openings.count > 0 ? IDENTITY : whole->pieces.at[i].to_product);
        flaw = flaw ? flaw : used->maker.flaw;
        ifc->triangles += (double)used->triangles;
        bool is_added = within_model_limits(0, ifc->triangles, builder->out);
        for (uint32_t k = 0; is_added && k < used->mesh_count; k++) {
            is_added = builder_add_instance(builder, used->first_mesh + k, owner, to_file);
        }
        if (!is_added) {
            return false;
        }
    }
    // Nothing is lost with a grid or an annotation, or with a site or a room that has only an outline.
    const bool is_outline = whole->pieces.count == 0 && (*role == ROLE_ROOM || is_named(whole->product, "IFCSITE"));
    return !flaw || *role == ROLE_ABSTRACT || is_outline || list_add(&ifc->losses, (loss){owner, flaw}) ||
           fail_memory(builder->out);
}

static bool read_batch(ifc_reader *ifc)
{
    parallel_for(ifc->batch.count, find_job, ifc);
    bool is_read = choose_shapes(ifc);
    if (is_read) {
        parallel_for(ifc->shapes.count - ifc->first_new_shape, build_job, ifc);
    }
    for (size_t i = ifc->first_new_shape; i < ifc->shapes.count; i++) {
        is_read = is_read && add_meshes(ifc, &ifc->shapes.at[i]);
        shaded_solid_free(&ifc->shapes.at[i].built);
    }
    for (size_t i = 0; i < ifc->batch.count; i++) {
        is_read = is_read && add_element(&ifc->file, ifc->batch.at[i].whole.product, ifc->builder, ifc->added) &&
                  add_instances(ifc, &ifc->batch.at[i]);
        body_free(&ifc->batch.at[i].whole);
    }
    ifc->batch.count = 0;
    return is_read;
}

static bool read_products(ifc_reader *ifc)
{
    report *out = ifc->builder->out;
    const size_t count = ifc->file.step.entities.count;
    ifc->added = list_of_none(count);
    if (!ifc->added || !list_reserve(&ifc->batch, BATCH_SIZE)) {
        return fail_memory(out);
    }
    for (size_t i = 0; i < count; i++) {
        entity next = &ifc->file.step.entities.at[i];
        if (is_element(&ifc->file, next)) {
            ifc->batch.at[ifc->batch.count++] = (product_job){.whole.product = next, .finder = shaper_for(&ifc->file)};
        }
        if (ifc->batch.count == BATCH_SIZE && !(read_batch(ifc) && report_progress(out, i, count))) {
            return false;
        }
    }
    return read_batch(ifc);
}

static bool report_losses(const ifc_reader *ifc)
{
    char words[MESSAGE_SIZE] = "it holds no element with a shape that can be walked";
    if (ifc->losses.count > 0) {
        describe_losses(&ifc->losses, &ifc->builder->draft, words);
    }
    if (ifc->triangles == 0) {
        return fail(ifc->builder->out, "%s", words);
    }
    if (ifc->losses.count > 0) {
        note(ifc->builder->out, "%s", words);
    }
    return true;
}

bool read_ifc(bytes content, model_builder *builder, project *files)
{
    (void)files;
    ifc_reader ifc = {.builder = builder};
    const bool is_read = ifc_open(content, builder->out, &ifc.file) && read_products(&ifc) && report_losses(&ifc);
    builder->declared = (declared_units){.units = {ifc.file.metres, IDENTITY.z}, .is_binding = ifc.file.metres > 0};
    ifc_close(&ifc.file);
    free(ifc.added);
    index_free(&ifc.materials);
    free(ifc.batch.at);
    free(ifc.uses.at);
    free(ifc.shapes.at);
    free(ifc.losses.at);
    return is_read;
}
