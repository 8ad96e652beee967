#include "document/colours.hpp"

#include "formats/text.hpp"

#include <set>

namespace sightline {
namespace {

// Red is left out of both, since it means a fault.
constexpr std::array<Rgb, 8> brightColours{0xFFE45C, 0x8CD4FF, 0xB8F27C, 0xF5A3FF,
                                           0xFFB35C, 0x6FF0DC, 0xB9A8FF, 0xF4F0E4};
constexpr std::array<Rgb, 8> mutedColours{0x56785A, 0x7A6248, 0x4C6785, 0x75587A,
                                          0x83804F, 0x457573, 0x93734A, 0x66609C};

std::size_t firstChoiceOf(const std::string& name) {
    return std::stoull(hashOfText(name), nullptr, 16) % 251;
}

template <class Item>
std::map<std::string, Rgb> assignColours(const std::map<std::string, Item>& items, std::map<std::string, Rgb> colours,
                                         const std::array<Rgb, 8>& list) {
    std::set<Rgb> taken;
    for (const auto& [name, colour] : colours) {
        taken.insert(colour);
    }
    for (const auto& [name, item] : items) {
        if (colours.contains(name)) {
            continue;
        }
        const std::size_t first = firstChoiceOf(name);
        std::size_t choice = first;
        while (choice < first + list.size() && taken.contains(list[choice % list.size()])) {
            ++choice;
        }
        taken.insert(colours[name] = list[choice % list.size()]);
    }
    return colours;
}

/// Returns whether it has given any colour back.
bool giveBack(const std::map<std::string, Rgb>& old, const std::map<std::string, Rgb>& now,
              const std::map<std::string, Rgb>& exempt, std::map<std::string, Rgb>& own) {
    bool hasGiven = false;
    for (const auto& [name, colour] : now) {
        if (old.contains(name) && old.at(name) != colour && !exempt.contains(name)) {
            hasGiven = own.emplace(name, old.at(name)).second || hasGiven;
        }
    }
    return hasGiven;
}

} // namespace

MapColours::MapColours(const MapFile& map)
    : agents_(assignColours(map.agents, map.looks.agentColours, brightColours)),
      regions_(assignColours(map.contents.regions, map.looks.regionColours, mutedColours)) {}

std::optional<Rgb> MapColours::ofAgent(const std::string& name) const {
    const auto entry = agents_.find(name);
    return entry != agents_.end() ? std::optional(entry->second) : std::nullopt;
}

Rgb MapColours::ofRegion(const std::string& name) const {
    const auto entry = regions_.find(name);
    return entry != regions_.end() ? entry->second : mutedColours[firstChoiceOf(name) % mutedColours.size()];
}

void MapColours::keepIn(MapFile& changed, const std::map<std::string, Rgb>& materials) const {
    // Giving one its colour back can push another off its own.
    for (bool hasGiven = true; hasGiven;) {
        const MapColours now(changed);
        hasGiven = giveBack(agents_, now.agents_, {}, changed.looks.agentColours);
        hasGiven = giveBack(regions_, now.regions_, materials, changed.looks.regionColours) || hasGiven;
    }
}

} // namespace sightline
