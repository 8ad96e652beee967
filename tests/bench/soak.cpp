#include "heap.hpp"
#include "measures.hpp"
#include "support/audit.hpp"

#include <fmt/format.h>

namespace sightline::test {

void soak(std::size_t edits) {
    constexpr std::size_t parts = 10;
    const Mesh mesh = twoFloors();
    MapContents contents = withRegions();
    contents.graph.borderSpacing = 10;
    World world = build(mesh, contents);
    Random random(1);
    const auto anywhere = [&] { return atHeight(random.pointIn({{0, 0}, {40, 40}}), 3.0 * random.below(2)); };
    // The searches are never begun again, so whatever they might pile up stays.
    std::vector<Search> searches;
    for (const double radius : {0.0, 0.5, 1.0}) {
        searches.push_back(begin(world, {anywhere(), anywhere(), {radius}, 5}));
    }
    std::array<std::size_t, parts> heap{};
    std::size_t found = 0;
    for (std::size_t edit = 0; edit < edits; ++edit) {
        editAtRandom(world, random, edit / 1000 % 2 == 0, edit / 2000 % 2 == 0);
        Search& search = searches[edit % searches.size()];
        if (random.chance(0.3)) {
            search.moveStart(anywhere());
        }
        found += search.advance() == Status::Found ? 1U : 0U;
        if (const std::string fault = edit % 50 == 0 ? audit(search, mesh) : ""; !fault.empty()) {
            throw std::runtime_error(fmt::format("after edit {}: {}", edit, fault));
        }
        std::size_t& most = heap[edit * parts / edits];
        most = edit % 100 == 0 ? std::max(most, heapBytes()) : most;
    }
    fmt::print("{} edits and replans, {} with a route. Most kB in use in each tenth:", edits, found);
    std::ranges::for_each(heap, [](std::size_t bytes) { fmt::print(" {}", bytes / 1000); });
    fmt::print("\n");
    // Buffers keep the size of the busiest scene so far. The log of edits fills during the first 4,096.
    if (heap.back() > heap[parts / 2] + heap[parts / 2] / 5) {
        throw std::runtime_error("memory grew by more than a fifth in the second half");
    }
}

} // namespace sightline::test
