#include "kinds.h"

#define KIND_NAME(name) #name,
static const char *const KINDS[] = {"", FOR_EACH_KIND(KIND_NAME)};

// Every subtype of IfcProduct that can stand in a file. Files have them in capitals.
// clang-format off
static const char *const PRODUCT_CLASSES[] = {
    "Actuator", "AirTerminal", "AirTerminalBox", "AirToAirHeatRecovery", "Alarm", "Alignment", "AlignmentCant",
    "AlignmentHorizontal", "AlignmentSegment", "AlignmentVertical", "Annotation", "AudioVisualAppliance", "Beam",
    "BeamStandardCase", "Bearing", "Boiler", "Borehole", "Bridge", "BridgePart", "Building", "BuildingElementPart",
    "BuildingElementProxy", "BuildingStorey", "BuiltElement", "Burner", "CableCarrierFitting", "CableCarrierSegment",
    "CableFitting", "CableSegment", "CaissonFoundation", "ChamferEdgeFeature", "Chiller", "Chimney", "CivilElement",
    "Coil", "Column", "ColumnStandardCase", "CommunicationsAppliance", "Compressor", "Condenser", "Controller",
    "ConveyorSegment", "CooledBeam", "CoolingTower", "Course", "Covering", "CurtainWall", "Damper", "DeepFoundation",
    "DiscreteAccessory", "DistributionBoard", "DistributionChamberElement", "DistributionControlElement",
    "DistributionElement", "DistributionFlowElement", "DistributionPort", "Door", "DoorStandardCase", "DuctFitting",
    "DuctSegment", "DuctSilencer", "EarthworksCut", "EarthworksElement", "EarthworksFill", "ElectricAppliance",
    "ElectricDistributionBoard", "ElectricDistributionPoint", "ElectricFlowStorageDevice",
    "ElectricFlowTreatmentDevice", "ElectricGenerator", "ElectricMotor", "ElectricTimeControl", "ElectricalElement",
    "ElementAssembly", "EnergyConversionDevice", "Engine", "EquipmentElement", "EvaporativeCooler", "Evaporator",
    "ExternalSpatialElement", "Facility", "FacilityPartCommon", "Fan", "Fastener", "Filter",
    "FireSuppressionTerminal", "FlowController", "FlowFitting", "FlowInstrument", "FlowMeter", "FlowMovingDevice",
    "FlowSegment", "FlowStorageDevice", "FlowTerminal", "FlowTreatmentDevice", "Footing", "FurnishingElement",
    "Furniture", "GeographicElement", "Geomodel", "Geoslice", "GeotechnicalStratum", "Grid", "HeatExchanger",
    "Humidifier", "ImpactProtectionDevice", "Interceptor", "JunctionBox", "Kerb", "Lamp", "LightFixture",
    "LinearElement", "LinearPositioningElement", "LiquidTerminal", "MarineFacility", "MarinePart",
    "MechanicalFastener", "MedicalDevice", "Member", "MemberStandardCase", "MobileTelecommunicationsAppliance",
    "MooringDevice", "MotorConnection", "NavigationElement", "OpeningElement", "OpeningStandardCase", "Outlet",
    "Pavement", "Pile", "PipeFitting", "PipeSegment", "Plate", "PlateStandardCase", "ProjectionElement",
    "ProtectiveDevice", "ProtectiveDeviceTrippingUnit", "Proxy", "Pump", "Rail", "Railing", "Railway", "RailwayPart",
    "Ramp", "RampFlight", "Referent", "ReinforcedSoil", "ReinforcingBar", "ReinforcingMesh", "Road", "RoadPart",
    "Roof", "RoundedEdgeFeature", "SanitaryTerminal", "Sensor", "ShadingDevice", "Sign", "Signal", "Site", "Slab",
    "SlabElementedCase", "SlabStandardCase", "SolarDevice", "Space", "SpaceHeater", "SpatialZone", "StackTerminal",
    "Stair", "StairFlight", "StructuralCurveAction", "StructuralCurveConnection", "StructuralCurveMember",
    "StructuralCurveMemberVarying", "StructuralCurveReaction", "StructuralLinearAction",
    "StructuralLinearActionVarying", "StructuralPlanarAction", "StructuralPlanarActionVarying",
    "StructuralPointAction", "StructuralPointConnection", "StructuralPointReaction", "StructuralSurfaceAction",
    "StructuralSurfaceConnection", "StructuralSurfaceMember", "StructuralSurfaceMemberVarying",
    "StructuralSurfaceReaction", "SurfaceFeature", "SwitchingDevice", "SystemFurnitureElement", "Tank", "Tendon",
    "TendonAnchor", "TendonConduit", "TrackElement", "Transformer", "TransportElement", "TubeBundle",
    "UnitaryControlElement", "UnitaryEquipment", "Valve", "Vehicle", "VibrationDamper", "VibrationIsolator",
    "VirtualElement", "VoidingFeature", "Wall", "WallElementedCase", "WallStandardCase", "WasteTerminal", "Window",
    "WindowStandardCase",
};
// clang-format on

static bool add_kind(name_index *kinds, const char *name, size_t kind)
{
    char in_file[80] = "IFC";
    size_t length = strlen(in_file);
    for (; *name; name++) {
        if (*name != '_') {
            in_file[length++] = ascii_upper(*name);
        }
    }
    return index_set(kinds, (bytes){in_file, length}, (uint32_t)kind);
}

bool index_kinds(name_index *kinds)
{
    bool has_memory = true;
    for (size_t i = 1; has_memory && i < COUNT_OF(KINDS); i++) {
        has_memory = add_kind(kinds, KINDS[i], i);
    }
    for (size_t i = 0; has_memory && i < COUNT_OF(PRODUCT_CLASSES); i++) {
        has_memory = add_kind(kinds, PRODUCT_CLASSES[i], IFC_FIRST_PRODUCT + i);
    }
    return has_memory;
}

const char *product_class(uint32_t kind)
{
    return PRODUCT_CLASSES[kind - IFC_FIRST_PRODUCT];
}
