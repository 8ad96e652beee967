#include "formats/mesh/obj_writer.hpp"

#include "formats/text.hpp"
#include "script/json_writer.hpp"

#include <fmt/format.h>

namespace sightline {
namespace {

Result<> checkFitsOnAnObjLine(const std::string& name) {
    if (trimmed(name) == name && !name.ends_with('\\') && decodeText(name) == name &&
        std::ranges::none_of(name, [](unsigned char letter) { return letter < ' '; })) {
        return {};
    }
    return failure("an OBJ file cannot hold the region name " + quote(name));
}

} // namespace

Result<std::string> objText(const DetailMesh& surface, const CostModel& costs) {
    std::string text;
    for (const Vec3 vertex : surface.vertices()) {
        fmt::format_to(std::back_inserter(text), "v {} {} {}\n", vertex.x, vertex.y, vertex.z);
    }
    // Open ground comes first, and so needs no material.
    IdVector<RegionId, std::string> faces(costs.regions().size());
    for (const Face& face : surface.faces()) {
        const auto [a, b, c] = face.vertices;
        const RegionId base = costs.regions()[face.region].base;
        fmt::format_to(std::back_inserter(faces[base.valid() ? base : face.region]), "f {} {} {}\n", a.index + 1,
                       b.index + 1, c.index + 1);
    }
    for (const RegionId region : faces.ids()) {
        const std::string& name = costs.regions()[region].name;
        if (region != openGround && !faces[region].empty()) {
            if (const auto fits = checkFitsOnAnObjLine(name); !fits) {
                return failure(fits.error().message);
            }
            text += "usemtl " + name + '\n';
        }
        text += faces[region];
    }
    return text;
}

Result<std::string> objText(std::span<const ExportedSurface::Part> parts, const Json& tuning,
                            const std::string& materialFile) {
    std::string text = fmt::format("{}{}\nmtllib {}\n", objTuningMark, oneLine(tuning), materialFile);
    std::size_t first = 1;
    for (const ExportedSurface::Part& part : parts) {
        if (const auto fits = checkFitsOnAnObjLine(part.region); !fits) {
            return failure(fits.error().message);
        }
        if (!part.region.empty()) {
            fmt::format_to(std::back_inserter(text), "g {}\nusemtl {}\n", asOneObjWord(part.region), part.region);
        }
        for (const Vec3 vertex : part.vertices) {
            fmt::format_to(std::back_inserter(text), "v {} {} {}\n", vertex.x, vertex.y, vertex.z);
        }
        for (const auto& [a, b, c] : part.triangles) {
            fmt::format_to(std::back_inserter(text), "f {} {} {}\n", first + a, first + b, first + c);
        }
        first += part.vertices.size();
    }
    return text;
}

std::string asOneObjWord(std::string name) {
    std::ranges::replace(name, ' ', '_');
    return name;
}

std::string materialsText(std::span<const ExportedSurface::Part> parts) {
    std::string text = fmt::format("{}materials\n", objTuningMark);
    for (const ExportedSurface::Part& part : parts) {
        const auto channel = [&](unsigned shift) { return (part.colour >> shift & 0xFFU) / 255.0; };
        if (!part.region.empty()) {
            text +=
                fmt::format("newmtl {}\nKd {:.3f} {:.3f} {:.3f}\n", part.region, channel(16), channel(8), channel(0));
        }
    }
    return text;
}

} // namespace sightline
