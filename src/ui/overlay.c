#include "overlay.h"

#include <stdio.h>

enum { LISTED = 6, READINGS = 5, LABEL_SIZE = 48 };

typedef struct {
    rw_box bounds;
    double distance;
    uint32_t face;
} listed_face;

typedef struct {
    canvas *sheet;
    const projection *lens;
    uint32_t face;
} wanted_face;

typedef struct {
    rw_box body;
    int count;
    listed_face faces[LISTED];
} listing;

static bool is_same_box(rw_box a, rw_box b)
{
    return v3_square(v3_sub(a.min, b.min)) + v3_square(v3_sub(a.max, b.max)) == 0;
}

static void consider(void *context, uint32_t face, const rw_vec3 corners[3])
{
    listing *nearby = context;
    const rw_box bounds = box_round(corners);
    const rw_vec3 apart =
        v3_max(v3(0, 0, 0), v3_max(v3_sub(bounds.min, nearby->body.max), v3_sub(nearby->body.min, bounds.max)));
    const listed_face found = {bounds, v3_square(apart), face};
    listed_face *furthest = nearby->faces;
    for (listed_face *old = nearby->faces; old < nearby->faces + nearby->count; old++) {
        if (is_same_box(old->bounds, bounds)) {
            return; // the other half of a quad
        }
        if (old->distance > furthest->distance) {
            furthest = old;
        }
    }
    if (nearby->count < LISTED) {
        nearby->faces[nearby->count++] = found;
    } else if (found.distance < furthest->distance) {
        *furthest = found;
    }
}

static int by_number(const void *a, const void *b)
{
    return (int)((const listed_face *)a)->face - (int)((const listed_face *)b)->face;
}

static listing find_nearby(const overlay_facts *facts, rw_capsule body)
{
    listing nearby = {.body = {v3_raised(body.feet, body.radius), v3_raised(body.feet, body.height - body.radius)}};
    for (int doublings = 0; doublings < 10 && nearby.count < LISTED; doublings++) {
        const double reach = ldexp(1.2 * body.radius, doublings);
        const rw_vec3 margin = v3(reach, reach, reach);
        nearby.count = 0;
        rw_world_visit(facts->visitor->start.world,
                       (rw_box){v3_sub(nearby.body.min, margin), v3_add(nearby.body.max, margin)}, consider, &nearby);
    }
    qsort(nearby.faces, (size_t)nearby.count, sizeof *nearby.faces, by_number);
    return nearby;
}

static void draw_edge(canvas *sheet, const projection *lens, rw_vec3 from, rw_vec3 to, packed_colour colour)
{
    vec4s ends[2];
    for (int i = 0; i < 2; i++) {
        const rw_vec3 p = v3_sub(i ? to : from, v3_of(lens->eye.raw));
        ends[i] = glms_mat4_mulv(lens->view_projection, (vec4s){{(float)p.x, (float)p.y, (float)p.z, 1}});
    }
    if (ends[0].w < lens->near && ends[1].w < lens->near) {
        return;
    }
    rw_vec2 pixels[2];
    for (int i = 0; i < 2; i++) {
        const float behind = lens->near - ends[i].w;
        const vec4s end =
            behind > 0 ? glms_vec4_lerp(ends[i], ends[1 - i], behind / (ends[1 - i].w - ends[i].w)) : ends[i];
        pixels[i] = (rw_vec2){(1 + (double)(end.x / end.w)) * sheet->size.width / 2,
                              (1 - (double)(end.y / end.w)) * sheet->size.height / 2};
    }
    canvas_line(sheet, pixels[0], pixels[1], sheet->unit, colour);
}

static rw_vec3 box_corner(rw_box box, int bits)
{
    return v3(bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y, bits & 4 ? box.max.z : box.min.z);
}

static void draw_box(canvas *sheet, const projection *lens, rw_box box, packed_colour colour)
{
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                draw_edge(sheet, lens, box_corner(box, corner), box_corner(box, corner | axis), colour);
            }
        }
    }
}

static void outline_if_wanted(void *context, uint32_t face, const rw_vec3 corners[3])
{
    const wanted_face *wanted = context;
    for (int i = 0; face == wanted->face && i < 3; i++) {
        draw_edge(wanted->sheet, wanted->lens, corners[i], corners[(i + 1) % 3], RED);
    }
}

// The contact that the move presses on hardest; its face is NONE if it presses on none.
static rw_contact blocking_contact(const overlay_facts *facts)
{
    rw_contact contacts[16];
    const size_t count = rw_walker_contacts(facts->visitor->walker, contacts, 16);
    rw_contact found = {.face = NONE};
    double hardest = -1e-6;
    for (size_t i = 0; i < count; i++) {
        if (v3_dot(contacts[i].normal, facts->visitor->move) < hardest) {
            hardest = v3_dot(contacts[i].normal, facts->visitor->move);
            found = contacts[i];
        }
    }
    return found;
}

static void name_face(const overlay_facts *facts, uint32_t face, char label[LABEL_SIZE])
{
    const uint32_t owner = collider_element(&facts->colliders[COLLIDER_BLOCKING], (rw_contact){.face = face});
    snprintf(label, LABEL_SIZE, "%.24s  face %u", element_label(facts->source, owner), face);
}

static const char *name_ahead(const overlay_facts *facts)
{
    const viewpoint view = facts->visitor->now;
    const uint32_t seen =
        pick_element(facts->colliders, view.eye, v3_scale(direction_of(view.yaw, view.pitch), RW_MAX_COORDINATE));
    return seen == NONE ? "nothing" : element_label(facts->source, seen);
}

static rw_vec2 cell(const canvas *sheet, int column, int row)
{
    return (rw_vec2){(2 * MARGIN + column) * sheet->unit, (2 * MARGIN + row * LINE_HEIGHT) * sheet->unit};
}

static void draw_flags(canvas *sheet, int row, const char *label, rw_flags flags)
{
    const bool on[3] = {flags.x, flags.y, flags.z};
    for (int axis = 0; axis < 3; axis++) {
        canvas_text(sheet, cell(sheet, 10 * axis, row), (char[]){(char)(on[axis] ? 'X' + axis : '-'), 0},
                    on[axis] ? ORANGE : DIM_INK);
    }
    canvas_text(sheet, cell(sheet, 36, row), label, flags.x && flags.y && flags.z ? ORANGE : INK);
}

static void draw_readings(canvas *sheet, const overlay_facts *facts, uint32_t blocker)
{
    const rw_state state = rw_walker_state(facts->visitor->walker);
    const rw_vec3 safe = v3_add(state.eye, facts->source->placement.origin);
    const rw_vec3 asked = v3_add(safe, blocker == NONE ? v3(0, 0, 0) : facts->visitor->move);
    char label[LABEL_SIZE] = "nothing";
    if (blocker != NONE) {
        name_face(facts, blocker, label);
    }
    char lines[READINGS][128];
    snprintf(lines[0], sizeof *lines, "blocked by %s%s", label, state.restored ? ": restored" : "");
    snprintf(lines[1], sizeof *lines, "position  %.3f, %.3f, %.3f", asked.x, asked.y, asked.z);
    snprintf(lines[2], sizeof *lines, "last safe  %.3f, %.3f, %.3f", safe.x, safe.y, safe.z);
    snprintf(lines[3], sizeof *lines, "looking at %.30s", name_ahead(facts));
    snprintf(lines[4], sizeof *lines, "step %.1f us, frame %.1f ms", facts->step_seconds * 1e6,
             facts->frame_seconds * 1e3);
    for (int i = 0; i < READINGS; i++) {
        canvas_text(sheet, cell(sheet, 0, LISTED + 1 + i), lines[i], i == 0 && blocker != NONE ? ORANGE : INK);
    }
}

void overlay_draw(canvas *sheet, const projection *lens, const overlay_facts *facts)
{
    const rw_capsule body = rw_walker_state(facts->visitor->walker).body;
    const listing nearby = find_nearby(facts, body);
    // With the gap, or a face that the body rests on would show as clear of it.
    const double gap = 2 * RW_CONTACT_GAP;
    const rw_capsule reach = {v3_raised(body.feet, -gap), body.radius + gap, body.height + 2 * gap};
    rw_flags flags[LISTED];
    for (int i = 0; i < nearby.count; i++) {
        flags[i] = rw_face_flags(nearby.faces[i].bounds, reach, facts->visitor->move);
        const bool all = flags[i].x && flags[i].y && flags[i].z;
        draw_box(sheet, lens, nearby.faces[i].bounds, all ? ORANGE : (packed_colour){{0, 150, 255, 110}});
    }
    const rw_contact blocked = blocking_contact(facts);
    const uint32_t blocker = blocked.face;
    if (blocker != NONE) {
        const rw_vec3 slack = {gap, gap, gap};
        rw_world_visit(facts->visitor->start.world,
                       (rw_box){v3_sub(blocked.point, slack), v3_add(blocked.point, slack)}, outline_if_wanted,
                       &(wanted_face){sheet, lens, blocker});
    }
    canvas_rectangle(sheet,
                     (rectangle){{MARGIN * sheet->unit, MARGIN * sheet->unit}, cell(sheet, 250, LISTED + 1 + READINGS)},
                     PANEL);
    for (int i = 0; i < nearby.count; i++) {
        char label[LABEL_SIZE];
        name_face(facts, nearby.faces[i].face, label);
        draw_flags(sheet, i, label, flags[i]);
    }
    draw_readings(sheet, facts, blocker);
}
