#include "script/mesh_fields.hpp"

#include <cmath>

namespace sightline {
namespace {

Json kindJson(const Mesh& mesh, const MeshFace& face) {
    Json kind = Json::object();
    if (face.region) {
        kind["region"] = mesh.regionNames[*face.region];
    }
    const Footing footing = face.footing.value_or(Footing{});
    const auto addUnlessUsual = [&](const char* key, double Footing::*measure) {
        if (footing.*measure != Footing{}.*measure) {
            kind[key] = toJson(footing.*measure);
        }
    };
    addUnlessUsual("headroom", &Footing::headroom);
    addUnlessUsual("slope", &Footing::slope);
    addUnlessUsual("step", &Footing::step);
    return kind;
}

std::uint32_t indexBelow(std::size_t count, const JsonValue& value) {
    const double number = value.number();
    if (number < 0 || number >= static_cast<double>(count) || number != std::floor(number)) {
        value.failExpecting("a whole number below " + std::to_string(count));
    }
    return static_cast<std::uint32_t>(number);
}

/// Adds the faces of one kind.
void readPart(JsonObject part, Mesh& mesh) {
    MeshFace face;
    if (const auto region = part.find("region")) {
        const auto known = std::ranges::find(mesh.regionNames, region->text());
        face.region = static_cast<std::uint32_t>(known - mesh.regionNames.begin());
        if (known == mesh.regionNames.end()) {
            mesh.regionNames.push_back(region->text());
        }
    }
    Footing& footing = face.footing.emplace();
    part.read("headroom", footing.headroom);
    part.read("slope", footing.slope);
    part.read("step", footing.step);
    const JsonValue corners = part.require("triangles");
    for (const JsonValue& corner : corners.items()) {
        face.vertices.push_back(indexBelow(mesh.vertices.size(), corner));
        if (face.vertices.size() == 3) {
            mesh.faces.push_back(face);
            face.vertices.clear();
        }
    }
    if (!face.vertices.empty()) {
        corners.fail("it must have three numbers for each triangle");
    }
}

} // namespace

std::vector<Vec3> pointsIn(const JsonValue& list) {
    std::vector<Vec3> points;
    std::ranges::transform(list.items(), std::back_inserter(points), &JsonValue::point);
    return points;
}

Mesh weldedMeshIn(JsonObject& root) {
    Mesh mesh;
    mesh.isWelded = true;
    mesh.vertices = pointsIn(root.require("vertices"));
    std::ranges::transform(root.itemsOf("materials"), std::back_inserter(mesh.regionNames), &JsonValue::text);
    for (const JsonValue& part : root.require("parts").items()) {
        readPart(JsonObject(part), mesh);
    }
    return mesh;
}

void addWeldedMesh(Json& root, const Mesh& mesh) {
    root["materials"] = mesh.regionNames;
    root["vertices"] = toJson(mesh.vertices);
    // A part is a run of faces of one kind. The faces keep their order, so the world is the same to the last bit.
    Json& parts = root["parts"] = Json::array();
    const MeshFace* last = nullptr;
    for (const MeshFace& face : mesh.faces) {
        if (last == nullptr || last->region != face.region || last->footing != face.footing) {
            parts.push_back(kindJson(mesh, face));
        }
        Json& corners = parts.back()["triangles"];
        std::ranges::for_each(face.vertices, [&](std::uint32_t vertex) { corners.push_back(vertex); });
        last = &face;
    }
}

} // namespace sightline
