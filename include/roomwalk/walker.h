/// A body that moves through a world and never enters a face.
/// One walker belongs to one thread at a time; walkers on different threads may share a world, until one joins it.
#ifndef ROOMWALK_WALKER_H
#define ROOMWALK_WALKER_H

#include "world.h"

/// In `fly` and `walk`, the distance that a walker keeps from every face.
#define RW_CONTACT_GAP 0.002

/// Gravity makes a fall no faster than this, in metres a second, on top of the sinking of the ground that was left.
#define RW_TERMINAL_SPEED 55.0

/// No snapshot has more bytes than this.
#define RW_MAX_SNAPSHOT 4096

typedef struct rw_walker rw_walker;

typedef enum rw_mode {
    RW_MODE_CLASSIC, ///< a move that touches a face is undone whole; no gravity
    RW_MODE_FLY,     ///< slides along what it hits; no gravity
    RW_MODE_WALK,    ///< slides, falls, jumps, and follows steps and slopes
} rw_mode;

typedef struct rw_settings {
    rw_mode mode;
    double radius;           ///< 0.01 to 100
    double height;           ///< standing: twice the radius to 1000
    double eye_depth;        ///< how far below the top the eye is: 0.01 to height - 0.01
    double step_height;      ///< the highest edge that is climbed: 0 to 1000
    double max_slope;        ///< in degrees, the steepest ground: 0 to 89
    double gravity;          ///< 0 to 1000
    double jump_speed;       ///< upward, at take-off, on top of the climb of a slope or stair: 0 to 1000
    uint32_t ignored_layers; ///< as in rw_filter
    bool has_wheels; ///< in `walk`, it is as wide at the floor as above it, and stops at a drop that it could not climb
    bool keeps_falling; ///< a fall off the world does not end where the body last stood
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
    bool crushed;     ///< a part has come into the body; until it leaves, the body does not fall and can only back away
    rw_vec3 velocity; ///< over the last step, with what parts added to it
    double landing_speed; ///< downward, if the last step ended a jump or fall; otherwise 0
    double turn;          ///< degrees by which the ground turned the body in the last step, anticlockwise from above
} rw_state;

/// A person of 1.8 m; for `classic`, the tutorial's sphere of radius 0.5 round the eye.
RW_API rw_settings rw_default_settings(rw_mode mode);

/// Makes a walker and places it as rw_walker_place does. The world must outlive it.
/// Fails with RW_BAD_NUMBER, RW_NO_ROOM or RW_OUT_OF_MEMORY.
RW_API rw_status rw_walker_create(const rw_world *world, rw_settings settings, rw_vec3 feet, rw_walker **walker);

/// Makes the walker's body a part of its world, so that it blocks other walkers and queries. From then on, any call
/// that changes the walker changes the world. Fails with RW_OUT_OF_MEMORY, or RW_BAD_INDEX if the world is another's or
/// the walker has joined already.
RW_API rw_status rw_walker_join(rw_walker *walker, rw_world *world, uint32_t layers, rw_part_id *id);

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

/// Changes the settings in the middle of a move, so a jump or a crouch goes on.
/// Fails with RW_BAD_NUMBER, also if the mode, radius or height is not what it was.
RW_API rw_status rw_walker_tune(rw_walker *walker, rw_settings settings);

/// In `walk`, sets the upward speed: on the ground, relative to that. Fails with RW_BAD_NUMBER beyond 1000 either way.
RW_API rw_status rw_walker_set_vertical_speed(rw_walker *walker, double speed);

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

/// As rw_walker_contacts, followed by up to 16 other faces that the body touched on its way in the last step.
RW_API size_t rw_walker_hits(const rw_walker *walker, rw_contact *hits, size_t capacity);

/// Writes all of the walker's state as plain bytes, and returns how many. Equal states give equal bytes.
/// Save at the end of a tick. The bytes are for this version of the library, and this byte order.
RW_API size_t rw_walker_save(const rw_walker *walker, unsigned char snapshot[RW_MAX_SNAPSHOT]);

/// Goes back to a saved state. With the parts put back by rw_part_place, the same calls then give the same bits again.
/// Fails with RW_BAD_NUMBER if the bytes are no snapshot.
RW_API rw_status rw_walker_restore(rw_walker *walker, const unsigned char *snapshot, size_t size);

#endif
