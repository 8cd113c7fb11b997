// Jolt's CharacterVirtual, tuned: four triangles to a leaf, a short predictive distance and a plain capsule.
#ifndef BENCH_JOLT_H
#define BENCH_JOLT_H

#include <roomwalk/walker.h>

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

using namespace JPH;

inline const rw_settings BODY = rw_default_settings(RW_MODE_WALK);

inline Vec3 vector_of(rw_vec3 v)
{
    return {float(v.x), float(v.y), float(v.z)};
}

inline RefConst<Shape> mesh_shape(rw_mesh mesh)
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
    return settings.Create().Get();
}

inline RefConst<Shape> body_shape()
{
    return new CapsuleShape(float(BODY.height / 2 - BODY.radius), float(BODY.radius));
}

inline CharacterVirtualSettings character_settings(const Shape *capsule)
{
    CharacterVirtualSettings settings;
    settings.mShape = capsule;
    settings.mShapeOffset = Vec3(0, float(BODY.height / 2), 0);
    settings.mMaxSlopeAngle = DegreesToRadians(float(BODY.max_slope));
    settings.mPredictiveContactDistance = 0.02F;
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -float(BODY.radius));
    return settings;
}

// Kept apart from the mesh, so that setting it up is not timed as part of the build.
struct physics {
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectVsBroadPhaseLayerFilter any_layer;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    TempAllocatorImpl scratch{16 << 20};

    explicit physics(const Shape *mesh)
    {
        layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
        system.Init(2048, 0, 4, 4, layers, any_layer, any_pair);
        system.GetBodyInterface().CreateAndAddBody({mesh, RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0},
                                                   EActivation::DontActivate);
        system.OptimizeBroadPhase();
    }

    // Returns the feet.
    rw_vec3 step(CharacterVirtual &character, rw_vec3 velocity, double seconds)
    {
        const Vec3 gravity(0, -float(BODY.gravity), 0);
        const bool grounded = character.GetGroundState() == CharacterVirtual::EGroundState::OnGround;
        const Vec3 kept = grounded ? character.GetGroundVelocity() : Vec3(0, character.GetLinearVelocity().GetY(), 0);
        character.SetLinearVelocity(vector_of(velocity) + kept + gravity * float(seconds));
        CharacterVirtual::ExtendedUpdateSettings settings;
        settings.mWalkStairsStepUp = Vec3(0, float(BODY.step_height), 0);
        settings.mStickToFloorStepDown = -settings.mWalkStairsStepUp;
        character.ExtendedUpdate(float(seconds), gravity, settings, {}, {}, {}, {}, scratch);
        const RVec3 feet = character.GetPosition();
        return {feet.GetX(), feet.GetY(), feet.GetZ()};
    }
};

#endif
