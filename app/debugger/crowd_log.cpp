#include "debugger/crowd_log.hpp"

namespace sightline {

const Walker* CrowdMoment::find(const WalkerIdentity& who) const {
    const auto found = std::ranges::lower_bound(walkers, who.key, {}, [](const Walker& each) { return each.who->key; });
    return found != walkers.end() && found->who->key == who.key ? &*found : nullptr;
}

void CrowdLog::append(CrowdMoment moment) {
    constexpr std::size_t mostWalkers = (std::size_t{128} << 20U) / sizeof(Walker);
    constexpr std::size_t mostMoments = 100'000;
    std::ranges::sort(moment.walkers, {}, [](const Walker& each) { return each.who->key; });
    for (Walker& walker : moment.walkers) {
        const Walker* before = walker.isWaiting && !empty() ? moments_.back().find(*walker.who) : nullptr;
        walker.secondsWaiting = 0;
        if (before != nullptr && before->isWaiting && before->replans == walker.replans) {
            walker.secondsWaiting = before->secondsWaiting + std::max(0.0, moment.seconds - moments_.back().seconds);
        }
    }
    walkerCount_ += moment.walkers.size();
    moments_.push_back(std::move(moment));
    while (moments_.size() > 1 && (walkerCount_ > mostWalkers || moments_.size() > mostMoments)) {
        walkerCount_ -= moments_.front().walkers.size();
        moments_.pop_front();
        ++first_;
    }
}

void CrowdLog::dropLast() {
    walkerCount_ -= moments_.back().walkers.size();
    moments_.pop_back();
}

std::vector<Vec3> CrowdLog::trailOf(const WalkerIdentity& who, std::size_t frame, double seconds) const {
    constexpr std::size_t mostPoints = 16;
    frame = std::clamp(frame, first_, end() - 1);
    const double now = at(frame).seconds;
    std::vector<Vec3> trail;
    for (std::size_t back = frame + 1; back-- > first_ && trail.size() < mostPoints;) {
        const double age = now - at(back).seconds;
        // Time runs backwards where a game was started again.
        if (age < 0 || age > seconds) {
            break;
        }
        if (age >= seconds * static_cast<double>(trail.size()) / mostPoints) {
            const Walker* walker = at(back).find(who);
            if (walker == nullptr) {
                break;
            }
            trail.push_back(walker->position);
        }
    }
    return trail;
}

} // namespace sightline
