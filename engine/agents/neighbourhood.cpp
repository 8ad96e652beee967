#include "agents/neighbourhood.hpp"

#include <numeric>

namespace sightline {
namespace {

/// A difference in height may be a slope or another storey. Only a walk over the surface can tell which.
bool isOnSameFloor(const CrowdMember& member, Vec3 position, const CrowdMember& other, const Neighbour& neighbour) {
    const double rise = std::abs(other.position().y - position.y);
    if (rise <= neighbour.touching / 2) {
        return true;
    }
    if (!member.place() || !other.place() || member.isOnLink()) {
        return rise <= neighbour.touching;
    }
    const Surface& surface = member.footwork().world().surface();
    const auto cast = raycastTo(surface, *member.place(), other.place()->point);
    return cast && (cast->end.face == other.place()->face ||
                    std::abs(surface.height(cast->end) - surface.height(*other.place())) <= neighbour.touching / 2);
}

/// Any direction that looks random, and is reversed if the two are swapped.
Vec2 directionBetween(AgentId from, AgentId to) {
    const std::uint64_t bits =
        (static_cast<std::uint64_t>(std::min(from, to)) << 32U | static_cast<std::uint64_t>(std::max(from, to))) *
        0x9E3779B97F4A7C15U;
    const Vec2 direction{static_cast<double>(bits >> 56U) - 127.5, static_cast<double>(bits >> 48U & 0xFFU) - 127.5};
    return normalized(direction) * (from < to ? 1 : -1);
}

} // namespace

std::int64_t Neighbourhood::lineOf(double coordinate) const {
    // A game may drive an agent anywhere at all.
    return static_cast<std::int64_t>(std::floor(std::clamp(coordinate * cellsPerUnit_, -1e15, 1e15)));
}

void Neighbourhood::rebuild(std::span<CrowdMember> members) {
    double total = 0;
    widest_ = slack_ = 0;
    latecomers_.clear();
    for (const CrowdMember& member : members) {
        total += member.radius();
        widest_ = std::max(widest_, member.radius());
    }
    constexpr double radiiPerCell = 5;
    cellsPerUnit_ = members.empty() ? 1 : static_cast<double>(members.size()) / (radiiPerCell * total);
    for (side_ = 1; side_ * side_ < 4 * std::ssize(members);) {
        side_ *= 2;
    }
    // A counting sort. Each cell's count becomes its end, and then falls to its start as the cell is filled.
    const auto cellFor = [&](const CrowdMember& each) {
        return cellOf(lineOf(each.position().x), lineOf(each.position().z));
    };
    starts_.assign(static_cast<std::size_t>(side_ * side_ + 1), 0);
    for (const CrowdMember& member : members) {
        starts_[cellFor(member)] += member.takesUpRoom() ? 1U : 0U;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (CrowdMember& member : members) {
        if (member.takesUpRoom()) {
            entries_[--starts_[cellFor(member)]] = {xz(member.position()), member.radius(), &member};
        }
    }
}

void Neighbourhood::find(const CrowdMember& member, Vec3 position, double gap, std::vector<Neighbour>& found) const {
    const Vec2 centre = xz(position);
    const auto consider = [&](CrowdMember& other) {
        const Vec2 offset = xz(other.position()) - centre;
        Neighbour neighbour{&other, {}, length(offset), member.radius() + other.radius()};
        if (&other != &member && neighbour.gap() <= gap && other.takesUpRoom() &&
            isOnSameFloor(member, position, other, neighbour)) {
            neighbour.direction =
                neighbour.distance > 0 ? offset * (1 / neighbour.distance) : directionBetween(member.id(), other.id());
            found.push_back(neighbour);
        }
    };
    const double reach = member.radius() + gap + slack_;
    const auto scan = [&](std::size_t firstCell, std::size_t endCell) {
        for (std::size_t i = starts_[firstCell]; i < starts_[endCell]; ++i) {
            const Vec2 offset = entries_[i].point - centre;
            if (const double within = reach + entries_[i].radius; dot(offset, offset) <= within * within) {
                consider(*entries_[i].member);
            }
        }
    };
    const Box box = Box{centre, centre}.grown(reach + widest_);
    const std::int64_t firstColumn = lineOf(box.low.x);
    const std::int64_t lastColumn = std::min(lineOf(box.high.x), firstColumn + side_ - 1);
    const std::int64_t firstRow = lineOf(box.low.z);
    const std::int64_t lastRow = std::min(lineOf(box.high.z), firstRow + side_ - 1);
    for (std::int64_t row = firstRow; row <= lastRow; ++row) {
        const std::size_t first = cellOf(firstColumn, row);
        const std::size_t last = cellOf(lastColumn, row);
        if (first <= last) {
            scan(first, last + 1);
        } else {
            scan(first, cellOf(-1, row) + 1);
            scan(cellOf(0, row), last + 1);
        }
    }
    for (CrowdMember* latecomer : latecomers_) {
        consider(*latecomer);
    }
}

} // namespace sightline
