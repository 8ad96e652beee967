#include "geometry/box_index.hpp"

namespace sightline {

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    leaves_.reserve(boxes.size());
    for (const Box& box : boxes) {
        leaves_.push_back({box, static_cast<std::uint32_t>(leaves_.size())});
    }
    split(0, static_cast<std::uint32_t>(leaves_.size()));
}

void BoxIndex::split(std::uint32_t first, std::uint32_t end) {
    constexpr std::uint32_t leavesPerBranch = 6;
    Box box;
    for (std::uint32_t leaf = first; leaf < end; ++leaf) {
        box.include(leaves_[leaf].box);
    }
    const std::size_t branch = branches_.size();
    const bool isSmall = end - first <= leavesPerBranch;
    branches_.push_back({box, first, isSmall ? end : first, 0});
    const std::span<Leaf> own = std::span(leaves_).subspan(first, end - first);
    if (isSmall) {
        std::ranges::sort(own, {}, &Leaf::position);
    } else {
        const std::uint32_t middle = first + (end - first) / 2;
        const auto axis = box.size().x > box.size().z ? &Vec2::x : &Vec2::z;
        std::ranges::nth_element(own, own.begin() + std::ssize(own) / 2, {}, [axis](const Leaf& leaf) {
            return std::pair(leaf.box.low.*axis + leaf.box.high.*axis, leaf.position);
        });
        split(first, middle);
        split(middle, end);
    }
    branches_[branch].skipTo = static_cast<std::uint32_t>(branches_.size());
}

} // namespace sightline
