// The boxes are Jolt's own kinematic boxes, and are put in place with no physics update, which is its quickest way.
#include "jolt.h"
#include "motion.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <vector>

namespace
{

// A physics update would keep the broad phase tight.
constexpr int TICKS_BETWEEN_REBUILDS = 30;

struct jolt {
    physics world;
    CharacterVsCharacterCollisionSimple list;
    std::vector<BodyID> boxes;
    std::vector<box_pose> poses;
    std::vector<Ref<CharacterVirtual>> characters;
    int ticks = 0;

    explicit jolt(const Shape *floor) : world(floor)
    {
    }
};

Quat turn_of(box_pose pose)
{
    return Quat::sRotation(Vec3::sAxisY(), float(pose.radians));
}

template <bool has_bodies> void *build(const motion_scene *scene)
{
    const RefConst<Shape> floor = mesh_shape(scene->floor);
    auto *self = new jolt(floor);
    for (int i = 0; i < scene->box_count; i++) {
        const box_pose pose = scene->poses[i];
        const BodyCreationSettings box(new BoxShape(vector_of(scene->half_sizes[i]), 0.02F), vector_of(pose.centre),
                                       turn_of(pose), EMotionType::Kinematic, 0);
        self->boxes.push_back(self->world.system.GetBodyInterface().CreateAndAddBody(box, EActivation::Activate));
        self->poses.push_back(pose);
    }
    CharacterVirtualSettings settings = character_settings(body_shape());
    if (has_bodies && scene->walker_count > 1) {
        settings.mInnerBodyShape = settings.mShape;
    }
    for (int i = 0; i < scene->walker_count; i++) {
        auto *added =
            new CharacterVirtual(&settings, vector_of(scene->feet[i]), Quat::sIdentity(), &self->world.system);
        self->characters.emplace_back(added);
        if (!has_bodies) {
            added->SetCharacterVsCharacterCollision(&self->list);
            self->list.Add(added);
        }
    }
    return self;
}

void destroy(void *world)
{
    delete static_cast<jolt *>(world);
}

void move_boxes(void *world, const box_pose *poses, double seconds)
{
    auto &self = *static_cast<jolt *>(world);
    for (size_t i = 0; i < self.boxes.size(); i++) {
        const Vec3 velocity = (vector_of(poses[i].centre) - vector_of(self.poses[i].centre)) / float(seconds);
        const Vec3 spin(0, float((poses[i].radians - self.poses[i].radians) / seconds), 0);
        self.world.system.GetBodyInterfaceNoLock().SetPositionRotationAndVelocity(
            self.boxes[i], vector_of(poses[i].centre), turn_of(poses[i]), velocity, spin);
        self.poses[i] = poses[i];
    }
    if (self.ticks++ % TICKS_BETWEEN_REBUILDS == 0) {
        self.world.system.OptimizeBroadPhase();
    }
}

rw_vec3 step(void *world, int walker, rw_vec3 velocity, double seconds)
{
    auto &self = *static_cast<jolt *>(world);
    return self.world.step(*self.characters[size_t(walker)], velocity, seconds);
}

} // namespace

const motion_engine JOLT_WITH_LIST = {"jolt, list", build<false>, destroy, move_boxes, step};
const motion_engine JOLT_WITH_BODIES = {"jolt, bodies", build<true>, destroy, move_boxes, step};
