#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace sightline {

/// Groups the numbers below a count. Each group is named by its smallest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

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
