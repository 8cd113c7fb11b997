// Where a body can go from the start, and what is wrong.
#ifndef ANALYSIS_SURVEY_H
#define ANALYSIS_SURVEY_H

#include "base/viewpoint.h"
#include "obstacle.h"

typedef enum { FINDING_BLOCKED, FINDING_NO_TURN, FINDING_DROP, FINDING_LEAK, FINDING_TRAP, FINDING_KINDS } finding_kind;
extern const char *const FINDING_NAMES[FINDING_KINDS];

// From the 2010 ADA Standards and the International Building Code, in metres.
static const double TURNING_CIRCLE = 1.525;
static const double UNGUARDED_DROP = 0.76;
// A way that is at least this wide is not measured.
static const double AMPLE_WIDTH = 2;

typedef struct {
    finding_kind kind;
    rw_vec3 at;
    viewpoint view;          // from a place that the body reaches
    uint32_t element;        // may be NONE
    const char *measure;     // such as "width"; null if there is none
    double measured, needed; // the second is the limit
    char text[MESSAGE_SIZE];
} finding;

typedef struct {
    bool is_reached;
    uint32_t spot;             // while the survey is being made
    double narrowest, turning; // metres; zero where they are not measured
    uint32_t cause;            // the finding that keeps the body out, or NONE
} room_result;

typedef enum { TILE_REACHED, TILE_CUT_OFF, TILE_TRAP, TILE_KINDS } tile_kind;

// A square of floor, to colour.
typedef struct {
    rw_vec3 centre;
    double side;
    tile_kind kind;
} tile;

// Zeroed, it is empty.
typedef struct {
    site of;
    double area;
    rw_vec3 start;
    LIST(finding) findings;
    LIST(tile) tiles;
    room_result *rooms; // by room
} survey;

// It can be cancelled through the site's report. Free it even after a failure.
bool survey_create(const site *where, survey *made);
void survey_free(survey *self);

// The rest is for the files that make findings. These return false when out of memory.

// Fills in the view, for one that is met going `way`.
bool add_finding(survey *self, const rw_reach *reach, finding *added, rw_vec3 way);
bool find_blockages(survey *self, const rw_reach *reach);
bool find_hazards(survey *self, const rw_reach *reach);

#endif
