// Union-find with path halving (Tarjan and van Leeuwen, 1984).

#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace sightline {

/// Partitions the numbers from 0 to `count` - 1 into groups. Each group is named by its smallest member, so the names
/// do not depend on the order of the joins.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    /// Adds the next number, in a group of its own.
    std::size_t add() { return parents_.emplace_back(parents_.size()); }

    std::size_t groupOf(std::size_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    void join(std::size_t a, std::size_t b) {
        const std::size_t first = groupOf(a);
        const std::size_t second = groupOf(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::size_t> parents_;
};

} // namespace sightline
