/// Types that every part of libroomwalk shares. Units are metres and seconds; Y is up.
///
/// The library has no globals and never touches files or a clock. A function that returns an error has changed
/// nothing, its outputs included. Pointers must not be null unless the contract says so. The same calls give the same
/// bits on every processor and system.
#ifndef ROOMWALK_BASE_H
#define ROOMWALK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The library's own build sets this, to export what these headers declare and nothing else.
#ifndef RW_EXPORT
#define RW_EXPORT
#endif

#ifdef __cplusplus
#define RW_API extern "C" RW_EXPORT
#else
#define RW_API RW_EXPORT
#endif

/// No vertex may lie further than this from the origin on any axis: a world is at most 200 km across.
#define RW_MAX_COORDINATE 100000.0
#define RW_MAX_TRIANGLES 100000000u

typedef enum rw_status {
    RW_OK,
    RW_BAD_NUMBER,    ///< NaN, infinity, or a value outside its documented range
    RW_BAD_INDEX,     ///< a vertex or a part is named that does not exist
    RW_TOO_LARGE,     ///< beyond RW_MAX_COORDINATE, RW_MAX_TRIANGLES or RW_MAX_SPOTS
    RW_OUT_OF_MEMORY, ///< an allocation failed
    RW_NO_ROOM,       ///< the body fits nowhere near the place asked for
    RW_NO_ROUTE,      ///< the body cannot get from the one place to the other
    RW_STOPPED,       ///< the caller asked for the work to stop
} rw_status;

typedef struct rw_vec3 {
    double x, y, z;
} rw_vec3;

typedef struct rw_box {
    rw_vec3 min, max;
} rw_box;

/// An upright capsule. One whose height is twice its radius is a sphere.
typedef struct rw_capsule {
    rw_vec3 feet;  ///< the lowest point
    double radius; ///< 0.0001 to 1000
    double height; ///< from the feet to the top: twice the radius to 10,000
} rw_capsule;

/// Names a part of a world. Part 0 is the mesh that the world was built from.
typedef uint32_t rw_part_id;

/// A place where a body or ray meets a face.
typedef struct rw_contact {
    rw_vec3 point;  ///< on the face
    rw_vec3 normal; ///< unit length, from the face towards the body
    uint32_t face;  ///< the triangle's number in its part's mesh; 0 for a walker's body
    rw_part_id part;
} rw_contact;

/// A static sentence for a status.
RW_API const char *rw_status_text(rw_status status);

#endif
