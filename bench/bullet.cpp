// Bullet's btKinematicCharacterController.
#include "engine.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <memory>

namespace
{

const rw_settings BODY = rw_default_settings(RW_MODE_WALK);

btVector3 vector_of(rw_vec3 v)
{
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

btTransform standing_at(rw_vec3 feet)
{
    return btTransform(btQuaternion::getIdentity(), vector_of({feet.x, feet.y + BODY.height / 2, feet.z}));
}

struct bullet {
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape shape{&triangles, true};
    btCapsuleShape capsule{btScalar(BODY.radius), btScalar(BODY.height - 2 * BODY.radius)};
    btCollisionObject ground;
    btPairCachingGhostObject ghost;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
    std::unique_ptr<btKinematicCharacterController> character;

    // Bullet only reads the arrays, though it asks for them without const.
    explicit bullet(rw_mesh mesh)
        : triangles(int(mesh.triangle_count), reinterpret_cast<int *>(const_cast<uint32_t *>(mesh.indices)), 12,
                    int(mesh.vertex_count), const_cast<float *>(mesh.vertices), 12)
    {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        world.getDispatchInfo().m_allowedCcdPenetration = 1e-4F; // or the controller sinks into the floor
        ground.setCollisionShape(&shape);
        ghost.setCollisionShape(&capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        world.addCollisionObject(&ground, btBroadphaseProxy::StaticFilter);
        world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    }
};

void *build(rw_mesh mesh)
{
    return new bullet(mesh);
}

void destroy(void *world)
{
    delete static_cast<bullet *>(world);
}

void place(void *world, rw_vec3 feet)
{
    auto &self = *static_cast<bullet *>(world);
    const btVector3 up(0, 1, 0);
    self.character =
        std::make_unique<btKinematicCharacterController>(&self.ghost, &self.capsule, btScalar(BODY.step_height), up);
    self.character->setGravity(up * btScalar(-BODY.gravity));
    self.character->setMaxSlope(btRadians(btScalar(BODY.max_slope)));
    self.character->setMaxPenetrationDepth(0.01F);
    self.ghost.setWorldTransform(standing_at(feet));
    self.world.updateSingleAabb(&self.ghost);
}

rw_vec3 step(void *world, rw_vec3 velocity, double seconds)
{
    auto &self = *static_cast<bullet *>(world);
    self.character->setWalkDirection(vector_of(velocity) * btScalar(seconds));
    self.character->updateAction(&self.world, btScalar(seconds));
    const btVector3 centre = self.ghost.getWorldTransform().getOrigin();
    return {centre.x(), centre.y() - BODY.height / 2, centre.z()};
}

double sweep(void *world, rw_vec3 feet, rw_vec3 move)
{
    auto &self = *static_cast<bullet *>(world);
    const btTransform from = standing_at(feet);
    const btTransform to = standing_at({feet.x + move.x, feet.y + move.y, feet.z + move.z});
    btCollisionWorld::ClosestConvexResultCallback first(from.getOrigin(), to.getOrigin());
    btCollisionWorld::objectQuerySingle(&self.capsule, from, to, &self.ground, &self.shape, btTransform::getIdentity(),
                                        first, 0);
    return first.m_closestHitFraction;
}

double ray(void *world, rw_vec3 origin, rw_vec3 move)
{
    auto &self = *static_cast<bullet *>(world);
    const btTransform from(btQuaternion::getIdentity(), vector_of(origin));
    const btTransform to(btQuaternion::getIdentity(), vector_of(origin) + vector_of(move));
    btCollisionWorld::ClosestRayResultCallback first(from.getOrigin(), to.getOrigin());
    btCollisionWorld::rayTestSingle(from, to, &self.ground, &self.shape, btTransform::getIdentity(), first);
    return first.m_closestHitFraction;
}

} // namespace

const engine BULLET = {"bullet", build, destroy, place, step, sweep, ray};
