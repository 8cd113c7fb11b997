/// A body that moves through a world and never enters a face.
/// One walker belongs to one thread at a time; walkers on different threads may share a world.
#ifndef ROOMWALK_WALKER_H
#define ROOMWALK_WALKER_H

#include "world.h"

/// In `fly` and `walk`, the distance that a walker keeps from every face.
#define RW_CONTACT_GAP 0.002

typedef struct rw_walker rw_walker;

typedef enum rw_mode {
    RW_MODE_CLASSIC, ///< a move that touches a face is undone whole; no gravity
    RW_MODE_FLY,     ///< slides along what it hits; no gravity
    RW_MODE_WALK,    ///< slides, falls, jumps, and follows steps and slopes
} rw_mode;

typedef struct rw_settings {
    rw_mode mode;
    double radius;      ///< 0.01 to 100
    double height;      ///< standing: twice the radius to 1000
    double eye_depth;   ///< how far below the top the eye is: 0.01 to height - 0.01
    double step_height; ///< the highest edge that is climbed: 0 to 1000
    double max_slope;   ///< in degrees, the steepest ground: 0 to 89
    double gravity;     ///< 0 to 1000
    double jump_speed;  ///< upward, at take-off: 0 to 1000
} rw_settings;

typedef struct rw_intent {
    rw_vec3 velocity; ///< reached at once; `walk` ignores its y
    bool jump;        ///< in `walk`, takes off if on the ground
} rw_intent;

typedef struct rw_state {
    rw_capsule body; ///< as it is now, crouched or not; its feet are the last safe position
    rw_vec3 eye;
    double vertical_speed; ///< of a jump or fall, upward
    bool grounded;
    rw_contact ground; ///< what bears the body, when `grounded`
    bool restored;     ///< in the last step, a move was undone and the last safe position restored
    bool returned;     ///< in the last step, the body fell off the world and went back to where it last stood
} rw_state;

/// A person of 1.8 m; for `classic`, the tutorial's sphere of radius 0.5 round the eye.
RW_API rw_settings rw_default_settings(rw_mode mode);

/// Makes a walker and places it as rw_walker_place does. The world must outlive it.
/// Fails with RW_BAD_NUMBER, RW_NO_ROOM or RW_OUT_OF_MEMORY.
RW_API rw_status rw_walker_create(const rw_world *world, rw_settings settings, rw_vec3 feet, rw_walker **walker);

/// Takes null.
RW_API void rw_walker_destroy(rw_walker *walker);

/// Puts the walker at rest at `feet`, standing upright. If it overlaps a face there, it is moved out the short way,
/// by no more than its height, and with its eye on the same side of every face where that can be done.
/// Fails with RW_BAD_NUMBER or RW_NO_ROOM.
RW_API rw_status rw_walker_place(rw_walker *walker, rw_vec3 feet);

/// Changes the mode or the body. The new one is at rest and as upright as there is room for, with its eye as near to
/// the old eye as it can be, and never through a face from it.
/// Fails with RW_BAD_NUMBER, or RW_NO_ROOM when the new body does not fit there, even crouched.
RW_API rw_status rw_walker_configure(rw_walker *walker, rw_settings settings);

/// Crouches or stands, with the feet where they are: takes the height nearest to `height` that lies between a sphere's
/// and the standing one, and has room. Fails with RW_BAD_NUMBER.
RW_API rw_status rw_walker_set_height(rw_walker *walker, double height);

/// Moves the walker by one tick. Allocates nothing. Fails with RW_BAD_NUMBER unless `seconds` is 0 to 10 and the move
/// is at most 10 km long.
RW_API rw_status rw_walker_step(rw_walker *walker, rw_intent intent, double seconds);

RW_API rw_state rw_walker_state(const rw_walker *walker);

/// Copies up to `capacity` of the faces that the body touches, one for each direction, and returns how many it copied.
/// In `classic` that is the face, if any, that undid the last move.
RW_API size_t rw_walker_contacts(const rw_walker *walker, rw_contact *contacts, size_t capacity);

#endif
