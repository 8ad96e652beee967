#pragma once

#include <sightline/vectors.hpp>

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sightline {

/// Costs or weights by cost component, or levels by kind of access.
using NamedValues = std::map<std::string, double>;

/// The limits of an agent's body, apart from its radius.
struct Body {
    std::optional<double> height{};
    /// The highest step that it can take, up or down.
    std::optional<double> maxClimb{};
    /// In degrees.
    std::optional<double> maxSlope{};

    friend bool operator==(const Body&, const Body&) = default;
};

/// What a face asks of a body. The body must fit under the headroom, and must manage either the slope or the step.
struct Footing {
    double headroom = std::numeric_limits<double>::infinity();
    /// In degrees.
    double slope = 0;
    /// The height of the step that the face is part of. It is infinite on a slope that is too long to step over.
    double step = std::numeric_limits<double>::infinity();

    friend bool operator==(const Footing&, const Footing&) = default;
};

/// A polygon of any winding, convex or not.
struct MeshFace {
    std::vector<std::uint32_t> vertices{};
    /// An index into Mesh::regionNames. Without one the face is open ground.
    std::optional<std::uint32_t> region{};
    /// A bake gives each face one. A face without one has only the slope of its own shape.
    std::optional<Footing> footing{};
};

/// The walkable surface, as exported. It is welded and repaired when a world is built from it.
struct Mesh {
    std::vector<Vec3> vertices{};
    std::vector<MeshFace> faces{};
    /// A name that the map does not define as a region costs the same as open ground.
    std::vector<std::string> regionNames{};
    /// True of a baked mesh. Its faces are joined only where they share vertices, and are taken as they are, however
    /// steep.
    bool isWelded = false;
};

struct Region {
    /// Per unit of length. A component that is left out costs 0, but a search is refused if a region that its agent
    /// may enter would cost it nothing.
    NamedValues costs{};
    /// The least access levels that let an agent in.
    NamedValues requirements{};

    friend bool operator==(const Region&, const Region&) = default;
};

struct HeightRange {
    double low = 0;
    double high = 0;

    friend bool operator==(const HeightRange&, const HeightRange&) = default;
};

/// A simple polygon laid on the surface. It covers each connected piece of surface inside it that comes within
/// `reach` of `y`, or else the nearest piece.
struct Area {
    std::vector<Vec2> outline{};
    double y = 0;
    double reach = 1;
    /// Leaves out the faces that lie wholly above or below, for a spiral that is all one piece.
    std::optional<HeightRange> yRange{};

    friend bool operator==(const Area&, const Area&) = default;
};

struct Obstacle {
    std::string id{};
    Area area{};
    bool enabled = true;
    /// A hole takes the floor away, as when a bridge falls. A point over it lands on the floor beneath, if there is
    /// one.
    bool isHole = false;

    friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

/// The last zone over a place sets its costs. The requirements of all that lies beneath still hold.
struct Zone {
    std::string id{};
    std::string region{};
    Area area{};

    friend bool operator==(const Zone&, const Zone&) = default;
};

/// A lift, ladder, jump or teleporter. It costs `costs` once, however far it spans.
struct Link {
    std::string id{};
    Vec3 from{};
    Vec3 to{};
    NamedValues costs{};
    NamedValues requirements{};
    std::optional<double> maxRadius{};
    bool oneWay = false;
    bool enabled = true;

    friend bool operator==(const Link&, const Link&) = default;
};

/// A part of the map whose nodes connect only to each other, and to the nodes on its border.
struct SubGraph {
    std::string id{};
    Area area{};

    friend bool operator==(const SubGraph&, const SubGraph&) = default;
};

struct AgentProfile {
    double radius = 0;
    /// A component that is left out weighs 1.
    NamedValues weights{};
    NamedValues access{};
    /// A limit that is left out is that of the map's first body. See MapContents::bodies.
    Body body{};

    friend bool operator==(const AgentProfile&, const AgentProfile&) = default;
};

struct GraphSettings {
    /// Joins all visible pairs and prices every start edge through V, as a lecture would. Slower, with the same routes.
    bool textbook = false;
    /// The greatest distance between nodes along a region's border. By default it suits the region's size.
    std::optional<double> borderSpacing{};
    /// Puts nodes this far apart on slopes, so that routes can go round hills. By default there are none.
    std::optional<double> interiorSpacing{};
    /// Joins nodes however far apart they are, even on a map so open that this takes much time and memory.
    bool full = false;

    friend bool operator==(const GraphSettings&, const GraphSettings&) = default;
};

/// Everything about a map but its mesh.
struct MapContents {
    /// Steeper faces, in degrees, are not walkable.
    double maxSlope = 89;
    /// Points of the mesh and of outlines that are this close are the same point, so a narrower gap is closed.
    double weldDistance = 0.001;
    /// The radius by which the mesh has already been shrunk from its walls. An agent keeps only the rest of its
    /// radius from the mesh's edge, and obstacles grow to match.
    double erodedBy = 0;
    /// Open ground costs 1 in the first component and 0 in the rest.
    std::vector<std::string> costComponents{"distance"};
    std::map<std::string, Region> regions{};
    std::vector<Zone> zones{};
    std::vector<Obstacle> obstacles{};
    std::vector<Link> links{};
    std::vector<SubGraph> subGraphs{};
    GraphSettings graph{};
    /// The bodies that the graph serves. An agent with another body goes where the most able of these goes that is no
    /// more able than it is in any way. Its search is refused if there is none. A baked mesh tells apart only the
    /// bodies that it was baked for, so leave this as readMap gives it for such a mesh.
    std::vector<Body> bodies{};

    friend bool operator==(const MapContents&, const MapContents&) = default;
};

} // namespace sightline
