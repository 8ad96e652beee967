#include "formats/mesh/surface_export.hpp"

#include "formats/mesh/glb_writer.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/mesh/obj_writer.hpp"
#include "formats/text.hpp"
#include "geometry/portable_order.hpp"
#include "inspect/face_cutter.hpp"
#include "platform/files.hpp"
#include "search/agent_graph.hpp"

namespace sightline {
namespace {

/// The tangents round a corner then stray from the arc by 2% of the radius, which keeps the triangles few.
constexpr double exportedCornerStep = pi / 8;
/// All that is exported is walkable, however steep a sliver of it is.
constexpr double anySlope = 89.999;

/// Gathers the pieces of the faces, each under the name of its region.
class PieceGatherer {
public:
    PieceGatherer(const WorldState& world, const std::optional<AgentLimits>& limits, MapFile& tuning)
        : world_(world), detail_(world.surface().detail()), isShrunk_(limits.has_value()),
          cutter_(world.terrain(), limits.value_or(AgentLimits{}), exportedCornerStep), tuning_(tuning) {}

    Mesh gather() {
        for (const FaceId face : detail_.faces().ids()) {
            addFace(face);
        }
        return std::move(mesh_);
    }

private:
    void addFace(FaceId face) {
        std::vector<const ZoneFootprint*> zones;
        world_.terrain().zones().forEachNear(boxOf(detail_.triangle(face)), [&](const ZoneFootprint& zone) {
            if (zone.coversDetail(face)) {
                zones.push_back(&zone);
            }
        });
        portable::sort(zones, std::greater{}, &ZoneFootprint::layer);
        FaceBlockers blockers = isShrunk_ ? cutter_.blockersOf(face) : FaceBlockers{};
        const RegionId own = detail_.face(face).region;
        for (std::size_t top = 0; top < zones.size(); ++top) {
            for (const Triangle& piece : cutter_.cut(face, blockers, zones[top]->outline)) {
                addUnderZone(face, piece, zones[top]->region, accessOf(own), std::span(zones).subspan(top + 1));
            }
            blockers.outlines.push_back(zones[top]->outline);
        }
        for (const Triangle& piece : cutter_.cut(face, blockers)) {
            addPiece(face, piece, world_.costs().regions()[own].name);
        }
    }

    [[nodiscard]] AccessMask accessOf(RegionId region) const {
        return world_.terrain().groundOf(region).requiredAccess & ~world_.costs().barriers();
    }

    /// The top zone sets the costs, but what lies beneath it still needs its access.
    void addUnderZone(FaceId face, const Triangle& piece, RegionId top, AccessMask needed,
                      std::span<const ZoneFootprint* const> beneath) {
        needed |= accessOf(top);
        const auto locked = std::ranges::find_if(
            beneath, [&](const ZoneFootprint* zone) { return (accessOf(zone->region) & ~needed) != 0; });
        if (locked == beneath.end()) {
            addPiece(face, piece, regionNeeding(top, needed));
            return;
        }
        const std::span<const ZoneFootprint* const> rest(locked + 1, beneath.end());
        const Polygon& outline = (*locked)->outline;
        for (const Triangle& inside : cutter_.cutPiece(piece, {}, outline)) {
            addUnderZone(face, inside, top, needed | accessOf((*locked)->region), rest);
        }
        for (const Triangle& outside : cutter_.cutPiece(piece, {&outline, 1}, {})) {
            addUnderZone(face, outside, top, needed, rest);
        }
    }

    /// The region itself, or else a new one with its costs that needs more access.
    std::string regionNeeding(RegionId region, AccessMask needed) {
        const std::string& own = world_.costs().regions()[region].name;
        if (needed == accessOf(region)) {
            return own;
        }
        std::string name = own + " with " + world_.costs().describe(needed);
        tuning_.contents.regions[name] = {tuning_.contents.regions[own].costs, world_.costs().levelsFor(needed)};
        return name;
    }

    void addPiece(FaceId face, const Triangle& piece, const std::string& region) {
        std::array<Vec3, 3> corners;
        std::ranges::transform(piece, corners.begin(), [&](Vec2 point) { return positionOf(face, point); });
        sightline::addFace(mesh_, corners, namer_.regionFor(region, ""));
    }

    /// A face's own vertices stay exactly as they are.
    [[nodiscard]] Vec3 positionOf(FaceId face, Vec2 point) const {
        const VertexId vertex = vertexAt(detail_, {face, point});
        return vertex.valid() ? detail_.vertices()[vertex] : detail_.position({face, point});
    }

    const WorldState& world_;
    const DetailMesh& detail_;
    bool isShrunk_;
    FaceCutter cutter_;
    MapFile& tuning_;
    Mesh mesh_;
    std::map<std::string, Region> noRegions_;
    RegionNamer namer_{mesh_, noRegions_};
};

/// The links that the agent can take, with their ends where it stands to take them.
std::vector<Link> linksFor(const WorldState& world, const QueryFilter& filter) {
    AgentGraph graph(world, filter);
    graph.refresh();
    std::vector<Link> links;
    for (Link link : world.contents().links) {
        const LinkId id = world.linkIds().at(link.id);
        const auto standAt = [&](std::uint8_t end, Vec3& point) {
            const NodeId node = world.graph().linkNode({id, end});
            const auto place = node.valid() ? graph.surfacePointOf(node) : std::nullopt;
            point = place ? world.surface().position(*place) : point;
            return place.has_value();
        };
        if (filter.cost(world.layout().links[id]) < infinity && standAt(0, link.from) && standAt(1, link.to)) {
            links.push_back(std::move(link));
        }
    }
    return links;
}

/// Leaves in the tuning only what still holds once the surface has been shrunk for one agent.
void narrowToAgent(MapFile& tuning, const AgentProfile& agent, const std::string& name) {
    tuning.contents.obstacles.clear();
    tuning.contents.erodedBy = std::max(tuning.contents.erodedBy, agent.radius);
    tuning.agents.clear();
    if (!name.empty()) {
        tuning.agents[name] = {agent.radius, agent.weights, agent.access};
    }
    // The goal of a query that expects no route may have been cut away.
    std::erase_if(tuning.queries, [&](const SavedQuery& query) {
        return query.trip.agent != name || query.trip.radius || !query.isReachable;
    });
    if (tuning.trip) {
        tuning.trip = Trip{tuning.trip->from, tuning.trip->to, name, {}};
    }
}

/// A mesh file has no place for headroom or for the height of a step.
void dropBodies(ExportedSurface& exported) {
    exported.tuning.contents.bodies.clear();
    for (auto& [name, agent] : exported.tuning.agents) {
        if (std::exchange(agent.body, {}) != Body{}) {
            exported.warnings.push_back("the height, climb and slope of " + quote(name) +
                                        " are not kept, so every agent can use all the ground that any can; export "
                                        "for one agent to keep them");
        }
    }
}

/// Welding reaches over the rounding of the floats that glTF holds.
double weldForFloats(const Mesh& mesh) {
    double largest = 0;
    for (const Vec3 vertex : mesh.vertices) {
        largest = std::max({largest, std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)});
    }
    return portable::powerOfTwoAbove(2 * largest * std::numeric_limits<float>::epsilon());
}

std::vector<ExportedSurface::Part> partsOf(const WorldState& world, const ExportChoice& choice) {
    const DetailMesh& detail = world.surface().detail();
    std::map<std::string, ExportedSurface::Part> parts;
    std::map<std::pair<RegionId, VertexId>, std::uint32_t> numbers;
    for (const Face& face : detail.faces()) {
        ExportedSurface::Part& part = parts[world.costs().regions()[face.region].name];
        const auto numberOf = [&](VertexId vertex) {
            const auto [entry, isNew] = numbers.try_emplace({face.region, vertex}, part.vertices.size());
            if (isNew) {
                part.vertices.push_back(detail.vertices()[vertex]);
            }
            return entry->second;
        };
        // The engine's anticlockwise, from X towards Z, is clockwise from above.
        part.triangles.push_back({numberOf(face.vertices[0]), numberOf(face.vertices[2]), numberOf(face.vertices[1])});
    }
    std::vector<ExportedSurface::Part> listed;
    for (auto& [name, part] : parts) {
        part.region = name;
        part.colour = choice.colourOf(name);
        listed.push_back(std::move(part));
    }
    return listed;
}

} // namespace

Result<ExportedSurface> exportSurface(const World& world, const MapFile& map, const ExportChoice& choice) {
    const WorldState& state = internalsOf(world);
    ExportedSurface exported{{}, map, {}};
    MapFile& tuning = exported.tuning;
    tuning.contents.zones.clear();
    tuning.unknownKeys.clear();
    tuning.contents.maxSlope = anySlope;
    if (tuning.trip) {
        tuning.trip->search = {};
    }
    std::optional<AgentLimits> limits;
    if (choice.agent) {
        const auto filter = QueryFilter::create(state, *choice.agent);
        if (!filter) {
            return failure(filter.error().message);
        }
        limits = filter->limits();
        narrowToAgent(tuning, *choice.agent, choice.agentName);
        tuning.contents.links = linksFor(state, *filter);
    }
    if (choice.agent || state.layout().isMeshWelded) {
        dropBodies(exported);
    }
    const Mesh pieces = PieceGatherer(state, limits, tuning).gather();
    if (pieces.faces.empty()) {
        return failure("the agent has no room to stand anywhere, so there is nothing to export");
    }
    std::erase_if(tuning.contents.regions, [&](const auto& region) {
        return choice.agent && std::ranges::count(pieces.regionNames, region.first) == 0;
    });
    const MapContents mending{.maxSlope = anySlope, .weldDistance = weldForFloats(pieces)};
    // A baked surface has faces that are thinner than the usual weld.
    if (choice.agent || state.layout().isMeshWelded) {
        tuning.contents.weldDistance = mending.weldDistance;
    }
    // Building welds the pieces and joins their T-junctions, which other engines would take for walls.
    return WorldState::buildWorld(pieces, mending, {}, false).map([&](const World& mended) {
        exported.parts = partsOf(internalsOf(mended), choice);
        return std::move(exported);
    });
}

bool isSurfaceExportName(const std::filesystem::path& path) {
    return hasEnding(path, ".obj") || hasEnding(path, ".glb");
}

std::vector<std::filesystem::path> filesOfExport(const std::filesystem::path& path) {
    if (hasEnding(path, ".obj")) {
        return {path, path.parent_path() / (asOneObjWord(path.stem().string()) + ".mtl")};
    }
    return {path};
}

Result<> saveExportedSurface(const ExportedSurface& surface, const std::filesystem::path& path) {
    MapFile tuning = surface.tuning;
    tuning.surface = MeshSource{absolutePath(path)};
    const auto json = parseJson(mapFileText(tuning, absolutePath(path).parent_path()));
    if (!json) {
        return failure(path.string(), json.error());
    }
    if (!hasEnding(path, ".obj")) {
        return writeFileAtomically(path, glbBytes(surface.parts, *json));
    }
    const std::filesystem::path materials = filesOfExport(path).back();
    const auto text = objText(surface.parts, *json, materials.filename().string());
    if (!text) {
        return failure(path.string(), text.error());
    }
    return writeFileAtomically(path, *text).and_then([&] {
        return writeFileAtomically(materials, materialsText(surface.parts));
    });
}

bool isExportedSurface(const std::filesystem::path& path) {
    const std::string bytes = readBinaryFile(path).value_or("");
    return bytes.starts_with(objTuningMark) ||
           (bytes.starts_with("glTF") && bytes.find(R"("generator":"Sightline)") != std::string::npos);
}

} // namespace sightline
