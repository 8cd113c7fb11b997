// The faces that a walker touches now, and those that it touched on its way.
#include "walker.h"

static bool is_among(const rw_contact *contacts, size_t count, const rw_contact *sought)
{
    for (size_t i = 0; i < count; i++) {
        if (contacts[i].face == sought->face && contacts[i].part == sought->part) {
            return true;
        }
    }
    return false;
}

void rw_log_touches(hit_log *log, const touch_set *touches)
{
    for (const touch *t = touches->at; t < touches->at + touches->count; t++) {
        const rw_contact hit = touch_contact(t);
        // The ground of a long step could fill the log, so it may take only half.
        const int limit = t->normal.y > 0.7 ? MAX_HITS / 2 : MAX_HITS;
        if (t->gap < TOUCH_GAP && log->count < limit && !is_among(log->at, (size_t)log->count, &hit)) {
            log->at[log->count++] = hit;
        }
    }
}

size_t rw_walker_contacts(const rw_walker *walker, rw_contact *contacts, size_t capacity)
{
    size_t count = 0;
    if (walker->settings.mode == RW_MODE_CLASSIC) {
        if (walker->last.has_blocker && capacity > 0) {
            contacts[count++] = walker->last.blocker;
        }
        return count;
    }
    const touch_set *touches = &walker->safe.touches;
    for (int i = 0; i < touches->count && count < capacity; i++) {
        if (touches->at[i].gap < RW_CONTACT_GAP) {
            contacts[count++] = touch_contact(&touches->at[i]);
        }
    }
    return count;
}

size_t rw_walker_hits(const rw_walker *walker, rw_contact *hits, size_t capacity)
{
    size_t count = rw_walker_contacts(walker, hits, capacity);
    for (int i = 0; i < walker->log.count && count < capacity; i++) {
        if (!is_among(hits, count, &walker->log.at[i])) {
            hits[count++] = walker->log.at[i];
        }
    }
    return count;
}
