#pragma once

#include "geometry/vector_math.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// A fixed tree of boxes, for finding those that overlap a query. Unlike a grid, it needs no cell size, so a map
/// may mix huge faces with tiny ones.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Box> boxes);

    /// Visits the position that each overlapping box had in the constructor's list.
    template <class Visit>
    void forEachOverlapping(const Box& query, const Visit& visit) const {
        for (std::size_t i = 0; i < branches_.size();) {
            const Branch& branch = branches_[i];
            if (!branch.box.overlaps(query)) {
                i = branch.skipTo;
                continue;
            }
            for (std::uint32_t leaf = branch.firstLeaf; leaf < branch.endLeaf; ++leaf) {
                if (leaves_[leaf].box.overlaps(query)) {
                    visit(leaves_[leaf].position);
                }
            }
            ++i;
        }
    }

private:
    struct Leaf {
        Box box;
        std::uint32_t position = 0;
    };

    /// Stored depth first, so a branch's children follow it and `skipTo` is its next sibling.
    struct Branch {
        Box box;
        std::uint32_t firstLeaf = 0;
        std::uint32_t endLeaf = 0;
        std::uint32_t skipTo = 0;
    };

    void split(std::uint32_t first, std::uint32_t end);

    std::vector<Leaf> leaves_;
    std::vector<Branch> branches_;
};

} // namespace sightline
