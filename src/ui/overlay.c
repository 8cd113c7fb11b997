#include "overlay.h"

#include "model/topology.h"
#include "panel.h"
#include <stdio.h>

enum { LISTED = 6 };

typedef struct {
    rw_box bounds;
    double distance;
    uint32_t face;
    rw_vec3 middle, normal;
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
    const listed_face found = {bounds, v3_square(apart), face,
                               v3_between(corners[0], v3_between(corners[1], corners[2], 0.5), 0.6),
                               v3_unit(area_normal(corners))};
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
        rw_world_visit(facts->shown->visitor.start.world,
                       (rw_box){v3_sub(nearby.body.min, margin), v3_add(nearby.body.max, margin)}, consider, &nearby);
    }
    qsort(nearby.faces, (size_t)nearby.count, sizeof *nearby.faces, by_number);
    return nearby;
}

static void draw_box(canvas *sheet, const projection *lens, rw_box box, packed_colour colour)
{
    edge edges[BOX_EDGES];
    box_edges(box, edges);
    for (int i = 0; i < BOX_EDGES; i++) {
        canvas_edge(sheet, lens, edges[i].ends[0], edges[i].ends[1], colour);
    }
}

static void outline_if_wanted(void *context, uint32_t face, const rw_vec3 corners[3])
{
    const wanted_face *wanted = context;
    for (int i = 0; face == wanted->face && i < 3; i++) {
        canvas_edge(wanted->sheet, wanted->lens, corners[i], corners[(i + 1) % 3], RED);
    }
}

// The contact that the move presses on hardest, other than ground that can be walked; its face is NONE if there is
// none.
static rw_contact blocking_contact(const player *visitor)
{
    enum { MOST = 32 };
    rw_contact contacts[MOST];
    const size_t count = rw_walker_hits(visitor->walker, contacts, MOST);
    const double walkable =
        visitor->body.mode == RW_MODE_WALK ? cos(visitor->body.max_slope * RADIANS_PER_DEGREE) : HUGE_VAL;
    rw_contact found = {.face = NONE};
    double hardest = -1e-6;
    for (size_t i = 0; i < count; i++) {
        if (v3_dot(contacts[i].normal, visitor->move) < hardest && contacts[i].normal.y < walkable) {
            hardest = v3_dot(contacts[i].normal, visitor->move);
            found = contacts[i];
        }
    }
    return found;
}

static const char *name_of(const scene *shown, rw_contact contact)
{
    return element_label(&shown->source, collider_element(&shown->colliders[COLLIDER_BLOCKING], contact));
}

// A visit does not tell a face's part, but a ray through the face does.
static void add_flags(panel *rows, const scene *shown, const listed_face *face, rw_flags flags)
{
    static const double DEPTH = 1e-4;
    rw_hit hit = {0};
    rw_cast_ray(shown->visitor.start.world, v3_along(face->middle, face->normal, DEPTH),
                v3_scale(face->normal, -2 * DEPTH), &hit);
    const rw_contact own = {.face = face->face,
                            .part = hit.blocked && hit.contact.face == face->face ? hit.contact.part : 0};
    char letters[16];
    snprintf(letters, sizeof letters, "%s %s %s", flags.x ? "X" : "\u2013", flags.y ? "Y" : "\u2013",
             flags.z ? "Z" : "\u2013");
    panel_add(rows, flags.x && flags.y && flags.z ? ROW_ALERT : ROW_PLAIN, letters, "%s, face %u", name_of(shown, own),
              face->face);
}

static void add_readings(panel *rows, const overlay_facts *facts, rw_contact blocker)
{
    const scene *shown = facts->shown;
    const player *visitor = &shown->visitor;
    const rw_state state = rw_walker_state(visitor->walker);
    const rw_vec3 safe = v3_add(state.eye, shown->source.placement.origin);
    const rw_vec3 asked = v3_add(safe, blocker.face == NONE ? v3(0, 0, 0) : visitor->move);
    const sighting ahead = scene_look(shown, visitor->now.eye, direction_of(visitor->now.yaw, visitor->now.pitch));
    if (blocker.face == NONE) {
        panel_add(rows, ROW_PLAIN, "blocked by", "nothing");
    } else {
        panel_add(rows, ROW_ALERT, "blocked by", "%s, face %u%s", name_of(shown, blocker), blocker.face,
                  state.restored ? ": restored" : "");
    }
    panel_add(rows, ROW_PLAIN, "position", "%.3f, %.3f, %.3f", asked.x, asked.y, asked.z);
    panel_add(rows, ROW_PLAIN, "last safe", "%.3f, %.3f, %.3f", safe.x, safe.y, safe.z);
    panel_add(rows, ROW_PLAIN, "looking at", "%s",
              ahead.is_met ? element_label(&shown->source, ahead.element) : "nothing");
    panel_add(rows, ROW_PLAIN, "step, frame", "%.1f \u00B5s, %.1f ms", facts->step_seconds * 1e6,
              facts->frame_seconds * 1e3);
}

rectangle overlay_draw(canvas *sheet, rectangle space, const projection *lens, const overlay_facts *facts)
{
    const rw_capsule body = rw_walker_state(facts->shown->visitor.walker).body;
    const listing nearby = find_nearby(facts, body);
    // With the gap, or a face that the body rests on would show as clear of it.
    const double gap = 2 * RW_CONTACT_GAP;
    const rw_capsule reach = {v3_raised(body.feet, -gap), body.radius + gap, body.height + 2 * gap};
    rw_flags flags[LISTED];
    for (int i = 0; i < nearby.count; i++) {
        flags[i] = rw_face_flags(nearby.faces[i].bounds, reach, facts->shown->visitor.move);
        const bool all = flags[i].x && flags[i].y && flags[i].z;
        draw_box(sheet, lens, nearby.faces[i].bounds, all ? ORANGE : (packed_colour){{0, 150, 255, 110}});
    }
    const rw_contact blocked = blocking_contact(&facts->shown->visitor);
    const uint32_t blocker = blocked.face;
    if (blocker != NONE) {
        const rw_vec3 slack = {gap, gap, gap};
        rw_world_visit(facts->shown->visitor.start.world,
                       (rw_box){v3_sub(blocked.point, slack), v3_add(blocked.point, slack)}, outline_if_wanted,
                       &(wanted_face){sheet, lens, blocker});
    }
    panel rows = {0};
    for (int i = 0; i < nearby.count; i++) {
        add_flags(&rows, facts->shown, &nearby.faces[i], flags[i]);
    }
    add_readings(&rows, facts, blocked);
    return panel_draw(&rows, sheet, space, (rw_vec2){0, 0});
}
