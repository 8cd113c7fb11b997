#include "parcel.h"

// clang-format off
#define FOR_EACH_OWN_LIST(action) \
    action(points) action(normals) action(colours) action(uvs[SLOT_BASE]) action(uvs[SLOT_EXTRA]) action(triangles)
// clang-format on

// It comes before each list's items.
typedef struct {
    uint64_t count, item_size;
} list_head;

static bool send_list(const void *items, list_head head, byte_sink *send, void *context)
{
    return send(context, &head, sizeof head) &&
           (head.count == 0 || send(context, items, (size_t)(head.count * head.item_size)));
}

bool parcel_send(const model_builder *builder, parcel_label label, byte_sink *send, void *context)
{
#define SEND(list)                                                                                                     \
    &&send_list(builder->list.at, (list_head){builder->list.count, sizeof *builder->list.at}, send, context)
#define SEND_DRAFT(list) SEND(draft.list)
    return send(context, &label, sizeof label) && send(context, &builder->declared, sizeof builder->declared)
                                                      FOR_EACH_OWN_LIST(SEND) FOR_EACH_MODEL_LIST(SEND_DRAFT);
}

typedef struct {
    report *out;
    byte_source *receive;
    void *context;
    bool is_whole; // so far
} delivery;

static void *receive_list(delivery *from, size_t item_size, size_t *count, size_t *capacity)
{
    list_head head = {0};
    from->is_whole = from->is_whole && from->receive(from->context, &head, sizeof head) &&
                     head.item_size == item_size && head.count < SIZE_MAX / item_size;
    if (!from->is_whole || head.count == 0) {
        return NULL;
    }
    void *items = malloc((size_t)head.count * item_size);
    *count = *capacity = items ? (size_t)head.count : 0;
    from->is_whole = items ? from->receive(from->context, items, *count * item_size) : fail_memory(from->out);
    return items;
}

bool parcel_receive(model_builder *builder, parcel_label *label, byte_source *receive, void *context)
{
    delivery from = {builder->out, receive, context,
                     receive(context, label, sizeof *label) &&
                         receive(context, &builder->declared, sizeof builder->declared)};
#define RECEIVE(list)                                                                                                  \
    builder->list.at = receive_list(&from, sizeof *builder->list.at, &builder->list.count, &builder->list.capacity);
#define RECEIVE_DRAFT(list) RECEIVE(draft.list)
    FOR_EACH_OWN_LIST(RECEIVE)
    FOR_EACH_MODEL_LIST(RECEIVE_DRAFT)
    return from.is_whole;
}

static bool append(void *context, const void *from, size_t size)
{
    string_pool *wrapped = context;
    if (!list_reserve(wrapped, size)) {
        return false;
    }
    memcpy(wrapped->at + wrapped->count, from, size);
    wrapped->count += size;
    return true;
}

bool parcel_wrap(const model_builder *builder, parcel_label label, string_pool *wrapped)
{
    wrapped->count = 0;
    return parcel_send(builder, label, append, wrapped) || fail_memory(builder->out);
}

static bool take(void *context, void *to, size_t size)
{
    bytes *left = context;
    if (size > left->size) {
        return false;
    }
    memcpy(to, left->at, size);
    *left = (bytes){left->at + size, left->size - size};
    return true;
}

bool parcel_unwrap(bytes wrapped, model_builder *builder, parcel_label *label)
{
    return (parcel_receive(builder, label, take, &wrapped) && wrapped.size == 0) ||
           fail(builder->out, "this page's model was written by another version of roomwalk; make the page again");
}
