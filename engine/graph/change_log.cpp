#include "graph/change_log.hpp"

namespace sightline {

void ChangeLog::add(ChangeSet changes) {
    // A search that has fallen further behind does better to start again.
    constexpr std::size_t kept = 4096;
    recent_.push_back(std::move(changes));
    if (recent_.size() > kept) {
        recent_.pop_front();
    }
    ++version_;
}

std::optional<ChangeSet> ChangeLog::since(Version version) const {
    if (version_ - version > recent_.size()) {
        return std::nullopt;
    }
    ChangeSet all;
    for (std::size_t i = recent_.size() - static_cast<std::size_t>(version_ - version); i < recent_.size(); ++i) {
        std::ranges::copy(recent_[i].boxes, std::back_inserter(all.boxes));
        std::ranges::copy(recent_[i].nodes, std::back_inserter(all.nodes));
        all.onlyObstructs = all.onlyObstructs && recent_[i].onlyObstructs;
    }
    return all;
}

} // namespace sightline
