#pragma once

#include "document/revision.hpp"

#include <sightline/crowd.hpp>

#include <algorithm>
#include <deque>

namespace sightline {

/// What does not change about an agent of a crowd.
struct WalkerIdentity {
    /// Its crowd's number, then its id there.
    std::pair<std::uint32_t, std::uint32_t> key;
    std::string name;
    double radius = 0;
    std::optional<Rgb> colour{};
    /// The name of its profile in the map, if it has one.
    std::string profile{};
};

/// An agent of a crowd, at one moment.
struct Walker {
    std::shared_ptr<const WalkerIdentity> who;
    Vec3 position{};
    /// For a search that it still waits for.
    double secondsWaiting = 0;
    double secondsHeldUp = 0;
    std::uint32_t replans = 0;
    /// Of its last search for a whole route.
    Status status = Status::Pending;
    Progress progress = Progress::Travelling;
    bool isWaiting = false;
};

struct CrowdMoment {
    double seconds = 0;
    /// The map as it was then.
    Revision revision;
    /// How many replans its recording had by then.
    std::size_t replansBefore = 0;
    /// In the order of their keys.
    std::vector<Walker> walkers;

    /// Null if that agent is not among them.
    [[nodiscard]] const Walker* find(const WalkerIdentity& who) const;
};

/// A crowd's frames, numbered from the first that there ever was. To stay within its memory it forgets the oldest.
class CrowdLog {
public:
    [[nodiscard]] bool empty() const { return moments_.empty(); }
    [[nodiscard]] std::size_t first() const { return first_; }
    [[nodiscard]] std::size_t end() const { return first_ + moments_.size(); }
    /// The nearest that it has. It must not be empty.
    [[nodiscard]] const CrowdMoment& at(std::size_t frame) const {
        return moments_[std::clamp(frame, first_, end() - 1) - first_];
    }

    /// It works out how long each agent has waited.
    void append(CrowdMoment moment);
    void dropLast();

    /// Where the agent has been in the seconds up to that frame, latest first.
    [[nodiscard]] std::vector<Vec3> trailOf(const WalkerIdentity& who, std::size_t frame, double seconds) const;

private:
    std::deque<CrowdMoment> moments_;
    std::size_t first_ = 0;
    std::size_t walkerCount_ = 0;
};

} // namespace sightline
