// Jolt's CharacterVirtual, tuned: four triangles to a leaf, a short predictive distance and a plain capsule.
#include "engine.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>

using namespace JPH;

namespace
{

const rw_settings BODY = rw_default_settings(RW_MODE_WALK);

Vec3 vector_of(rw_vec3 v)
{
    return {float(v.x), float(v.y), float(v.z)};
}

// Kept apart from the mesh, so that setting it up is not timed as part of the build.
struct physics {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter any_layer;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    TempAllocatorImpl scratch{16 << 20};
    Ref<CharacterVirtual> character;

    explicit physics(const Shape *mesh)
    {
        layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
        system.Init(4, 0, 4, 4, layers, any_layer, any_pair);
        system.GetBodyInterface().CreateAndAddBody({mesh, RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0},
                                                   EActivation::DontActivate);
        system.OptimizeBroadPhase();
    }
};

struct jolt {
    RefConst<Shape> mesh;
    RefConst<Shape> capsule = new CapsuleShape(float(BODY.height / 2 - BODY.radius), float(BODY.radius));
    std::unique_ptr<physics> world;
};

void *build(rw_mesh mesh)
{
    if (!Factory::sInstance) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
    VertexList vertices(mesh.vertex_count);
    IndexedTriangleList triangles(mesh.triangle_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        vertices[i] = Float3(mesh.vertices[3 * i], mesh.vertices[3 * i + 1], mesh.vertices[3 * i + 2]);
    }
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        triangles[i] = IndexedTriangle(mesh.indices[3 * i], mesh.indices[3 * i + 1], mesh.indices[3 * i + 2], 0);
    }
    MeshShapeSettings settings(std::move(vertices), std::move(triangles));
    settings.mMaxTrianglesPerLeaf = 4;
    auto *self = new jolt;
    self->mesh = settings.Create().Get();
    return self;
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
    CharacterVirtualSettings settings;
    settings.mShape = self.capsule;
    settings.mShapeOffset = Vec3(0, float(BODY.height / 2), 0);
    settings.mMaxSlopeAngle = DegreesToRadians(float(BODY.max_slope));
    settings.mPredictiveContactDistance = 0.02F;
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -float(BODY.radius));
    self.world->character = new CharacterVirtual(&settings, vector_of(feet), Quat::sIdentity(), &self.world->system);
}

rw_vec3 step(void *world, rw_vec3 velocity, double seconds)
{
    physics &self = *static_cast<jolt *>(world)->world;
    CharacterVirtual &character = *self.character;
    const Vec3 gravity(0, -float(BODY.gravity), 0);
    const bool grounded = character.GetGroundState() == CharacterVirtual::EGroundState::OnGround;
    const Vec3 falling(0, grounded ? 0 : character.GetLinearVelocity().GetY(), 0);
    character.SetLinearVelocity(vector_of(velocity) + falling + gravity * float(seconds));
    CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mWalkStairsStepUp = Vec3(0, float(BODY.step_height), 0);
    settings.mStickToFloorStepDown = -settings.mWalkStairsStepUp;
    character.ExtendedUpdate(float(seconds), gravity, settings, {}, {}, {}, {}, self.scratch);
    const RVec3 feet = character.GetPosition();
    return {feet.GetX(), feet.GetY(), feet.GetZ()};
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
