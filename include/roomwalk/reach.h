/// Where a body can go from a start, and by which way. It is found by walking: every link was made by a real walker, in
/// that direction, and every route has been walked from end to end before it is given out.
///
/// All of this only reads the world, whose parts count as they stand. A reach is immutable, so threads may share one.
#ifndef ROOMWALK_REACH_H
#define ROOMWALK_REACH_H

#include "walker.h"

/// For a person that is about a square kilometre.
#define RW_MAX_SPOTS 8000000u
#define RW_NO_SPOT UINT32_MAX

typedef struct rw_reach rw_reach;
typedef struct rw_route rw_route;

/// Is told the square metres found so far, some hundred times a second. False stops the work.
typedef bool rw_progress(void *context, double area);

typedef struct rw_reach_settings {
    rw_settings body;       ///< its mode must be `walk`
    double speed;           ///< of a walk: 0.01 to 1000
    double jumping_speed;   ///< across, in a jump: 0 for a body that does not jump, to 1000
    double crouched_height; ///< the body's own for one that does not crouch
    double max_drop;        ///< from one floor to the next; may be infinite
    double tick;            ///< the seconds for which routes are walked at a time: 0.001 to 0.1
    double range;           ///< no spot is further from the start, in plan; may be infinite
    rw_progress *progress;  ///< may be null
    void *context;
} rw_reach_settings;

/// A place where the body can stand. On open floor they form a grid; where it is tight they lie wherever they fit.
typedef struct rw_spot {
    rw_vec3 feet;
    double area;   ///< its share of where the body's centre can stand, from above; 0 for one that is off the grid
    uint32_t from; ///< the earlier spot from which it was first reached; RW_NO_SPOT for the start, which is spot 0
    bool returns;  ///< there is a way back to the start
} rw_spot;

/// A place where the ground ends, and the body can fall by more than a step.
typedef struct rw_brink {
    rw_vec3 feet;
    rw_vec3 outward; ///< horizontal, of unit length
    double fall;     ///< infinite if there is nothing to land on
} rw_brink;

typedef struct rw_reach_map {
    const rw_spot *spots;
    size_t spot_count;
    const rw_brink *brinks;
    size_t brink_count;
    double spacing; ///< of the grid, which has a spot at the middle of each square from the origin
    double area;    ///< of all the spots
} rw_reach_map;

/// This body, walking at 2.5 m/s with no jump, crouch or drop beyond its step height, in ticks of 1/120 s.
RW_API rw_reach_settings rw_default_reach_settings(rw_settings body);

/// Explores from where the body comes to rest when it is put at `feet`. The world must outlive the reach.
/// Fails with RW_BAD_NUMBER, RW_NO_ROOM if it has nowhere to stand, RW_TOO_LARGE, RW_STOPPED or RW_OUT_OF_MEMORY.
RW_API rw_status rw_reach_create(const rw_world *world, rw_reach_settings settings, rw_vec3 feet, rw_reach **reach);

/// Takes null.
RW_API void rw_reach_destroy(rw_reach *reach);

/// It lasts as long as the reach.
RW_API rw_reach_map rw_reach_map_of(const rw_reach *reach);

/// The nearest spot in plan within `distance`, of those within `height` of the feet's; or RW_NO_SPOT. It walks nowhere.
RW_API uint32_t rw_reach_nearest(const rw_reach *reach, rw_vec3 feet, double distance, double height);

/// The spot from which the body walks to within `tolerance` of `feet` in plan, or RW_NO_SPOT if it cannot get there.
RW_API uint32_t rw_reach_find(const rw_reach *reach, rw_vec3 feet, double tolerance);

/// Finds a short way between two places of the reach, which keeps off walls where there is room. It ends as
/// rw_reach_find does. Fails with RW_BAD_NUMBER, RW_NO_ROUTE or RW_OUT_OF_MEMORY.
RW_API rw_status rw_route_create(const rw_reach *reach, rw_vec3 from, rw_vec3 to, double tolerance, rw_route **route);

/// Takes null.
RW_API void rw_route_destroy(rw_route *route);

/// Copies up to `capacity` of the places that the feet pass, the first and last included, and returns how many there
/// are.
RW_API size_t rw_route_points(const rw_route *route, rw_vec3 *points, size_t capacity);

typedef enum rw_route_stage {
    RW_ROUTE_UNDER_WAY,
    RW_ROUTE_ARRIVED,
    RW_ROUTE_LOST, ///< something is in the way that was not, or has moved the walker: make a new route
} rw_route_stage;

typedef struct rw_steering {
    rw_route_stage stage;
    rw_intent intent;
    double height; ///< that the body should have; the route waits until it has
    rw_vec3 ahead; ///< a place a little further on, to look towards
} rw_steering;

/// What a walker in this state should do in the next tick. Call it once for each tick: the route keeps its place.
RW_API rw_steering rw_route_steer(rw_route *route, rw_state state);

#endif
