#include "jolt.h"
#include "engine.h"

#include <memory>

namespace
{

struct jolt {
    RefConst<Shape> mesh;
    RefConst<Shape> capsule = body_shape();
    std::unique_ptr<physics> world = nullptr;
    Ref<CharacterVirtual> character = nullptr;
};

void *build(rw_mesh mesh)
{
    return new jolt{mesh_shape(mesh)};
}

void destroy(void *world)
{
    delete static_cast<jolt *>(world);
}

void place(void *world, rw_vec3 feet)
{
    auto &self = *static_cast<jolt *>(world);
    if (!self.world) {
        self.world = std::make_unique<physics>(self.mesh);
    }
    const CharacterVirtualSettings settings = character_settings(self.capsule);
    self.character = new CharacterVirtual(&settings, vector_of(feet), Quat::sIdentity(), &self.world->system);
}

rw_vec3 step(void *world, rw_vec3 velocity, double seconds)
{
    auto &self = *static_cast<jolt *>(world);
    return self.world->step(*self.character, velocity, seconds);
}

// Sweeps and rays go straight to the mesh, which is the quickest way that Jolt has.
double sweep(void *world, rw_vec3 feet, rw_vec3 move)
{
    const auto &self = *static_cast<jolt *>(world);
    feet.y += BODY.height / 2;
    const ShapeCast cast(self.capsule, Vec3::sOne(), Mat44::sTranslation(vector_of(feet)), vector_of(move));
    ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    ClosestHitCollisionCollector<CastShapeCollector> first;
    CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, self.mesh, Vec3::sOne(), {}, Mat44::sIdentity(), {},
                                                   {}, first);
    return first.HadHit() ? first.mHit.mFraction : 1;
}

double ray(void *world, rw_vec3 origin, rw_vec3 move)
{
    RayCastResult hit;
    return static_cast<jolt *>(world)->mesh->CastRay({vector_of(origin), vector_of(move)}, {}, hit) ? hit.mFraction : 1;
}

} // namespace

const engine JOLT = {"jolt", build, destroy, place, step, sweep, ray};
