#include "globs.h"
#include "base/unicode.h"
#include "platform/wildcards.h"

#include <stdio.h>

static const char EXACT[] = "id:";

typedef struct {
    const model *draft;
    char *glob;                 // folded
    bool *elements, *materials; // whether each is picked
    bool has_memory;
} glob_search;

static bool matches(glob_search *search, string_id name)
{
    if (name == 0) {
        return false;
    }
    char *folded = fold_case(model_string(search->draft, name));
    search->has_memory &= folded != NULL;
    const bool is_match = folded && (strcmp(search->glob, folded) == 0 || wildcards_match(search->glob, folded));
    free(folded);
    return is_match;
}

static void pick(glob_search *search)
{
    const model *draft = search->draft;
    for (size_t i = 0; i < draft->aliases.count; i++) {
        search->elements[draft->aliases.at[i].element] |= matches(search, draft->aliases.at[i].name);
    }
    for (size_t i = 0; i < draft->elements.count; i++) {
        const element *which = &draft->elements.at[i];
        search->elements[i] |= (which->parent != NONE && search->elements[which->parent]) ||
                               matches(search, which->id) || matches(search, which->class_name) ||
                               matches(search, which->name);
    }
    for (size_t i = 0; i < draft->materials.count; i++) {
        search->materials[i] = matches(search, draft->materials.at[i].name);
    }
}

static void pick_id(glob_search *search, const char *id)
{
    const model *draft = search->draft;
    for (size_t i = 0; i < draft->elements.count; i++) {
        const element *which = &draft->elements.at[i];
        search->elements[i] = (which->parent != NONE && search->elements[which->parent]) ||
                              strcmp(model_string(draft, which->id), id) == 0;
    }
}

// Nothing brings back what is left out, or makes a room's shape seen.
static element_role changed_role(element_role old, element_role wanted)
{
    if (old == ROLE_UNSEEN) {
        return ROLE_LEFT_OUT;
    }
    return wanted == ROLE_LEFT_OUT || (ROLE_BIT(old) & SEEN_ROLES) != 0 ? wanted : old;
}

static bool apply_role(model *draft, const glob_search *search, element_role role)
{
    for (size_t i = 0; i < draft->elements.count; i++) {
        if (search->elements[i]) {
            draft->elements.at[i].role = changed_role(draft->elements.at[i].role, role);
        }
    }
    bool matched = false;
    for (instance *copy = draft->instances.at; copy < list_end(&draft->instances); copy++) {
        const uint32_t material_number = draft->meshes.at[copy->mesh].material;
        if (search->elements[copy->element] || (material_number != NONE && search->materials[material_number])) {
            matched = true;
            copy->role = changed_role(copy->role, role);
        }
    }
    return matched;
}

const char *id_in_glob(const char *glob)
{
    return bytes_start_with(bytes_of(glob), EXACT) ? glob + strlen(EXACT) : NULL;
}

bool builder_set_role(model_builder *builder, const char *glob, element_role role, bool *matched)
{
    model *draft = &builder->draft;
    glob_search search = {.draft = draft,
                          .glob = fold_case(glob),
                          .elements = calloc(draft->elements.count + 1, sizeof(bool)),
                          .materials = calloc(draft->materials.count + 1, sizeof(bool))};
    search.has_memory = search.glob && search.elements && search.materials;
    if (search.has_memory) {
        if (id_in_glob(glob)) {
            pick_id(&search, id_in_glob(glob));
        } else {
            pick(&search);
        }
        *matched = apply_role(draft, &search, role);
    }
    free(search.glob);
    free(search.elements);
    free(search.materials);
    return search.has_memory || fail_memory(builder->out);
}

void write_exact_glob(const model *source, uint32_t element_number, char glob[PATH_SIZE])
{
    snprintf(glob, PATH_SIZE, "%s%s", EXACT, model_string(source, source->elements.at[element_number].id));
}
